"""The named queries and their parameters."""

from contextlib import closing

import pytest
import rdflib
from graph.miniature import AWKWARD, BASE, ID, MINED_EDGE, REJECTED, iri
from rdflib.util import from_n3

from lexgraft.core.errors import InputError, NotFoundError, QueryError
from lexgraft.graph.exports.writing import export
from lexgraft.graph.loading import write_store
from lexgraft.graph.namespaces import Iris
from lexgraft.graph.querying.queries import bind, named_queries
from lexgraft.graph.querying.sparql import variables
from lexgraft.graph.store import Graph

APPLE = {"word": "aPPle"}
CURATOR = "Ann O'Nym / QA"
WIKI = "https://en.wikipedia.org/wiki/"
ANSWERS = [  # query, parameters, columns, rows
    (
        "senses",
        APPLE,
        "synset label definition origin usage confidence hypernym_label weight",
        [
            (
                iri("apple_inc"),
                "Apple Inc.",
                "the apple_inc",
                "wikipedia",
                0.6,
                0.9,
                "company",
                0.8,
            ),
            (iri("apple"), "apple", "the apple", "wordnet", 0.3, None, "fruit", 0.7),
            (iri("apple_tree"), "apple", "the apple_tree", "wordnet", 0.1, None, "tree", 0.4),
        ],
    ),
    ("senses", {"word": "Hot"}, "label hypernym weight", [("hot", None, None)]),
    ("senses", {"word": " cooking_Apple"}, "label", [("cooking apple",)]),
    ("senses", {"word": '" } ?s ?p ?o #'}, "label", []),
    (
        "edges",
        APPLE,
        "definition relation target_label weight origin",
        [
            ("the apple_inc", "related", "smartphone", 0.95, "mined"),
            ("the apple_inc", "instance_hypernym", "company", 0.8, "wikipedia"),
            ("the apple", "hypernym", "fruit", 0.7, "wordnet"),
            ("the apple", "holo_part", "apple", 0.6, "wordnet"),
            ("the apple_tree", "mero_part", "apple", 0.6, "wordnet"),
            ("the apple_tree", "hypernym", "tree", 0.4, "wordnet"),
            ("the apple", "mero_part", "core", 0.2, "wordnet"),
            ("the apple", "hyponym", "cooking apple", 0.05, "wordnet"),
        ],
    ),
    ("edges", APPLE | {"min_weight": "0.8"}, "weight", [(0.95,), (0.8,)]),
    ("edges", {"word": "hot"}, "relation target_label", [("antonym", "cold"), ("similar", "warm")]),
    ("edges", {"word": "cold"}, "relation target_label weight", [("antonym", "hot", 0.9)]),
    (
        "new-senses",
        {"min_confidence": 0.7},
        "label confidence hypernym_label page",
        [("Apple Inc.", 0.9, "company", f"{WIKI}Apple_Inc."), ("smartphone", 0.8, "phone", None)],
    ),
    ("synonyms", APPLE, "synonym usage", [("Apple Inc.", 0.6), ("Malus pumila", 0.1)]),
    ("ancestors", {"word": "clotho"}, "ancestor_label", [("entity",), ("deity",), ("Fate",)]),
    ("ancestors", {"word": "curb"}, "ancestor_label", [("restrain",), ("inhibit",)]),
    ("descendants", {"synset": ID["fruit"]}, "label", [("apple",), ("cooking apple",)]),
    ("descendants", {"synset": iri("company")}, "label", [("Apple Inc.",), ("Core",)]),
    ("hyponyms", {"word": "firm"}, "hyponym_label weight", [("Apple Inc.", 0.8), ("Core", 0.15)]),
    ("parts", APPLE, "part_label weight", [("apple", 0.6), ("core", 0.2)]),
    (
        "related",
        {"word": "smartphone"},
        "relation pattern weight confidence",
        [("related", "X makes a Y", 0.95, 0.85)],
    ),
    (
        "evidence",
        {"source": ID["smartphone"], "target": ID["apple_inc"]},
        "weight passages snippet title page",
        [
            (0.95, 5.0, "Apple makes a smartphone", "Smartphone", f"{WIKI}Smartphone"),
            (0.95, 5.0, AWKWARD, "notes.txt", None),
        ],
    ),
    ("evidence", {"source": ID["cold"], "target": ID["hot"]}, "relation", [("antonym",)]),
    (
        "evidence",
        {"source": ID["warm"].replace("-s", "-a"), "target": ID["hot"]},
        "relation",
        [("similar",)],
    ),
    (
        "evidence",
        {"source": ID["cooker"], "target": ID["apple"]},
        "weight low high support evidence passages",
        [(0.05, None, None, 0.0, None, None)],
    ),
    ("evidence", {"source": ID["apple"], "target": ID["core"]}, "low evidence", [(0.1, "a wiki")]),
    (
        "faded",
        {},
        "source_label relation target_label date old new",
        [
            ("apple", "mero_part", "core", "2009", 0.6, 0.2),
            ("apple", "hypernym", "fruit", "2009", 0.8, 0.7),
        ],
    ),
    ("faded", {"since": 2015}, "target_label date old", [("core", "2015-05", 0.5)]),
    ("faded", {"since": "2015-05-20"}, "target_label date", [("core", "2015-05")]),
    ("faded", {"since": "2016"}, "date", []),
    ("faded", {"since": "2030"}, "date", []),
    ("strengthened", {}, "relation old new origin", [("related", 0.1, 0.95, "mined")]),
    ("rising-senses", {}, "word synset old new", [("apple", iri("apple_inc"), 0.2, 0.6)]),
    ("rising-senses", {"since": "2015"}, "word", []),
    (
        "history",
        {"source": ID["core"], "target": ID["apple"]},
        "date weight trend",
        [("2009", 0.6, "fell"), ("2015-05", 0.5, "fell"), ("2023", 0.2, None)],
    ),
    (
        "decisions",
        {},
        "subject label verdict hypernym_label curator comment applied",
        [
            ("no such <id>", None, "move", None, None, None, False),
            *sorted(
                [
                    (ID["apple_inc"], "sense", "accept", None, CURATOR, AWKWARD, True),
                    (ID["smartphone"], "sense", "move", "phone", CURATOR, None, True),
                    (REJECTED, "sense", "reject", None, None, None, True),
                ]
            ),
            (MINED_EDGE, "edge", "accept", None, "B", None, True),
        ],
    ),
    (
        "articles",
        APPLE,
        "origin title",
        [("wordnet", "Apple"), ("wikipedia", "Apple Inc."), ("wikipedia", "Apple Computer")],
    ),
    ("roles", {"word": "smartphone"}, "has_role target_label", [("produced_by", "Apple Inc.")]),
    ("roles", APPLE | {"role": "has_part"}, "target_label", [("core",), ("apple",)]),
    ("located", {"kind": "fruit", "place": "Paris"}, "label", []),
    ("located", {"kind": "fruit", "place": "Malus pumila"}, "label", [("apple",)]),
    ("strongest", {"min_passages": "6"}, "weight", []),
    ("sources", {}, "name version", [("WordNet", "3.0"), ("a wiki", None), ("notes", None)]),
]


