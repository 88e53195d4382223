"""How far a build's usage is from SemCor's tags, when its corpus is files that no model saw.

    python benchmarks/sense_usage.py FOLDER

A word's error is the share of its uses that would have to change sense for the two to agree.
"""

import sys
from pathlib import Path

import polars as pl
from timing import DATA

import lexgraft
from lexgraft.core.schemas import USAGE
from lexgraft.pipeline.folder import open_build
from lexgraft.training.gold import read_gold
from lexgraft.training.wsd.corpora import as_written, document_of, sense_tagged
from lexgraft.training.wsd.splitting import part_of_semcor

SEMCOR = DATA / "wsd/semcor.jsonl.xz"
FEWEST_TAGS = 5
SETTINGS = {"static embeddings alone": "wsd_tokens = 0", "with the WSD model": ""}


def write_corpus(path: Path, part: str) -> list[str]:
    sentences = [
        (document, as_written(record["tokens"])[0])
        for record in sense_tagged(SEMCOR)
        if part_of_semcor(document := document_of(record)) == part and "brownv" not in document
    ]
    rows = pl.DataFrame(sentences, ["id", "text"], orient="row")
    documents = rows.group_by("id", maintain_order=True).agg(pl.col("text").str.join(" "))
    documents.write_ndjson(path)
    return documents["id"].to_list()


def errors(usage: pl.DataFrame, uses: pl.DataFrame) -> pl.Series:
    """Of each word that has several senses and enough tags."""
    tags = uses.group_by("word", synset=pl.col("right").list.first()).len()
    tagged = pl.col("len").fill_null(0)
    rows = usage.join(tags, ["word", "synset"], "left").filter(
        tagged.sum().over("word") >= FEWEST_TAGS, pl.len().over("word") > 1
    )
    error = (pl.col("usage") - tagged / tagged.sum()).abs().sum() / 2
    return rows.group_by("word").agg(error=error)["error"]


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    documents = write_corpus(folder / "semcor.jsonl", "testing")
    for name, setting in SETTINGS.items():
        recipe = folder / "recipe.toml"
        recipe.write_text(f'corpus = "semcor.jsonl"\nglosses = true\n[senses]\n{setting}\n')
        tables = open_build(lexgraft.build(recipe, out=folder / "build").folder).tables
        uses = read_gold(SEMCOR, tables).rows
        uses = uses.filter(pl.col("document").is_in(documents), ~pl.col("is_name"))
        found = errors(tables.read(USAGE), uses)
        print(f"{name}: a mean error of {found.mean():.3f} over {len(found)} words", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
