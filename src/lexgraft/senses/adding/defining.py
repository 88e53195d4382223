"""Choosing a definition that is whole and says something, among those that the sources offer."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl

from lexgraft.senses.adding.candidates import SenseCandidate
from lexgraft.senses.placing.reader import DefinitionReader, Reading
from lexgraft.senses.placing.terms import Term
from lexgraft.senses.shipped import shipped_check
from lexgraft.text.definitions import Grammar, definition_tokens
from lexgraft.text.function_words import CLAUSE_OPENERS, FUNCTION_WORDS

FEATURES = (
    *("gap", "log_gap", "genus", "genus_position", "content_words", "few_words", "after_genus"),
    *(
        "is_name",
        "names",
        "bare_name",
        "opens_phrase",
        "ends_open",
        "has_more",
        "about_a_word",
        "repeats_lemma",
        "bare_kind",
        "kind_of_only",
        "states_property",
    ),
)
_LIKELY_FIT = 0.7
_WORTH_CHANGING = 0.1  # a later source's definition must be this much likelier to be fit
_ABOUT_A_WORD = re.compile(r'\b(?:term|word|name|phrase)\b|"')


class Offers(NamedTuple):
    """Each candidate's definitions that are fit, the fittest first; or else its least unfit."""

    rows: pl.DataFrame  # with its `candidate` (a position) and whether it `is_fit`
    terms: list[Term]
    readings: list[Reading]


def fit_definitions(
    candidates: Sequence[SenseCandidate], read: DefinitionReader, grammar: Grammar
) -> Offers:
    rows, terms, readings = definition_rows(candidates, read)
    has_genus = pl.Series([_has_genus(one.definition, grammar) for one in terms], dtype=pl.Boolean)
    is_first = pl.col("candidate").is_first_distinct()
    kept = (
        rows.with_row_index()
        .with_columns(fitness=shipped_check("definitions")(rows) * rows["is_offered"])
        .with_columns(is_fit=(pl.col("fitness") >= _LIKELY_FIT) & has_genus)
        .sort(
            "candidate", ~pl.col("is_fit"), -pl.col("fitness") - _WORTH_CHANGING * is_first, "index"
        )
        .filter(pl.col("is_fit") | is_first)
    )
    terms, readings = [terms[at] for at in kept["index"]], [readings[at] for at in kept["index"]]
    return Offers(kept.select("candidate", "is_fit", "is_offered"), terms, readings)


def _has_genus(definition: str, grammar: Grammar) -> bool:
    """A clause ("when it rains") says no more what a thing is than a remark on its name does."""
    is_clause = not CLAUSE_OPENERS.isdisjoint(definition_tokens(definition)[:1])
    return not is_clause and grammar.genus(definition) not in ("term", "word", "phrase")


def definition_rows(
    candidates: Sequence[SenseCandidate], read: DefinitionReader
) -> tuple[pl.DataFrame, list[Term], list[Reading]]:
    """Each `candidate` (its position) with the FEATURES of each of its definitions."""
    offers = [
        (at, replace(term, definition=text))
        for at, one in enumerate(candidates)
        for term in [one.term]
        for text in one.definitions or [term.definition]
    ]
    readings = read(terms := [term for _, term in offers])
    rows = [
        (at, bool(candidates[at].definitions), *_features(term, reading, candidates[at].is_name))
        for (at, term), reading in zip(offers, readings, strict=True)
    ]
    schema = {"candidate": pl.UInt32} | dict.fromkeys(("is_offered", *FEATURES), pl.Float64)
    return pl.DataFrame(rows, schema, orient="row"), terms, readings


def _features(term: Term, reading: Reading, is_name: bool) -> list[float]:
    tokens = definition_tokens(term.definition) or [""]
    own = set(term.lemma.lower().split())
    content = [one for one in tokens if one.lower() not in FUNCTION_WORDS and one not in ",;:"]
    telling = [one for one in content if one.lower() not in own]
    names = sum(not one.islower() for one in telling)
    genus = int(reading.genus.argmax())
    return [
        reading.gap,
        np.log(reading.gap + 1e-3),
        reading.genus.max(),
        np.log1p(genus),
        np.log1p(min(len(telling), 8)),
        len(telling) < 3,
        min(len(tokens) - genus - 1, 3),
        is_name,
        is_name and names > 0,
        is_name and not names and len(telling) < 4,
        tokens[0].lower() in ("a", "an", "the", "one", "any"),
        tokens[-1].lower() in FUNCTION_WORDS or term.definition.endswith("…"),
        ";" in tokens,
        bool(_ABOUT_A_WORD.search(term.definition[:40])),
        f" {term.lemma.lower()}" in term.definition.lower(),
        not is_name and not names and len(telling) < 3,
        not is_name and not names and len(telling) < 4 and "of" in tokens[:4],
        not is_name and "; its " in term.definition,
    ]