@pytest.mark.parametrize(("name", "parameters", "columns", "rows"), ANSWERS)
def test_a_named_query_gives_the_right_rows(graph, name, parameters, columns, rows):
    assert graph.run(name, parameters).select(columns.split()).rows() == rows


def test_strongest_and_statistics(graph):
    strongest = graph.run("strongest")
    assert strongest.height == 16
    assert strongest.select("source_label", "relation", "target_label", "weight").rows()[1:3] == [
        ("hot", "antonym", "cold", 0.9),
        ("Apple Inc.", "instance_hypernym", "company", 0.8),
    ]
    counts = {(name, kind): count for name, kind, count in graph.run("statistics").rows()}
    assert counts["wordnet", "LexicalConcept"] == 21
    assert counts["wikipedia", "LexicalSense"] == 4
    assert counts["mined", "LexicoSemanticRelation"] == 1


def test_mined_edges_of_the_wordnets_types_say_what_they_are(mined_tables, graph, tmp_path):
    write_store(mined_tables, BASE, tmp_path)
    with closing(Graph(tmp_path, BASE)) as mined:
        parts = mined.run("parts", {"word": "firm"})
        assert parts.select("part_label", "origin", "confidence").rows() == [
            ("Paris", "mined", 0.9)
        ]
        related = mined.run("related", {"word": "paris"})
        assert related.select("relation", "target_label", "pattern").rows() == [
            ("mero_part", "Paris", "Y in X")
        ]
        for name, parameters in (("senses", APPLE), ("new-senses", {})):
            assert mined.run(name, parameters).equals(graph.run(name, parameters))


def test_every_named_query_is_described_and_tested():
    assert {name for name, *_ in ANSWERS} | {"statistics"} == set(named_queries())
    for query in named_queries().values():
        assert query.description.endswith(".")
        assert {name for name in variables(query.text) if f"${name}" in query.text} == set(
            query.parameters
        )


