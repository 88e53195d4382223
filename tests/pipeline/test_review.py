"""A curator's round: write the sheet, mark it, build again."""

import csv

import polars as pl
import pytest
from command import run
from hypothesis import given, settings
from hypothesis import strategies as st
from pipeline.projects import COMPANY, PAGES, new_senses
from sources.wiki_files import dump_xml, saved

import lexgraft
from lexgraft.core.edges import one_per_id, with_inverses
from lexgraft.core.errors import InputError
from lexgraft.core.schemas import DECISIONS, EDGES, SENSES
from lexgraft.core.tables import Tables
from lexgraft.curation.review.decisions import read_decisions
from lexgraft.curation.review.edges import review_edges
from lexgraft.curation.review.subjects import Subjects
from lexgraft.pipeline.folder import open_build

pytestmark = pytest.mark.slow  # each test builds several times

REVIEWED = 'review = "review.csv"\n'
APPLE, PYTHON = "Apple Inc.", "Python (programming language)"
FRUIT, TREE, FIRM, INSTITUTION = "07739125-n", "12633994-n", "08058098-n", "08053576-n"


def rows_of(sheet):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(sheet, rows, separator=","):
    columns = list(dict.fromkeys(name for row in rows for name in row))
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)
    return sheet


def mark(project, title, separator=",", **cells):
    sheet = project.folder / "review.csv"
    lexgraft.open(project.out).review(sheet)
    rows = [row | cells if row["articles"] == title else row for row in rows_of(sheet)]
    return save(sheet, rows, separator)


def hypernym_of(ontology, word, title):
    (sense,) = (one for one in ontology.show(word) if one["title"] == title)
    return sense["edges"][0]


def with_pages(project, pages):
    saved(project.folder / "wiki.xml", dump_xml(pages))


def test_the_sheet_lists_every_addition_the_most_doubtful_first(small_build, tmp_path):
    run("review", "--graph", small_build, cwd=tmp_path)
    rows, summary = rows_of(tmp_path / "review.csv"), lexgraft.open(small_build).summary
    lent = sum(row["relation"] == "synonym" and row["kind"] == "sense" for row in rows)
    assert len(rows) == summary.new_synsets + summary.proposed + summary.mined_edges + lent
    confidences = [float(row["confidence"]) for row in rows if int(row["uses"])]
    assert sum(confidences[:5]) < sum(confidences[-5:])
    assert all(row["subject"] and row["object"] and row["meanings"] for row in rows)


def test_a_rejected_sense_is_gone_from_every_table_and_stays_in_the_sheet(project):
    gone = new_senses(lexgraft.open(project.out), "apple")[APPLE]
    sheet = mark(project, APPLE, separator=";", decision=" Reject", comment="=not ours", Mine="é")
    ontology = project.build(REVIEWED)
    assert APPLE not in new_senses(ontology, "apple")
    assert sum(one["usage"] for one in ontology.show("apple")) == pytest.approx(1, abs=1e-4)
    assert not open_build(project.out).tables.read(SENSES).filter(synset=gone).height
    for _ in range(2):
        assert ontology.review(sheet).decided == 1
    last = rows_of(sheet)[-1]
    assert (last["id"], last["status"], last["Mine"]) == (gone, "applied", "é")
    assert last["comment"] == "'=not ours"

    save(sheet, [last | {"decision": "", "comment": "", "Mine": ""}])
    assert [ontology.review(sheet, limit=0).decided for _ in range(2)] == [0, 0]
    other = save(project.folder / "other.csv", [last | {"decision": ""}])
    assert ontology.review(other).decided == 1


def test_a_sense_moves_under_the_named_hypernym(project):
    mark(project, APPLE, hypernym="institution#n#1")
    edge = hypernym_of(project.build(REVIEWED), "apple", APPLE)
    assert (edge["target"], edge["confidence"]) == (INSTITUTION, 1)


@pytest.mark.parametrize("named", [INSTITUTION, "institution.n.01", "institution%1:14:00::"])
def test_a_hypernym_may_be_named_in_several_ways(project, named):
    (decision,) = read_decisions(mark(project, APPLE, hypernym=named))
    assert Subjects(open_build(project.out).tables, []).hypernym(decision, "n") == INSTITUTION


def test_decisions_hold_beside_terms_kept_ids_and_snapshots(project):
    terms = b"lemma,definition\nzorp,a company that sells sweet fruit by post\n"
    saved(project.folder / "terms.csv", terms)
    saved(project.folder / "old.txt", b"The company sells an apple to a python.")
    more = 'terms = "terms.csv"\nkeep_ids = "out"\n'
    dates = '[[snapshots]]\ndate = "2015"\ncorpus = "old.txt"\n[[snapshots]]\ndate = "2023"\n'
    company = new_senses(project.build(more), "apple")[APPLE]
    mark(project, "", hypernym=INSTITUTION)  # the user's term has no article
    sheet = mark(project, APPLE, decision="reject")
    edges = [f"{FRUIT}/domain_topic/{end}" for end in (company, FIRM)]
    save(sheet, rows_of(sheet) + [{"id": edge, "decision": "accept"} for edge in edges])
    ontology = project.build(REVIEWED + more + dates)
    assert APPLE not in new_senses(ontology, "apple")
    assert hypernym_of(ontology, "zorp", None)["target"] == INSTITUTION
    ontology.review(sheet)
    statuses = {row["id"]: row["status"] for row in rows_of(sheet)}
    assert [statuses[edge] for edge in edges] == ["vanished", "applied"]


