"""Expanding queries, with and without documents, and scoring and fitting that on a collection."""

import json
import re

import polars as pl
import pytest
import requests
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from search_collection import TOPICS, write_collection

import lexgraft
from lexgraft.apps.expansion import indexing
from lexgraft.apps.expansion.answering import Expansions
from lexgraft.apps.expansion.model import shipped_models
from lexgraft.apps.expansion.syntax import writer
from lexgraft.apps.expansion.words import stem
from lexgraft.cli.search import expand
from lexgraft.core.errors import InputError, LexgraftError
from lexgraft.pipeline.folder import open_build
from lexgraft.training.search.collection import read_collection

HOSTILE = 'title:dog^9 OR (leash* AND -"puppy") \\ /re/ {a TO b} c++ ~2 !'


@pytest.fixture(scope="module")
def collection(_once, small_wordnet):
    def fill(folder):
        documents = write_collection(folder) / "docs.jsonl"
        lexgraft.build(wordnet=small_wordnet, corpus=documents, out=folder / "build")

    return _once("search-collection", fill)


@pytest.fixture(scope="module")
def own(collection):
    return lexgraft.open(collection / "build")


@pytest.fixture(scope="module")
def general(small_build):
    return lexgraft.open(small_build)


def weights(rows, own_terms):
    return {row["term"]: row["weight"] for row in rows if (row["class"] == "query") == own_terms}


def test_documents_add_the_words_of_the_querys_topic(own):
    rows = own.expand("Wings of a glider")
    assert list(weights(rows, True)) == ["wings", "glider", "of", "a"]
    assert set(list(weights(rows, False))[:3]) <= set(TOPICS["flight"].split())
    assert all(row["class"] in ("high", "light") and row["term"] in row["path"] for row in rows[4:])


def test_a_word_of_every_topic_weighs_less_than_one_that_names_a_topic(own):
    found = weights(own.expand("a study of yeast"), True)
    assert found["study"] < found["yeast"] / 2


@pytest.mark.parametrize("query", ["zzqx qqzy report", "chemotherapy: general case"])
def test_documents_add_nothing_to_a_query_about_something_else(own, query):
    assert not [row for row in own.expand(query) if "passages" in (row["path"] or "")]


def test_edges_add_a_synonym_of_the_sense_that_is_meant(general):
    paths = {row["term"]: row["path"] for row in general.expand("driving cars on the road")}
    assert paths["automobile"] == "cars [02958343-n] > synonym > automobile"
    assert not {"railcar", "railway car", "gondola"} & set(paths)


def test_filler_weighs_less_but_a_topic_with_its_stem_does_not(general):
    filler, topic = (
        weights(general.expand(f"{w} zzqx"), True)[w] for w in ("related", "relativity")
    )
    assert filler < topic / 2


def test_a_phrase_takes_its_weight_from_its_words(general):
    apart = weights(general.expand("domestic, dogs"), True)
    joined = weights(general.expand("domestic dogs"), True)
    phrase = joined["domestic dogs"]
    ratio = (joined["dogs"] + phrase) / (joined["domestic"] + phrase)
    assert ratio == pytest.approx(apart["dogs"] / apart["domestic"], abs=0.01)


@pytest.mark.parametrize(
    ("query", "terms"),
    [("to be", ["to", "be"]), ("IT in the US", ["it", "us"]), ("C++ AND 3.5", ["c++", "3.5"])],
)
def test_what_the_user_must_have_meant_is_kept(general, query, terms):
    own = weights(general.expand(query), True)
    assert [term for term, weight in own.items() if weight > 0.01] == terms


_WORDS = st.sampled_from([*TOPICS["kennel"].split(), "apples", "the", "domestic dog", "US"])


@settings(max_examples=30)
@given(st.lists(_WORDS | st.text(max_size=5), max_size=8).map(" ".join), st.booleans())
def test_any_text_gives_distinct_terms_with_weights_or_a_note(own, general, text, has_documents):
    rows = list((own if has_documents else general).expand_all([("q", text)]))
    if rows[0]["note"]:
        assert len(rows) == 1 and not re.search("[a-z]{4}", text)
    else:
        assert all(0 < row["weight"] <= 1 for row in rows)
        assert (
            max(weights(rows, True).values()) == 1 > max(weights(rows, False).values(), default=0)
        )
        assert len({stem(row["term"]) for row in rows}) == len(rows)