def test_another_engine_gives_the_same_answers_from_an_export(tables, graph, tmp_path):
    export(tables, BASE, tmp_path / "all.nt")
    reloaded, iris = rdflib.Graph().parse(tmp_path / "all.nt"), Iris(BASE)
    for name in ("senses", "edges", "synonyms", "articles", "new-senses"):
        query = named_queries()[name]
        values = APPLE if "word" in query.parameters else {}
        bindings = {key: from_n3(str(term)) for key, term in bind(query, values, iris).items()}
        rows = reloaded.query(query.text, initNs=iris.prefixes, initBindings=bindings)
        plain = [tuple(term if term is None else term.toPython() for term in row) for row in rows]
        assert plain == graph.run(name, values).rows()


@pytest.mark.parametrize(
    ("query", "parameters", "rows"),
    [
        ("SELECT (COUNT(*) AS ?n) { ?s lg:word ?word }", APPLE, [(3,)]),
        ("SELECT (COUNT(*) AS ?n) { ?s lg:word ?word }", {"word": "pear"}, [(0,)]),
        ("SELECT DISTINCT ?word { ?s lg:word $word }", APPLE, [("apple",)]),
        ("ASK { { SELECT ?s { ?s lg:word ?word } } }", {"word": "pear"}, [(False,)]),
        ("SELECT ?n { { SELECT (COUNT(*) AS ?n) { ?s lg:word ?word } } }", APPLE, [(3,)]),
        ("SELECT ?l { ?s rdfs:label ?l }", {"s": ID["paris"]}, [("Paris",)]),
        ("SELECT ?s { ?s rdfs:label ?l }", {"l": "Paris"}, [(iri("paris"),)]),
        ("SELECT ?w { [] lg:weight ?w FILTER (?w > ?least) }", {"least": "0.92"}, [(0.95,)]),
        ("SELECT ('SELECT ' AS ?t) { ?s lg:word ?word }", {"word": "hot"}, [("SELECT ",)]),
        ("# @param n: text = 007\nSELECT ?n {}", {}, [("007",)]),
        ("\ufeffPREFIX a: <a:>\n# @param n: number = 2\nSELECT ?n {}", {}, [(2,)]),
    ],
)
def test_a_users_own_query_takes_parameters(graph, query, parameters, rows):
    assert graph.run(query, parameters).rows() == rows


def test_a_file_as_windows_saves_it(graph, tmp_path):
    path = tmp_path / "mine.rq"
    text = "# Mine.\r\n# @param word: word = Paris\r\nSELECT ?n { [] lg:word ?word ; lg:rank ?n }"
    path.write_bytes(text.encode("utf-8-sig"))
    assert graph.run(path).rows() == graph.run(str(path)).rows() == [(1,)]
    path.write_bytes(text.encode("utf-16"))
    with pytest.raises(InputError, match=r"mine\.rq, line 1: this is not UTF-8"):
        graph.run(path)


@pytest.mark.parametrize(
    ("query", "parameters", "error", "message"),
    [
        ("sense", APPLE, NotFoundError, "Did you mean 'senses'"),
        ("missing/zzz.rq", {}, NotFoundError, "The named queries are ancestors, articles"),
        ("", {}, NotFoundError, "no query or file ''"),
        ("a\0b", {}, NotFoundError, "no query or file"),
        ("senses", {"word": ["apple"]}, QueryError, "takes one value"),
        ("faded", {"since": "15/05/2015"}, QueryError, "takes a date"),
        ("senses", {}, QueryError, "needs a value for word: --set word=WORD"),
        ("senses", {"wrd": "x"}, QueryError, "no parameter 'wrd'. Did you mean 'word'"),
        ("statistics", {"graph": "x"}, QueryError, "It has none"),
        ("ASK { ?s ?p ?o }", APPLE, QueryError, "It has s, p, o"),
        ("edges", APPLE | {"min_weight": "0,5"}, QueryError, "min_weight .* takes a number"),
        ("edges", APPLE | {"min_weight": "nan"}, QueryError, "takes a number"),
        ("descendants", {"synset": "bird"}, QueryError, "takes a synset id"),
        ("descendants", {"synset": "99999999-n"}, NotFoundError, "no synset 99999999-n"),
        ("# @param x: colour\nASK {}", {}, InputError, "line 1: write"),
    ],
)
def test_a_wrong_name_or_parameter_is_explained(graph, query, parameters, error, message):
    with pytest.raises(error, match=message):
        graph.run(query, parameters)
