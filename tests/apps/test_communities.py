from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import silhouette_score

import lexgraft
from lexgraft.apps.communities import grouping
from lexgraft.apps.communities.agglomeration import agglomerate, best_number, cut, silhouette
from lexgraft.core.errors import LexgraftError

LANGUAGES = ["Python", "Java", "Rust (programming language)", "Swift (programming language)"]
ANIMALS = ["dog", "jaguars", "mouse", "snake"]
FILMS = ["The Apple (1980 film)", "The Apple (1998 film)", "Avatar (2009 film)"]
NAMES = [*LANGUAGES, *ANIMALS, *FILMS]


@pytest.fixture(scope="module")
def ontology(small_build):
    return lexgraft.open(small_build)


def groups_of(ontology, names, **options):
    return [row["group"] for row in ontology.communities([{"name": n} for n in names], **options)]


@given(st.integers(1, 9), st.integers(0, 1000))
def test_each_merge_is_the_union_with_the_highest_mean(count, seed):
    halves = np.random.default_rng(seed).random((count, count))
    likeness, groups = halves + halves.T, {item: [item] for item in range(count)}

    def mean(pair):
        return np.mean(
            [likeness[two] for two in combinations(groups[pair[0]] + groups[pair[1]], 2)]
        )

    for merge in agglomerate(likeness):
        assert merge[:2] == max(combinations(groups, 2), key=mean)
        assert merge.likeness == pytest.approx(mean(merge))
        groups[merge.kept] += groups.pop(merge.joined)
    assert len(groups) == 1


@pytest.mark.parametrize("sizes", [(5, 5), (8, 3, 2), (3,) * 7])
def test_the_number_of_plain_groups_is_found(sizes):
    labels = np.repeat(range(len(sizes)), sizes)
    noise = np.random.default_rng(0).random((len(labels),) * 2) / 50
    likeness = (labels[:, None] == labels) + noise + noise.T
    merges = agglomerate(likeness)
    assert cut(merges, best_number(merges, likeness)).tolist() == labels.tolist()


@pytest.mark.parametrize("groups", [2, 5, 11])
def test_the_silhouette_agrees_with_scikit_learn(groups):
    points, labels = np.random.default_rng(0).integers(4, size=12), np.arange(12) % groups
    distances = np.abs(points[:, None] - points).astype(np.float32)
    expected = silhouette_score(distances, labels, metric="precomputed")
    assert silhouette(distances, labels) == pytest.approx(expected)


def test_names_are_read_in_each_others_company(ontology):
    rows = ontology.communities([{"name": name} for name in NAMES])
    assert [row["group"] for row in rows] == [1] * 4 + [2] * 4 + [3] * 3
    assert rows[1]["title"] == "Java (programming language)"


def test_order_repeats_and_unknown_names_change_nothing(ontology):
    names = ["Qqq Zzz", *reversed(NAMES), "dog", None]
    rows = ontology.communities([{"name": name} for name in names], groups=3)
    assert [row["group"] for row in rows] == [None, *[1] * 3, *[2] * 4, *[3] * 4, 2, None]
    assert "'Qqq Zzz'" in rows[0]["note"] and "empty" in rows[-1]["note"]


def test_a_name_that_is_only_mentioned(ontology):
    rows = ontology.communities([{"name": name} for name in ["Guido van Rossum", *NAMES]], groups=3)
    assert rows[0]["sense"] is None and rows[0]["title"] is None
    assert rows[0]["group"] == rows[1]["group"]


def test_names_beyond_the_sample_join_its_groups(ontology, monkeypatch):
    monkeypatch.setattr(grouping, "MOST_MERGED", 9)
    assert groups_of(ontology, NAMES, groups=3) == [1] * 4 + [2] * 4 + [3] * 3


@pytest.mark.parametrize(
    ("names", "groups"), [([], []), (["qqq"], [None]), (["dog"], [1]), (["dog", "Java"], [1, 1])]
)
def test_next_to_no_names(ontology, names, groups):
    assert groups_of(ontology, names) == groups


def test_forms_of_one_word_are_one_group(ontology):
    assert groups_of(ontology, ["dog", "dogs", "Dog", "DOG"]) == [1] * 4


@pytest.mark.parametrize(("groups", "cause"), [(0, "ask for 1 to"), (3, "knows 2 of the names")])
def test_a_number_of_groups_that_cannot_be(ontology, groups, cause):
    with pytest.raises(LexgraftError, match=cause):
        groups_of(ontology, ["dog", "Java", "qqq"], groups=groups)


def test_too_many_names_are_refused(ontology):
    with pytest.raises(LexgraftError, match="100,001 names: the limit is 100,000"):
        groups_of(ontology, map(str, range(100_001)))


def test_the_dendrogram_names_every_leaf(ontology, tmp_path):
    groups_of(ontology, NAMES, dendrogram=tmp_path / "tree.svg")
    drawn = (tmp_path / "tree.svg").read_text(encoding="utf-8")
    assert all(f">{name}<" in drawn for name in NAMES)
    with pytest.raises(LexgraftError, match="2 to 300"):
        groups_of(ontology, ["dog"], dendrogram=tmp_path / "none.svg")
