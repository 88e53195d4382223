"""Which hypernyms are asserted, whatever the models say."""

import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from lexgraft.senses.adding.additions import Addition
from lexgraft.senses.adding.asserting import attached, leads_to
from lexgraft.senses.placing.backing_off import lowest_safe

NAMES = [f"new{at}" for at in range(6)]
LEAST = 0.8


@given(
    st.lists(
        st.tuples(st.booleans(), st.sampled_from(NAMES), st.floats(0, 1)), min_size=6, max_size=6
    )
)
def test_all_that_is_asserted_is_sure_and_leads_up_to_the_wordnet(opinions):
    places = pl.DataFrame(
        opinions, ["is_assertable", "new_target", "new_confidence"], orient="row"
    ).with_columns(
        safe_target=pl.lit("old"),
        safe_confidence=0.9,
        confidence=0.9,
        is_rival=False,
        operation=pl.lit("attach"),
    )
    additions = attached(
        [Addition(name, "n", [name], "a thing", 1.0) for name in NAMES], places, LEAST, {}
    )
    parents = {one.synset: one.hypernym for one in additions if one.hypernym}
    for one, (is_assertable, *_) in zip(additions, opinions, strict=True):
        assert one.hypernym or not is_assertable
        if one.hypernym:
            assert one.hypernym_confidence >= LEAST
            assert leads_to(one.synset, "old", parents)


def test_a_doubtful_hypernym_backs_off_to_the_lowest_sure_ancestor():
    rows = {
        "term": [0, 0, 0, 0, 1, 1, 2, 2],
        "number": [1, 2, 3, 4, 5, 6, 7, 8],
        "is_chosen": [True, False, False, False, True, False, True, False],
        "confidence": [0.4, 0.85, 0.92, 0.99, 0.2, 0.6, 0.85, 0.99],
    }
    assert lowest_safe(pl.DataFrame(rows), LEAST)["number", "is_safe"].rows() == [
        (3, True),
        (6, False),
        (7, True),
    ]
