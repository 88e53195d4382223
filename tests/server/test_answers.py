"""The commands over HTTP."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from server.running import serving

import lexgraft
from lexgraft.server.answers import BATCHES, QUESTIONS

ASKED = {
    "show": {"word": "apple"},
    "place": {"term": "cider apple", "definition": "an apple grown for its juice"},
    "disambiguate": {"word": "apple", "text": "Apple makes computers."},
    "annotate": {"text": "Apple makes computers."},
    "similarity": {"word1": "apple", "word2": "fruit"},
    "relate": {"word1": "dog", "word2": "animal"},
    "expand": {"query": "apple pie"},
    "search-query": {"query": "apple pie", "syntax": "opensearch"},
    "suggest": {"query": "apple pie"},
}


@pytest.fixture(scope="module")
def site(small_build):
    with serving(small_build) as running:
        yield running


def test_each_command_answers_as_python_does_even_when_all_ask_at_once(site, small_build):
    ontology = lexgraft.open(small_build)
    with ThreadPoolExecutor(len(QUESTIONS)) as pool:
        replies = pool.map(lambda name: site.get(f"/api/{name}", **ASKED[name]), QUESTIONS)
    for (name, command), reply in zip(QUESTIONS.items(), replies, strict=True):
        assert reply.json() == getattr(ontology, command.method)(*ASKED[name].values()), name


@pytest.mark.parametrize(
    ("path", "parameters", "status", "cause"),
    [
        ("similarity", {"word1": "apple"}, 400, "give word2"),
        ("similarity", {"word1": "apple", "word2": "appel"}, 404, "appel"),
        ("similarity", ASKED["similarity"] | {"method": "best"}, 404, "best"),
        ("similarity", ASKED["similarity"] | {"explain": "1"}, 400, "no parameter 'explain'"),
        ("expand", {"query": "apple", "model": "model.json"}, 400, "no parameter 'model'"),
        ("show", {"word": "a" * 10_001}, 400, "10,000 characters"),
    ],
)
def test_bad_input_is_named(site, path, parameters, status, cause):
    reply = site.get(f"/api/{path}", **parameters)
    assert reply.status_code == status and cause in reply.text


def test_each_batch_answers_as_python_does(site, small_build):
    ontology, columns = lexgraft.open(small_build), ("word", "word1", "lemma", "name", "id")
    rows = [
        dict.fromkeys(columns, word) | {"word2": "fruit", "text": text, "definition": text}
        for word, text in [("apple", "a sweet fruit"), ("zzz", None), ("dog", "an animal")]
    ]
    for name, command in BATCHES.items():
        required = dict.fromkeys(command.required, "lucene")
        reply = requests.post(f"{site.url}/api/{name}", params=required, json=rows)
        expected = getattr(ontology, command.method)(rows, *required.values())
        assert reply.json() == list(expected), name


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("word1,word2", 400, "not JSON"),
        ("[" * 100_000, 400, "not JSON"),
        ('"pairs.tsv"', 400, "a JSON list of objects"),
        ('[{"word1": "dog"}]', 400, "row 1: a row is a dict"),
        ('[{"word1": "dog", "word2": ["cat"]}]', 400, "row 1, word2: this is a list"),
        (r'[{"word1": "dog", "word2": "\ud800"}]', 200, "not in this build"),
        (json.dumps([{"word1": "a" * 10_001}]), 400, "10,000 characters"),
        (json.dumps([{}] * 1_001), 413, "1,000 rows"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_batch_is_named(site, body, status, cause):
    reply = requests.post(f"{site.url}/api/relate", data=body)
    assert reply.status_code == status and cause in reply.text
