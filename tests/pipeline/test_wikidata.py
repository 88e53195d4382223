"""What Wikidata's items do for a build."""

import pytest
import rdflib
from pipeline.projects import COMPANY, PAGES, SOURCES, new_senses
from sources.wiki_files import dump_xml, saved

import lexgraft
from lexgraft.core.schemas import LINKS

pytestmark = pytest.mark.slow  # each test builds several times

FRUIT = "07739125-n"
LINKED = "SELECT ?synset { ?synset skos:closeMatch <http://www.wikidata.org/entity/Q312> }"


def with_items(project, pages=PAGES, **options):
    items = {"Apple": "Q89", "Eating apple": "Q89"}
    items |= dict.fromkeys(("Apple Inc.", "Apple (company)"), "Q312")
    rows = "".join(f"{title}\t{item}\n" for title, item in items.items() if title in pages)
    saved(project.folder / "wiki.xml", dump_xml(pages))
    return project.build(
        wikidata=saved(project.folder / "items.tsv", f"title\titem\n{rows}".encode()), **options
    )


def test_old_synsets_and_new_link_to_their_items_in_every_view(project, tmp_path):
    ontology = with_items(project)
    company = new_senses(ontology, "apple")["Apple Inc."]
    assert [one["id"] for name in ("Q89", "Q312") for one in ontology.show(name)] == [
        FRUIT,
        company,
    ]
    assert ontology.show(FRUIT)[0]["wikidata"] == "Q89" and ontology.summary.items == 2
    linked = [f"https://lexgraft.example/synset/{company}"]
    assert [row["synset"] for row in ontology.query(LINKED)] == linked
    for name in ("out.owl", "out.ttl", "out.skos.ttl"):
        ontology.export(tmp_path / name)
        assert [
            str(row[0]) for row in rdflib.Graph().parse(tmp_path / name).query(LINKED)
        ] == linked


def test_an_item_keeps_an_id_through_a_renaming_that_left_no_trace(project):
    before = new_senses(with_items(project), "apple")["Apple Inc."]
    pages = {
        title: text
        for title, text in PAGES.items()
        if title not in ("Apple Inc.", "Apple (disambiguation)")
    }
    pages["Apple (company)"] = (
        "'''Apple''' is a technology company in California that sells phones."
    )
    after = with_items(project, pages, more="[senses]\nmin_hypernym_confidence = 0.5")
    assert new_senses(after, "apple") == {"Apple (company)": before}


def test_articles_with_one_item_are_one_synset(project):
    pages = PAGES | {
        "Apple (company)": COMPANY.replace("designs computers and software", "sells phones"),
        "Eating apple": "An '''eating apple''' or '''apple''' is a snack for school.",
    }
    links = with_items(project, pages)._build.tables.read(LINKS)
    synsets = dict(links.select("title", "synset").rows())
    assert synsets["Apple (company)"] == synsets["Apple Inc."]
    assert synsets["Eating apple"] == synsets["Apple"] == FRUIT
    assert not links.select("synset", "position").is_duplicated().any()


def test_a_wordnets_own_links_are_kept_and_settle_a_match(project, tmp_path):
    first = with_items(project)
    company = new_senses(first, "apple")["Apple Inc."]
    for name in ("wordnet.ttl", "wordnet.xml"):
        first.export(tmp_path / name)
        sources = SOURCES.replace('"wordnet"', f"'{tmp_path / name}'")
        second = with_items(project, sources=sources, out=tmp_path / f"from-{name}")
        [sense] = second.show("Q312")
        assert (sense["id"], sense["origin"], sense["title"]) == (company, "wordnet", "Apple Inc.")
        assert (
            lexgraft.build(wordnet=tmp_path / name, out=tmp_path / "bare").show("Q89")[0]["id"]
            == FRUIT
        )
