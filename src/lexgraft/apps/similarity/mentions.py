"""What a term means if the build knows it only from the text round its mentions."""

from collections.abc import Sequence

import polars as pl

from lexgraft.apps.comparing.terms import Meaning, Term, Terms
from lexgraft.apps.notes import without_slips
from lexgraft.core.spelling import as_word
from lexgraft.evidence.index.reading import LocalIndex
from lexgraft.evidence.word_vectors import WordVectors
from lexgraft.lexicon.lookup import Lookup
from lexgraft.text.function_words import FUNCTION_WORDS

_NO_SLIP = 3  # mentions; a word in lower case that has fewer is taken for a misspelling
_MENTIONS = 40
_WIDTH = 20  # tokens either side
_KEYWORDS = 12
_TEXTS_AT_ONCE = 1_000


def from_mentions(
    texts: Sequence[str], lookup: Lookup, index: LocalIndex, corpus: WordVectors
) -> Terms:
    """One meaning to a text, whose gloss is a list of keywords."""
    parts = pl.DataFrame({"text": without_slips(texts, lookup)}).iter_slices(_TEXTS_AT_ONCE)
    return {
        text: Term(word, "mentions", [Meaning(1.0, gloss, description=description)])
        for part in parts
        for text, word, gloss, description in _mentioned(part["text"], index, corpus).iter_rows()
    }


def _mentioned(texts: pl.Series, index: LocalIndex, corpus: WordVectors) -> pl.DataFrame:
    words = pl.Series(map(as_word, texts))
    found = index.contexts(words, _MENTIONS, _WIDTH)
    tokens = pl.col("tokens").list
    round_it = tokens.head(pl.col("start")).list.concat(tokens.slice(pl.col("end")))
    contexts = (
        found.group_by("term", maintain_order=True)
        .agg(description=round_it.list.join("").str.join(" … "), mentions=pl.len())
        .with_columns(text=pl.lit(texts).gather("term"), word=pl.lit(words).gather("term"))
        .filter(pl.col("word").str.contains(r"\w"), ~pl.col("word").is_in(FUNCTION_WORDS))
        .filter((pl.col("mentions") >= _NO_SLIP) | pl.col("text").str.contains(r"\p{Lu}"))
    )
    gloss = pl.concat_str("word", "keywords", separator=": ", ignore_nulls=True).alias("gloss")
    glossed = contexts.join(_keywords(contexts, index, corpus), "term", "left")
    return glossed.select("text", "word", gloss, "description")


def _keywords(contexts: pl.DataFrame, index: LocalIndex, corpus: WordVectors) -> pl.DataFrame:
    """The words that are common round each term, and rare elsewhere."""
    keyword = pl.col("keyword")
    counted = (
        contexts.select("term", keyword=pl.col("description").str.extract_all(r"\b\p{Ll}{3,}"))
        .explode("keyword")
        .group_by("term", "keyword")
        .len()
    )
    uses = corpus.uses(counted["keyword"].to_list())
    passages = index.size.passages
    telling = pl.col("len") * (passages / (pl.col("uses") + 50) + 1).log()
    return (
        counted.with_columns(uses=uses)
        .filter(pl.col("uses") > 0)
        .sort(-telling, keyword)
        .group_by("term")
        .agg(keywords=keyword.head(_KEYWORDS).str.join(", "))
    )
