"""Choosing a sheet's rows; and merging twins, mending lemmas and judging matches in it."""

import pytest
from curation.drafts import (
    APP,
    DIMMEL,
    JINGLE,
    KIND_OF,
    LOGGER,
    PROGRAM,
    PYTHON,
    RELATED,
    SNAKE,
    SOFTWARE,
    SPYWARE,
    WORM,
    rows_of,
    save,
)

from lexgraft.core.errors import InputError, NotFoundError
from lexgraft.core.ids import match_id, new_synset_id
from lexgraft.core.schemas import DECISIONS, EDGES, LINKS, PROPOSALS, SENSES, SYNSETS
from lexgraft.core.tables import Tables
from lexgraft.curation.review.decisions import read_decisions
from lexgraft.curation.review.selection import KINDS, Selection
from lexgraft.curation.review.senses import review_senses
from lexgraft.curation.review.sheet import write_sheet
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.lexicon.lookup import Lookup

MATCH, LENT = match_id("Python (language)", PYTHON), new_synset_id("cpython#Python (language)")


@pytest.fixture(scope="module")
def all_rows(tables, tmp_path_factory):
    sheet = tmp_path_factory.mktemp("rows") / "review.csv"
    write_sheet(tables, sheet, selection=Selection(KINDS))
    return rows_of(sheet)


@pytest.fixture
def reviewed(drafts, all_rows, sheet, encoder):
    def apply(marks):
        decisions = read_decisions(save(sheet, all_rows, **marks))
        rows = review_senses(Tables(drafts[:1]), Tables(drafts[1:2]), decisions, {}, encoder)
        return Tables(drafts[:1], rows)

    return apply


def lemmas(tables, synset):
    return tables.read(SENSES).filter(synset=synset).sort("position")["lemma"].to_list()


def parents(tables):
    return {child: up for child, (up,) in Hierarchy(tables.read(EDGES)).parents.items()}


def titles(tables, synset):
    return tables.read(LINKS).filter(synset=synset).select("position", "title").rows()


@pytest.mark.parametrize(
    ("selection", "ids"),
    [
        (Selection(), {SPYWARE, LOGGER, APP, JINGLE, WORM, DIMMEL, LENT, RELATED, KIND_OF}),
        (Selection(("proposed", "match")), {WORM, DIMMEL, MATCH}),
        (Selection(("related",)), {RELATED}),
        (Selection(under=("program", SPYWARE)), {KIND_OF, SPYWARE, LOGGER}),
        (Selection(("sense",), topics=("music",)), {JINGLE}),
    ],
)
def test_open_rows_are_chosen_by_kind_branch_or_topic(tables, sheet, selection, ids):
    write_sheet(tables, sheet, selection=selection)
    assert {row["id"] for row in rows_of(sheet)} == ids


def test_a_selection_keeps_the_decided_rows_and_a_wrong_one_changes_nothing(
    tables, all_rows, sheet
):
    save(sheet, all_rows, **{JINGLE: {"decision": "no"}})
    with pytest.raises(NotFoundError, match="Did you mean 'edge'"):
        write_sheet(tables, sheet, selection=Selection(("edges",)))
    write_sheet(tables, sheet, 1, Selection(under=("software",)))
    assert [row["id"] for row in rows_of(sheet)] == [APP, JINGLE]


def test_a_twin_gains_the_lemmas_article_and_kinds_and_the_row_comes_back(reviewed, sheet):
    after = reviewed({SPYWARE: {"same_as": "program"}, DIMMEL: {"same_as": SPYWARE}})
    assert set(lemmas(after, PROGRAM)) == {
        "program",
        "application",
        "spyware",
        "snoopware",
        "dimmel",
    }
    assert titles(after, PROGRAM) == [(1, "Dimmel"), (2, "Spyware")]
    assert parents(after)[LOGGER] == PROGRAM and SPYWARE not in after.read(SYNSETS)["id"]
    assert after.read(PROPOSALS)["id"].to_list() == [WORM]
    sheet.unlink()
    write_sheet(after, sheet, 0)
    restored = {(row["id"], row["same_as"], row["status"]) for row in rows_of(sheet)}
    assert restored == {(SPYWARE, PROGRAM, "applied"), (DIMMEL, SPYWARE, "applied")}


