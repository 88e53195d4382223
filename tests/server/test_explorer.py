"""The explorer in Chromium."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from server.browsing import MARKUP, PHONE, shared, tab_to
from server.running import serving

import lexgraft

pytestmark = pytest.mark.server

FRUIT, PERSON = "07739125-n", "00007846-n"
RODENT_EDGE = "02330245-n/hypernym/02329401-n"


@pytest.fixture(scope="module")
def site(small_build):
    """Private, since the explorer's own requests must pass that guard."""
    with serving(small_build, "--private") as running:
        yield running


def scrolled(page):
    return page.evaluate("scrollY")


def test_from_search_to_evidence_by_keyboard(page):
    page.goto("/")
    page.keyboard.type("/Apple")
    expect(page.get_by_role("option").first).to_contain_text(re.compile(r"apple.*new"))
    expect(page.get_by_role("option").last).to_contain_text("apple")  # the list has caught up
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#word h1")).to_have_text("apple")
    expect(page.locator("#senses .card.new .usage").first).to_contain_text("of uses")

    line = page.locator("#graph .edge.new").first
    tab_to(page, line)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Confidence")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"interval: \d\.\d\d to \d"))
    page.keyboard.press("Escape")
    expect(page).to_have_url("/?word=apple")
    expect(line).to_be_focused()

    page.get_by_label("After", exact=True).press("ArrowLeft")
    for opened in (page, shared(page)):
        expect(opened.locator("#graph .edge.old").first).to_be_visible()
        expect(opened.locator("#graph .new, #senses .new")).to_have_count(0)
        expect(opened.get_by_label("Before", exact=True)).to_be_checked()


def test_a_node_leads_to_its_sense_with_its_path_and_its_kinds(page):
    page.goto("/?word=apple")
    page.locator("#graph .node", has_text="edible fruit").click()
    expect(page.locator("#word h1")).to_have_text("edible fruit")
    expect(page.locator("#word h1")).to_be_focused()
    expect(page.locator("#paths ol").first).to_have_text(re.compile("^entity.*edible fruit$"))
    kinds = page.get_by_role("list", name="has kind")
    expect(kinds).to_be_in_viewport()
    kinds.get_by_role("link", name="apple", exact=True).click()
    expect(page).to_have_url(f"/?word=apple&sense={FRUIT}")
    expect(page.locator("#paths ol")).to_have_count(2)  # it has two parents
    page.locator("#paths").get_by_role("link", name="entity", exact=True).first.click()
    expect(page).to_have_title("entity · lexgraft")
    expect(page.locator("#paths ol")).to_have_count(0)

    page.goto(f"/?word={FRUIT}")
    expect(page).to_have_title("apple · lexgraft")
    page.get_by_role("link", name=re.compile(r"1 of the \d senses of apple")).click()
    expect(page).to_have_url("/?word=apple")


def test_back_and_reload_find_the_list_the_scrolling_and_the_focus(page):
    page.goto("/?word=person")
    card = page.locator(f"#sense-{PERSON}")
    card.locator("summary").click()
    card.get_by_role("button", name="Show all").first.click()
    link = card.get_by_role("list", name="has kind").locator("li > span > a").last
    link.scroll_into_view_if_needed()
    name, place = link.inner_text(), scrolled(page)
    assert place > 0
    link.click()
    expect(page.locator("#word h1")).to_have_text(name)
    assert scrolled(page) == 0
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(link).to_be_focused()
        assert (link.inner_text(), scrolled(page)) == (name, place)


def test_a_long_list_is_grouped_and_filtered(page):
    def with_an_addition(route):  # whatever the models have added
        answer = route.fetch().json()
        answer["senses"][0]["edges"][-1]["origin"] = "mined"
        route.fulfill(json=answer)

    page.context.route("**/api/word?*", with_an_addition)
    page.goto(f"/?word=person&sense={PERSON}")
    kinds = page.get_by_role("list", name="has kind").get_by_role("listitem")
    expect(kinds).to_have_count(6)
    tab_to(page, page.get_by_label("Filter the edges"))
    page.keyboard.type("Scientis")
    for opened in (page, shared(page)):
        expect(opened.locator("li.edge a").first).to_have_text("scientist")
        expect(opened.locator(".filter output")).to_have_text(re.compile(r"^\d of \d+ edges"))
    page.get_by_label("Filter the edges").fill("")
    page.get_by_label("only new").check()
    for opened in (page, shared(page)):
        expect(opened.locator("li.edge.new").first).to_be_visible()
        expect(opened.locator("li.edge.old")).to_have_count(0)