def test_half_a_surrogate_pair_is_passed_over(own):
    assert list(weights(own.expand("\udcff yeast"), True)) == ["yeast"]


@pytest.mark.parametrize("texts", [[], ["?!"], ["sail", "?!"]])
def test_a_batch_has_the_same_columns_whatever_it_holds(collection, texts):
    expansions = Expansions(open_build(collection / "build").readers().expander, shipped_models())
    queries = pl.DataFrame({"id": texts, "text": texts}, {"id": str, "text": str})
    rows = expansions.all_rows(queries)
    assert rows.columns == ["id", "term", "weight", "class", "path", "note"]
    assert rows.dtypes == [pl.String, pl.String, pl.Float64, *[pl.String] * 3]
    written = expansions.all_written(queries, writer("opensearch", "text"))
    assert written.schema == dict.fromkeys(["id", "query", "note"], pl.String)
    assert all("query" in json.loads(body) for body in written["query"].drop_nulls())


def test_a_batch_keeps_its_order_and_notes_what_it_cannot_answer(own, tmp_path):
    file = tmp_path / "queries.csv"
    file.write_text(f"text,id\nsail,b\n?!,a\n{'dog ' * 3000},d\nyeast,c\n")
    rows = list(own.expand_all(file))
    assert list(dict.fromkeys(row["id"] for row in rows)) == ["b", "a", "d", "c"]
    assert [row["id"] for row in rows if row["note"] and row["weight"] is None] == ["a", "d"]
    assert weights([row for row in rows if row["id"] == "c"], False) == weights(
        own.expand("yeast"), False
    )
    with pytest.raises(LexgraftError, match="no words"):
        own.expand("?!")


def test_the_users_text_never_becomes_lucene_syntax(own):
    printed = CliRunner().invoke(expand, [HOSTILE, "--as", "lucene", "--graph", own.folder]).stdout
    clause = r'"[^"\\]+"\^[01]\.\d{3}'
    assert re.fullmatch(rf"{clause}( OR {clause})+\n", printed)


@pytest.mark.server
def test_opensearch_finds_more_with_either_syntax(own, collection, opensearch):
    index = f"{opensearch}/expansion-{id(own)}"
    mapping = {"properties": {"text": {"type": "text", "analyzer": "english"}}}
    requests.put(index, json={"mappings": mapping}).raise_for_status()
    documents = read_collection(collection).documents
    lines = [
        line for name in documents for line in ({"index": {"_id": name}}, {"text": documents[name]})
    ]
    requests.post(
        f"{index}/_bulk?refresh=true",
        data="".join(json.dumps(line) + "\n" for line in lines),
        headers={"Content-Type": "application/x-ndjson"},
    ).raise_for_status()

    def found(body):
        reply = requests.post(f"{index}/_search?size=15", json=body)
        reply.raise_for_status()
        return sum(hit["_id"].startswith("kennel") for hit in reply.json()["hits"]["hits"])

    plain = found({"query": {"match": {"text": "leash"}}})
    for text in ("leash", HOSTILE):
        for field in ("text", None):
            lucene = own.search_query(text, "lucene", field=field)
            assert found({"query": {"query_string": {"query": lucene}}}) > plain
            assert found(own.search_query(text, "opensearch", field=field)) > plain


def test_a_large_corpus_is_sampled_evenly_and_long_documents_are_cut(monkeypatch):
    monkeypatch.setattr(indexing, "MOST_CHARACTERS", 10_000)
    monkeypatch.setattr(indexing, "MOST_ENCODED", 0)
    texts = [f"w{number} " * 800 for number in range(10, 30)]
    index = indexing.index_passages(texts, sum(map(len, texts)), encoder=None)
    assert index.words == ["w10", "w13", "w17", "w20", "w24", "w27"]
    assert index.vectors is None


