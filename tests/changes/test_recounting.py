"""Texts that share pages."""

import random

import polars as pl
import pytest
from changes.years import filler, pages_saying

from lexgraft.core.schemas import EDGES, SENSES, WEIGHTS
from lexgraft.curation.changes.recounting import Text
from lexgraft.curation.changes.trends import edge_trends
from lexgraft.evidence.index.writing import write_index

SAYING = "A sonnet is a poem."


@pytest.fixture
def trend(builds, tmp_path):
    """The trend of the edge from sonnet to poem between two texts, among many steady edges."""
    tables = builds[0]._build.tables
    sonnet = tables.read(SENSES).filter(word="sonnet")["synset"].item()
    edge = tables.read(EDGES).filter(source=sonnet, relation="hypernym")["id"].item()

    def measured(name, pages):
        (tmp_path / name).mkdir()
        path = tmp_path / name / "text.parquet"
        pl.DataFrame({"title": list(pages), "text": list(pages.values())}).write_parquet(path)
        write_index([path], tmp_path / name)
        counts = pl.Series([text.count(SAYING) for text in pages.values()])
        row = {"id": edge, "passages": counts.sum(), "dispersion": (counts**2).sum() / counts.sum()}
        row |= {"text_passages": len(pages)}
        return Text(tables, tmp_path / name), WEIGHTS.conform(pl.DataFrame([row]))

    def compare(before, after):
        (old, earlier), (new, later) = measured("old", before), measured("new", after)
        rows = earlier.rename(lambda name: f"{name}_old").hstack(later)
        steady = rows.with_columns(passages="passages_old")
        return edge_trends(pl.concat([rows, *[steady] * 150]), old, new)["trend"][0]

    return compare


def long_pages(seed, saying):
    chance = random.Random(seed)
    return {f"{n}.txt": f"{filler(chance, 80)} {SAYING * (n < saying)}" for n in range(100)}


def test_a_few_edits_show_on_shared_pages(trend):
    assert trend(long_pages("a", 24), long_pages("a", 6)) == "fell"


def test_other_pages_under_the_same_titles_are_not_shared(trend):
    assert trend(long_pages("a", 24), long_pages("b", 6)) == "steady"


def test_adding_other_matter_makes_nothing_fall(trend):
    pages = long_pages("a", 40)
    assert trend(pages, pages | pages_saying({}, "more")) == "steady"


@pytest.mark.parametrize("title", ["50.txt", "a new page"])
def test_one_page_with_hundreds_of_passages_is_no_rise(trend, title):
    pages, chance = long_pages("a", 10), random.Random(0)
    burst = "".join(f"\n{filler(chance, 95)} {SAYING}" for _ in range(200))
    assert trend(pages, pages | {title: pages.get(title, "") + burst}) == "steady"


def test_one_page_with_a_burst_does_not_hide_a_rise_on_many(trend):
    chance = random.Random(0)
    burst = {"Burst": "".join(f"\n{filler(chance, 95)} {SAYING}" for _ in range(25))}
    assert trend(long_pages("a", 10) | burst, long_pages("b", 90)) == "rose"


def test_pages_that_only_grew_are_no_rise(trend):
    def pages(passages):
        texts = ((n, random.Random(n)) for n in range(30))
        return {
            f"{n}.txt": "".join(f"{filler(chance, 95)} {SAYING}\n" for _ in range(passages))
            for n, chance in texts
        }

    assert trend(pages(1), pages(4)) == "steady"