def test_a_changed_sheet_does_not_graft_again_and_a_sorted_one_runs_nothing(project, caplog):
    sheet = mark(project, APPLE, decision="accept")
    project.build(REVIEWED)
    save(sheet, rows_of(sheet)[::-1])
    caplog.clear()
    project.build(REVIEWED)
    assert "done in" not in caplog.text
    mark(project, PYTHON, decision="no")
    project.build(REVIEWED)
    assert "Matching and placing senses: unchanged" in caplog.text


def test_an_accepted_sense_outlasts_a_stricter_threshold(project):
    before = hypernym_of(lexgraft.open(project.out), "apple", APPLE)
    mark(project, APPLE, decision="accept")
    ontology = project.build(REVIEWED + "[senses]\nmin_confidence = 1")
    after = hypernym_of(ontology, "apple", APPLE)
    assert (after["relation"], after["target"]) == (before["relation"], before["target"])
    assert not new_senses(ontology, "python")


def test_a_decision_follows_a_renamed_article(project):
    sheet = mark(project, APPLE, decision="reject")
    pages = {
        title: text.replace(f"[[{APPLE}]]", "[[Apple (company)]]") for title, text in PAGES.items()
    }
    with_pages(
        project, pages | {"Apple (company)": COMPANY, APPLE: "#REDIRECT [[Apple (company)]]"}
    )
    ontology = project.build(REVIEWED)
    assert not new_senses(ontology, "apple")
    written = ontology.review(sheet)
    assert (written.decided, written.vanished) == (1, 0)
    sheet.unlink()
    ontology.review(sheet)
    assert read_decisions(sheet)[0].articles == APPLE


def test_a_decision_whose_subject_has_vanished_is_reported_and_kept(project):
    sheet = mark(project, PYTHON, decision="accept")
    with_pages(project, {title: text for title, text in PAGES.items() if title != PYTHON})
    ontology = project.build(REVIEWED)
    assert any("vanished" in warning for warning in ontology.summary.warnings())
    assert ontology.review(sheet).vanished == 1
    assert rows_of(sheet)[-1]["id"] in ontology.report.read_text(encoding="utf-8")
    sheet.unlink()
    assert ontology.review(sheet).vanished == 1


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"decision": "acept"}, "neither accept nor reject"),
        ({"decision": "reject", "hypernym": FIRM}, "empty one of the two"),
        ({"decision": "accept", "id": "4.5E+12"}, "is of no addition"),
        ({"decision": "accept", "id": f"{FRUIT}/hypernim/{FIRM}"}, "is of no addition"),
        ({"hypernym": "compnay"}, "Did you mean 'company'"),
        ({"hypernym": "company"}, f"Write the id of one: .*{FIRM}"),
        ({"hypernym": "Apple Inc."}, "an instance, not a class"),
    ],
)
def test_a_mark_that_cannot_be_followed_is_named_and_the_old_build_stays(project, cells, cause):
    sheet = mark(project, APPLE, **cells)
    with pytest.raises(InputError, match=rf"review.csv, line \d: .*{cause}"):
        project.build(REVIEWED)
    assert APPLE in new_senses(lexgraft.open(project.out), "apple")
    assert lexgraft.open(project.out).review(sheet).decided == 1


def test_another_file_is_never_overwritten(project):
    other = saved(project.folder / "budget.csv", b"year,sum\n2020,5\n")
    with pytest.raises(InputError, match="no review sheet"):
        lexgraft.open(project.out).review(other)
    assert other.read_bytes() == b"year,sum\n2020,5\n"


def test_an_export_does_not_replace_the_dump(project):
    ontology = project.build()
    with pytest.raises(InputError, match="has a source of this name"):
        ontology.export(project.folder / "wiki.xml")


def test_a_header_that_was_sorted_in_among_the_rows_loses_none(project):
    sheet = mark(project, APPLE, decision="accept")
    header, *rows = sheet.read_text("utf-8").splitlines()
    accepted = next(row for row in rows if row.startswith("accept"))
    sheet.write_text(text := f"{accepted}\n{header}\n", "utf-8")
    for read in (read_decisions, lexgraft.open(project.out).review):
        with pytest.raises(InputError, match="line 2: rows stand above the header"):
            read(sheet)
    assert sheet.read_text("utf-8") == text


