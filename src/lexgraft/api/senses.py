"""Applying the sense models to a user's terms and texts."""

from os import PathLike
from typing import cast

import polars as pl

from lexgraft.api.batches import Annotations, Batch, Rows, questions
from lexgraft.api.opened import Locations, Opened, paths
from lexgraft.core.errors import InputError, LexgraftError
from lexgraft.core.rows import Row


class Senses(Opened):
    def place(self, term: str, definition: str, pos: str = "noun") -> Row:
        """Where in the wordnet a new term belongs."""
        (row,) = self.place_all([(term, definition)], pos)
        if row["note"]:
            raise LexgraftError(row["note"])
        return row

    def place_all(self, terms: Batch, pos: str = "noun") -> Rows:
        """The same for a file or rows of `lemma`, `definition` and, if wanted, `pos`."""
        from lexgraft.apps.placing import place

        rows = questions(terms, ["lemma", "definition"], ["pos"])
        rows = rows.select("lemma", pl.col("pos").fill_null(pos), "definition")

        def placed(part: pl.DataFrame) -> pl.DataFrame:
            readers = self._readers
            return place(part, readers.placer, readers.new_classes, readers.inventory)

        return Rows(rows, placed)

    def disambiguate(
        self, word: str, text: str, pos: str | None = None, start: int | None = None
    ) -> Row:
        """Which sense of `word`, old or new, `text` means. Its `id` is None if no sense fits.

        `start` is the character at which the word stands, if its first use is not the one meant.
        """
        (row,) = self.disambiguate_all([(word, text, pos, start)])
        if row["confidence"] is None:
            self._readers.lookup.senses(word)  # names an unknown word, and suggests the nearest
            raise LexgraftError(row["note"])
        return row

    def disambiguate_all(self, texts: Batch, pos: str | None = None) -> Rows:
        """The same for a file or rows of `word`, `text` and, if wanted, `pos` and `start`."""
        from lexgraft.apps.disambiguating import disambiguate

        rows = questions(texts, ["word", "text"], ["pos", "start"])
        rows = rows.with_columns(pl.col("pos").fill_null(pl.lit(pos, pl.String)))
        return Rows(rows, lambda part: disambiguate(part, self._readers.wsd))

    def terms(self, limit: int | None = None) -> list[Row]:
        """The terms of the build's own documents, best first, whether old or new."""
        from lexgraft.apps.terms import listed_terms

        if limit is not None and limit < 0:
            raise InputError(f"the limit {limit}", "it cannot be negative")
        readers = self._readers
        if not readers.settings["corpus"]:
            raise LexgraftError("this build has no documents of your own; build with --corpus")
        return listed_terms(readers.corpus_terms, readers.inventory).slice(0, limit).to_dicts()

    def annotate(self, text: str) -> list[Row]:
        """Each content word and phrase of `text`, with its place and its sense."""
        return list(self.annotate_all([{"text": text}]))

    def annotate_all(self, documents: Locations | Batch) -> Annotations:
        """The same for files and folders, or for rows of `text` and, if wanted, `document`."""
        from lexgraft.sources.corpora.files import read_as_saved

        if isinstance(documents, str | PathLike) or _are_paths(documents):
            files = paths(cast(Locations, documents))
            return Annotations(lambda: read_as_saved(files), lambda: self._readers.wsd)
        rows = questions(cast(Batch, documents), ["text"], ["document"]).with_row_index(offset=1)
        named = rows.select(pl.coalesce("document", "index"), pl.col("text").fill_null(""))
        return Annotations(named.iter_rows, lambda: self._readers.wsd)


def _are_paths(documents: object) -> bool:
    return isinstance(documents, list | tuple) and all(
        isinstance(one, str | PathLike) for one in documents
    )
