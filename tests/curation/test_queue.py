"""Deciding a row at a time, beside other tabs, spreadsheets and crashes."""

import pytest
from curation.drafts import (
    APP,
    DIMMEL,
    JINGLE,
    KIND_OF,
    LOGGER,
    PROGRAM,
    RELATED,
    SPYWARE,
    TUNE,
    WORM,
    rows_of,
    save,
)

from lexgraft.core.errors import InputError
from lexgraft.curation.review import live_sheet
from lexgraft.curation.review.decisions import read_decisions
from lexgraft.curation.review.queue import Queue, StaleError, version_of
from lexgraft.curation.review.selection import Selection
from lexgraft.curation.review.sheet import write_sheet

ACCEPT, REJECT = {"decision": "accept"}, {"decision": "reject"}


@pytest.fixture
def queue(tables, sheet, monkeypatch):
    monkeypatch.setattr(live_sheet, "_SETTLING", 0)
    return Queue(tables, sheet)


def decide(queue, id, marks):
    with queue.sheet.current():
        return queue.decide(id, marks, version_of(queue.row(id)))


def said(sheet):
    return {one.id: one.verdict for one in read_decisions(sheet)}


def test_a_decided_addition_leaves_the_queue_and_an_edited_one_stays(queue, sheet):
    chosen = Selection(("sense",), word="app")
    decide(queue, APP, {"description": "a small program"})
    with queue.sheet.current():
        assert queue.place(None, chosen)[:3] == (APP, 1, 1)
    assert said(sheet) == {APP: "edit"}
    decide(queue, APP, {})
    assert said(sheet) == {} and rows_of(sheet)[0]["description"] == "what app is"
    for id in (APP, JINGLE):
        decide(queue, id, ACCEPT)
    with queue.sheet.current():
        assert queue.place(APP, chosen)[:3] == (APP, None, 0)
        assert queue.place(None, Selection(), decided=True) == (JINGLE, 1, 2, None, APP)


def test_a_second_server_loses_nothing_and_overwrites_nothing_unseen(queue, tables, sheet):
    other = Queue(tables, sheet)
    with other.sheet.current():
        seen = version_of(other.row(APP))
    decide(queue, APP, ACCEPT)
    with other.sheet.current(), pytest.raises(StaleError):
        other.decide(APP, REJECT, seen)
    decide(other, JINGLE, REJECT)
    decide(queue, RELATED, REJECT)
    assert said(sheet) == {APP: "accept", JINGLE: "reject", RELATED: "reject"}


def test_a_spreadsheet_that_saves_an_older_copy_loses_neither_sides_work(queue, tables, sheet):
    write_sheet(tables, sheet, selection=Selection(("sense",)))
    opened = rows_of(sheet)
    decide(queue, APP, REJECT)
    decide(queue, APP, ACCEPT | {"description": "a small program"})
    for id in (RELATED, JINGLE):
        decide(queue, id, ACCEPT)
    theirs = {APP: {"comment": "ask", "Mine": "x"}, JINGLE: REJECT, WORM: REJECT}
    save(sheet, opened, **theirs)
    both = {APP: "accept", RELATED: "accept", JINGLE: "reject", WORM: "reject"}
    assert said(sheet) == both  # as a build reads it, with no server running
    with queue.sheet.current():
        rows = {row["id"]: row for row in rows_of(sheet)}
    assert {id: row["decision"] for id, row in rows.items() if row["decision"]} == both
    kept = [rows[APP][name] for name in ("description", "comment", "Mine")]
    assert kept == ["a small program", "ask", "x"]


def test_a_decision_that_is_emptied_in_the_sheet_stays_withdrawn(queue, tables, sheet):
    decide(queue, APP, ACCEPT)
    save(sheet, rows_of(sheet), **{APP: {"decision": ""}})
    assert said(sheet) == {}
    for limit in (0, None):
        assert write_sheet(tables, sheet, limit).decided == 0
    assert said(sheet) == {}


def test_a_locked_sheet_and_a_crash_lose_nothing(queue, tables, sheet, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")  # as Windows does while Excel has the file

    decide(queue, APP, ACCEPT)
    with monkeypatch.context() as locked:
        locked.setattr(type(sheet), "replace", refuse)
        decide(queue, JINGLE, REJECT)
        assert "Permission denied" in queue.sheet.unwritten and len(rows_of(sheet)) == 1
    with sheet.with_suffix(".csv.journal").open("ab") as journal:
        journal.write(b'\n{"follows": null, "bef')
    decide(Queue(tables, sheet), RELATED, REJECT)
    assert [row["id"] for row in rows_of(sheet)] == [APP, JINGLE, RELATED]
    sheet.unlink()
    assert write_sheet(tables, sheet).decided == 3


def test_a_file_that_is_no_sheet_is_left_alone(tables, sheet):
    sheet.write_text("year,sum\n2020,5\n")
    with pytest.raises(InputError, match="no review sheet"):
        Queue(tables, sheet)
    assert list(sheet.parent.iterdir()) == [sheet]


@pytest.mark.parametrize(
    ("earlier", "id", "marks", "cause"),
    [
        ({}, SPYWARE, {"hypernym": LOGGER}, "a kind of itself"),
        ({}, KIND_OF, {"hypernym": JINGLE}, "a kind of itself"),
        ({APP: {"same_as": SPYWARE}}, SPYWARE, {"same_as": APP}, "merged into itself"),
        ({SPYWARE: REJECT}, LOGGER, ACCEPT, "is rejected"),
        ({LOGGER: ACCEPT}, SPYWARE, REJECT, "you put 'keylogger' under"),
        ({}, APP, {"hypernym": WORM}, "accept it first"),
        ({WORM: ACCEPT, APP: {"hypernym": WORM}}, WORM, {}, "change that first"),
        ({}, DIMMEL, {"hypernym": PROGRAM}, "no definition"),
        ({}, RELATED, {"hypernym": TUNE}, "cannot take a hypernym"),
        ({}, APP, {"hypernym": "w000000000000-n"}, "not in this build"),
        ({}, APP, {"description": "May 5"}, "for a date"),
    ],
)
def test_what_a_build_could_not_follow_is_refused(queue, sheet, earlier, id, marks, cause):
    for other, its_marks in earlier.items():
        decide(queue, other, its_marks)
    with pytest.raises(InputError, match=cause):
        decide(queue, id, marks)
    assert said(sheet).keys() == earlier.keys()
