"""The role that one word has to another: by a sentence that has both, or else by the graph."""

from collections import defaultdict
from collections.abc import Callable

import polars as pl

from lexgraft.apps.notes import LONGEST_TERM
from lexgraft.core.roles import OF_RELATION, with_roles
from lexgraft.core.schemas import EDGES, FORMS
from lexgraft.core.spelling import as_word
from lexgraft.core.tables import Tables
from lexgraft.lexicon.forms import inflect
from lexgraft.lexicon.lookup import Lookup
from lexgraft.relations.roles.extractor import RoleExtractor
from lexgraft.relations.roles.mentions import closest_mentions, mentions_at
from lexgraft.wsd.contexts import window_round

_FARTHEST = 400  # characters between two words of one sentence
_IMPLIED = {
    "has_part": "meronym",
    "has_member": "meronym",
    "part_of": "holonym",
    "member_of": "holonym",
}


class Roles:
    def __init__(
        self, tables: Tables, lookup: Lookup, extractor: Callable[[], RoleExtractor]
    ) -> None:
        self._tables, self._lookup, self._extractor = tables, lookup, extractor

    def __call__(self, pairs: pl.DataFrame, answers: pl.DataFrame) -> pl.DataFrame:
        """`answers` with a `role` for each `first`, `second` and `text`, which may be null."""
        rows = pairs.hstack(answers).with_row_index().with_columns(role=pl.lit(None, pl.String))
        has_text = pl.col("text").str.contains(r"\S").fill_null(False)
        fits = pl.all_horizontal(
            pl.col("first", "second").str.strip_chars().str.len_chars().is_between(1, LONGEST_TERM)
        )
        if (told := rows.filter(has_text, fits)).height:
            rows = rows.update(self._in_texts(told), "index", include_nulls=True)
        if (bare := rows.filter(~has_text, pl.col("relation").ne("none"))).height:
            rows = rows.update(self._in_graph(bare), "index")
        return rows.select(pl.col(answers.columns).exclude("note"), "role", "note")

    def _in_texts(self, rows: pl.DataFrame) -> pl.DataFrame:
        """For a word that the build lacks, the sentence gives the `relation` too."""
        forms = self._forms({*rows["first"], *rows["second"]})
        texts, spans, read, absent = [], [], [], []
        for index, first, second, text in rows["index", "first", "second", "text"].iter_rows():
            if not (two := closest_mentions(forms[first], forms[second], text)):
                absent.append(index)
            elif max(two)[0] - min(two)[1] <= _FARTHEST:
                window, (start, _) = window_round(text, (min(two)[0], max(two)[1]))
                one, other = (
                    (begin - min(two)[0] + start, end - min(two)[0] + start) for begin, end in two
                )
                texts.append(window)
                spans.append((one, other))
                read.append(index)
        found = self._extractor()(mentions_at(texts, spans))
        found = found.with_columns(index=pl.Series(read, dtype=pl.UInt32))
        role, is_absent = pl.col("role"), pl.col("index").is_in(absent)
        is_unknown = pl.col("relation").is_null() & ~is_absent
        implied = (
            pl.when(role.is_null())
            .then(pl.lit("none"))
            .otherwise(role.replace_strict(_IMPLIED, default="related"))
        )
        return (
            rows.drop("role")
            .join(found, "index", "left")
            .select(
                "index",
                role,
                relation=pl.when(is_unknown).then(implied).otherwise("relation"),
                confidence=pl.when(is_unknown)
                .then(pl.col("chance").round(3))
                .otherwise("confidence"),
                note=pl.when(is_absent).then(pl.lit("the text does not have both words")),
            )
        )

    def _forms(self, texts: set[str]) -> dict[str, list[str]]:
        """Each as it is typed, in the plural, and in every form of the words that it may be."""
        meant = {
            text: {one.word for one in term.senses} | {as_word(text)}
            for text, term in self._lookup.terms(texts).items()
        }
        words = set().union(*meant.values())
        plurals = inflect(pl.DataFrame({"word": sorted(words), "pos": "n"}))
        forms = defaultdict(list)
        for word, form in (
            *self._tables.rows(FORMS, "word", words, ["word", "form"]),
            *plurals["word", "form"].rows(),
        ):
            forms[word].append(form)
        return {text: [form for word in own for form in forms[word]] for text, own in meant.items()}

    def _in_graph(self, rows: pl.DataFrame) -> pl.DataFrame:
        """That of the edge between the words' most used senses, if it agrees with the relation."""
        terms = self._lookup.terms({*rows["first"], *rows["second"]})
        senses = pl.DataFrame(
            [(text, one.synset, one.usage) for text, term in terms.items() for one in term.senses],
            {"text": pl.String, "synset": pl.String, "usage": pl.Float64},
            orient="row",
        )
        sources = senses.filter(pl.col("text").is_in(rows["first"].implode()))["synset"].unique()
        edges = with_roles(self._tables.having(EDGES, "source", sources), self._tables)
        of_relation = pl.col("relation").replace_strict(OF_RELATION, default=None)
        found = (
            edges.select("source", "target", role=pl.coalesce("role", of_relation))
            .drop_nulls()
            .join(senses.select(first="text", source="synset", first_usage="usage"), "source")
            .join(senses.select(second="text", target="synset", second_usage="usage"), "target")
            .join(rows.select("index", "first", "second", "relation"), ["first", "second"])
            .filter(
                pl.col("role").replace_strict(_IMPLIED, default=pl.col("relation"))
                == pl.col("relation")
            )
            .sort(-pl.col("first_usage") * pl.col("second_usage"), "role")
        )
        return found.unique("index", keep="first").select("index", "role")
