import json
from dataclasses import replace

import pytest
from command import run
from hypothesis import given
from hypothesis import strategies as st

from lexgraft.api.batches import questions
from lexgraft.apps.disambiguating import disambiguate
from lexgraft.core.errors import InputError
from lexgraft.wsd import disambiguator
from lexgraft.wsd.contexts import locate, window_round
from lexgraft.wsd.ranker import Ranker


@pytest.fixture(scope="module")
def answer(model):
    def ask(word, text, pos=None, start=None):
        rows = questions([(word, text, pos, start)], ["word", "text", "pos", "start"])
        return disambiguate(rows, model).row(0, named=True)

    return ask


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
def test_the_words_either_side_tell_a_noun_from_a_verb(answer, word, text, pos):
    assert answer(word, text)["id"].endswith(pos)


@pytest.mark.parametrize(
    ("word", "text", "meaning"),
    [
        ("bank", "We moored the canoe at the bank of the river.", "sloping land"),
        ("bank", "The bank raised its interest rates.", "financial institution"),
        ("run", "She runs a small firm.", "direct or control"),
        ("light", "The suitcase was light enough to carry.", "weight"),
        ("hard", "They all worked hard.", "with effort"),
    ],
)
def test_it_tells_the_senses_of_every_part_of_speech_apart(answer, word, text, meaning):
    assert meaning in answer(word, text)["definition"]


def test_pos_and_start_say_which_use_is_meant(answer):
    text = "We fish here, and we eat the fish."
    assert answer("fish", text)["id"].endswith("v")
    assert answer("fish", text, start=29)["id"].endswith("n")
    assert answer("fish", text, start="29.0") == answer("fish", text, start=29)
    assert answer("fish", text, pos="Noun")["id"].endswith("n")


@pytest.mark.parametrize(
    ("pos", "start", "note"),
    [
        ("x", None, "pos is noun"),
        ("r", None, "with the pos r"),
        (None, "-1", "start is a number"),
        (None, 4, "no word of the text starts at 4"),
        (None, 99, "no word of the text starts at 99"),
    ],
)
def test_a_wrong_pos_or_start_is_named(answer, pos, start, note):
    row = answer("fish", "We fish.", pos, start)
    assert note in row["note"] and row["id"] is row["confidence"] is None


def test_a_use_that_the_wordnet_lacks_is_not_given_its_only_sense_for_sure(answer):
    old, new = (answer("viral", text) for text in ("a viral infection", "The video went viral."))
    assert old["confidence"] > 0.9
    assert new["id"] is None or new["confidence"] < 0.8


def test_no_sense_is_an_answer_and_no_error(ontology):
    row = ontology.disambiguate("Mouse", "The letter was signed by Mr. Harold Mouse, a lawyer.")
    assert row["id"] is None and row["confidence"] > 0.5 and "no sense" in row["note"]


def test_a_ranker_of_another_encoder_is_refused(answer, tmp_path, monkeypatch):
    replace(Ranker.read(disambiguator.SHIPPED_RANKER), encoder="0").write(tmp_path / "wsd.json")
    monkeypatch.setattr(disambiguator, "SHIPPED_RANKER", tmp_path / "wsd.json")
    with pytest.raises(InputError, match="another encoder"):
        answer("fish", "We fish.")


def test_the_command_takes_pos_where_a_row_has_none(small_build, tmp_path):
    (path := tmp_path / "uses.csv").write_text("Word;Text;POS\ndog;A dog.;\ndog;A dog.;n\n")
    arguments = ("--texts", path, "--pos", "r", "--graph", small_build, "--format", "json")
    rows = json.loads(run("disambiguate", *arguments).stdout)
    assert [row["id"] for row in rows] == [None, "02084071-n"]


def test_a_rows_answer_is_its_own_and_a_bad_row_has_a_note(ontology):
    good = ("python", "A python is a long snake.")
    bad = [("qwxz", "a qwxz"), (" ", "text"), ("python", " \n"), (None, None), ("?", "Eh?")]
    rows = list(ontology.disambiguate_all([*bad[:2], good, *bad[2:], ("dog", "It barks.")]))
    assert [row["note"] is None for row in rows] == [False, False, True, False, False, False, True]
    assert all((row["id"] is None) != (row["note"] is None) for row in rows)
    assert rows[2] == ontology.disambiguate(*good)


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


@given(st.text("ab \n", min_size=1, max_size=12), st.integers(0, 200), st.integers(0, 200))
def test_a_window_holds_its_word_and_is_short(piece, before, after):
    start = len(piece) * before
    window, span = window_round(piece * before + "yew" + piece * after, (start, start + 3))
    assert window[slice(*span)] == "yew" and len(window) <= 403


@pytest.mark.parametrize(
    ("word", "written"),
    [
        ("o'clock", "O’Clock"),
        ("cafe", "Café"),
        ("naïve", "naive"),
        ("resume", "re\u0301sume\u0301"),
        ("hot dog", "hot-\ndog"),
    ],
)
def test_a_word_is_found_however_it_is_written(word, written):
    text = f"Él said _{written}_ twice."
    assert text[slice(*locate(word, [], text))] == written


def test_the_word_asked_for_is_found_before_a_form_of_its_homograph():
    assert locate("saw", ["see", "saw"], "I see a saw.") == (8, 11)


@given(
    st.text("ab -'’.(É\u0301#", min_size=1, max_size=6),
    st.text("abAB -'’.(é\u0301\n#", max_size=30),
)
def test_any_word_and_text_get_a_sense_or_a_note(answer, word, text):
    row = answer(word, text)
    assert (row["id"] is None) != (row["note"] is None)
