"""Draw mined edges for blind labelling, score the labels, and fit the confidence models on them."""

import argparse
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from lexgraft.core.edges import RELATED
from lexgraft.core.schemas import EDGES, SENSES, SYNSETS, Origin
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.evaluation.fitting import fit, folds, out_of_fold
from lexgraft.evidence.protocol import Evidence
from lexgraft.pipeline.folder import open_build
from lexgraft.relations.attested.selector import related_signs
from lexgraft.relations.confidence import MODELS
from lexgraft.relations.mining import Miner
from lexgraft.relations.settings import RelationSettings
from lexgraft.relations.stated.signs import TYPES, typed_signs

LABELS = Path(__file__).parent / "labels"
EDGE = ["source", "relation", "target"]

_OF_A_TYPE, _DECOYS_OF_A_TYPE = 20, 5
_PENALTY = 10.0


def before_mining(graph: Path) -> tuple[Tables, Evidence, Encoder]:
    """The tables, evidence and encoder that a build's relations step was given."""
    build = open_build(graph)
    readers = build.readers()
    steps = ("lexicon", "pages", "index", "senses", "usage")
    return Tables([build.step(name) for name in steps]), readers.evidence, readers.encoder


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
    lemmas = tables.read(SENSES).group_by(id="synset").agg(pl.col("lemma").head(2))
    shown = synsets.join(lemmas, "id").select(
        "id",
        pl.format("{} [{}]", pl.col("lemma").list.join(", "), pl.col("definition").str.head(60)),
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


def fit_model(name: str, candidates: pl.DataFrame, signs: pl.DataFrame) -> None:
    """Write a model, and print how often held-out edges of each confidence are right."""
    rows = candidates.select(EDGE).hstack(signs).unique(EDGE, keep="first", maintain_order=True)
    rows = rows.join(read_labels("train"), EDGE, maintain_order="left").rename({"right": "label"})
    rows = rows.with_columns(folds(rows["source"]))
    fitter = partial(fit, features=signs.columns, penalty=_PENALTY)
    fitter(rows).write(MODELS / f"{name}.json")
    rows = rows.with_columns(out_of_fold(rows, rows, fitter))
    band = pl.lit(np.digitize(rows["score"], [0.5, 0.7, 0.87])).alias("band")
    print(name, rows.group_by(band).agg(pl.len(), pl.col("score", "label").mean()).sort("band"))


def fit_models(graphs: list[Path]) -> None:
    """The first build gives the typed candidates, and all of them the `related` ones."""
    related = []
    for graph in graphs:
        miner = Miner(*before_mining(graph))
        if graph == graphs[0]:
            typed = miner.typed()
            fit_model("typed", typed, typed_signs(typed))
        related.append(miner.related(RelationSettings())[0])
    candidates = pl.concat([rows for rows in related if rows is not None], how="diagonal_relaxed")
    fit_model(RELATED, candidates, related_signs(candidates))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    drawing = commands.add_parser("sheet", help=sheet.__doc__)
    drawing.add_argument("graph", type=Path)
    drawing.add_argument("key", type=Path)
    drawing.set_defaults(command=sheet)
    commands.add_parser("score", help="Sum up labels/edges-test.tsv.").set_defaults(command=score)
    fitting = commands.add_parser("fit", help=fit_models.__doc__)
    fitting.add_argument("graphs", type=Path, nargs="+")
    fitting.set_defaults(command=fit_models)
    arguments = vars(parser.parse_args())
    arguments.pop("command")(**arguments)
