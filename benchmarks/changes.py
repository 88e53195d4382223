"""False alarms, planted changes and real ones: the figures of docs/changes.md.

The graph is that of the build that LEXGRAFT_GRAPH names. Its edges are weighed again in each text.
`python benchmarks/changes.py FOLDER` keeps those measurements there, and uses them again.
"""

import shutil
import sys
import zlib
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from scipy.stats import false_discovery_control, fisher_exact
from served_graph import build_folder
from timing import DATA, Comparison, measure

from lexgraft.core.edges import one_per_id
from lexgraft.core.schemas import EDGES, FORMS, USAGE, WEIGHTS
from lexgraft.core.sentence_model import sentence_model
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.curation.changes.defaults import FALSE_DISCOVERY_RATE
from lexgraft.curation.changes.differences import differences
from lexgraft.curation.changes.recounting import Text
from lexgraft.curation.changes.trends import edge_trends, paired
from lexgraft.evidence.index.batches import Inflections, Terms
from lexgraft.evidence.index.reading import LocalIndex
from lexgraft.evidence.index.shard import Shard
from lexgraft.evidence.index.strings import as_series
from lexgraft.evidence.index.writing import SHARD_FOLDERS, write_index
from lexgraft.pipeline.folder import open_build
from lexgraft.pipeline.inputs import gather_inputs
from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.steps.senses import USAGE_STEP
from lexgraft.pipeline.steps.step import Work
from lexgraft.pipeline.steps.weights import WEIGHTS_STEP
from lexgraft.relations.weighing.pairs import word_pairs
from lexgraft.relations.weighing.scale import weigh
from lexgraft.relations.weights import count_edges
from lexgraft.sources.pages.writing import write_pages

LABELS = Path(__file__).with_name("labels") / "changes.tsv"
PLANTED, FEWEST_PASSAGES, FOLD = 150, 20, 4
MOST_COPIED = 200  # passages to an edge, so that planting leaves the text about its size
TOP = 50
KEY = ["kind", "change", "source", "relation", "target"]


class Texts:
    """The graph, measured in texts that are made when they are first needed."""

    def __init__(self, folder: Path) -> None:
        build = open_build(build_folder())
        self.folder = folder
        graph = ("lexicon", "pages", "senses", "inventory", "relations")
        self.steps = {name: build.step(name) for name in graph}

    def pages(self, year: int) -> pl.DataFrame:
        if not (folder := self.folder / str(year) / "pages").exists():
            folder.mkdir(parents=True)
            write_pages([], [DATA / f"wikipedia/enwiki-{year}"], folder)
        return pl.read_parquet(sorted(folder.glob("text/*.parquet")))

    def measured(self, name: str, pages) -> Text:
        """`pages` gives the rows of the text."""
        folder, index = self.folder / name, self.folder / name / "index"
        if not index.exists():
            _index(pages(), index)
        if not WEIGHTS.path(folder).exists():
            earlier = self.steps | {"index": index, "usage": folder}
            for step in (USAGE_STEP, WEIGHTS_STEP):
                step.run(Work(gather_inputs(Recipe(), folder), earlier, folder))
        return Text(Tables([*self.steps.values(), folder]), index)

    def year(self, year: int) -> Text:
        return self.measured(str(year), lambda: self.pages(year))

    def half(self, side: int) -> Text:
        return self.measured(f"half-{side}", lambda: self.half_pages(side))

    def half_pages(self, side: int) -> pl.DataFrame:
        pages = self.pages(2023)
        return pages.filter([zlib.crc32(title.encode()) % 2 == side for title in pages["title"]])

    def planted(self) -> tuple[Text, pl.Series]:
        """The second half, with three more copies of each passage that uses some chosen edges.

        Each copy is a page. Those edges are counted and weighed again, with the half's own shares.
        """
        half, folder = self.half(1), self.folder / "planted"
        index, chosen = folder / "index", folder / "chosen.parquet"
        if not chosen.exists():
            edges, passages = _to_plant(self.half(0), half)
            copies = pl.concat([passages] * (FOLD - 1))
            _index(copies.select(title=pl.format("Copy {}", pl.row_index()), text="text"), index)
            for number, shard in enumerate(sorted(half.index.glob(SHARD_FOLDERS))):
                shutil.copytree(shard, index / SHARD_FOLDERS.replace("*", f"of-half-{number}"))
            evidence, weights = (
                LocalIndex(index, half.tables.read(FORMS)),
                half.tables.read(WEIGHTS),
            )
            counts = count_edges(edges, half.tables, evidence, Encoder(sentence_model()))
            prior = edges["id"].replace_strict(weights["id"], weights["prior"]).to_numpy()
            again = counts.hstack(weigh(counts, prior, evidence.size.passages))
            weights = weights.update(again.with_columns(edges["id"]), on="id")
            WEIGHTS.write(weights.with_columns(text_passages=evidence.size.passages), folder)
            USAGE.write(half.tables.read(USAGE), folder)
            edges.select("id").write_parquet(chosen)
        return Text(Tables([*self.steps.values(), folder]), index), pl.read_parquet(chosen)["id"]


