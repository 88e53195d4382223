"""`lexgraft review --serve` in Chromium, from a decision to the build that follows it."""

import re
import shutil
import signal
from contextlib import contextmanager

import pytest
import requests
from command import run, start
from curation.drafts import rows_of, save
from curation.orchard import (
    BLICK,
    DAX,
    FIRM,
    FRUIT,
    INSTITUTION,
    MARKUP,
    RECIPE,
    REVIEWED,
    ZORP,
    ZORPLET,
)
from playwright.sync_api import expect, sync_playwright

import lexgraft
from lexgraft.core.errors import NotFoundError
from lexgraft.curation.review.decisions import read_decisions

pytestmark = pytest.mark.server
expect.set_options(timeout=30_000)

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}


@pytest.fixture
def sheet(project):
    return project.folder / "review.csv"


@contextmanager
def serving(project, *options):
    sheet = project.folder / "review.csv"
    with start(
        "review", sheet, "--serve", "--graph", project.out, "--port", "0", *options
    ) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", greeting := server.stderr.readline())
            assert address, greeting + server.stderr.read()
            yield address[0], server
            if server.poll() is None:
                server.send_signal(signal.SIGINT)
                _, complaints = server.communicate(timeout=60)
                assert server.returncode == 0 and "Traceback" not in complaints, complaints
        finally:
            server.kill()


