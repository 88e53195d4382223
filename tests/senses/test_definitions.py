"""Reading leads, names and definitions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexgraft.senses.articles.definitions import article_glosses, entry_gloss, filled_out
from lexgraft.senses.articles.leads import one_line, predicate, read_lead
from lexgraft.senses.articles.names import Naming, goes_by, names_of
from lexgraft.sources.wikipedia.prose import GAP
from lexgraft.text.keys import name_key

WORDS = ["a", "the", "is", "of", "In", "or", "film", "Bass", *'(),."\né1']
PROSE = st.lists(st.sampled_from(WORDS), max_size=30).map(" ".join)


@pytest.mark.parametrize(
    ("lead", "names", "gloss"),
    [
        (
            "Acme Inc. (pronounced ak-mee) is a maker of anvils. It is old.",
            ("Acme Inc.",),
            "a maker of anvils",
        ),
        ("The wren, also known as the jenny, is a small bird.", ("wren", "jenny"), "a small bird"),
        (
            "J. S. Bach (1685–1750) was a German composer.It rained.",
            ("J. S. Bach",),
            "a German composer",
        ),
        (
            "Doxing is a term used to describe the exposure of a name.",
            ("Doxing",),
            "the exposure of a name",
        ),
        ("Lee, Kent, is a village near St. Ives.", ("Lee",), "a village near St. Ives"),
        ("In Unix, and in systems like it, a pipe is a channel.", ("pipe",), "a channel"),
        ('Ahoy is a cry that means "hello." It is old.', ("Ahoy",), 'a cry that means "hello"'),
        ('A brad is a 1" nail.', ("brad",), 'a 1" nail'),
        ("There are two kinds:", (), ""),
        ("", (), ""),
    ],
)
def test_a_lead_gives_its_names_and_gloss(lead, names, gloss):
    read = read_lead(lead)
    assert (read.names, read.gloss) == (names, gloss)


@pytest.mark.parametrize(
    ("text", "definition"),
    [
        ("In law, a lien is a right. It secures a debt.", "(law) a right; secures a debt"),
        ("Wrens are birds. They are small (4 in) and brown.", "birds; small and brown"),
        ("Messiah is an oratorio by Handel. He wrote it in 1741.", "an oratorio by Handel"),
        ("A lien is a right. It has these three kinds:\nA legal lien.", "a right"),
        ("Lee is a commune. It is in France.", "a commune; in France"),
        ("ACID is a rule. It stands for\nA thing.", "a rule"),
        ("A lien is a right.", "a right"),
        (
            "A lien is a right to keep what a debtor owns. It ends with the debt.",
            "a right to keep what a debtor owns",
        ),
    ],
)
def test_a_short_gloss_gains_what_the_next_sentence_says_of_its_subject(text, definition):
    assert filled_out(read_lead(text), text) == definition


@pytest.mark.parametrize(
    ("gloss", "is_a_sense"),
    [
        ("two things in music", False),
        ("one of two different but related concepts", False),
        ("the name of several ships", False),
        ("two notes played together", True),
    ],
)
def test_an_article_about_several_things_gives_no_gloss(wordnet, gloss, is_a_sense):
    lead = read_lead(f"Dyad is {gloss}.")
    assert bool(article_glosses("Dyad", lead, (), None, wordnet.grammar)) is is_a_sense


@given(PROSE)
def test_any_text_gives_a_gloss_of_one_short_line(text):
    for gloss in (read_lead(text).gloss, predicate("bass", text * 9), one_line(text * 9)):
        assert "\n" not in gloss
        assert len(gloss) <= 250


def test_a_definition_with_a_million_spaces_is_read():
    assert predicate("bass", "a low" + " " * 10**6 + "voice") == "a low voice"


@given(st.text(max_size=20))
def test_a_key_ignores_hyphens_and_outer_space(name):
    assert name_key(f" {name.replace(' ', '-')} ") == name_key(name)


@pytest.mark.parametrize(
    ("definition", "genus"),
    [
        ("a 1954 American suspense film starring James Stewart", "film"),
        ("a drama movie set in Toronto", "movie"),
        ("a kind of fish which lives in the sea", "fish"),
        ("one of the largest rivers of Asia", "rivers"),
        ("an English and French writer", "writer"),
        ("a British television show aired since 1986", "show"),
        ("an annual meeting of computer hackers", "meeting"),
        ("a racing team active from 1978", "team"),
        ("(music) a pope's relative who sings", "relative"),
        ("of or from", None),
    ],
)
def test_the_genus_is_the_head_of_the_first_noun_phrase(wordnet, definition, genus):
    assert wordnet.grammar.genus(definition) == genus


def test_a_company_goes_by_its_name_without_the_legal_form():
    def sure(title, lead):
        return {
            name for name, how in names_of(title, read_lead(lead), (), ()) if how <= Naming.LISTED
        }

    assert "Acme" in sure("Acme Inc.", "Acme Inc. is a company.")
    assert "Holding" not in sure("Holding Company", "A holding company is a firm that owns others.")
    assert "It" not in sure("Acme", "It is a company.")


@pytest.mark.parametrize(
    ("label", "description", "is_sense"),
    [
        ("Bass (fish)", "a fish", True),
        ("Bass, Victoria", "a town", True),
        ("Double bass", "or bass, a string instrument", True),
        ("Bass Strait", "between Australia and Tasmania", False),
        ("Saul Bass", "American designer", False),
    ],
)
def test_a_partial_title_match_is_no_sense(label, description, is_sense):
    assert goes_by("Bass", label, description) is is_sense


def test_a_sentence_that_has_lost_words_is_no_definition(wordnet):
    def glosses(text):
        return article_glosses("Yuzu", read_lead(text), ["yuzu"], None, wordnet.grammar)

    assert glosses("A yuzu is a fruit grown in Japan for its rind.")
    assert not glosses(f"A yuzu is a fruit grown in {GAP} for its rind.")
    assert not entry_gloss("Yuzu", f"a fruit grown in {GAP}", wordnet.grammar)
    text = f"A yuzu is a fruit. It is grown in {GAP} for its rind."
    assert filled_out(read_lead(text), text) == "a fruit"
