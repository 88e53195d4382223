"""From words to synsets and back, where the text's use of a word is mostly one sense."""

from collections.abc import Iterator

import polars as pl

from lexgraft.core.schemas import SENSES, SYNSETS, Origin
from lexgraft.core.tables import Tables
from lexgraft.evidence.glosses import gloss_title
from lexgraft.evidence.tokens import fold
from lexgraft.relations.phrases import Mention, NounPhrases
from lexgraft.relations.terms import ENDS, form_spellings, synset_terms, told_apart

_DOMINANT_SHARE = 0.5  # below it, what the text says of a word is mostly about something else
_LEAST_SHARE = 0.05  # of a new sense, whose snippets are then checked one by one
_TEXTS_AT_ONCE = 5_000


class Concepts:
    """The nouns that the text can speak for.

    A *pair* is a row with the synsets `source` and `target`, and their words `first` and `second`.
    """

    def __init__(self, tables: Tables) -> None:
        self._spellings = form_spellings(tables)
        self.phrases = NounPhrases(tables, self._spellings)

        new = tables.read(SYNSETS).filter(pl.col("origin") != Origin.WORDNET)
        nouns = tables.read(SENSES).filter(pos="n").unique(["synset", "word"], keep="first")
        # A number in a text counts something else; it is not what the text is about.
        nouns = nouns.filter(~pl.col("word").str.contains(r"^[0-9]+$").any().over("synset"))
        self.terms = (
            synset_terms(tables)
            .join(nouns, ["synset", "word"], maintain_order="left")
            .with_columns(
                dominant=pl.col("share") > _DOMINANT_SHARE,
                named=pl.col("lemma").str.contains(r"^\p{Lu}"),
                new=pl.col("synset").is_in(new["id"].implode()),
            )
            .filter(pl.col("dominant") | (pl.col("new") & (pl.col("share") > _LEAST_SHARE)))
            .select("synset", "word", "position", "share", "dominant", "named")
        )
        # "Glasses" may be two words. It is a concept only if all of them agree on the synset.
        self._meanings = (
            self._spellings.filter(pos="n")
            .join(self.terms.filter("dominant"), "word", "left")
            .filter(pl.col("synset").n_unique().over("spelling") == 1)
            .drop_nulls("synset")
            .sort("spelling", "position", "word")
            .unique("spelling", keep="first", maintain_order=True)
            .select("spelling", "named", target="synset", second="word")
        )

    def named_in(self, tokens: pl.Series) -> pl.DataFrame:
        """The `target` and `second` of each noun phrase in lists of tokens.

        `text` is the list's position; `start` and `end` say where in it the concept is.
        """

        def found() -> Iterator[tuple[object, ...]]:
            lists = tokens.to_frame("tokens").with_row_index("text")
            for some in lists.iter_slices(_TEXTS_AT_ONCE):
                folded = some.with_columns(words=pl.col("tokens").list.eval(fold(pl.element())))
                for text, written, words in folded.iter_rows():
                    for mention in self.phrases.mentions(written, words):
                        yield text, *mention

        columns = dict(zip(("text", *Mention._fields), (int, int, int, str, bool), strict=True))
        return (
            pl.DataFrame(found(), columns, orient="row")
            .join(self._meanings, "spelling", maintain_order="left")
            .filter((pl.col("capitalised") == pl.col("named")).fill_null(True))
            .select("text", "start", "end", "target", "second")
        )

    def askable(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """The pairs that the text can judge, with `without`, and more about their two words."""
        pairs = told_apart(pairs.filter(pl.col("source") != pl.col("target")), self._spellings)
        for end, word in ENDS.items():
            traits = self.terms.select(
                pl.col("synset").alias(end),
                pl.col("word").alias(word),
                pl.col("named", "dominant").name.prefix(f"{word}_"),
            )
            pairs = pairs.join(traits, [end, word], maintain_order="left")
        return pairs.with_columns(without=pl.concat_list(gloss_title(pl.col(end)) for end in ENDS))
