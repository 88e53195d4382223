"""Draw mined edges for blind labelling, and score the labels."""

import argparse
from pathlib import Path

import polars as pl

from lexgraft.core.edges import RELATED, one_per_id
from lexgraft.core.roles import MINED_ROLES, with_roles
from lexgraft.core.schemas import EDGES, SENSES, SYNSETS, Origin
from lexgraft.core.tables import Tables
from lexgraft.pipeline.folder import open_build
from lexgraft.relations.extraction.features import TYPES
from lexgraft.training.edges.scoring import EDGE

LABELS = Path(__file__).parent / "labels"

_OF_A_TYPE, _DECOYS_OF_A_TYPE = 20, 5
_UNIFORM = 300


def read_labels(name: str) -> pl.DataFrame:
    return pl.read_csv(LABELS / f"edges-{name}.tsv", separator="\t")


def sheet(graph: Path, key: Path) -> None:
    """Print edges that no model was fitted on, by type, shuffled among decoys. `key` says which."""
    tables = open_build(graph).tables
    synsets = tables.read(SYNSETS).filter(origin=Origin.WORDNET)
    old = synsets["id"].implode()
    mined = tables.read(EDGES).filter(
        pl.col("source").is_in(old), pl.col("target").is_in(old), origin=Origin.MINED
    )
    seen = read_labels("train").join(mined, EDGE)["id"].implode()
    # Every edge is two rows. The one to label is the one that its pattern was written for.
    stated = pl.col("pattern").str.contains("^X|^in Y|^Y such")
    mined = mined.filter(~pl.col("id").is_in(seen), stated, pl.col("relation").is_in(TYPES))
    parts = []
    for relation in TYPES:
        rows = mined.filter(relation=relation).select(*EDGE, "confidence")
        rows = rows.sample(fraction=1, shuffle=True, seed=0)
        real, rest = rows.head(_OF_A_TYPE), rows.slice(_OF_A_TYPE, _DECOYS_OF_A_TYPE)
        # A decoy has the target of another edge of its type, so it looks like one.
        decoys = rest.with_columns(target=rows["target"].tail(rest.height), confidence=None)
        parts += [real.with_columns(decoy=False), decoys.with_columns(decoy=True)]
    rows = pl.concat(parts, how="vertical_relaxed").sample(fraction=1, shuffle=True, seed=0)
    rows.write_csv(key, separator="\t")
    _print(rows, tables)


def uniform_sheet(graph: Path, key: Path, seed: int) -> None:
    """Print a sample of all mined edges, each as likely as any other, as a user meets them."""
    tables = open_build(graph).tables
    mined = tables.read(EDGES).filter(origin=Origin.MINED)
    seen = read_labels("train").join(mined, EDGE)["id"].implode()
    unseen = one_per_id(mined.filter(~pl.col("id").is_in(seen))).sort("id")
    fitted_on = pl.read_csv(LABELS / "named-train.tsv", separator="\t")
    unseen = unseen.remove(
        pl.col("id").is_in(fitted_on.join(mined, ["source", "target"])["id"].implode())
    )
    named = with_roles(unseen, tables).with_columns(relation=pl.coalesce("role", "relation"))
    rows = named.select(*EDGE, "confidence").sample(_UNIFORM, shuffle=True, seed=seed)
    rows.write_csv(key, separator="\t")
    _print(rows, tables)


def _print(rows: pl.DataFrame, tables: Tables) -> None:
    lemmas = tables.read(SENSES).group_by(id="synset").agg(pl.col("lemma").head(2))
    shown = (
        tables.read(SYNSETS)
        .join(lemmas, "id")
        .select(
            "id",
            pl.format(
                "{} [{}]", pl.col("lemma").list.join(", "), pl.col("definition").str.head(60)
            ),
        )
    )
    names = dict(shown.iter_rows())
    for row, (source, relation, target) in enumerate(rows.select(EDGE).iter_rows()):
        print(row, names[source], relation.upper(), names[target])


def score() -> None:
    rows = read_labels("test")
    summary = (pl.len(), pl.col("right").sum(), pl.col("confidence").mean().round(3))
    with pl.Config(tbl_rows=-1):
        print(rows.filter(decoy=False).group_by("relation").agg(summary).sort("relation"))
        print(rows.group_by("decoy").agg(summary).sort("decoy"))
        kinds = dict.fromkeys(MINED_ROLES, "role") | {RELATED: RELATED}
        kind = pl.col("relation").replace_strict(kinds, default="typed")
        print(read_labels("uniform").group_by(kind).agg(summary).sort("relation"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    drawing = commands.add_parser("sheet", help=sheet.__doc__)
    drawing.add_argument("graph", type=Path)
    drawing.add_argument("key", type=Path)
    drawing.set_defaults(command=sheet)
    uniform = commands.add_parser("uniform", help=uniform_sheet.__doc__)
    uniform.add_argument("graph", type=Path)
    uniform.add_argument("key", type=Path)
    uniform.add_argument("--seed", type=int, default=0)
    uniform.set_defaults(command=uniform_sheet)
    commands.add_parser("score", help="Sum up the test labels.").set_defaults(command=score)
    arguments = vars(parser.parse_args())
    arguments.pop("command")(**arguments)
