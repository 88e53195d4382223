import polars as pl
import pytest

from lexgraft.relations.measures import count_measures
from lexgraft.relations.settings import RelationSettings


def measures(first, second, joint, pages=100):
    counts = pl.DataFrame({"first_pages": first, "second_pages": second, "joint_pages": joint})
    return count_measures(counts, pages, threshold=5).row(0)


def test_a_pair_on_too_few_pages_is_unseen():
    assert measures(10, 20, 5) == measures(0, 0, 0) == (0, 0, 0, 0, 1)
    assert measures(10, 20, 6) == pytest.approx((0.25, 0.6, 0.4, 1.585, 0.523), abs=1e-3)
    assert measures(10, 20, 6) == measures(20, 10, 6)


def test_words_on_every_page_have_finite_measures():
    assert measures(100, 100, 100) == (1, 1, 1, 0, 1)


@pytest.mark.parametrize(
    "setting",
    [
        {"pattern_length": 1},
        {"pattern_length": 40},
        {"pattern_frequency": 0},
        {"total_skip": 2.5},
        {"joint_threshold": True},
        {"group_similarity": "high"},
        {"min_confidence": float("nan")},
    ],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ValueError, match=f"^{next(iter(setting))} must be"):
        RelationSettings(**setting)
