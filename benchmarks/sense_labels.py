"""Draw new synsets for blind labelling, and score the labels."""

import argparse
from pathlib import Path

import polars as pl

from lexgraft.curation.additions import new_senses
from lexgraft.pipeline.folder import open_build

LABELS = Path(__file__).parent / "labels"
_OF_A_RELATION = 200


def sheet(graph: Path, key: Path, seed: int) -> None:
    """Print common nouns and names that no model was fitted on, without their confidence."""
    seen = pl.concat(
        pl.read_csv(LABELS / f"{name}-train.tsv", separator="\t").select(articles="title")
        for name in ("verdicts", "checks")
    )
    unseen = new_senses(open_build(graph).tables).join(seen, "articles", "anti").sort("id")
    rows = pl.concat(
        unseen.filter(relation=relation).sample(_OF_A_RELATION, shuffle=True, seed=seed)
        for relation in ("hypernym", "instance_hypernym")
    )
    rows.select(pl.col("articles").alias("title"), "relation", "target").write_csv(
        key, separator="\t"
    )
    for at, row in enumerate(rows.to_dicts()):
        print(at, "{subject}: {description} | {relation} {object}: {meanings:.50}".format(**row))


def score() -> None:
    """A row with no `fault` is fit to publish."""
    labels = pl.read_csv(LABELS / "additions-test.tsv", separator="\t")
    print(labels.group_by("relation").agg(pl.len(), fit=pl.col("fault").is_null().mean()))
    print(labels.drop_nulls("fault").group_by("relation", "fault").len().sort(pl.all()).rows())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    drawing = commands.add_parser("sheet", help=sheet.__doc__)
    drawing.add_argument("graph", type=Path)
    drawing.add_argument("key", type=Path)
    drawing.add_argument("--seed", type=int, default=0)
    commands.add_parser("score", help=score.__doc__)
    arguments = vars(parser.parse_args())
    {"sheet": sheet, "score": score}[arguments.pop("command")](**arguments)
