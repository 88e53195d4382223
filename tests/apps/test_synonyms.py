"""The synonym file."""

import polars as pl
import pytest
import requests

import lexgraft
from lexgraft.apps.queries.readings import READINGS, find_readings
from lexgraft.apps.synonyms import write_synonyms
from lexgraft.core.errors import InputError
from lexgraft.core.schemas import FORMS, SENSES, USAGE
from lexgraft.core.tables import Tables
from lexgraft.lexicon.forms import inflect

SYNSETS = {  # each word with the share of its use that has this sense
    "sausage": {"hot dog": 0.9, "frankfurter": 1, "dog": 0.05},
    "animal": {"dog": 0.95, "domestic dog": 1},
    "number": {"10,000": 1, "ten thousand": 1},
    "language": {"c++": 1, "cpp": 1, "=>": 1, "#c": 1, "a|b": 1},
    "state": {"oregon": 1, "or": 1},
    "disease": {"aids": 1, "acquired immune deficiency syndrome": 1},
    "help": {"aid": 1},
    "show-off": {"hot dog": 0.1},
    "hue": {"color": 0.5, "colour": 0.6},
    "dye": {"color": 0.4, "colour": 0.4},
    "bank order": {"check": 0.1, "cheque": 1},
    "test": {"check": 0.9},
}


@pytest.fixture
def tables(tmp_path):
    rows = pl.DataFrame(
        {"synset": synset, "position": at, "word": word, "usage": float(usage)}
        for synset, words in SYNSETS.items()
        for at, (word, usage) in enumerate(words.items())
    ).with_columns(
        pos=pl.lit("n"),
        origin=pl.when(word="cpp").then(pl.lit("wikipedia")).otherwise(pl.lit("wordnet")),
        share="usage",
        pages=pl.col("usage") * pl.when(word="aid").then(900).otherwise(100),
    )
    SENSES.write(rows, tmp_path)
    USAGE.write(rows, tmp_path)
    FORMS.write(inflect(rows), tmp_path)
    READINGS.write(find_readings(Tables([tmp_path])), tmp_path)
    return Tables([tmp_path])


def rules(path):
    return [line for line in path.read_text("utf-8").splitlines() if line and line[0] != "#"]


def test_rules_join_only_usable_words_that_mostly_have_the_sense(tables, tmp_path):
    done = write_synonyms(tables, tmp_path / "synonyms.txt")
    assert rules(tmp_path / "synonyms.txt") == [
        r"10\,000, ten thousand",
        "color, colour",
        "dog, domestic dog",
        "hot dog, frankfurter",
    ]
    assert (done.rules, done.terms, done.ambiguous, done.unusable) == (4, 8, 2, 5)


def test_a_boosted_rule_keeps_its_word_and_weighs_the_others(tables, tmp_path):
    write_synonyms(tables, tmp_path / "synonyms.txt", boosts=True)
    assert rules(tmp_path / "synonyms.txt")[-2:] == [
        "hot dog => hot dog, frankfurter|0.80",
        "frankfurter => frankfurter, hot dog|0.72",
    ]


def test_a_slice_has_fewer_rules_and_the_licence(small_build, tmp_path):
    ontology, path = lexgraft.open(small_build), tmp_path / "synonyms.txt"
    whole = ontology.export(path)
    assert 0 < ontology.export(path, "synonyms", under="02084071-n").rules < whole.rules
    assert "Princeton" in path.read_text("utf-8")
    with pytest.raises(InputError, match="only a synonym file"):
        ontology.export(tmp_path / "graph.ttl", boosts=True)


@pytest.mark.server
@pytest.mark.parametrize("stems", [[], ["plurals"]])
def test_opensearch_loads_the_whole_file_and_finds_by_it(
    starter_build, opensearch, tmp_path, stems
):
    lexgraft.open(starter_build).export(tmp_path / "synonyms.txt")
    lines = (tmp_path / "synonyms.txt").read_text("utf-8").splitlines()
    assert len(lines) > 10_000
    analysis = {
        "filter": {
            "plurals": {"type": "stemmer", "language": "minimal_english"},
            "lexgraft": {"type": "synonym_graph", "synonyms": lines, "lenient": False},
        },
        "analyzer": {
            "default": {"tokenizer": "standard", "filter": ["lowercase", *stems]},
            "default_search": {
                "tokenizer": "standard",
                "filter": ["lowercase", *stems, "lexgraft"],
            },
        },
    }
    index = f"{opensearch}/synonyms-{len(stems)}-{id(lines)}"
    created = requests.put(index, json={"settings": {"analysis": analysis}})
    assert created.ok, created.text
    texts = ["An aeroplane landed.", "A hot day for a dog.", "Take some acetylsalicylic acid."]
    for number, text in enumerate(texts):
        requests.put(f"{index}/_doc/{number}?refresh=true", json={"text": text}).raise_for_status()

    def found(text):
        reply = requests.post(f"{index}/_search", json={"query": {"match": {"text": text}}})
        return [hit["_id"] for hit in reply.json()["hits"]["hits"]]

    assert (found("Airplane"), found("aspirin"), found("frankfurter")) == (["0"], ["2"], [])
    requests.delete(index).raise_for_status()