def test_a_twin_that_stood_below_takes_the_senses_place(reviewed):
    after = reviewed({SPYWARE: {"same_as": LOGGER}, APP: {"same_as": "application"}})
    assert parents(after)[LOGGER] == SOFTWARE
    assert [one.synset for one in Lookup(after).senses("application")] == [PROGRAM]
    assert APP not in after.read(PROPOSALS)["alternatives"].explode()


def test_new_lemmas_replace_the_old_and_can_be_looked_up(reviewed):
    after = reviewed(
        {
            SPYWARE: {"new_lemmas": "MP3 | Spyware | tune"},
            WORM: {"new_lemmas": "net_worm", "hypernym": SPYWARE},
        }
    )
    assert lemmas(after, SPYWARE) == ["MP3", "Spyware", "tune"]
    lookup = Lookup(after)
    assert lookup.synsets("net worms") == [WORM]
    assert [one.rank for one in lookup.senses("tune")] == [1, 2]
    assert not lookup.terms(["snoopware"])["snoopware"].senses
    assert after.read(SYNSETS).filter(id=SPYWARE)["confidence"].item() < 1  # it is only edited


@pytest.mark.parametrize("keeps_lemma", [False, True])
def test_a_rejected_match_takes_its_lemmas_along(reviewed, keeps_lemma):
    after = reviewed({MATCH: {"decision": "reject"}, LENT: {"decision": "ok" * keeps_lemma}})
    assert titles(after, PYTHON) == []
    assert lemmas(after, PYTHON) == ["python", *["CPython"] * keeps_lemma]
    assert after.read(DECISIONS)["applied"].all()


@pytest.mark.parametrize(
    ("cells", "synset"), [({"decision": "accept"}, PYTHON), ({"same_as": "snake"}, SNAKE)]
)
def test_a_match_is_made_certain_or_given_its_right_synset(reviewed, cells, synset):
    links = reviewed({MATCH: cells}).read(LINKS).filter(title="Python (language)")
    assert links.select("synset", "position", "confidence").rows() == [(synset, 1, 1.0)]


def test_an_article_follows_its_synset_into_a_twin(reviewed):
    after = reviewed({MATCH: {"same_as": APP}, APP: {"same_as": PROGRAM}})
    assert titles(after, PROGRAM) == [(1, "App"), (2, "Python (language)")]


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ({APP: {"same_as": SPYWARE}, SPYWARE: {"same_as": APP}}, "merged into each other"),
        ({APP: {"same_as": SPYWARE}, SPYWARE: {"decision": "no"}}, "another row rejects"),
        ({APP: {"same_as": "app"}}, "this sense itself"),
        ({SPYWARE: {"same_as": "application"}}, "2 senses. Write the id"),
        ({APP: {"same_as": "progam"}}, "Did you mean 'program'"),
        ({APP: {"same_as": PROGRAM, "hypernym": PROGRAM}}, "empty one of the two"),
        ({APP: {"same_as": "reject"}}, "stands under same_as"),
        ({APP: {"subject": "applet"}}, "lemmas under new_lemmas"),
        ({APP: {"new_lemmas": "|"}}, "holds no word"),
        ({RELATED: {"new_lemmas": "song"}}, "only a new synset takes"),
        ({RELATED: {"same_as": PROGRAM}}, "an edge cannot"),
        ({MATCH: {"hypernym": PROGRAM}}, "goes under same_as"),
        ({LENT: {"same_as": PROGRAM}}, "accept or reject it"),
    ],
)
def test_a_mark_that_cannot_be_followed_is_named(reviewed, marks, cause):
    with pytest.raises(InputError, match=rf"review.csv, line \d+: .*{cause}"):
        reviewed(marks)
