"""How many of each kind of addition are right, by the build's own calibrated confidences."""

from typing import NamedTuple

import polars as pl

from lexgraft.core.edges import MAIN_LINKS
from lexgraft.core.schemas import DECISIONS, SYNSETS, Origin
from lexgraft.core.tables import Tables
from lexgraft.curation.additions import (
    lent_lemmas,
    matches,
    merged_terms,
    mined_edges,
    new_senses,
    proposed_senses,
)


class Kind(NamedTuple):
    name: str
    size: int
    precision: float  # the mean confidence
    wrong: int  # how many to expect
    waiting: int  # that no curator has decided on


def kinds_of_addition(tables: Tables) -> list[Kind]:
    """Those that the build asserts."""
    senses, edges = new_senses(tables), mined_edges(tables)
    is_own = pl.col("id").is_in(tables.read(SYNSETS).filter(origin=Origin.USER)["id"].implode())
    found = senses.remove(is_own)
    kinds = [
        ("New classes", found.filter(relation="hypernym")),
        ("New names", found.filter(relation="instance_hypernym")),
        ("New adjectives and adverbs", found.filter(pl.col("relation").is_in(MAIN_LINKS))),
        ("Places of your terms", senses.filter(is_own)),
        ("Your terms that joined a synset", merged_terms(tables)),
        ("Lemmas lent by articles", lent_lemmas(tables)),
        ("Matches of articles", matches(tables)),
        *(
            (f"Mined edges: {relation}", edges.filter(relation=relation))
            for relation in edges["relation"].unique().sort()
        ),
    ]
    return [_kind(name, rows, tables) for name, rows in kinds if rows.height]


def proposed(tables: Tables) -> Kind | None:
    rows = proposed_senses(tables)
    return _kind("Proposed senses", rows, tables) if rows.height else None


def _kind(name: str, rows: pl.DataFrame, tables: Tables) -> Kind:
    verdicts = tables.read(DECISIONS).filter("applied", pl.col("decision") != "edit")
    is_decided = pl.col("id").is_in(verdicts["subject"].implode())
    right = pl.when(is_decided).then(1.0).otherwise("confidence")
    precision, waiting = rows.select(precision=right.mean(), waiting=(~is_decided).sum()).row(0)
    precision = precision or 0.0
    return Kind(name, rows.height, precision, round(rows.height * (1 - precision)), waiting)
