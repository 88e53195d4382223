"""The test of change, on counts whose truth is known."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control, fisher_exact

from lexgraft.core.tables import Tables
from lexgraft.curation.changes.recounting import Text
from lexgraft.curation.changes.trends import edge_trends, p_values, q_values, sense_trends

EDGES = 4000


@given(st.lists(st.floats(0, 1) | st.just(1.0), min_size=2))
def test_the_false_discovery_rates_are_scipys(p):
    assert q_values(np.array(p)) == pytest.approx(false_discovery_control(p))


@pytest.fixture
def trends(tmp_path):
    """Compare two lists of passages to each edge and page, in texts that share no page."""

    def counts(pages, size):
        passages = pl.Series([float(sum(one)) for one in pages])
        squares = pl.Series([float(sum(n * n for n in one)) for one in pages])
        dispersion = (squares / passages).fill_nan(1)
        columns = {"passages": passages, "dispersion": dispersion}
        return pl.DataFrame(columns).with_columns(text_passages=size)

    def compare(old, new, old_size=10**6, new_size=10**6):
        rows = (
            counts(old, old_size).rename(lambda name: f"{name}_old").hstack(counts(new, new_size))
        )
        text = Text(Tables([]), tmp_path)
        return edge_trends(rows, text, text)["trend"].to_list()

    return compare


def bursty(random, pages):
    """Most pages use a pair once, and a few dozens of times."""
    return [np.minimum(random.zipf(2.5, n), 300).tolist() for n in random.poisson(pages)]


@pytest.mark.parametrize("longer", [1, 10, 0.1])
def test_two_bursty_samples_of_one_language_show_no_change(trends, longer):
    random = np.random.default_rng(1)
    pages = random.uniform(2, 60, EDGES)
    found = trends(bursty(random, pages), bursty(random, pages * longer), new_size=10**6 * longer)
    assert EDGES - found.count("steady") <= 2


def test_fourfold_changes_are_found_among_many_that_are_none(trends):
    random = np.random.default_rng(2)
    pages = np.full(EDGES, 25.0)
    old, new = ([[1] * n for n in random.poisson(pages)] for _ in range(2))
    new[:50] = [one * 4 for one in old[:50]]
    old[50:100] = [one * 4 for one in new[50:100]]
    found = trends(old, new)
    assert found[:100] == ["rose"] * 50 + ["fell"] * 50
    assert len(found[100:]) - found[100:].count("steady") <= 12


def test_one_page_is_no_change_however_long(trends):
    assert trends([[], [1] * 5], [[500], [1] * 5 + [500]]) == ["steady", "steady"]
    assert trends([[]], [[1] * 50]) == ["rose"]


def test_a_slight_difference_in_a_big_text_is_no_change(trends):
    assert trends([[1] * 10_000] * 2, [[1] * 12_000, [1] * 16_000]) == ["steady", "rose"]


def test_a_text_of_no_size_shows_nothing(trends):
    assert trends([[]], [[1] * 50], old_size=0) == ["steady"]


def test_a_share_must_be_seen_to_move_and_not_only_imagined():
    usage = pl.DataFrame(
        [
            (0.1, 200, 0.1, 0.5, 200, 0.5),
            (0.9, 200, 0.9, 0.5, 200, 0.5),
            (0.1, 8, 0.1, 0.6, 8, 0.6),  # too few pages
            (0.3, 200, 0.1, 0.3, 200, 0.5),  # only the prior differs
            (None, None, 0.1, 0.5, 200, 0.5),
        ],
        ["observed_old", "contexts_old", "usage_old", "observed", "contexts", "usage"],
        orient="row",
    )
    assert sense_trends(usage)["trend"].to_list() == ["rose", "fell", *["steady"] * 3]


@given(st.integers(0, 80), st.integers(15, 80), st.integers(1, 4))
def test_p_is_near_that_of_the_exact_test_either_way_round(old, new, longer):
    hits, trials = np.array([[old], [new]], float), np.array([[1e4], [1e4 * longer]])
    (p,), (swapped,) = p_values(hits, trials), p_values(hits[::-1], trials[::-1])
    exact = fisher_exact(np.hstack([hits, trials - hits]).astype(int)).pvalue
    assert p == pytest.approx(swapped)
    assert p >= min(exact, 1e-3) / 4 or exact < 1e-6
