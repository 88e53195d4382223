"""What exports and public servers leave out: the user's own words, and curators'."""

import re
from functools import cached_property
from pathlib import Path

import polars as pl

from lexgraft.core.rows import Row
from lexgraft.core.schemas import (
    ARTICLES,
    CITATIONS,
    CREDITS,
    DECISIONS,
    EDGES,
    ENTRIES,
    IS_PRIVATE,
    LINKS,
    SYNSETS,
    WEIGHTS,
    Origin,
)
from lexgraft.core.tables import Amendment, Table, Tables
from lexgraft.lexicon.private import privately_defined
from lexgraft.sources.listing import Format, format_of

_SNIPPET = pl.concat_str(pl.element().struct["page"], pl.element().struct["text"], separator="\n")


class OwnText:
    """The sentences and titles of a build's private sources, and its curators' names and comments.

    Lemmas, edges and counts that were learnt from them are no quotations, and stay.
    """

    def __init__(self, tables: Tables, has_own_index: bool = False) -> None:
        """`has_own_index` says that OpenSearch gave the text, which the credits do not show."""
        self._tables = tables
        credits = tables.read(CREDITS).filter(IS_PRIVATE, pl.col("kind") != Origin.USER)
        self._sources = credits["name"].to_list()
        self._has_wiki = "wikipedia" in credits["kind"]
        self._has_text = has_own_index or bool(self._sources)
        noted = tables.read(DECISIONS).select("curator", "comment")
        self._has_curators = any(column.count() for column in noted)

    def __bool__(self) -> bool:
        return self._has_text or self._has_curators

    @cached_property
    def left_out(self) -> Tables:
        """The build's tables without it."""
        unsigned = pl.lit(None, pl.String)
        amendments: dict[Table, Amendment] = {
            DECISIONS: lambda rows: rows.with_columns(curator=unsigned, comment=unsigned)
        }
        if self._has_text:
            amendments |= {EDGES: self._unquoted, CREDITS: self._renamed, WEIGHTS: self._uncredited}
            definition = pl.when(~pl.col("id").is_in(self._defined)).then("definition")
            examples = pl.col("examples").list.head(
                pl.when(origin=Origin.CORPUS).then(0).otherwise(pl.Int32.max())
            )
            amendments[SYNSETS] = lambda rows: rows.with_columns(definition, examples)
        if self._has_wiki:
            amendments[LINKS] = lambda rows: rows.remove(pl.col("source").is_in(self._sources))
        return self._tables.amended(amendments)

    def left_out_of(self, answers: list[Row]) -> list[Row]:
        """The rows of `disambiguate`, `relate`, `communities` or `suggest` without it."""
        # A work is suggested by its article's title.
        kept = (row for row in answers if not (self._has_wiki and row.get("kind") == "work"))
        return list(map(self._blanked, kept))

    def _blanked(self, answer: Row) -> Row:
        hidden = ["pattern"] if self._has_text else []
        synset = answer.get("id") or answer.get("sense")
        if synset in self._defined or answer.get("title") in self._titles:
            hidden += ["title", "gloss", *["definition"] * (synset in self._defined)]
        return answer | {name: None for name in hidden if name in answer}

    @cached_property
    def _titles(self) -> frozenset[str]:
        return frozenset(self._titles_in(ARTICLES)) | frozenset(self._titles_in(ENTRIES))

    @cached_property
    def _defined(self) -> frozenset[str]:
        """The new synsets whose definition may be a private page's sentence."""
        links = self._tables.read(LINKS).filter(
            pl.col("source").is_in(self._sources)
            | pl.col("title").is_in(self._titles_in(ENTRIES).implode())
        )
        new = self._tables.scan(SYNSETS).filter(origin=Origin.WIKIPEDIA).select(synset="id")
        return frozenset(links.join(new.collect(), "synset")["synset"]).union(
            privately_defined(self._tables)
        )

    def _titles_in(self, table: Table) -> pl.Series:
        own = self._tables.scan(table).filter(pl.col("source").is_in(self._sources))
        return own.select("title").drop_nulls().collect().to_series()

    def _unquoted(self, edges: pl.LazyFrame) -> pl.LazyFrame:
        """A pattern is a few words of its edge's snippets, so it goes with any of them."""
        snippets = pl.col("snippets")
        public = snippets.list.filter(_SNIPPET.is_in(self._public_snippets.implode()))
        is_whole = (public.list.len() == snippets.list.len()) & (snippets.list.len() > 0)
        return edges.with_columns(public, pl.when(is_whole).then("pattern"))

    @cached_property
    def _public_snippets(self) -> pl.Series:
        cited = self._tables.read(CITATIONS).filter(~pl.col("private"))
        return cited.select(pl.concat_str("page", "text", separator="\n")).to_series()

    @cached_property
    def _pseudonyms(self) -> dict[str, str]:
        """The name of a source that is one document is that document's title."""
        files = {name: Path(re.sub(r" \(\d+\)$", "", name)) for name in self._sources}
        documents = [name for name, file in files.items() if format_of(file) is Format.DOCUMENT]
        return {name: f"own document {number}" for number, name in enumerate(documents, 1)}

    def _renamed(self, credits: pl.LazyFrame) -> pl.LazyFrame:
        return credits.with_columns(pl.col("name").replace(self._pseudonyms))

    def _uncredited(self, weights: pl.LazyFrame) -> pl.LazyFrame:
        if not self._pseudonyms:
            return weights
        longest_first = dict(sorted(self._pseudonyms.items(), key=lambda pair: -len(pair[0])))
        return weights.with_columns(
            pl.col("evidence").str.replace_many(longest_first, leftmost=True)
        )
