"""The SPARQL editor in Chromium."""

import json

import pytest
from playwright.sync_api import expect
from server.browsing import MARKUP, shared, tab_to
from server.running import RUNAWAY, is_at_rest, serving, wait_until

from lexgraft.core.cells import sheet_lines

pytestmark = pytest.mark.server

TYPED = "# mine & 100% + more\nSELECT ?word { ?s lg:word ?word FILTER (?word = 'rodent') }"


@pytest.fixture(scope="module")
def site(small_build):
    """Private, since the explorer's own requests must pass that guard."""
    with serving(small_build, "--private") as running:
        yield running


def run(page, query):
    page.get_by_label("Query", exact=True).fill(query)
    page.keyboard.press("Control+Enter")


def test_the_rows_belong_to_the_query_on_show(page):
    word, rows = page.get_by_label("word", exact=True), page.locator("#answer")
    page.goto("/?query=senses&word=mouse")
    expect(rows).to_contain_text("rodent")
    word.fill("python")
    expect(rows).to_be_hidden()
    page.get_by_role("button", name="Run").click()
    expect(rows).to_contain_text("programming language")
    page.get_by_role("link", name="synonyms").click()
    expect(page).to_have_url("/?query=synonyms&word=python")
    for value, shown in (("python", "programming language"), ("mouse", "rodent")):
        page.go_back()
        expect(word).to_have_value(value)
        expect(rows).to_contain_text(shown)


def test_a_typed_query_is_never_lost(page):
    editor, rows = page.get_by_label("Query", exact=True), page.locator("#answer")
    page.goto("/?query=senses")
    expect(rows).to_be_visible()
    editor.fill("")
    page.keyboard.type(TYPED)
    page.reload()
    expect(editor).to_have_value(TYPED)
    expect(page.locator("#editor output")).to_contain_text("Run it")
    editor.press("Control+Enter")
    expect(rows).to_have_text("wordrodent")
    expect(shared(page).locator("#answer")).to_have_text("wordrodent")

    page.get_by_role("link", name="sources", exact=True).click()
    expect(rows).to_contain_text("WordNet")
    page.go_back()
    expect(rows).to_have_text("wordrodent")
    page.go_back()
    expect(rows).to_contain_text("hypernym")
    page.get_by_label("Your queries").get_by_role("link", name="SELECT ?word").click()
    expect(editor).to_have_value(TYPED)
    expect(page.get_by_label("Your queries").get_by_role("link")).to_have_count(2)


def test_an_error_shows_its_line_and_leads_there(page):
    page.goto("/?query=")
    run(page, "SELECT * {\n" + "  ?s ?p ?o .\n" * 40 + "  ?s no:such 1\n}")
    expect(page.get_by_role("alert")).to_contain_text("the prefix no: is not declared")
    tab_to(page, page.get_by_role("button", name="Line 42, column 6"))
    page.keyboard.press("Enter")
    assert page.evaluate("getSelection().toString()") == "no:such"
    expect(page.locator("#gutter .faulty")).to_have_text("42")
    expect(page.locator("#gutter .faulty")).to_be_in_viewport()


def test_stop_ends_the_query_for_good(page, site):
    page.goto("/?query=")
    run(page, RUNAWAY)
    wait_until(lambda: not is_at_rest(site))
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#editor output")).to_have_text("Stopped.")
    page.reload()
    expect(page.get_by_label("Query", exact=True)).to_have_value(RUNAWAY)
    expect(page.get_by_role("button", name="Stop")).to_be_disabled()
    wait_until(lambda: is_at_rest(site))


def test_rows_are_text_and_are_saved_as_the_command_saves_them(page):
    texts = [MARKUP, "=1+1", "-2+3", "'@a", 'a "b", c;\nd é', "-1.5"]
    rows = [{"text": one, "n": -(2**60) - 1, "is": True, "none": None} for one in texts]
    values = " ".join(f"({json.dumps(one)} {-(2**60) - 1} true UNDEF)" for one in texts)
    page.goto("/?query=")
    run(page, f"SELECT * {{ VALUES (?text ?n ?is ?none) {{ {values} }} }}")
    expect(page.locator("#answer")).to_contain_text(MARKUP)
    saved = {}
    for kind in ("CSV", "JSON"):
        with page.expect_download() as download:
            page.get_by_role("button", name=f"Save as {kind}").click()
        saved[kind] = download.value.path().read_text("utf-8")
    assert json.loads(saved["JSON"]) == rows
    assert saved["CSV"] == "".join(sheet_lines(rows, list(rows[0]), ",")).replace("True", "true")


def test_more_rows_come_back_from_the_address(page):
    page.goto("/?query=")
    run(page, "SELECT * { ?s lg:word ?word } LIMIT 250")
    page.get_by_role("button", name="50 rows left").click()
    for opened in (page, shared(page)):
        expect(opened.locator("#answer tbody tr")).to_have_count(250)


def test_wide_rows_stay_readable(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    for name in ("senses", "edges", "new-senses"):
        page.goto(f"/?query={name}")
        assert page.locator("#answer td.long").first.bounding_box()["width"] > 200
        assert page.locator("#answer").evaluate("one => one.scrollWidth <= one.clientWidth"), name


def test_an_empty_answer_offers_a_way_on(page):
    page.goto("/?query=senses&word=mice")
    page.get_by_role("button", name="mouse").click()
    expect(page.locator("#answer")).to_contain_text("rodent")
    expect(shared(page).get_by_label("word", exact=True)).to_have_value("mouse")
    page.get_by_role("link", name="faded").click()
    expect(page.locator("#remark")).to_contain_text("This build has no history")
