"""Preparing for query expansion: indexing the user's own documents."""

from pathlib import Path

import polars as pl

from lexgraft.core.schemas import ARTICLES, CREDITS
from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.steps.step import Step, Work


def _index_passages(work: Work) -> None:
    from lexgraft.uses.expansion.passages import Passages

    # Only Wikipedia's text has a known licence, and it tells nothing of the user's documents.
    if work.tables.read(CREDITS).filter(pl.col("licence").is_null(), kind="corpus").is_empty():
        return
    shards, characters = [], 0
    for shard in sorted((work.earlier["pages"] / "text").glob("*.parquet"), reverse=True):
        if (texts := _own_texts(shard, work)).is_empty():
            break  # the corpora come last, so all before this is Wikipedia
        shards.append(shard)
        characters += int(texts.str.len_chars().cast(pl.Int64).sum())
    documents = (text for shard in reversed(shards) for text in _own_texts(shard, work))
    if passages := Passages.of(documents, characters, work.encoder()):
        passages.write(work.folder)


def _own_texts(shard: Path, work: Work) -> pl.Series:
    pages = pl.read_parquet(shard, glob=False)
    title = pl.col("title")
    articles = (
        work.tables.scan(ARTICLES).select(title).filter(title.is_in(pages["title"].implode()))
    )
    return pages.filter(~title.is_in(articles.collect()["title"].implode()))["text"].drop_nulls()


PASSAGES_STEP = Step(
    "passages",
    "Indexing the documents for query expansion",
    _index_passages,
    needs=("pages",),
    settings=lambda inputs: inputs.model.checksum,
    code=(
        "uses/expansion/passages.py",
        "uses/expansion/words.py",
        "uses/queries/terms.py",
        __file__,
    ),
    libraries=("onnxruntime", "tokenizers", "PyStemmer"),
)


def search_steps(recipe: Recipe) -> list[Step]:
    return [PASSAGES_STEP] if recipe.corpus else []
