"""Preparing for query expansion: indexing the user's own documents."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from lexgraft.core.schemas import CREDITS, NOTES
from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.steps.step import Step, Work
from lexgraft.sources.wikipedia.notes import Note


def _index_passages(work: Work) -> None:
    from lexgraft.uses.expansion.passages import Passages

    # Only Wikipedia's text has a known licence, and it tells nothing of the user's documents.
    if work.tables.read(CREDITS).filter(pl.col("licence").is_null(), kind="corpus").is_empty():
        return
    shards = sorted((work.earlier["pages"] / "text").glob("*.parquet"))
    articles = int(work.tables.read(NOTES).filter(note=Note.ARTICLE.value)["count"].sum())
    characters = sum(map(len, _texts_after(articles, shards)))
    if passages := Passages.of(_texts_after(articles, shards), characters, work.encoder()):
        passages.write(work.folder)


def _texts_after(articles: int, shards: list[Path]) -> Iterator[str]:
    """The corpora's texts follow Wikipedia's. A title cannot tell them apart: both may have it."""
    for shard in shards:
        texts = pl.scan_parquet(shard, glob=False).select("text")
        size = texts.select(pl.len()).collect().item()
        if size > articles:
            yield from texts.slice(articles).collect()["text"].drop_nulls()
        articles = max(articles - size, 0)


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
