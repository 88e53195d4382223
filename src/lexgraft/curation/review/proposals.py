"""A build's tables as they would be with every proposed sense accepted."""

import polars as pl

from lexgraft.core.edges import UPWARD
from lexgraft.core.schemas import EDGES, FORMS, PROPOSALS, SENSES, SYNSETS
from lexgraft.core.tables import Amendment, Table, Tables


def with_proposals(tables: Tables) -> Tables:
    """Enough of each to look it up, and to see where it would stand."""
    proposals = tables.read(PROPOSALS).with_columns(pos=pl.col("id").str.tail(1))
    senses = proposals.select("pos", "origin", synset="id", lemma="lemmas").explode("lemma")
    senses = senses.with_columns(
        word=pl.col("lemma").str.to_lowercase(),
        position=pl.int_range(1, pl.len() + 1).over("synset"),
        rank=pl.Int32.max(),
    )
    forms = senses.select("word", "pos", form="word").unique(maintain_order=True)
    added = {
        SYNSETS: proposals,
        SENSES: senses,
        EDGES: proposals.rename({"id": "source", "hypernym": "target"}),
        FORMS: forms.join(tables.read(FORMS), forms.columns, "anti"),
    }
    return tables.amended({table: _adding(rows, table) for table, rows in added.items()})


def undefined(proposals: pl.DataFrame) -> set[str]:
    """Those that cannot be accepted until they are defined. A term may stand under its head."""
    stands_alone = pl.col("title").is_null() & pl.col("relation").is_in(UPWARD)
    return set(proposals.filter(pl.col("definition").is_null(), ~stands_alone)["id"])


def _adding(rows: pl.DataFrame, table: Table) -> Amendment:
    return lambda stored: pl.concat([stored, table.conform(rows).lazy()])
