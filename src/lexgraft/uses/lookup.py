"""From what a user types to the synsets that it names."""

from functools import cached_property

import polars as pl

from lexgraft.core.errors import NotFoundError, did_you_mean
from lexgraft.core.schemas import FORMS, SENSES, USAGE
from lexgraft.core.spelling import as_word
from lexgraft.core.tables import Tables


class Lookup:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def senses(self, text: str) -> pl.DataFrame:
        """The `synset`, `word` and `usage` of what `text` names, the most used first.

        It may be a word in any case or inflection, a synset id or a sense key.
        """
        text = text.encode(errors="replace").decode()  # a shell can pass bytes that are no text
        found = self._named(text.strip())
        if found.is_empty():
            word = as_word(text)
            alike = self._senses.filter(pl.col("word").str.starts_with(word[:1]))["word"].unique()
            raise NotFoundError(f"{text!r} is not in this build.{did_you_mean(word, alike.sort())}")
        usage = self._tables.scan(USAGE).filter(pl.col("word").is_in(found["word"].to_list()))
        return (
            found.join(usage.collect(), on=["word", "synset"], how="left")
            .sort(
                pl.col("word") != as_word(text), "word", -pl.col("usage"), "pos", "rank", "synset"
            )
            .unique("synset", keep="first", maintain_order=True)
            .select("synset", "word", "usage")
        )

    def synset(self, text: str) -> str:
        """The one synset that `text` names: for a word, its most used sense."""
        return str(self.senses(text)["synset"][0])

    def _named(self, text: str) -> pl.DataFrame:
        ids = [text, text.removesuffix("-a") + "-s"] if text.endswith("-a") else [text]
        by_id = pl.col("synset").is_in(ids) & (pl.col("position") == 1)
        if (exact := self._senses.filter(by_id | (pl.col("key") == text))).height:
            return exact
        forms = self._tables.scan(FORMS).filter(form=as_word(text)).collect()
        senses = self._senses.filter(pl.col("word").is_in(forms["word"].to_list()))
        return senses.join(
            forms,
            left_on=["word", pl.col("pos").replace("s", "a")],
            right_on=["word", "pos"],
            how="semi",
        )

    @cached_property
    def _senses(self) -> pl.DataFrame:
        columns = ("synset", "position", "word", "pos", "rank", "key")
        return self._tables.scan(SENSES).select(columns).collect()
