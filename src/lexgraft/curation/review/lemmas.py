"""Giving new synsets the lemmas that a curator wrote."""

from collections.abc import Mapping, Sequence

import polars as pl

from lexgraft.core.schemas import SENSES, SYNSETS
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.curation.review.grafted import extended, is_among, without
from lexgraft.senses.adding.additions import Addition, Rows


def with_lemmas(
    rows: Rows, lemmas: Mapping[str, Sequence[str]], earlier: Tables, encoder: Encoder
) -> Rows:
    """Just these, in this order. A word that stays keeps its sense number."""
    synsets = rows[SYNSETS].filter(pl.col("id").is_in(list(lemmas)))
    if synsets.is_empty():
        return rows
    additions = [
        Addition(synset, pos, lemmas[synset], None, 1.0, origin=origin)
        for synset, pos, origin in synsets.select("id", "pos", "origin").iter_rows()
    ]
    wanted = pl.DataFrame(
        {"synset": one.synset, "word": lemma.lower(), "lemma": lemma, "position": position}
        for one in additions
        for position, lemma in enumerate(one.lemmas, start=1)
    )
    rows = extended(rows, additions, [], earlier, encoder)
    rows = without(rows, (), pl.col("synset").is_in(list(lemmas)) & ~is_among(wanted))
    return rows | {SENSES: SENSES.conform(rows[SENSES].update(wanted, on=["synset", "word"]))}
