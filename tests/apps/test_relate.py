"""`relate`, its evaluation and its training."""

import json

import numpy as np
import polars as pl
import pytest
from click.testing import CliRunner
from evidence.corpora import index_of, pairs_of
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import f1_score

import lexgraft
from lexgraft.apps.comparing.batches import Batch
from lexgraft.apps.relate.corrections import corrected
from lexgraft.apps.relate.cues import best_pattern, sightings
from lexgraft.apps.relate.labels import CONVERSE, LABELS
from lexgraft.apps.relate.model import Model, named_inputs
from lexgraft.cli.relations import relate
from lexgraft.core.errors import InputError, LexgraftError, NotFoundError
from lexgraft.core.schemas import EDGES, SENSES
from lexgraft.pipeline.folder import open_build
from lexgraft.training.gold import Gold, Kind
from lexgraft.training.relate import network as relate_network
from lexgraft.training.relate.scoring import weighted_f1_figure


@pytest.fixture(scope="module")
def small(small_build):
    with lexgraft.open(small_build) as ontology:
        yield ontology


@pytest.fixture(scope="module")
def words(small_build):
    return open_build(small_build).tables.read(SENSES)["lemma"].unique().sort().to_list()


def related(ontology, *pairs):
    return list(ontology.relate_all(pairs))


def labelled(path, rows):
    path.write_text("word1\tword2\trelation\n" + "".join("\t".join(row) + "\n" for row in rows))
    return path


def test_words_inflections_phrases_and_ids(small):
    pairs = [("dog", "animal"), (" Dogs", "ANIMALS"), ("02084071-n", "00015388-n")]
    pairs += [("warm dog", "animal"), ("animal", "dog"), ("dog", "dogs")]
    pairs += [("dogs of the company", "dog")]
    rows = related(small, *pairs)
    assert [row["relation"] for row in rows] == [
        *["hypernym"] * 4,
        "hyponym",
        "synonym",
        "hypernym",
    ]
    assert [(row["word1"], row["word2"]) for row in rows] == pairs


def test_two_spellings_of_one_term_are_synonyms(small):
    rows = related(small, ("dög", "dogs"), ("warm dogs", "warm dog"))
    assert [(row["relation"], row["confidence"]) for row in rows] == [("synonym", 1)] * 2


def test_a_name_with_no_synset_is_the_kind_that_its_article_says(small):
    pairs = ("Samsung Electronics", "company"), ("Samsung Electronics", "Microsoft")
    assert [row["relation"] for row in related(small, *pairs)] == ["hypernym", "co_hyponym"]


def test_articles_of_one_name_are_no_synonyms(small_build):
    films = ["The Apple (1980 film)", "The Apple (1998 film)"]
    one, other = open_build(small_build).readers().term_reader(films).values()
    assert one.base != other.base


@pytest.mark.parametrize(
    ("first", "second", "guess", "right"),
    [
        ("dog", "snake", "antonym", "co_hyponym"),
        ("dog", "animal", "related", "hypernym"),
        ("animal", "dog", "none", "hyponym"),
        ("dog", "domestic dog", "co_hyponym", "synonym"),
        ("dog", "company", "antonym", "antonym"),
    ],
)
def test_the_graph_overrules_a_loose_label(small_build, first, second, guess, right):
    readers = open_build(small_build).readers()
    pairs = readers.observer.pairs(
        Batch.of([(first, second)]), readers.term_reader([first, second])
    )
    observed, probabilities = readers.observer(pairs)[0], np.isin([LABELS], guess).astype(float)
    assert LABELS[corrected(probabilities, named_inputs(observed)).argmax()] == right
    unaided = corrected(probabilities, named_inputs(observed.without_edges()))
    assert LABELS[unaided.argmax()] == (right if right == "synonym" else guess)


def test_two_senses_of_a_word_are_not_synonyms(small, small_build):
    senses = open_build(small_build).tables.read(SENSES).filter(position=1, pos="n")
    pairs = senses.join(senses, "word").filter(pl.col("synset") < pl.col("synset_right"))
    rows = related(small, *pairs.select("synset", "synset_right").sort(pl.all()).head(50).rows())
    assert len(rows) == 50 and "synonym" not in {row["relation"] for row in rows}


def test_what_cannot_be_answered_is_named(small):
    rows = related(small, ("dog", "dogg"), ("", "dog"), ("dog", None), ("qzx dog", "99999999-n"))
    assert [row["note"] for row in rows] == [
        "'dogg' is not in this build",
        "the first word is empty",
        "the second word is empty",
        "'qzx dog' is not in this build; '99999999-n' is not in this build",
    ]
    assert {row[name] for row in rows for name in ("relation", "confidence", "pattern")} == {None}
    assert list(small.relate_all([])) == []
    with pytest.raises(NotFoundError, match=r"'dogg' is not in this build\. Did you mean 'dog'"):
        small.relate(word1="warm dog", word2="dogg")