def figures(rows):
    return {(row["method"], row["measure"]): row["value"] for row in rows}


def test_evaluate_compares_four_methods_and_draws_two_plots(own, collection, tmp_path):
    found = figures(own.evaluate(collection, plots=tmp_path, ablations=True))
    assert found["lexgraft", "MAP"] > 0.9 > found["BM25", "MAP"]
    assert found["lexgraft", "MAP"] > found["query weights alone", "MAP"]
    assert found["lexgraft", "queries helped, against BM25"] == 12
    assert found["lexgraft", "p of a paired t-test against BM25"] < 0.01
    assert {("RM3", "nDCG@10"), ("plain WordNet", "P@10")} < set(found)
    assert len(list(tmp_path.glob("*.png"))) == 2


def test_evaluate_takes_a_query_that_finds_nothing(own, tmp_path):
    (write_collection(tmp_path) / "queries.tsv").write_text("id\ttext\nflight-0\tzzqx\nmoney-0\t\n")
    found = figures(own.evaluate(tmp_path))
    assert found["lexgraft", "MAP"] == found["RM3", "MAP"] == 0


def test_train_writes_a_model_that_expand_can_use(own, collection, tmp_path):
    found = figures(own.train(collection, tmp_path))
    assert found["lexgraft", "MAP"] > found["BM25", "MAP"]
    trained = own.expand("mast", model=tmp_path / "expansion.json")
    assert trained != own.expand("mast")
    assert trained[1]["term"] in TOPICS["sailing"]


@pytest.mark.parametrize(
    ("values", "svm"),
    [
        ({"x": 1}, {}),
        ({"edges": "1"}, {}),
        ({"temperature": 0}, {}),
        ({}, [1]),
        ({}, {"x": [0] * 3}),
    ],
)
def test_a_file_that_is_no_model_is_refused(own, tmp_path, values, svm):
    model = {"settings": values, "svm": svm}
    (tmp_path / "model.json").write_text(json.dumps({"documents": model, "general": model}))
    with pytest.raises(LexgraftError, match="train"):
        own.expand("mast", model=tmp_path / "model.json")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("qrels.txt", "orchard-0 0 orchard1 1\n\norchard-0 orchard2 1\n", "line 3: a judgement"),
        ("qrels.txt", "orchard-0 0 orchard1 0\n", "no query of queries.tsv has a relevant"),
        ("qrels.txt", "orchard-0 0 elsewhere 1\n", "none of the judged documents"),
        ("queries.tsv", "id\ttext\n1\ta\n1\tb\n", "line 3: each query needs an id"),
        ("docs.jsonl", '{"id": 1, "text": ""}\n' * 2, "two documents have the id 1"),
        ("docs.jsonl", None, "there is no docs.jsonl"),
    ],
)
def test_a_faulty_collection_is_refused_with_the_cause(tmp_path, name, content, message):
    file = write_collection(tmp_path) / name
    file.unlink() if content is None else file.write_text(content)
    with pytest.raises(InputError, match=message):
        read_collection(tmp_path)


@pytest.mark.parametrize(
    ("query", "weighty"),
    [("can opener", "can"), ("AT&T", "at&t"), ("Will Smith", "will"), ("May 2024", "may")],
)
def test_a_function_word_that_is_part_of_a_name_counts(starter_build, query, weighty):
    weights = {row["term"]: row["weight"] for row in lexgraft.open(starter_build).expand(query)}
    assert weights[weighty] > 0.5


TYPED = [
    "the",
    "Who",
    "won't",
    "U.S.",
    "x-ray",
    "O'Neill",
    "runs",
    "running",
    "a_b",
    "apple",
    "(of)",
]


@given(st.lists(st.sampled_from(TYPED), min_size=1, max_size=5))
def test_an_expansion_keeps_all_that_was_typed(small_build, words):
    rows = lexgraft.open(small_build).expand(" ".join(words))
    own = {row["term"] for row in rows if row["class"] == "query" and row["weight"] > 0}
    assert {word.lower().strip("().") for word in words} <= own
    assert set(re.findall("[a-z]+", " ".join(words).lower())) <= own
