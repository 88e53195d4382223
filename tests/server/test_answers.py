"""The commands over HTTP."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from server.running import serving

import lexgraft
from lexgraft.server.answers import COMMANDS

ASKED = {
    "show": {"word": "apple"},
    "place": {"term": "cider apple", "definition": "an apple grown for its juice"},
    "disambiguate": {"word": "apple", "text": "Apple makes computers."},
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
    with ThreadPoolExecutor(len(COMMANDS)) as pool:
        replies = pool.map(lambda name: site.get(f"/api/{name}", **ASKED[name]), COMMANDS)
    for (name, command), reply in zip(COMMANDS.items(), replies, strict=True):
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
