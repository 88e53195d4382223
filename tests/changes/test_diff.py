"""`diff` on real builds, and on graphs whose ids have moved."""

import json
import re

import polars as pl
import pytest
from changes.years import FADING, RISING, ends
from click.testing import CliRunner
from graph.miniature import ID, write_miniature
from lxml import html

from lexgraft.cli.main import cli
from lexgraft.core import schemas
from lexgraft.core.edges import identify
from lexgraft.core.errors import BuildError, InputError
from lexgraft.core.history import DIFFERENCES
from lexgraft.core.ids import new_synset_id
from lexgraft.core.tables import Tables
from lexgraft.curation.changes.differences import differences
from lexgraft.curation.changes.recounting import Text
from lexgraft.curation.changes.report import report_page

pytestmark = pytest.mark.slow  # they make several builds


def moved(rows):
    return [row for row in rows if row["kind"] == "edge" and row["change"] in ("rose", "fell")]


def test_what_rose_and_fell_comes_first_and_the_other_way_is_its_mirror(builds):
    old, new = builds
    rows = old.diff(new)
    assert {(row["change"], *sorted(ends(row))) for row in moved(rows)} == {
        ("rose", *sorted(RISING)),
        ("fell", *sorted(FADING)),
    }
    assert rows[0]["q"] <= 0.05
    for row in moved(rows):
        assert (row["new_count"] > row["old_count"]) == (row["change"] == "rose")
    back = new.diff(old.folder)
    assert {(r["source"], r["old"], r["new"], r["q"]) for r in moved(rows)} == {
        (r["source"], r["new"], r["old"], r["q"]) for r in moved(back)
    }


def diff(*arguments):
    return CliRunner().invoke(cli, ["diff", *map(str, arguments)], catch_exceptions=False)


def test_a_build_does_not_differ_from_itself(builds, tmp_path):
    folder = builds[0].folder
    done = diff(folder, folder, "--format", "csv", "--report", tmp_path / "r.html")
    assert done.stdout.splitlines() == [",".join(DIFFERENCES.columns)]
    assert "None changed" in (tmp_path / "r.html").read_text("utf-8")


def test_the_command_prints_the_same_rows_and_writes_a_page_that_stands_alone(builds, tmp_path):
    old, new = builds
    page = tmp_path / "new folder" / "changes.html"
    done = diff(old.folder, new.folder, "--format", "json", "--report", page)
    assert json.loads(done.stdout) == old.diff(new, report=tmp_path / "again.html")
    assert page.read_bytes() == (tmp_path / "again.html").read_bytes()
    tree = html.fromstring(page.read_bytes())
    assert len(tree.xpath("//figure/svg")) >= 3 and "sonnet" in tree.xpath("//td/text()")
    assert not [link for link in tree.xpath("//@src|//@href") if not re.match("#|data:", link)]


def test_bad_arguments_are_named(builds, tmp_path):
    old, new = builds
    with pytest.raises(BuildError, match="holds no build"):
        old.diff(tmp_path)
    for rate in (0, 5, float("nan")):
        with pytest.raises(InputError, match="between 0 and 1"):
            old.diff(new, fdr=rate)
    with pytest.raises(InputError, match=f"{tmp_path.name}: it is not a file"):
        old.diff(new, report=tmp_path)


@pytest.fixture(scope="module")
def miniature(tmp_path_factory):
    return write_miniature(tmp_path_factory.mktemp("miniature"))


@pytest.fixture
def compare(miniature, tmp_path):
    """Compare the miniature with a copy in which some texts are replaced and some synsets gone."""

    def rows(replaced, gone=(), dropped=(), **more):
        for table in (
            getattr(schemas, name) for name in ("SYNSETS", "SENSES", "LINKS", "USAGE", "EDGES")
        ):
            kept = miniature.read(table)
            kept = kept.filter(~pl.any_horizontal(pl.col(pl.String).is_in(gone).fill_null(False)))
            kept = kept.with_columns(pl.col(pl.String).replace(replaced)).drop(
                dropped, strict=False
            )
            table.write(identify(kept) if table is schemas.EDGES else kept, tmp_path)
        for name, given in more.items():
            getattr(schemas, name).write(pl.DataFrame(given), tmp_path)
        return differences(Text(miniature, tmp_path), Text(Tables([tmp_path]), tmp_path), 0.05)

    return rows


def test_what_went_has_its_old_value_and_a_label(compare):
    rows = compare({}, gone=[ID["smartphone"]])
    assert set(rows["change"]) == {"removed"} and rows["new"].is_null().all()
    assert rows.select("kind", "source_label", "relation", "old").rows()[0] == (
        "sense",
        "smartphone",
        None,
        1.0,
    )
    assert sorted(rows.filter(kind="edge")["old"]) == [0.65, 0.95]


@pytest.mark.parametrize(
    "dropped", [["definition", "ili"], ["key", "ili"]], ids=["by keys", "by definitions"]
)
def test_another_wordnets_offsets_are_no_change_even_where_they_collide(compare, dropped):
    nouns = [id_ for id_ in ID.values() if re.fullmatch(r"\d+-n", id_)]
    assert compare(
        dict(zip(nouns, [*nouns[1:], nouns[0]], strict=True)), dropped=dropped
    ).is_empty()


def test_an_offset_that_now_names_something_else_is_not_the_same_synset(compare):
    other = {"cooking apple": "quince", "cooking apple%1:00:00::": "q", "the cooker": "a quince"}
    senses = compare(other).filter(kind="sense")
    assert set(senses.select("change", "source_label").rows()) == {
        ("removed", "cooking apple"),
        ("added", "quince"),
    }


def test_a_renamed_article_is_the_same_synset(compare):
    renamed = {
        ID["apple_inc"]: new_synset_id("Apple Corp"),
        "Apple Inc.": "Apple Corp",
        "apple inc.": "apple corp",
        "Apple Computer": "Apple Machines",
    }
    assert compare(renamed).is_empty()
    reworded = renamed | {"the apple_inc": "a maker of phones"}
    assert compare(reworded).height
    assert compare(
        reworded, REDIRECTS={"title": ["Apple Inc."], "target": ["Apple Corp"]}
    ).is_empty()


def test_text_stays_text_in_the_report():
    nasty = "<script>$x$ & \x1b"
    row = {
        "kind": "sense",
        "change": "rose",
        "source_label": nasty,
        "old": 0.1,
        "new": 0.6,
        "q": 0.0,
    }
    page = report_page(DIFFERENCES.conform(pl.DataFrame([row])), nasty, "new", 0.05)
    assert "<script>" not in page and "&lt;script&gt;$x$" in page


def test_the_report_draws_every_edge_and_lists_none_against_its_weight():
    def edges(count, change, old, new):
        row = {"kind": "edge", "change": change, "q": 0.01, "old": old, "new": new}
        return [row | {"source_label": f"{change} {old} to {new}", "relation": "r"}] * count

    rows = [
        *edges(2500, "rose", 0.1, 0.2),
        *edges(1, "fell", 0.5, 0.4),
        *edges(1, "fell", 0.3, 0.6),
    ]
    labelled = pl.DataFrame(rows).with_columns(target_label=pl.lit("t"))
    page = report_page(DIFFERENCES.conform(labelled), "old", "new", 0.05)
    sections = {part.partition("<")[0]: part for part in page.split("<h3>")[1:]}
    assert "fell 0.5 to 0.4" in sections["Fell"] and "0.3 to 0.6" not in sections["Fell"]
    assert "0.3 to 0.6" in sections["Used less, but higher"]
    assert "rose (2,500)" in page and "fell (1)" in page