def test_the_evidence_is_all_that_show_has_and_can_be_shared(page, small_build):
    [edge] = lexgraft.open(small_build).explain(RODENT_EDGE)
    page.goto("/?word=mouse&sense=02330245-n")
    page.get_by_role("link", name="Evidence for kind of: rodent").click()
    other = shared(page)
    expect(other).to_have_title("mouse kind of rodent · lexgraft")
    said = other.get_by_role("dialog").inner_text()
    numbers = [f"{edge[name]:.2f}" for name in ("weight", "low", "high", "support", "prior")]
    numbers += [f"{edge[name]:.3g}" for name in ("passages", "chance", "jaccard", "pmi", "ngd")]
    texts = [one["text"] for one in edge["snippets"]] + [one["second"] for one in edge["words"]]
    assert [one for one in (*numbers, *texts, edge["evidence"]) if one not in said] == []
    assert "the gloss of" in said and "Gloss of" not in said

    other.get_by_role("button", name="Close").click()  # it has no page to go back to
    expect(other).to_have_url("/?word=mouse&sense=02330245-n")
    page.get_by_role("dialog").get_by_role("link", name="rodent", exact=True).first.click()
    expect(page.locator("#word h1")).to_have_text("rodent")
    page.go_back()
    expect(page.get_by_role("dialog")).to_contain_text("Jaccard")
    page.goto("/?word=mouse&edge=nothing")
    expect(page.get_by_role("dialog")).to_contain_text("No edge has the id")


def test_on_a_phone_back_closes_the_sheet(page):
    page.set_viewport_size(PHONE)
    page.goto("/?word=mouse")
    page.get_by_label("Graph", exact=True).check()
    assert 280 < page.locator("#graph svg").bounding_box()["width"] <= 360
    page.locator("#graph .near").last.click(force=True)  # a line may cross its middle
    expect(page.get_by_role("dialog")).to_contain_text("Weight")
    assert page.get_by_role("dialog").evaluate("one => one.scrollWidth <= one.clientWidth")
    place = scrolled(page)
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert scrolled(page) == place > 0
    expect(shared(page).get_by_label("Graph", exact=True)).to_be_checked()


def test_forms_misspellings_and_words_that_the_wordnet_lacks(page, small_build):
    page.goto("/?word=mice")
    expect(page.locator("#tally")).to_contain_text("mice is a form of mouse")
    page.goto("/?word=aplpe")
    guesses = page.get_by_role("alert").get_by_role("link")
    expect(guesses.nth(1)).to_be_visible()
    guesses.first.click()
    expect(page.locator("#word h1")).to_have_text("apple")

    with lexgraft.open(small_build) as ontology:
        words = (row["label"] for row in ontology.query("new-senses"))
        word = next(one for one in words if len(ontology.show(one)) == 1)
    page.goto(f"/?{urlencode({'word': word, 'moment': 'before'})}")
    expect(page.locator("#senses")).to_contain_text("Only this build does")
    page.set_viewport_size(PHONE)
    page.get_by_label("Graph", exact=True).check()
    page.get_by_role("link", name="see it under After").click()
    expect(page.locator("#graph .sense.new")).to_be_visible()


def test_a_pasted_text_shows_its_senses(page):
    text = f"🍎 {MARKUP} A mouse is a small rodent.\nZzqx!"
    page.goto("/")
    page.get_by_role("link", name="paste a text").click()
    page.get_by_label("Text", exact=True).fill(text)
    page.keyboard.press("Control+Enter")
    tab_to(page, page.get_by_role("button", name="rodent"))
    assert page.locator(".marked").text_content() == text
    page.keyboard.press("Enter")
    expect(shared(page).locator(".chosen")).to_contain_text("gnawing")
    tab_to(page, page.get_by_role("link", name="Go to this sense"))
    page.keyboard.press("Enter")
    expect(page.locator("#word h1")).to_have_text("rodent")
    page.go_back()
    expect(page.locator(".chosen")).to_contain_text("gnawing")
    assert "rodent" not in page.url.partition("#")[0]

    page.get_by_label("Text", exact=True).fill("word " * 2_001)
    expect(page.locator(".marked")).to_have_count(0)
    page.get_by_role("button", name="Show its senses").click()
    expect(page.get_by_role("alert")).to_contain_text("10,005 characters")


def test_a_pages_text_stays_text(page):
    def with_markup(route):
        answer = route.fetch().json()
        pages = [{"text": MARKUP, "page": MARKUP, "url": "javascript:1", "chance": None}]
        answer |= {"snippets": pages, "pages": pages}
        for sense in (*answer.get("senses", ()), *answer["synsets"].values()):
            sense |= {"definition": MARKUP, "title": MARKUP, "url": "javascript:1"}
        route.fulfill(json=answer)

    page.route(re.compile(r"/api/(word|edge)\?"), with_markup)
    page.goto("/?word=apple")
    page.locator("#graph .edge").first.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
    expect(page.locator("#senses")).to_contain_text(MARKUP)
    expect(page.locator("main img, main b, a[href^=javascript]")).to_have_count(0)


def test_every_view_fits_a_phone(page):
    page.set_viewport_size(PHONE)
    views = {
        "/": ".figures",
        "/?query=edges": "#answer table",
        f"/synset/{PERSON}": ".properties",
        f"/edge/{RODENT_EDGE}": ".properties",
        "/ontology": ".properties",
        "/?word=apple": "#senses li",
        f"/?word=person&sense={PERSON}": "#paths li",
        "/#text=A+mouse+is+a+rodent.&at=2": ".chosen",
    }
    for path, content in views.items():
        page.goto(path)
        expect(page.locator(content).first).to_be_visible()
        assert page.locator("html").evaluate("page => page.scrollWidth") <= 360, path
