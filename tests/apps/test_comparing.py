"""The parts that `similarity` and `relate` share, beside the plain ways to work them out."""

import numpy as np
import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from lexgraft.apps.comparing import batches
from lexgraft.apps.comparing.vectors import crossed
from lexgraft.apps.comparing.weights import Weights, overlaps
from lexgraft.pipeline.folder import open_build

ROWS = st.lists(st.dictionaries(st.integers(0, 7), st.integers(1, 9)), min_size=4, max_size=4)
PAIRS = st.lists(st.tuples(*[st.sampled_from([*"abcdefg", None])] * 2), max_size=30)


def dense(weights):
    return weights.matrix().toarray()


@given(ROWS, ROWS, st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1))
def test_weights_behave_as_matrices(ones, others, pairs):
    left, right = Weights.of(ones, 8), Weights.of(others, 8)
    (a, b), (starts, ends) = map(dense, (left, right)), np.array(pairs).T.copy()
    assert (dense(left + right * 2) == a + 2 * b).all()
    assert (dense(left @ Weights.stacked([right, left])) == a @ np.vstack([b, a])).all()
    assert (overlaps(left, starts, right, ends) == (a @ b.T)[starts, ends]).all()
    assert (left.mix(b.T) == a @ b.T).all() and (left.totals() == a.sum(axis=1)).all()


def test_views_are_crossed_for_more_pairs_than_fit_at_once():
    random = np.random.default_rng(0)
    views, (starts, ends) = random.random((9, 3, 5), np.float32), random.integers(9, size=(2, 200))
    assert np.allclose(
        crossed(views, starts, ends), np.einsum("ijd,ikd->ijk", views[starts], views[ends])
    )


def test_kept_vectors_are_the_glosses_own_in_whatever_order_they_were_asked_for(small_build):
    readers = open_build(small_build).readers()
    vectors, glosses = readers.gloss_vectors, readers.inventory.synsets["text"]
    for numbers in ([50, 7], [7, 3, 90], [90, 50, 0]):
        weights = Weights.of([{number: 1} for number in numbers], len(glosses))
        assert np.array_equal(vectors.sums(weights), vectors.of_texts(glosses[numbers].to_list()))


def test_each_known_pair_is_answered_once_in_a_batch_of_few_terms(monkeypatch):
    monkeypatch.setattr(batches, "_MOST_TERMS", 3)

    @given(PAIRS)
    def check(pairs):
        answered = []

        def join(batch):
            assert len(batch.texts) <= 3
            joined = [batch.texts[a] + batch.texts[b] for a, b in zip(*batch[1:], strict=True)]
            answered.extend(joined)
            return pl.DataFrame({"joined": joined}, {"joined": pl.String})

        asked = pl.DataFrame(pairs, {"first": pl.String, "second": pl.String}, orient="row")
        rows = batches.answer_pairs(asked, set("abcdef"), join).rows()
        assert len(answered) == len(set(answered))
        for pair, (joined, note) in zip(pairs, rows, strict=True):
            assert joined == (None if {"g", None} & set(pair) else "".join(pair))
            assert (note is None) != (joined is None)

    check()
