"""What a term means if the build knows it only from the text round its mentions."""

import polars as pl

from lexgraft.core.function_words import FUNCTION_WORDS
from lexgraft.uses.lookup import as_words
from lexgraft.uses.readers import Readers
from lexgraft.uses.similarity.spaces import Spaces

_NO_SLIP = 3  # mentions; a word in lower case that has fewer is taken for a misspelling
_MENTIONS = 40
_WIDTH = 20  # tokens either side
_KEYWORDS = 12


def from_mentions(texts: pl.Series, readers: Readers) -> pl.DataFrame:
    """Rows of meanings, one to a text, whose gloss is a list of keywords."""
    words = as_words(texts)
    found = readers.evidence.contexts(words, _MENTIONS, _WIDTH)
    tokens = pl.col("tokens").list
    round_it = tokens.head(pl.col("start")).list.concat(tokens.slice(pl.col("end")))
    contexts = (
        found.group_by("term", maintain_order=True)
        .agg(description=round_it.list.join("").str.join(" … "), mentions=pl.len())
        .with_columns(text=pl.lit(texts).gather("term"), word=pl.lit(words).gather("term"))
        .filter(pl.col("word").str.contains(r"\w"), ~pl.col("word").is_in(FUNCTION_WORDS))
        .filter((pl.col("mentions") >= _NO_SLIP) | pl.col("text").str.contains(r"\p{Lu}"))
    )
    return contexts.join(_keywords(contexts, readers), "term", "left").select(
        "text",
        "word",
        "description",
        source=pl.lit("mentions"),
        gloss=pl.concat_str("word", "keywords", separator=": ", ignore_nulls=True),
        prior=1.0,
    )


def _keywords(contexts: pl.DataFrame, readers: Readers) -> pl.DataFrame:
    """The words that are common round each term, and rare elsewhere."""
    keyword = pl.col("keyword")
    counted = (
        contexts.select("term", keyword=pl.col("description").str.extract_all(r"\b\p{Ll}{3,}"))
        .explode("keyword")
        .group_by("term", "keyword")
        .len()
    )
    uses = readers.one(Spaces).corpus.uses(counted["keyword"].to_list())
    passages = readers.evidence.size.passages
    telling = pl.col("len") * (passages / (pl.col("uses") + 50) + 1).log()
    return (
        counted.with_columns(uses=uses)
        .filter(pl.col("uses") > 0)
        .sort(-telling, keyword)
        .group_by("term")
        .agg(keywords=keyword.head(_KEYWORDS).str.join(", "))
    )