def test_a_sheet_that_went_through_a_spreadsheet_loses_no_decision(project):
    mark(project, APPLE, hypernym=INSTITUTION)
    sheet = mark(project, PYTHON, decision="false")
    before = [(one.id, one.verdict, one.hypernym) for one in read_decisions(sheet)]
    mangled = {"confidence": "0,5", "uses": "1E+03", "subject": "05. Jun", "articles": "01.02.27"}
    rows = [{"Mine": "x", **dict(reversed((row | mangled).items()))} for row in rows_of(sheet)]
    save(sheet, [row | {"decision": row["decision"].upper()} for row in reversed(rows)], ";")
    for _ in range(2):
        assert [(one.id, one.verdict, one.hypernym) for one in read_decisions(sheet)] == before
        assert lexgraft.open(project.out).review(sheet).decided == 2


@pytest.mark.parametrize("column", ["status", "hypernym"])
def test_a_decision_in_the_wrong_column_is_named(project, column):
    sheet = mark(project, APPLE, **{column: "Reject"})
    with pytest.raises(InputError, match=rf"line \d: this decision stands under {column}"):
        lexgraft.open(project.out).review(sheet)


def test_the_empty_cells_of_r_are_empty(tmp_path):
    rows = [{"decision": one, "hypernym": "NA", "id": "w0123456789ab-n"} for one in ("yes", "NA")]
    (decision,) = read_decisions(save(tmp_path / "review.csv", rows))
    assert (decision.verdict, decision.hypernym) == ("accept", None)


def test_padding_goes_and_a_note_under_no_heading_stays(project):
    ontology, sheet = lexgraft.open(project.out), project.folder / "new/review.csv"
    ontology.review(sheet)
    row = rows_of(sheet)[0]
    sheet.write_text(f"My review;;;;\r\nDecision;ID;;;\r\nyes;{row['id']};;ask;\r\n;;;;\r\n")
    assert ontology.review(sheet).decided == 1
    last = rows_of(sheet)[-1]
    assert {name: last[name] for name in last.keys() - row.keys()} == {"column 4": "ask"}


@settings(max_examples=10)
@given(st.text(st.characters(categories=["L", "N", "P", "S"], max_codepoint=0x24F), min_size=1))
def test_any_comment_survives_rewriting(_built_project, tmp_path_factory, comment):
    sheet = tmp_path_factory.mktemp("sheet") / "review.csv"
    save(sheet, [{"decision": "accept", "id": "w0123456789ab-n", "comment": f"x{comment}"}])
    lexgraft.open(_built_project.out).review(sheet, limit=0)
    assert read_decisions(sheet)[0].comment == f"x{comment}"


class TestEdges:
    @pytest.fixture
    def reviewed(self, project):
        def apply(mined, marks):
            rows = pl.DataFrame(mined, ["source", "relation", "target"], orient="row")
            edges = EDGES.conform(rows.with_columns(origin=pl.lit("mined"), confidence=0.6))
            sheet = save(project.folder / "edges.csv", [{"decision": "", **one} for one in marks])
            draft, earlier = (
                Tables([], {EDGES: with_inverses(edges)}),
                open_build(project.out).tables,
            )
            tables = review_edges(earlier, draft, read_decisions(sheet))
            kept = dict(one_per_id(tables[EDGES]).select("id", "confidence").iter_rows())
            return kept, tables[DECISIONS]["applied"].to_list()

        return apply

    def test_rejecting_related_strikes_the_pair_under_any_type(self, reviewed):
        mined = [(FIRM, "mero_part", FRUIT), (FIRM, "related", TREE)]
        kept, _ = reviewed(mined, [{"id": f"{FRUIT}/related/{FIRM}", "decision": "reject"}])
        assert kept == {f"{FIRM}/related/{TREE}": 0.6}

    @pytest.mark.parametrize("relation", ["instance_hypernym", "holo_part", "domain_topic"])
    def test_a_typed_edge_is_struck_or_kept_whichever_way_it_was_mined(self, reviewed, relation):
        mined = [(TREE, relation, FIRM), (FRUIT, relation, FIRM)]
        first, second = reviewed(mined, [{"id": "unmarked"}])[0]
        marks = [{"id": first, "decision": "reject"}, {"id": second, "decision": "accept"}]
        assert reviewed(mined, marks) == ({second: 1}, [True, True])

    def test_an_accepted_edge_stays_while_its_ends_do(self, reviewed):
        ids = [f"{FRUIT}/related/{FIRM}", f"{FRUIT}/related/w0123456789ab-n"]
        marks = [{"id": one, "decision": "accept"} for one in ids]
        assert reviewed([], marks) == ({ids[0]: 1}, [True, False])

    def test_a_mined_hypernym_moves_and_gives_way_in_a_loop(self, reviewed):
        mined = [(FRUIT, "hypernym", FIRM), (TREE, "hypernym", FRUIT)]
        kept, _ = reviewed(mined, [{"id": f"{FRUIT}/hypernym/{FIRM}", "hypernym": TREE}])
        assert kept == {f"{FRUIT}/hypernym/{TREE}": 1}

    def test_a_loop_of_the_curators_own_is_refused(self, reviewed):
        with pytest.raises(InputError, match="a kind of itself"):
            reviewed([], [{"id": f"{INSTITUTION}/hypernym/{FIRM}", "decision": "accept"}])
