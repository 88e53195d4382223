import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexgraft
from lexgraft.core.errors import InputError
from lexgraft.core.schemas import USAGE
from lexgraft.core.tables import Tables
from lexgraft.lexicon.inventory import Inventory
from lexgraft.pipeline.folder import open_build
from lexgraft.senses.disambiguating.contexts import locate
from lexgraft.senses.disambiguating.disambiguator import Disambiguator


@pytest.fixture(scope="module")
def ontology(small_build):
    return lexgraft.open(small_build)


@pytest.fixture(scope="module")
def sense_of(wordnet):
    """On all of WordNet, with every sense used alike."""
    usage = wordnet.senses.select("word", "synset", usage=pl.lit(0.1)).unique()
    tables = Tables(wordnet.tables.folders, {USAGE: usage})
    disambiguator = Disambiguator(Inventory(tables, wordnet.encoder, wordnet.folder))
    return lambda word, text: disambiguator([word], [text])[0].synset


@pytest.mark.parametrize(
    ("word", "text", "title"),
    [
        ("python", "She writes her programs in Python.", "Python (programming language)"),
        ("Mercury", "Mercury orbits the Sun faster than any other planet.", "Mercury (planet)"),
        ("apples", "We picked ripe apples and ate them.", "Apple"),
        ("apples", "WE PICKED RIPE APPLES AND ATE THEM.", "Apple"),
    ],
)
def test_a_text_chooses_among_old_and_new_senses(ontology, word, text, title):
    assert ontology.disambiguate(word, text)["title"] == title


@pytest.mark.parametrize(
    ("word", "text", "pos"),
    [
        ("paint", "Paint the fence white.", "v"),
        ("paint", "The wet paint smells.", "n"),
        ("fish", "You mustn’t fish here.", "v"),
        ("fish", "He fished all day.", "v"),
    ],
)
def test_the_words_either_side_tell_a_noun_from_a_verb(sense_of, word, text, pos):
    assert sense_of(word, text).endswith(pos)


def test_a_rows_answer_is_its_own_and_a_bad_row_has_a_note(ontology):
    good = ("python", "A python is a long snake.")
    bad = [("qwxz", "a qwxz"), (" ", "text"), ("python", " \n"), (None, None), ("?", "Eh?")]
    rows = list(ontology.disambiguate_all([*bad[:2], good, *bad[2:], ("dog", "No such word.")]))
    assert [row["note"] is None for row in rows] == [False, False, True, False, False, False, True]
    assert all((row["id"] is None) != (row["note"] is None) for row in rows)
    assert rows[2] == ontology.disambiguate(*good)


def test_a_word_with_one_sense_needs_no_model(small_build):
    readers = open_build(small_build).readers()
    disambiguator = Disambiguator(Inventory(readers.tables, None, readers.inventory.folder))
    assert disambiguator(["domestic dog"], ["A domestic dog."])[0][::2] == ("02084071-n", 1)


def test_no_rows_give_the_same_columns(ontology):
    none, one = (ontology.disambiguate_all(rows).to_frame() for rows in ([], [("dog", "A dog.")]))
    assert none.is_empty() and none.schema == one.schema


def test_labelled_sentences_score_it_and_must_name_real_synsets(ontology, tmp_path):
    snake, language = (
        ontology.disambiguate("python", text)["id"] for text in ("a long snake", "Python programs")
    )
    path = tmp_path / "uses.csv"
    rows = f"word,text,senses\npython,a long snake,{language}|{snake}\npython,a long snake,"
    path.write_text(rows + language)
    assert ontology.evaluate(path)[0]["value"] == 0.5
    path.write_text(rows + "00000123-n")
    with pytest.raises(InputError, match="line 3: the build has no synset 00000123-n"):
        ontology.evaluate(path)


@given(st.text("ab -'’.(É", max_size=6), st.text("abAB -'’.(é\n", max_size=30))
def test_a_context_is_the_text_parted_at_the_word(word, text):
    assert locate(word, [], text).sentence == text


@pytest.mark.parametrize(
    ("word", "written"),
    [("o'clock", "O’Clock"), ("cafe", "Café"), ("naïve", "naive"), ("hot dog", "hot-\ndog")],
)
def test_a_word_is_found_however_it_is_written(word, written):
    assert locate(word, [], f"Él said _{written}_ twice.").written == written


def test_the_word_asked_for_is_found_before_a_form_of_its_homograph():
    assert locate("saw", ["see", "saw"], "I see a saw.").written == "saw"