@pytest.fixture(scope="module")
def browser(need):
    chromium = need(shutil.which("chromium"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@contextmanager
def tabs(browser, url, **device):
    """Pages that must make no outside request, and neither fail nor break their own policy."""
    faults, addresses = [], []
    with browser.new_context(base_url=url, **device) as context:
        context.on("weberror", lambda failure: faults.append(failure.error))
        context.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        context.on("request", lambda request: addresses.append(request.url))
        yield context
    assert faults == [] and all(address.startswith(url) for address in addresses)


@pytest.fixture
def page(browser, project):
    with serving(project) as (url, _), tabs(browser, url) as context:
        yield context.new_page()


def show(page, id, name):
    page.goto(f"/?id={id}")
    expect(page.locator("h1")).to_have_text(name)


def saves(page, key, said):
    page.keyboard.press(key)
    expect(page.locator("#said")).to_contain_text(said)


def said(sheet):
    return {one.id: (one.verdict, one.named) for one in read_decisions(sheet)}


def test_every_power_by_keyboard_reaches_the_next_build(page, project, sheet):
    show(page, ZORP, "zorp")
    expect(page.locator("#uses")).to_contain_text("brings what a zorp sells")
    expect(page.locator(".tree")).to_contain_text(re.compile("institution.*Below it: zorplet"))
    page.keyboard.type("pinstitution")
    saves(page, "Enter", "Put “zorp” under institution")

    show(page, BLICK, "blick")
    expect(page.locator(".definition")).to_contain_text(MARKUP)
    page.keyboard.type("mzorp")
    saves(page, "Enter", "Merged “blick” into zorp")

    page.goto("/?kind=proposed&word=python")
    expect(page.locator(".statement")).to_contain_text("Proposed sense")
    expect(page.locator("blockquote").first).to_contain_text("used to write computer programs")
    page.keyboard.press("e")
    for text in ("=a language for scripts", "Python\nPy3", "seen", "Ann"):
        page.keyboard.press("Control+a")
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    saves(page, "Control+Enter", "Edited “Python”")
    expect(page.locator("h1")).to_have_text("Python, Py3")
    first = page.locator("#parents strong").first.inner_text().split(", ")[0]
    saves(page, "1", f"under {first}")
    expect(page.locator("h1")).to_have_text("Nothing waits under these filters")

    page.goto(f"/?kind=match&under={FRUIT}")
    expect(page.locator("h1")).to_have_text("Apple")
    saves(page, "r", "Rejected")
    show(page, DAX, "dax")
    saves(page, "r", "Rejected “dax”")

    ontology = project.build(REVIEWED)
    assert (ontology.summary.decisions, ontology.summary.vanished_decisions) == (5, 0)
    (blick,), (python,) = ontology.show("blick"), ontology.show("Py3")
    assert (blick["id"], blick["edges"][0]["target"]) == (ZORP, INSTITUTION)
    assert python["definition"] == "=a language for scripts"
    assert python["edges"][0]["target_lemmas"][0] == first
    assert ontology.show(FRUIT)[0]["title"] is None
    with pytest.raises(NotFoundError):
        ontology.show("dax")
    recorded = {row["verdict"]: row for row in ontology.query("decisions")}
    assert recorded["merge"]["same_as"].endswith(ZORP) and recorded["reject"]["curator"] == "Ann"

    page.goto("/?show=decided")  # the server has followed the build
    for name in ("dax", "Apple", "Python, Py3", "blick", "zorp"):
        expect(page.locator("h1")).to_have_text(name)
        expect(page.locator(".verdict")).to_contain_text("The build has it")
        page.keyboard.press("ArrowRight")
    expect(page.locator("h1")).to_have_text("dax")
    saves(page, "w", "Reopened")
    assert project.build(REVIEWED).show("dax")[0]["id"] == DAX


def test_undo_outlasts_a_reload_and_a_second_tab_overwrites_nothing(page, sheet):
    other = page.context.new_page()
    for tab in (page, other):
        show(tab, DAX, "dax")
    saves(page, "a", "Accepted “dax”")
    other.keyboard.press("r")
    expect(other.get_by_role("alert")).to_contain_text("another tab")
    expect(other.locator(".verdict")).to_contain_text("Accepted")
    assert said(sheet) == {DAX: ("accept", None)}

    page.reload()
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    saves(page, "u", "Undone: Accepted “dax”")
    expect(page.locator("h1")).to_have_text("dax")
    assert said(sheet) == {}

    show(page, ZORP, "zorp")
    page.keyboard.type("pzorplet\n")
    expect(page.get_by_role("alert")).to_contain_text("a kind of itself")


def test_every_view_comes_back_from_its_address(page):
    page.goto("/")
    expect(page.locator("#progress")).to_contain_text("1 of")
    page.keyboard.type("binstitution\n")
    expect(page.locator("#filters [name=under]")).to_have_text("institution")
    page.get_by_role("combobox", name="Kind").select_option("hypernym")
    expect(page.locator("#progress")).to_have_text("1 of 3 waiting")
    first = page.locator("h1").inner_text()
    page.get_by_role("button", name="Skip").click()
    expect(page.locator("#progress")).to_have_text("2 of 3 waiting")
    page.keyboard.type("pcompany")
    page.reload()
    expect(page.get_by_role("dialog").get_by_role("combobox")).to_have_value("company")
    expect(page.locator("#found li").first).to_contain_text("conduct business")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.keyboard.press("e")
    page.get_by_label("Definition").fill("half a thought")
    page.reload()
    expect(page.get_by_label("Definition")).to_have_value("half a thought")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("#progress")).to_have_text("2 of 3 waiting")
    page.go_back()
    expect(page.locator("h1")).to_have_text(first)

    page.get_by_label("Topic").fill("aple")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean 'apple'")
    page.get_by_role("button", name="Show all").click()
    expect(page.locator("#progress")).to_contain_text("1 of")


def test_a_key_counts_in_the_instant_after_a_dialog_closes(page):
    page.goto("/")
    expect(page.locator("#progress")).to_contain_text("1 of")
    page.keyboard.type("pcompany")
    page.reload()  # now the dialog has nothing to hand the focus back to
    expect(page.get_by_role("dialog").get_by_role("combobox")).to_be_focused()
    page.evaluate(
        """() => {
          const press = new KeyboardEvent("keydown", { key: "e", bubbles: true });
          addEventListener("popstate", () => document.activeElement.dispatchEvent(press));
          history.back();
        }"""
    )
    expect(page.get_by_role("textbox", name="Comment")).to_be_visible()


def test_on_a_phone_and_through_a_crash_and_a_stale_spreadsheet(browser, project, sheet):
    run("review", sheet, "--graph", project.out, "--under", FRUIT, "--kind", "sense")
    assert [row["id"] for row in rows_of(sheet)] == [DAX]
    opened = rows_of(sheet)
    with serving(project, "--under", FIRM) as (url, server), tabs(browser, url, **PHONE) as context:
        (page := context.new_page()).goto("/")
        page.get_by_role("button", name="Filter (1)").tap()
        page.get_by_label("Word", exact=True).fill("blick")
        page.get_by_role("button", name="Apply").tap()
        expect(page.locator("#progress")).to_have_text("1 of 1 waiting")
        expect(page.locator("#parents button").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.get_by_role("button", name="Parent", exact=True).tap()
        page.get_by_role("dialog").get_by_role("combobox").fill("zorpl")
        page.locator("#found li", has_text="a small zorp").tap()
        expect(page.locator("#said")).to_contain_text("under zorplet")
        server.kill()
        server.wait()
        page.get_by_role("button", name="Undo").tap()
        expect(page.get_by_role("alert")).to_contain_text("nothing was saved")
    save(sheet, opened, **{DAX: {"decision": "yes"}})
    assert said(sheet) == {BLICK: ("move", ZORPLET), DAX: ("accept", None)}
    assert lexgraft.open(project.out).review(sheet, kind="match", limit=0).decided == 2


def test_only_the_page_itself_may_write_and_a_bad_request_is_named(project, sheet):
    with serving(project) as (url, _):
        version = requests.get(f"{url}/api/view?id={DAX}", timeout=60).json()["card"]["version"]
        sent = {"id": DAX, "version": version, "marks": {"decision": "reject"}}

        def status(body=sent, **headers):
            headers = {name.replace("_", "-"): value for name, value in headers.items()}
            return requests.post(
                f"{url}/api/decide", json=body, headers=headers, timeout=60
            ).status_code

        assert status(Origin="https://other.example") == status(Origin="null") == 403
        assert status(Host="other.example") == status(Sec_Fetch_Site="same-site") == 403
        assert status(Content_Type="text/plain") == 415
        assert status([]) == status(sent | {"marks": {"decision": 1}}) == 400
        assert status(sent | {"marks": {"decision": "maybe"}}) == 400
        assert status(sent | {"id": "nothing"}) == 404
        assert said(sheet) == {}
        assert status(Origin=url) == 200 and said(sheet) == {DAX: ("reject", None)}
    for options, cause in ((["--under", "aple"], "Did you mean"), (["--limit", "3"], "every row")):
        command = ["review", sheet, "--serve", "--port", "0", "--graph", project.out, *options]
        assert cause in run(*command, status=1).stderr


def test_the_report_says_whether_to_publish_and_fits_a_phone(browser, project):
    report = project.build('base = "https://w3id.org/ours/"\n' + RECIPE).report.as_uri()
    with tabs(browser, report, **PHONE) as context:
        (page := context.new_page()).goto(report)
        for words in ("Not as it stands", "https://w3id.org/ours/", "WordNet licence", "proposed"):
            expect(page.locator("#publishing")).to_contain_text(words)
        expect(page.get_by_role("row", name="Places of your terms")).to_contain_text("4")
        assert "placeholder" not in page.content()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
