import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from lexgraft.relations.groups import group_patterns, group_weights

vectors = st.lists(st.sampled_from([0, 0, 0, 1, 2, 7]), min_size=5, max_size=5).filter(any)


def naive_groups(rows, similarity):
    centroids, groups = [], {}
    for pattern in sorted(range(len(rows)), key=lambda pattern: -rows[pattern].sum()):
        row = rows[pattern]
        cosines = [row @ c / np.sqrt((row @ row) * (c @ c)) for c in centroids]
        if cosines and max(cosines) > similarity:
            groups[pattern] = cosines.index(max(cosines))
            centroids[groups[pattern]] += row
        else:
            groups[pattern] = len(centroids)
            centroids.append(row.copy())
    return [groups[pattern] for pattern in range(len(rows))]


@given(st.lists(vectors, min_size=1, max_size=25), st.sampled_from([0, 0.5, 0.7, 0.9, 1]))
def test_groups_equal_a_naive_pass(rows, similarity):
    rows = np.array(rows)
    assert group_patterns(csr_array(rows), similarity).tolist() == naive_groups(rows, similarity)


def test_a_pattern_weighs_its_share_of_its_group():
    frequencies = csr_array(np.array([[1, 1, 0], [0, 0, 5], [3, 3, 0]]))
    weights = group_weights(frequencies, group_patterns(frequencies, 0.7))
    assert weights.toarray() == pytest.approx(np.array([[0.25, 0], [0, 1], [0.75, 0]]))
