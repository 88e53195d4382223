import numpy as np
import polars as pl
import pytest

from lexgraft.apps import placing
from lexgraft.core.errors import InputError
from lexgraft.core.matrices import entries, matrix
from lexgraft.core.sentence_model import sentence_model
from lexgraft.core.vectors import Encoder
from lexgraft.senses.adding.defining import fit_definitions
from lexgraft.senses.articles.candidates import TopicCandidate
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.placing.new_classes import NewClasses
from lexgraft.senses.placing.placer import Placer
from lexgraft.senses.placing.reader import DefinitionReader
from lexgraft.senses.placing.terms import Term
from lexgraft.sources.terms import read_terms
from lexgraft.text.definitions import definition_tokens

SCHEMA = dict.fromkeys(("lemma", "pos", "definition"), pl.String)


@pytest.fixture(scope="module")
def place(wordnet):
    parts = Placer(wordnet), NewClasses([], wordnet), wordnet
    return lambda *rows: placing.place(pl.DataFrame(rows, SCHEMA, orient="row"), *parts)


def test_a_term_goes_under_the_right_sense_of_its_genus(place):
    places = place(
        ("tower crane", "noun", "a tall crane that lifts loads on building sites"),
        ("sarus", "noun", "a large crane that wades in the marshes of India"),
        ("mansplain", "verb", "to explain something in a condescending way"),
    )
    assert places["target"].to_list() == ["03126707-n", "02012849-n", "00939277-v"]
    assert set(places["operation"]) == {"attach"}
    assert places["confidence"].is_between(0, 1).all()


def test_rows_keep_their_order_and_a_bad_one_has_a_note(place):
    good = ("cavapoo", None, "A cavapoo is a small dog.")
    places = place(("yeet", "adverb", "fast"), good, ("x", "n", None), (None, "n", "a dog"))
    assert places["target"].is_null().to_list() == [True, False, True, True]
    assert places["note"].is_null().to_list() == [False, True, False, False]
    assert places.row(1) == place(good).row(0)


def test_no_terms_give_no_rows(place):
    assert place().is_empty()


def test_a_recipes_terms_must_all_be_usable(tmp_path):
    path = tmp_path / "terms.csv"
    path.write_text("lemma,pos,definition\nwug,noun,a bird\nwuggy,adjective,like a wug\n")
    with pytest.raises(InputError, match=r"terms\.csv, line 3: only nouns and verbs"):
        read_terms(path)


def test_a_vector_depends_on_neither_its_batch_nor_the_cache(encoder, tmp_path, monkeypatch):
    texts = ["a river bank", "", "a much longer sentence about the money that a bank lends"]
    together, quickly = encoder(texts), encoder.static(texts)
    assert np.array_equal(encoder.static(texts[:1]), quickly[:1])
    monkeypatch.setenv("LEXGRAFT_CACHE", str(tmp_path))
    cold = Encoder(sentence_model())
    assert np.array_equal(np.concatenate([cold([text]) for text in texts]), together)


def test_entries_takes_columns_in_several_chunks():
    places = pl.concat(
        [pl.Series([0], dtype=pl.UInt32), pl.Series([1], dtype=pl.UInt32)], rechunk=False
    )
    assert entries(matrix(places, places, (2, 2)), places, places).tolist() == [1, 1]


@pytest.mark.parametrize(
    ("definition", "whole"),
    [
        ("the rotating part of a revolver", "04086273-n"),
        ("the central part of an operating system", "06568134-n"),
        ("a quick shutdown of a nuclear reactor", "03834040-n"),
    ],
)
def test_a_thing_is_no_kind_of_what_it_belongs_to(place, definition, whole):
    assert place(("wug", "noun", definition))["target"].item() not in (None, whole)


def test_a_capital_makes_an_instance_unless_a_kind_is_defined(place):
    places = place(("Wugco", "n", "A company in Ohio."), ("WUG", "n", "A SMALL BREED OF DOG"))
    assert places["instance"].to_list() == [True, False]


def test_a_term_that_the_wordnet_has_is_named_and_still_placed(place):
    places = place(
        ("crane", "n", "a large wading bird with long legs and a long neck"),
        ("crane", "n", "a pose in yoga, balancing on the hands"),
    )
    assert places["existing"].to_list() == ["02012849-n", None]
    for row in places.to_dicts():
        assert row["target"] not in {None, *row["alternatives"]}
        assert len(row["alternatives"]) == 3


@pytest.mark.parametrize(
    ("definition", "genus"),
    [
        ("a kind of small boat that is made of wicker", "boat"),
        ("one of the largest lakes of Finland", "lakes"),
        ("a Welsh stage and radio actor who lives in Ohio", "actor"),
    ],
)
def test_the_reader_finds_the_genus(wordnet, definition, genus):
    (reading,) = DefinitionReader(wordnet)([Term("wug", "n", definition)])
    assert definition_tokens(definition)[reading.genus.argmax()] == genus


def test_the_reader_notices_lost_words(wordnet):
    whole = "a shrub that grows to about 3 metres with a spread of about 2 metres"
    texts = (whole, "a shrub that grows to about with a spread of about")
    sound, broken = DefinitionReader(wordnet)([Term("wug", "n", text) for text in texts])
    assert sound.gap < 0.2 < 0.5 < broken.gap


@pytest.mark.parametrize(
    ("gloss", "is_fit"),
    [
        ("a term that sailors use when they talk about the weather at sea", False),
        ("(sailing) when the wind drops and a ship cannot move for many days", False),
        ("a spell of calm weather in which a sailing ship cannot move", True),
    ],
)
def test_a_definition_must_say_what_the_thing_is(wordnet, gloss, is_fit):
    candidate = TopicCandidate(Topic("Wind lull", "wiki", None, glosses=[gloss]))
    offers = fit_definitions([candidate], DefinitionReader(wordnet), wordnet.grammar)
    assert offers.rows["is_fit"].item() is is_fit
