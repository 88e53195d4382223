"""What the explorer and the editor are told, without a browser."""

import polars as pl
import pytest
from graph.miniature import ID, with_own_terms, write_miniature

from lexgraft.apps.words.show import describe
from lexgraft.core.schemas import FORMS, SENSES
from lexgraft.core.tables import Tables
from lexgraft.graph.querying.queries import named_queries
from lexgraft.lexicon.lookup import Lookup
from lexgraft.server.word_view import with_new_lemmas


def test_paths_start_at_the_root_or_where_a_loop_closes(site):
    def paths(name):
        view = site.get("/api/word", q="no longer its word", sense=ID[name]).json()
        return [[view["synsets"][id]["lemmas"][0] for id in path] for path in view["paths"]]

    assert paths("cooker") == [["entity", "fruit", "apple"]]
    assert paths("clotho") == [["entity", "deity", "Fate"]]
    assert paths("curb") == [["inhibit", "restrain"]]
    assert paths("entity") == []


def test_a_word_that_joined_an_old_synset_is_a_new_sense(tmp_path):
    (tmp_path / "own").mkdir()
    tables = with_own_terms(write_miniature(tmp_path / "old"), tmp_path / "own")
    FORMS.write(tables.read(SENSES).with_columns(form="word"), tmp_path / "own")
    for word, origin in (("core", "user"), ("city", "wordnet")):
        senses = with_new_lemmas(describe(tables, Lookup(tables).senses(word)), tables)
        [city] = (sense for sense in senses if sense["id"] == ID["city"])
        assert (city["origin"], city["old_lemmas"]) == (origin, ["city"])


@pytest.mark.parametrize(
    ("typed", "guesses"),
    [
        ("recieve", ["receive", "relieve"]),
        ("Recieved", ["received", "relieve"]),
        ("aple", ["apple", "pale", "able"]),
        ("spple", ["apple"]),
        ("tommorow", ["tomorrow"]),
        ("received", []),
        ("zzz", []),
        ("", []),
    ],
)
def test_the_commonest_slips_are_guessed_first(typed, guesses):
    uses = {"relieve": 9, "able": 9, "pale": 5, "receive": 1, "apple": 1, "tomorrow": 1}
    senses = pl.DataFrame({"word": list(uses), "tagged": uses.values()})
    senses = senses.with_columns(synset="word", form="word", pos=pl.lit("n"))
    inflected = senses.filter(word="receive").with_columns(form=pl.lit("received"))
    tables = Tables([], {SENSES: senses, FORMS: pl.concat([senses, inflected])})
    assert Lookup(tables).guesses(typed) == guesses


def asked(site, query, **parameters):
    text = named_queries()[query].text if query in named_queries() else query
    return site.request("POST", "/api/query", json={"query": text, "parameters": parameters})


@pytest.mark.parametrize(
    ("query", "parameters", "reason", "values"),
    [
        ("senses", {"word": "aplpe"}, "“aplpe” is not in this build", ["apple"]),
        ("edges", {"word": "apple", "min_weight": "0.99"}, "min_weight is 0.99", ["0"]),
        ("parts", {"word": "deity"}, "has “deity”, but nothing that fits", None),
        ('SELECT * { ?s rdfs:label "apple"@en }', {}, "no language tag", None),
        ('SELECT * { ?s lg:word "Paris" }', {}, 'lg:word "paris"', None),
        ("SELECT * { ?s wn:hypernim ?o } # lg:other", {}, "Did you mean wn:hypernym?", None),
        ("SELECT * { ?s <urn:x#y> 'lg:z' }", {}, "uses <urn:x#y>", None),
        ("PREFIX wn: <urn:x> SELECT * { ?s wn:hypernym ?o }", {}, "PREFIX", None),
        ("SELECT * { ?s wn:entails ?o }", {}, "uses wn:entails", None),
    ],
)
def test_an_empty_answer_says_why(site, query, parameters, reason, values):
    [found] = asked(site, query, **parameters).json()["reasons"]
    assert reason in found["text"] and found.get("values") == values


def test_no_reason_is_made_up(site):
    answer = asked(site, 'SELECT * { ?s lg:word "apple" FILTER (xsd:integer("2") < 1) }').json()
    assert answer["rows"] == answer["reasons"] == []


@pytest.mark.parametrize(
    ("query", "error"),
    [
        ("SELECT * {\n ?s ?p 'a' # b\n ?s ?q ?r\n}", "line 2, column 11: a full stop is missing"),
        ("SELECT * {\n ?s ?p ?o FILTER (?o > 1\n}", "line 2, column 18: this ( is never closed"),
        ("SELECT * { ?s ?p ?o }}", "column 22: this } closes nothing"),
        ('SELECT * { ?s ?p "o }', 'column 18: this " opens a string'),
        ("SELECT * WHER { ?s ?p 1e3 }", "WHER is no word of SPARQL. Did you mean 'where'?"),
        ("SELECT ?s (COUNT(*) AS ?n) { ?s ?p 'a'@en-GB }", "neither in GROUP BY"),
    ],
)
def test_a_syntax_error_is_put_in_plain_words(site, query, error):
    assert error in asked(site, query).text