def _index(pages: pl.DataFrame, folder: Path) -> None:
    with TemporaryDirectory() as scratch:
        files = []
        for number, part in enumerate(pages.iter_slices(800)):
            files.append(Path(scratch, f"{number}.parquet"))
            part.write_parquet(files[-1])
        write_index(files, folder)


def _to_plant(one: Text, other: Text) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Edges drawn at random, and the `text` of the passages of `other` that use their words."""
    both = _weights(one, other)
    mean = (pl.col("passages") + pl.col("passages_old")) / 2
    ids = (
        both.filter(mean >= FEWEST_PASSAGES).select("id").sample(2 * PLANTED, seed=0, shuffle=True)
    )
    edges = ids.join(one_per_id(other.tables.read(EDGES)), "id", maintain_order="left")
    pairs = word_pairs(edges, other.tables)
    pairs = pairs.filter(pl.col("first_share") * pl.col("second_share") >= 0.01)
    terms = Terms(
        pl.concat([pairs["first"], pairs["second"]]), Inflections(other.tables.read(FORMS))
    )
    found = []
    for number, shard in enumerate(map(Shard, sorted(other.index.glob(SHARD_FOLDERS)))):
        used, starts = terms.find(shard), shard.text.passage_starts
        units = [used.passages[low:high] for low, high in zip(used.low, used.high, strict=True)]
        for edge, first, second in zip(pairs["edge"], *np.split(terms.of_row, 2), strict=True):
            for unit in np.intersect1d(units[first], units[second])[: MOST_COPIED + 1].tolist():
                tokens = shard.text.tokens[starts[unit] : starts[unit + 1]]
                text = as_series(shard.vocabulary.take(tokens)).str.join("").item()
                found.append((edge, number, unit, text))
    passages = pl.DataFrame(found, ["edge", "shard", "unit", "text"], orient="row").unique()
    few = (
        passages.group_by("edge")
        .len()
        .filter(pl.col("len") <= MOST_COPIED)["edge"]
        .sort()[:PLANTED]
    )
    copied = passages.filter(pl.col("edge").is_in(few.implode())).select("shard", "unit", "text")
    return edges[few], copied.unique().sort("shard", "unit")


def _weights(old: Text, new: Text) -> pl.DataFrame:
    return paired(old.tables.read(WEIGHTS), new.tables.read(WEIGHTS), "id")


def ours(old: Text, new: Text):
    weights = _weights(old, new)
    return lambda: edge_trends(weights, old, new).filter(pl.col("trend") != "steady")["id"]


def fisher(old: Text, new: Text):
    """The textbook test, which takes every passage for independent."""
    weights = _weights(old, new).filter(pl.col("passages") + pl.col("passages_old") >= 15)
    counts = weights.select("passages_old", "text_passages_old", "passages", "text_passages")

    def test():
        tables = ([[a, m - a], [b, n - b]] for a, m, b, n in counts.cast(pl.Int64).iter_rows())
        p = [fisher_exact(table).pvalue for table in tables]
        return weights.filter(false_discovery_control(p) <= FALSE_DISCOVERY_RATE)["id"]

    return test


def false_alarms(texts: Texts) -> None:
    rows = differences(texts.half(0), texts.half(1), FALSE_DISCOVERY_RATE)
    edges, senses = (rows.filter(kind=kind).height for kind in ("edge", "sense"))
    print(f"Two halves: {edges} edges and {senses} senses rose or fell")


def planted_changes(texts: Texts) -> None:
    planted, ids = texts.planted()
    for name, old in (("the other half", texts.half(0)), ("the same half", texts.half(1))):
        rows = edge_trends(_weights(old, planted), old, planted).filter(
            pl.col("id").is_in(ids.implode())
        )
        print(f"Planted, against {name}: {(rows['trend'] == 'rose').sum()} of {len(ids)} found")


def real_changes(texts: Texts) -> None:
    rows = differences(texts.year(2015), texts.year(2023), FALSE_DISCOVERY_RATE)
    labels = pl.read_csv(LABELS, separator="\t").select(*KEY, "verdict").unique(KEY)
    top = rows.head(TOP).join(labels, KEY, "left", nulls_equal=True)
    verdicts = dict(top["verdict"].fill_null("unlabelled").value_counts(sort=True).rows())
    print(f"2015 to 2023: {rows.height} changes; of the top {TOP}, {verdicts}")


_scratch = cache(TemporaryDirectory)  # kept until the process ends


def run(folder: Path | None = None) -> list[Comparison]:
    texts = Texts(folder or Path(_scratch().name))
    for figures in (false_alarms, planted_changes, real_changes):
        figures(texts)
    halves = texts.half(0), texts.half(1)
    print(f"Two halves, by Fisher's test: {len(fisher(*halves)())} edges")
    task = "Test every edge for change"
    return [
        Comparison(
            task, measure(ours, *halves), "SciPy's Fisher test", measure(fisher, *halves), "2x"
        )
    ]


if __name__ == "__main__":
    print(*run(*map(Path, sys.argv[1:])), sep="\n")
