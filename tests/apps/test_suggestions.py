"""`suggest`, on real senses."""

import json
from itertools import groupby

import polars as pl
import pytest
from command import run
from hypothesis import given, settings
from hypothesis import strategies as st

import lexgraft
from lexgraft.apps.queries.terms import Term
from lexgraft.apps.suggestion.grammar import inflected_like, reworded
from lexgraft.apps.suggestion.wordings import Wordings
from lexgraft.apps.suggestion.works import find_works
from lexgraft.core.schemas import ARTICLES, FORMS
from lexgraft.core.tables import Tables
from lexgraft.evidence.index.reading import LocalIndex
from lexgraft.evidence.index.writing import write_index
from lexgraft.lexicon.forms import inflect
from lexgraft.pipeline.folder import open_build

FRUIT = "07739125-n"


@pytest.fixture(scope="module")
def ontology(small_build):
    return lexgraft.open(small_build)


@pytest.mark.parametrize(
    ("query", "meaning"),
    [
        ("Apple price in India", "company"),
        ("apple pie recipe", "fruit"),
        ("python code tutorial", "language"),
        ("mercury orbit around the sun", "planet"),
        ("mercury poisoning from toxic metal", "element"),
    ],
)
def test_the_first_suggestion_has_the_sense_that_the_query_means(ontology, query, meaning):
    word = query.split()[0]
    first = next(row for row in ontology.suggest(query) if row["word"] == word)
    assert meaning in first["definition"]
    assert first["query"].endswith(query.removeprefix(word))


def test_a_bare_word_gives_a_group_to_each_sense_in_falling_order(small_build):
    rows = json.loads(run("suggest", "apple", "--graph", small_build, "--format", "json").stdout)
    groups = [sense for sense, _ in groupby(row["sense"] for row in rows)]
    assert FRUIT in groups
    assert len(groups) == len(set(groups)) > 1
    assert [row["score"] for row in rows] == sorted((row["score"] for row in rows), reverse=True)


@settings(max_examples=20)
@given(st.lists(st.sampled_from(["apple", "Dogs", "of", "(", "\\1", "zzq", "é", " "]), max_size=5))
def test_suggestions_are_distinct_and_never_the_query(ontology, words):
    query = " ".join(words)
    texts = [row["query"].lower() for row in ontology.suggest(query, limit=4)]
    assert len({*texts, " ".join(query.lower().split())}) == len(texts) + 1 <= 5


@pytest.mark.parametrize("query", ["apple", "dogs in a python book", "\udcff mercury"])
def test_a_lower_limit_gives_the_first_of_the_same_rows(ontology, query):
    assert ontology.suggest(query, limit=2) == ontology.suggest(query, limit=50)[:2] != []


def test_an_endless_query_is_refused(ontology):
    with pytest.raises(lexgraft.LexgraftError, match="1,000 characters"):
        ontology.suggest("apple " * 200)


@pytest.mark.parametrize(
    ("written", "word", "lemma", "pos", "expected"),
    [
        ("buying", "buy", "purchase", "v", "purchasing"),
        ("buying", "buy", "purchase", "n", "purchase"),
        ("mice", "mouse", "rodent", "n", "rodents"),
        ("geese", "goose", "Canada goose", "n", "Canada geese"),
        ("cafés", "cafe", "coffee shop", "n", "coffee shops"),
        ("sautéing", "saute", "fry", "v", "frying"),
        ("sauté", "saute", "fry", "v", "fry"),
        ("cars", "car", "station wagon", "n", "station wagons"),
    ],
)
def test_a_substitute_takes_the_form_of_the_word(written, word, lemma, pos, expected):
    tables = Tables([], {FORMS: inflect(pl.DataFrame({"word": [word, lemma], "pos": pos}))})
    assert inflected_like(Term(written, 0, len(written), word, ()), lemma, pos, tables) == expected


def test_a_rewording_mends_the_article_and_repeats_no_word():
    assert reworded("an apple tart", Term("apple", 3, 8, "apple", ()), "pome") == "a pome tart"
    assert reworded("tree of apple", Term("apple", 8, 13, "apple", ()), "fruit trees") is None


@pytest.mark.parametrize(
    ("query", "written", "word", "phrase", "expected"),
    [
        ("children's books", "children", "child", "kids", "kids' books"),
        ("ladies’ hats", "ladies", "lady", "women", "women’s hats"),
        ("chief's car", "chief", "chief", "boss", "boss's car"),
        ("the 'ladies' sign", "ladies", "lady", "women", "the 'women' sign"),
    ],
)
def test_a_rewording_mends_a_plurals_possessive(query, written, word, phrase, expected):
    start = query.index(written)
    assert reworded(query, Term(written, start, start + len(written), word, ()), phrase) == expected


def test_stopping_early_loses_no_better_wording(small_build):
    readers = open_build(small_build).readers()
    wordings, [reading] = Wordings(readers.tables, readers.encoder), readers.focus.readings("dog")
    every = wordings.best("dog", reading, "02084071-n", None, most=12)
    assert len(every) > 1
    assert wordings.best("dog", reading, "02084071-n", None, most=1) == every[:1]


def test_a_makers_products_come_from_their_leads(small_build, tmp_path):
    leads = {
        "IWidget": "The iWidget is a small device made by Apple Inc. It rings.",
        "Dog (software)": "Dog is a program developed by Apple.",
        "Gadget": "A gadget is a thing. Some are made by Apple.",
    }
    articles = pl.DataFrame({"title": leads.keys(), "lead": leads.values()})
    texts = pl.DataFrame({"title": ["a", "b"], "text": "Apple sells the iWidget, Dog and Gadget."})
    texts.write_parquet(tmp_path / "text.parquet")
    write_index([tmp_path / "text.parquet"], tmp_path)
    tables = Tables(open_build(small_build).tables.folders, {ARTICLES: articles})
    works = find_works(tables, LocalIndex(tmp_path, tables.read(FORMS)))
    assert sorted(works["name"]) == ["Apple Dog", "iWidget"]


def test_train_and_evaluate_take_labelled_queries(ontology, tmp_path):
    company = next(row["id"] for row in ontology.show("apple") if row["origin"] != "wordnet")
    snake, language = (
        next(row["id"] for row in ontology.show("python") if word in row["definition"])
        for word in ("boas", "language")
    )
    rows = [
        ("Apple computer company", "apple", company),
        ("sweet apple fruit", "apple", FRUIT),
        ("python code language", "python", language),
        ("large python snake", "python", snake),
    ]
    gold = tmp_path / "queries.tsv"
    gold.write_text("\n".join(map("\t".join, [("query", "word", "senses"), *rows])))
    _, ours, commonest = (row["value"] for row in ontology.evaluate(gold))
    assert ours > commonest
    ontology.train(gold, tmp_path / "models")
    written = {path.stem for path in (tmp_path / "models").iterdir()}
    assert written == {"focus"}
