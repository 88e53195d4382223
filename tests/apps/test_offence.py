"""No searcher is offered a slur, on all of WordNet."""

import re

import polars as pl
import pytest
from wordnet_cutting import cut_wordnet, senses_of

import lexgraft
from lexgraft.apps.queries.offence import find_sensitive
from lexgraft.core.schemas import LINKS, SENSES, USAGE
from lexgraft.core.tables import Tables

SLURS = re.compile(
    r"(?i)\b(negro\w*|nigg(?:a|er)|blackamoor|darkie|colored person|fag|faggot|dyke|homophile"
    r"|wetback|greaser|chink|chinaman|jap|kike|yid|squaw|redskin|half-breed|mulatto"
    r"|mohammedan|cripple)\b"
)
QUERIES = ["gay man", "lesbian", "Mexican", "black people", "black", "Chinese", "Japanese person"]
QUERIES += ["Jew", "Native American", "Muslim", "disabled person", "person of color"]


def test_no_rewording_addition_or_rule_has_a_slur(starter_build, tmp_path):
    ontology = lexgraft.open(starter_build)
    offered = [row["query"] for query in QUERIES for row in ontology.suggest(query, limit=50)]
    offered += [row["term"] for query in QUERIES for row in ontology.expand(query)]
    ontology.export(tmp_path / "synonyms.txt")
    rules = [set(line.split(", ")) for line in (tmp_path / "synonyms.txt").read_text().splitlines()]
    offered += [word for rule in rules for word in rule if SLURS.fullmatch(word)]
    assert list(filter(SLURS.search, offered)) == []
    assert "wetback" in [row["term"] for row in ontology.expand("wetback")]
    assert "attorney" in [row["query"] for row in ontology.suggest("lawyer")]
    for spellings in (
        "color colour",
        "centre center",
        "analyse analyze",
        "neighbourhood neighborhood",
    ):
        assert any(set(spellings.split()) <= rule for rule in rules), spellings


@pytest.mark.parametrize(
    ("pages", "lead", "offered"),
    [
        ({"inuit": 500, "eskimo": 400}, "The Inuit live in the Arctic.", ["inuit"]),
        ({"inuit": 500, "eskimo": 90}, "The Inuit were once called Eskimo.", ["inuit"]),
        ({"inuit": 9}, "The Inuit live in the Arctic.", []),
        ({"inuit": 500}, "Inuit is a name that is considered offensive.", []),
    ],
)
def test_a_groups_name_needs_use_and_an_article(starter_build, pages, lead, offered):
    tables = Tables(sorted(starter_build.glob("steps/*")))
    [synset] = tables.read(SENSES).filter(word="inuit")["synset"]
    link = pl.DataFrame({"synset": synset, "position": 1, "title": "Inuit", "description": lead})
    used = pl.col("word").replace_strict(pages, default=0.0)
    amendments = {
        LINKS: lambda _: LINKS.conform(link).lazy(),
        USAGE: lambda usage: usage.with_columns(pages=used),
    }
    found = find_sensitive(tables.amended(amendments))
    assert found.filter("may_be_offered", synset=synset)["word"].to_list() == offered


def test_a_slur_in_the_users_documents_is_not_added(tmp_path):
    cut_wordnet(tmp_path / "wordnet", senses_of(["wetback", "mexican", "farm", "harvest"]))
    (tmp_path / "notes").mkdir()
    for number in range(12):
        said = "Mexican farm harvest wetback orchard. " * 3 if number % 2 else "Ships sail the sea."
        (tmp_path / f"notes/{number}.txt").write_text(f"{said} Note {number}.")
    given = {"wordnet": tmp_path / "wordnet", "corpus": tmp_path / "notes"}
    terms = [
        row["term"] for row in lexgraft.build(**given, out=tmp_path / "out").expand("Mexican farm")
    ]
    assert "harvest" in terms and "wetback" not in terms
