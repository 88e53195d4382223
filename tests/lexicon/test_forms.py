import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexgraft.core.schemas import FORMS
from lexgraft.lexicon.forms import inflect


def frame(rows, columns=("word", "pos")):
    return pl.DataFrame(rows, dict.fromkeys(columns, pl.String), orient="row")


def forms(word, pos, listed=()):
    irregular = frame([(word, pos, form) for form in listed], ("word", "pos", "form"))
    return set(inflect(frame([(word, pos)]), irregular)["form"]) - {word}


@pytest.mark.parametrize(
    ("word", "pos", "expected"),
    [
        ("mouse", "n", {"mice"}),
        ("woman", "n", {"women"}),
        ("leaf", "n", {"leaves", "leafs"}),
        ("sheep", "n", set()),
        ("ox", "n", {"oxen"}),
        ("smartwatch", "n", {"smartwatches"}),
        ("cryptocurrency", "n", {"cryptocurrencies"}),
        ("stuntwoman", "n", {"stuntwomen"}),
        ("caiman", "n", {"caimans"}),
        ("hot dog", "n", {"hot dogs"}),
        ("field mouse", "n", {"field mice"}),
        ("attorney general", "n", {"attorneys general"}),
        ("major general", "n", {"major generals"}),
        ("court of law", "n", {"courts of law"}),
        ("mother-in-law", "n", {"mothers-in-law"}),
        ("man-of-war bird", "n", {"man-of-war birds"}),
        ("runner-up", "n", {"runners-up"}),
        ("give up", "v", {"gave up", "given up", "gives up", "giving up"}),
        ("baby-sit", "v", {"baby-sat", "baby-sits", "baby-sitting"}),
        ("be", "v", {"am", "is", "are", "was", "were", "been", "being"}),
        ("vlog", "v", {"vlogs", "vlogged", "vlogging"}),
        ("gamify", "v", {"gamifies", "gamified", "gamifying"}),
        ("outswim", "v", {"outswam", "outswum", "outswims", "outswimming"}),
        ("good", "a", {"better", "best"}),
        ("big", "s", {"bigger", "biggest"}),
    ],
)
def test_real_forms(word, pos, expected):
    assert forms(word, pos) == expected


@pytest.mark.parametrize(
    ("word", "pos", "other"),
    [
        ("new", "a", "news"),
        ("new", "n", "news"),
        ("bee", "n", "bed"),
        ("be", "v", "bed"),
        ("on", "a", "ones"),
        ("i", "n", "is"),
        ("hi", "n", "his"),
        ("doe", "n", "does"),
        ("off", "a", "offer"),
        ("numb", "a", "number"),
        ("offset", "v", "set"),
        ("housewife", "n", "house"),
    ],
)
def test_no_form_is_some_other_word(word, pos, other):
    assert other not in forms(word, pos)


def test_a_wordnets_exceptions_replace_the_rules_they_cover():
    assert forms("kibbutznik", "n", ["kibbutznikim"]) == {"kibbutznikim"}
    assert forms("glimp", "v", ["glamp"]) == {"glamp", "glimps", "glimping"}


def test_a_wordnets_exceptions_reach_phrases_but_never_mislead():
    irregular = frame([("zo", "n", "zoa"), ("off", "a", "offer")], ("word", "pos", "form"))
    found = inflect(frame([("sea zo", "n"), ("off", "a")]), irregular)
    assert found["form"].to_list() == ["off", "sea zo", "sea zoa"]


entries = st.tuples(st.text("abemnorsuy -'.é", min_size=1, max_size=9), st.sampled_from("nvasr"))


@given(st.lists(entries, max_size=4), st.lists(entries, max_size=4))
def test_a_word_is_its_own_form_and_its_batch_does_not_matter(some, others):
    alone, together = inflect(frame(some)), inflect(frame(others + some))
    assert alone.schema == FORMS.empty().schema
    assert {(word, pos.replace("s", "a"), word) for word, pos in some} <= set(alone.rows())
    assert together.join(alone, ["word", "pos"], "semi").sort(FORMS.order).equals(alone)