def test_swapping_gives_the_converse_whatever_the_batch(small, words):
    pairs = np.random.default_rng(0).choice(words, (60, 2)).tolist()
    forth = related(small, *pairs)
    back = related(small, *[(b, a) for a, b in pairs[:20]])
    for one, other in zip(forth, back, strict=False):
        assert other["relation"] == CONVERSE[one["relation"]]
        assert other["confidence"] == pytest.approx(one["confidence"], abs=0.0011)


@settings(max_examples=2)
@given(st.lists(st.text(max_size=12), min_size=20, max_size=20))
def test_any_text_gets_an_answer_or_a_note(small, texts):
    for row in related(small, *[(text, "dog") for text in texts]):
        assert (row["relation"] in LABELS) != bool(row["note"])


def test_the_pattern_fits_the_relation_and_the_order(tmp_path):
    texts = ["A wug and a dax.", "The wug and a dax.", "Any dax, such as the wug.", "Wug (or fep)"]
    texts += ["A zorb with a long tam.", "A zorb with no tam", "The zorb with no tam"]
    index = index_of([[(text, text) for text in texts]], tmp_path)
    pairs = pairs_of(*[("wug", "dax")] * 3, ("dax", "wug"), ("wug", "fep"), ("zorb", "tam"))
    relations = ["hypernym", "co_hyponym", "none", "hyponym", "synonym", "meronym"]
    assert list(map(best_pattern, sightings(pairs, index), relations)) == [
        "Y, such as the X",
        "X and a Y",
        None,
        "X, such as the Y",
        "X (or Y)",
        "X with a Y",
    ]


def test_the_command_reads_a_file(small_build, tmp_path):
    (tmp_path / "pairs.csv").write_text("id,word2,word1\n1,animal,dog\n2,dogg,dog\n")
    arguments = ["--graph", small_build, "--format", "json"]
    printed = CliRunner().invoke(relate, [*arguments, "--pairs", tmp_path / "pairs.csv"]).stdout
    assert [row["relation"] for row in json.loads(printed)] == ["hypernym", None]
    assert "either A and B" in CliRunner().invoke(relate, ["dog"]).stderr


def test_evaluate_maps_labels_and_counts_no_answer_as_wrong(small, tmp_path):
    rows = [("dog", "animal", "IsA"), ("dogs", "animal", "hyper"), ("dog", "dogg", "random")]
    figures = small.evaluate(labelled(tmp_path / "gold.tsv", rows), ablations=True)
    own = {row["measure"]: row["value"] for row in figures if row["method"] == "lexgraft"}
    assert own == {"weighted F1": 0.6667, "F1 of hypernym": 1, "F1 of none": 0, "answered": 0.6667}
    assert "lexgraft, without edges" in {row["method"] for row in figures}
    with pytest.raises(InputError, match="line 3: 'kind' is no label"):
        small.evaluate(labelled(tmp_path / "odd.tsv", [rows[0], ("dog", "animal", "kind")]))


def test_weighted_f1_agrees_with_scikit_learn(tmp_path):
    right, answers = np.random.default_rng(0).choice(LABELS, (2, 200))
    gold = Gold(tmp_path, Kind.RELATIONS, pl.DataFrame())
    figure = weighted_f1_figure(gold, pl.Series(right), pl.Series(answers))
    assert figure["value"] == round(f1_score(right, answers, average="weighted"), 4)
    assert figure["low"] < figure["value"] < figure["high"]


@pytest.mark.slow
def test_training_learns_the_direction_of_an_edge(small, small_build, tmp_path, monkeypatch):
    monkeypatch.setattr(relate_network, "_EPOCHS", 3)
    edges = open_build(small_build).tables.read(EDGES)
    rows = edges.filter(pl.col("relation").is_in(["hypernym", "hyponym"])).sample(400, seed=0)
    rows = rows.select("source", "target", "relation").rows()
    figures = small.train(labelled(tmp_path / "gold.tsv", rows), tmp_path)
    assert [row["method"] for row in figures] == ["relate, rows held out", "relate, words held out"]
    assert figures[0]["value"] > 0.8
    assert "a:parent [edges]" in Model.read(tmp_path / "relate.json").features
    with pytest.raises(LexgraftError, match="at least 100 labelled pairs"):
        small.train(labelled(tmp_path / "few.tsv", rows[:5]), tmp_path)


def test_everyday_pairs_on_the_starter(starter_build):
    expected = {
        ("dog", "animal"): "hypernym",
        ("Apple Inc.", "company"): "hypernym",
        ("hot", "cold"): "antonym",
        ("wheels", "cars"): "holonym",
        ("car", "automobile"): "synonym",
        ("lion", "tiger"): "co_hyponym",
        ("gold", "silver"): "co_hyponym",
        ("coffee", "cup"): "related",
        ("bee", "honey"): "related",
        ("banana", "democracy"): "none",
    }
    rows = related(lexgraft.open(starter_build), *expected)
    assert [row["relation"] for row in rows] == list(expected.values())
