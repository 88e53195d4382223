"""Every IRI under the base resolves."""

import re
from urllib.request import Request, urlopen

import pytest
import rdflib
from graph.miniature import BASE, ID, iri
from lxml import html
from rdflib.compare import isomorphic
from server.running import publish, serving

import lexgraft

BROWSER = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
MARKUP = '<script>alert("&")</script>'


def fetched(site, name, media_type="text/turtle"):
    address = f"{site.url}/{name.removeprefix(BASE)}"
    with urlopen(Request(address, headers={"Accept": media_type})) as response:
        assert response.headers.get_content_type() == media_type
        return rdflib.Graph().parse(data=response.read(), format=media_type)


def test_every_iri_of_an_export_resolves_to_all_that_it_says(site, miniature_build, tmp_path):
    lexgraft.open(miniature_build).export(tmp_path / "all.nq")
    exported = rdflib.Dataset(default_union=True)
    exported.parse(tmp_path / "all.nq")
    terms = {term for quad in exported.quads() for term in quad if type(term) is rdflib.URIRef}
    names = {term for term in terms if term.startswith(BASE)}
    assert {name.removeprefix(BASE).partition("/")[0] for name in names} >= {
        *("synset", "entry", "form", "sense", "edge", "snippet", "link", "source", "graph"),
        "ontology",
    }
    for name in names:
        served = set(fetched(site, name).predicate_objects(name))
        missing = set(exported.predicate_objects(name)) - served
        assert served and {str(p) for p, _ in missing} <= {"http://rdfs.org/ns/void#triples"}, name


@pytest.mark.parametrize("name", [iri("odd"), f"{BASE}entry/C%2B%2B-n", f"{BASE}graph/mined", BASE])
def test_turtle_and_json_ld_agree(site, name):
    turtle = fetched(site, name)
    assert turtle and isomorphic(turtle, fetched(site, name, "application/ld+json"))


def test_a_browser_gets_a_page_whose_links_lead_on(site):
    response = site.get(f"/synset/{ID['apple_inc']}", BROWSER)
    assert "Accept" in response.headers["Vary"]
    page = html.fromstring(response.text)
    assert page.findtext(".//h1") == "Apple Inc."
    links = page.xpath("//dd//a/@href[starts-with(., '/')]")
    assert f"/synset/{ID['company']}" in links
    assert all(site.get(link, BROWSER).ok for link in links)


def test_a_page_goes_by_words_and_puts_senses_first(site):
    def read(path):
        return html.fromstring(site.get(f"/{path}", BROWSER).text)

    headings = {
        f"edge/{ID['apple']}/hypernym/{ID['fruit']}": "apple — kind of → fruit",
        f"edge/{ID['hot']}/hot/antonym/{ID['cold']}/cold": "hot — antonym → cold",
        f"sense/{ID['apple_tree']}/Malus_pumila": "Malus pumila",
        "entry/C%2B%2B-n": "C++",
        f"link/{ID['apple_inc']}/2": "Apple Computer",
    }
    assert {path: read(path).findtext(".//h1") for path in headings} == headings
    page = read(f"synset/{ID['apple_inc']}")
    assert page.findtext(".//h2") == "Senses"
    assert page.xpath("//dl[1]//li/a/text()") == ["Apple Inc.", "Apple"]
    links = page.xpath("//dd//a[starts-with(@href, '/')]/text()")
    assert "Apple Inc. — instance of → company" in links
    assert [text for text in links if re.search(r"\d{6}|-n\b", text)] == []
    for one in (page, *map(read, (*headings, "ontology", f"decision/{ID['smartphone']}"))):
        assert one.xpath("//dt") and one.xpath("//dt[not(small)]/code//text()") == []


def test_what_is_not_there_or_not_offered(site):
    for path in ("/synset/99999999-n", "/graph/none", "/a b>{", "/%zz", "/static/none"):
        assert site.get(path).status_code == 404
    assert site.get(f"/synset/{ID['apple']}", "image/png").status_code == 406
    assert site.request("DELETE", f"/synset/{ID['apple']}").status_code == 405


def test_a_base_with_a_path_and_a_lemma_with_markup(tmp_path):
    publish(tmp_path, "one", [MARKUP], base="https://words.example/en/")
    with serving(tmp_path) as site:
        pages = [site.get(f"/en/synset/{ID['odd']}", BROWSER), site.ask(MARKUP, BROWSER)]
    assert [response.status_code for response in pages] == [200, 400]
    for response in pages:
        assert MARKUP in html.fromstring(response.text).find(".//main").text_content()
        assert MARKUP not in response.text
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    assert f'href="/en/synset/{ID["entity"]}"' in pages[0].text


def test_our_terms_are_in_the_store_and_resolve(site):
    weight = "https://w3id.org/lexgraft/ontology#weight"
    assert (
        "weight"
        in site.ask("SELECT ?l { GRAPH graph:vocabulary { lg:weight rdfs:label ?l } }").text
    )
    page = html.fromstring(site.get(f"/synset/{ID['apple']}", BROWSER).text)
    [link] = page.xpath("//a[.='lg:origin']/@href")
    assert "Where a synset or an edge comes from" in site.get(link, BROWSER).text
    assert set(map(str, fetched(site, "vocabulary/weight").subjects())) == {weight}
    assert len(fetched(site, "vocabulary")) > 100
    assert site.get("/vocabulary/nothing").status_code == 404


def test_another_base_needs_no_rebuild(miniature_build, tmp_path):
    base, before = "https://words.example/id/", sorted(miniature_build.rglob("*"))
    with lexgraft.open(miniature_build, base=base) as ontology:
        assert ontology.query("senses", word="fruit")[0]["synset"] == f"{base}synset/{ID['fruit']}"
        ontology.export(tmp_path / "all.nq")
    assert BASE not in (text := (tmp_path / "all.nq").read_text("utf-8")) and base in text
    with serving(miniature_build, "--base", base) as site:
        served = site.get(f"/id/synset/{ID['fruit']}", "application/n-triples").text
    assert f"<{base}synset/{ID['fruit']}>" in served and BASE not in served
    assert sorted(miniature_build.rglob("*")) == before
    with pytest.raises(lexgraft.LexgraftError, match="must be an IRI that ends in"):
        lexgraft.open(miniature_build, base="words.example")
