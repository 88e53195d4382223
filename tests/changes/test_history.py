"""Builds whose recipe lists snapshots."""

import logging
from dataclasses import replace

import polars as pl
import pytest
from changes.years import FADING, RISING, ends, snapshots

from lexgraft.core.edges import with_inverses
from lexgraft.core.errors import InputError
from lexgraft.core.history import EDGE_HISTORY, SENSE_HISTORY
from lexgraft.core.schemas import EDGES, NOTES, USAGE, WEIGHTS
from lexgraft.core.tables import Tables
from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.snapshots import Snapshot
from lexgraft.pipeline.steps.history import keeping_faded
from lexgraft.pipeline.steps.relations import RELATIONS_STEP
from lexgraft.pipeline.steps.snapshots import folder_at
from lexgraft.pipeline.steps.step import Work

pytestmark = pytest.mark.slow  # they make several builds

BOTH = snapshots(y2023="2023", y2015="2015")


@pytest.fixture(scope="module")
def history(years):
    years.save("other", {"Aside": "The marmot is a rodent."})
    with years.build("history", f'corpus = "other.jsonl"\n{BOTH}') as built:
        yield built


def test_each_date_weighs_as_a_build_of_its_own_and_the_latest_is_plain(history, builds):
    tables = history._build.tables
    for date, alone in zip(("2015", "2023"), builds, strict=True):
        dated = tables.read(EDGE_HISTORY).filter(date=date).select("id", "passages")
        own = alone._build.tables.read(WEIGHTS).select("id", "passages")
        assert own.join(dated, on=["id", "passages"], how="anti").is_empty()
        shares = tables.read(SENSE_HISTORY).filter(date=date).select("word", "synset", "usage")
        assert shares.height
        assert shares.join(
            alone._build.tables.read(USAGE), on=shares.columns, how="anti"
        ).is_empty()
    weights = tables.read(WEIGHTS)
    assert weights.select("id", "weight").equals(
        tables.read(EDGE_HISTORY).filter(date="2023").select("id", "weight")
    )
    assert set(weights["evidence"]) == {"2023.jsonl"}


def test_the_named_queries_agree_with_diff(history):
    (faded,), (rose,) = history.query("faded", since="2015"), history.query("strengthened")
    assert (ends(faded), ends(rose)) == (FADING, RISING)
    assert (faded["old_passages"], faded["new_passages"]) == pytest.approx((70, 8), abs=1)
    dated = history.query("history", source=faded["source"], target=faded["target"])
    assert [(row["date"], row["weight"], row["trend"]) for row in dated] == [
        ("2015", faded["old"], "fell"),
        ("2023", faded["new"], None),
    ]
    assert {"2015.jsonl", "2023.jsonl"} <= {row["name"] for row in history.query("sources")}


def test_a_sense_that_took_over_its_word_is_rising(history, builds):
    (rising,) = history.query("rising-senses")
    assert rising["word"] == "mouse" and "cursor" in rising["definition"]
    (found,) = (r for r in builds[0].diff(builds[1]) if r["definition"] == rising["definition"])
    assert (found["change"], found["old"], found["new"]) == ("rose", rising["old"], rising["new"])


def test_the_own_text_can_be_dated_and_only_a_changed_snapshot_is_read_again(
    years, history, caplog
):
    caplog.set_level(logging.INFO, "lexgraft")
    years.save("2009", {"A page": "A sonnet is a poem."})
    recipe = 'corpus = "2023.jsonl"' + snapshots(y2009="2009", y2015="2015", y2023=None)
    with years.build("own", recipe) as built:
        assert built.query("faded", since="2010") == history.query("faded")
    assert "The text of 2009 has only 1 page" in caplog.text
    years.save("2009", {"A page": "A marmot is a rodent."})
    caplog.clear()
    years.build("own", recipe)
    run = [line for line in caplog.messages if "Indexing" in line and "unchanged" not in line]
    assert len(run) == 1 and "2009" in run[0]


def test_an_edge_that_only_an_older_text_supports_is_kept(tmp_path):
    def mined(*edges):
        rows = pl.DataFrame(edges, ["source", "relation", "target"], orient="row")
        return with_inverses(EDGES.conform(rows))

    then = Snapshot("2015", (tmp_path,))
    latest = mined(("a", "hypernym", "b"), ("a", "related", "c"), ("a", "related", "d"))
    older = mined(("b", "related", "a"), ("a", "holo_part", "c"), ("a", "related", "d"))
    latest = pl.concat([latest, mined(("b", "hypernym", "e"))])
    older = pl.concat([older, mined(("e", "hypernym", "a"))])  # it would close a loop
    mining = replace(RELATIONS_STEP, needs=(), run=lambda work: EDGES.write(latest, work.folder))
    work = Work(None, {"relations_2015": tmp_path}, tmp_path)
    folder_at(work, "relations", then).mkdir()
    EDGES.write(older, folder_at(work, "relations", then))
    keeping_faded(mining, Recipe(snapshots=(then, Snapshot("2023")))).run(work)
    written = Tables([tmp_path])
    assert sorted(written.read(EDGES)["id"]) == sorted([*latest["id"], *["c/mero_part/a"] * 2])
    assert written.read(NOTES)["count"].to_list() == [1]


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        (snapshots(y2015="2015"), "add one with a date and no corpus"),
        (snapshots(y2015=None, y2023="2023"), "the snapshot 2015 needs a corpus"),
        (snapshots(**{"y2015": "2015", "y2015-05": "2023"}), "2015 and 2015-05 overlap"),
        (snapshots(**{"y2015-13": "2015", "y2023": "2023"}), "like 2015, 2015-05 or 2015-05-01"),
        (snapshots(y2015="missing", y2023="2023"), r"missing\.jsonl"),
    ],
)
def test_snapshots_that_make_no_history_are_refused(years, recipe, message):
    with pytest.raises(InputError, match=message):
        years.build("refused", recipe)
    assert not (years.folder / "refused-build").exists()
