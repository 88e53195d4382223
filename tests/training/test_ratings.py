"""Evaluating and fitting `similarity`, and evaluating `communities`."""

from itertools import combinations

import pytest

import lexgraft
from lexgraft.core.errors import InputError
from lexgraft.core.scorer import Scorer

FIELDS = {
    "animal": ["dog", "snake", "bird", "bee", "cat"],
    "food": ["fruit", "coffee", "meat", "cake"],
    "computing": ["software", "computer", "laptop", "browser"],
}
WORDS = [(word, field) for field, words in FIELDS.items() for word in words]
RATED = [(a, b, 9 if one == other else 1) for (a, one), (b, other) in combinations(WORDS, 2)]


@pytest.fixture(scope="module")
def ontology(small_build):
    return lexgraft.open(small_build)


def table(path, header, rows):
    path.write_text("\n".join("\t".join(map(str, row)) for row in [header, *rows]), "utf-8")
    return path


def ratings(path, rows):
    return table(path, ("word1", "word2", "score"), rows)


def test_both_scores_get_intervals_and_a_plot(ontology, tmp_path):
    gold = ratings(tmp_path / "rated.tsv", [*RATED, ("dog", "doggg", 5)])
    figures = ontology.evaluate(gold, plots=tmp_path)
    assert {row["method"] for row in figures} == {"similarity", "relatedness"}
    for row in figures:
        assert 0.3 < row["low"] < row["value"] < row["high"] and row["items"] == len(RATED)
    assert (tmp_path / "rated-scatter.png").read_bytes().startswith(b"\x89PNG")


def test_held_out_pairs_leave_no_trace_in_any_order_or_inflection(ontology, tmp_path):
    held = ratings(tmp_path / "held.tsv", [("Snakes", "dogs", 0)])
    for name, rows in {"with": RATED, "without": RATED[1:]}.items():
        gold = ratings(tmp_path / f"{name}.tsv", rows)
        figures = ontology.train([], tmp_path / name, relatedness=gold, hold_out=held)
        assert figures[0]["items"] == len(RATED) - 1 and figures[0]["value"] > 0.4
    models = [tmp_path / name / "relatedness.json" for name in ("with", "without")]
    assert models[0].read_bytes() == models[1].read_bytes()
    assert "trust" in Scorer.read(models[0]).features


def test_too_few_pairs_to_fit(ontology, tmp_path):
    with pytest.raises(InputError, match=r"few\.tsv: fitting needs 50 pairs"):
        ontology.train([], tmp_path, similarity=ratings(tmp_path / "few.tsv", RATED[:5]))


def test_an_unknown_name_counts_against_the_groups(ontology, tmp_path):
    things = [row for row in WORDS if row[1] != "food"]
    gold = table(tmp_path / "things.tsv", ("name", "group"), [*things, ("qqq", "animal")])
    figures = ontology.evaluate(gold, plots=tmp_path)
    given = {row["measure"]: row["value"] for row in figures if row["method"] == "lexgraft"}
    assert given["B-cubed precision"] == 0.9
    assert given["groups chosen"] == 2
    assert (tmp_path / "things-dendrogram.png").exists()
