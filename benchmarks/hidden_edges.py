"""Hide a tenth of a wordnet's noun hypernym and part edges, mine, and count those that return."""

import argparse
from pathlib import Path

import polars as pl

from lexgraft.core.edges import identify, one_per_id
from lexgraft.core.schemas import EDGES, FORMS, LINKS, SENSES, SYNSETS, USAGE, Origin
from lexgraft.core.tables import Tables
from lexgraft.pipeline.folder import open_build
from lexgraft.relations.mining import Miner
from lexgraft.relations.settings import RelationSettings
from lexgraft.training.edges.scoring import EDGE
from lexgraft.training.edges.training import before_mining

HIDDEN = ("hypernym", "mero_part", "mero_member", "mero_substance")


def recovered(graph: Path) -> pl.DataFrame:
    """By relation: how many were `hidden`, `selected` by an SVM, and `accepted` as edges."""
    readers = open_build(graph).readers()
    tables = before_mining(readers)
    edges = tables.read(EDGES)
    hidden = (
        one_per_id(edges)
        .filter(pl.col("relation").is_in(HIDDEN), origin=Origin.WORDNET)
        .filter(pl.col("source").str.ends_with("-n"))
        .sample(fraction=0.1, seed=0)
    )
    rows = {table: tables.read(table) for table in (SYNSETS, SENSES, FORMS, LINKS, USAGE)}
    rows[EDGES] = edges.join(hidden, "id", "anti", maintain_order="left")
    miner = Miner(Tables([], rows), readers.evidence, readers.encoder)

    def among(mined: pl.DataFrame) -> pl.Expr:
        ids = identify(EDGES.conform(mined.select(EDGE)))["id"]
        return pl.col("id").is_in(ids.implode()).sum()

    counts = hidden.group_by("relation").agg(
        hidden=pl.len(),
        selected=among(miner.typed()),
        accepted=among(miner.sure_typed(RelationSettings(), readers.wsd)),
    )
    return counts.sort("relation")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph", type=Path, help="a build folder")
    print(recovered(parser.parse_args().graph))
