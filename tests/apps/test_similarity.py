import json

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import lexgraft
from lexgraft.cli.main import cli
from lexgraft.core.errors import NotFoundError

DOG = "02084071-n"
TERMS = ["dog", "Mice", "warm", "apple", "Apple Inc.", "green fruit", DOG, "The Apple (1980 film)"]


@pytest.fixture(scope="module")
def ontology(small_build):
    return lexgraft.open(small_build)


def scores(ontology, pairs, **options):
    rows = ontology.similarity_all(pairs, **options)
    return [(row["similarity"], row["relatedness"]) for row in rows]


def printed(build, style, *arguments):
    options = ("--graph", build, "--format", style)
    return CliRunner().invoke(cli, map(str, arguments + options), catch_exceptions=False).stdout


@pytest.fixture(scope="module")
def every_pair(ontology):
    pairs = [(first, second) for first in TERMS for second in TERMS]
    return dict(zip(pairs, scores(ontology, pairs), strict=True))


def test_scores_are_symmetric_bounded_and_one_only_for_a_term_with_itself(every_pair):
    for (first, second), both in every_pair.items():
        assert both == every_pair[second, first]
        assert all(score == 1 if first == second else 0 < score < 1 for score in both)


@settings(max_examples=4)
@given(st.lists(st.tuples(st.sampled_from(TERMS), st.sampled_from(TERMS)), max_size=3))
def test_a_score_does_not_depend_on_its_batch(ontology, every_pair, pairs):
    assert scores(ontology, pairs) == [every_pair[pair] for pair in pairs]


def test_a_file_longer_than_a_batch(ontology, every_pair, monkeypatch):
    monkeypatch.setattr("lexgraft.apps.comparing.batches._MOST_TERMS", 5)
    assert scores(ontology, list(every_pair)) == list(every_pair.values())


def test_alike_is_not_the_same_as_related(ontology):
    alike, related, neither = scores(
        ontology, [("film", "movie"), ("coffee", "drink"), ("coffee", "planet")]
    )
    assert alike[0] > 0.7 and neither[0] < 0.25
    assert related[1] > related[0] and related[1] > neither[1] + 0.3


def test_case_inflection_and_underscores_do_not_matter(ontology):
    same = [("MICE", "mouse"), ("dogs", " dog "), ("operating_systems", "operating system")]
    assert scores(ontology, same) == [(1, 1)] * 3
    plain, shouted = scores(ontology, [("jaguar", "dog"), ("Jaguar", "DOG")])
    assert plain == shouted


def test_a_form_of_two_words_is_the_same_as_either(ontology):
    both = scores(ontology, [("leaves", "leaf"), ("leaves", "leave"), ("leaf", "leave")])
    assert both[:2] == [(1, 1)] * 2 and both[2] < (1, 1)


@pytest.mark.parametrize("method", ["similarity", "relate"])
def test_stray_punctuation_is_not_read_as_a_term_of_the_text(ontology, method):
    with pytest.raises(NotFoundError, match=r"'apple,' is not .* Did you mean 'apple'"):
        getattr(ontology, method)("apple,", "fruit")


def test_an_id_means_one_sense(ontology):
    fruit, company = "07739125-n", ontology.similarity("Apple Inc.", "dog", explain=True)["sense1"]
    pairs = [(sense, word) for word in ("fruit", "Microsoft") for sense in (fruit, company)]
    related = [both[1] for both in scores(ontology, pairs)]
    assert related[0] > related[1] and related[2] < related[3]


@pytest.mark.parametrize("method", ["lexgraft", "dice"])
def test_an_unknown_word_is_named_and_is_no_zero(ontology, method):
    pairs = [("dog", "doggg"), ("qqq", "zzz"), (None, "dog"), ("dog", "x" * 400), ("dog", "fruit")]
    rows = list(ontology.similarity_all(pairs, method=method))
    assert [row["similarity"] is None for row in rows] == [True] * 4 + [False]
    notes = [row["note"] for row in rows]
    assert "'doggg'" in notes[0] and "'dog'" not in notes[0]
    assert "'qqq'" in notes[1] and "'zzz'" in notes[1]
    assert "empty" in notes[2] and "longer than" in notes[3] and notes[4] is None
    with pytest.raises(NotFoundError, match=r"'doggg'.* Did you mean 'dog'\?$"):
        ontology.similarity("fruit", "doggg", method=method)


def test_an_unknown_method_is_named(ontology):
    with pytest.raises(NotFoundError, match="Did you mean 'jaccard'"):
        ontology.similarity("dog", "fruit", method="jacard")


@settings(max_examples=2)
@given(st.lists(st.text(max_size=12), min_size=20, max_size=20))
def test_any_text_gets_scores_or_a_note(ontology, texts):
    pairs = [{"word1": text, "word2": "dog"} for text in [*texts, "(", "-", "of the", "a-a"]]
    for row in ontology.similarity_all(pairs, explain=True):
        assert (row["similarity"] is None) == (row["gloss1"] is None) == bool(row["note"])


def test_explain_picks_the_senses_that_meet_and_quotes_the_text(ontology):
    row = ontology.similarity("python", "snakes", explain=True)
    assert "language" not in row["gloss1"]
    assert 0 < row["joint_passages"] <= min(row["passages1"], row["passages2"])
    assert row["patterns"] and all({"X", "Y"} <= set(one["pattern"]) for one in row["patterns"])
    assert all("snake" in one["text"].lower() and one["page"] for one in row["snippets"])
    other = ontology.similarity("programming language", "python", explain=True)
    assert other["title2"] == "Python (programming language)"


def test_the_command_reads_a_spreadsheets_file(ontology, small_build, tmp_path):
    pairs = tmp_path / "pairs.csv"
    pairs.write_bytes(b"\xef\xbb\xbfid,Word2,word1\r\n1,dog,jaguar\r\n2,doggg,dog\r\n")
    known, unknown = json.loads(printed(small_build, "json", "similarity", "--pairs", pairs))
    assert known == ontology.similarity("jaguar", "dog")
    assert unknown["relatedness"] is None and "doggg" in unknown["note"]
    assert "either A and B" in CliRunner().invoke(cli, ["similarity", "dog"]).stderr


def test_a_file_with_no_rows_prints_the_whole_header(ontology, small_build, tmp_path):
    (empty := tmp_path / "empty.csv").write_text("word1,word2,name\n")
    commands = {
        ("similarity", "--pairs"): ontology.similarity("dog", "fruit"),
        ("similarity", "--explain", "--pairs"): ontology.similarity("dog", "fruit", explain=True),
        ("relate", "--pairs"): ontology.relate("dog", "fruit"),
        ("communities",): ontology.communities([{"name": "dog"}])[0],
    }
    for command, row in commands.items():
        assert printed(small_build, "csv", *command, empty) == ",".join(row) + "\n"


@pytest.mark.parametrize("method", ["similarity", "relate"])
def test_a_single_pair_fails_with_its_note_and_one_suggestion(ontology, method):
    errors = {
        ("fruitt", "doggg"): r"^'fruitt' is not .*; 'doggg' is not .* Did you mean 'fruit'\?$",
        ("dog", None): r"^the second word is empty\.$",
        ("dog " * 500, "dog"): r"^the first word is longer than 300 characters\.$",
    }
    for pair, message in errors.items():
        with pytest.raises(NotFoundError, match=message):
            getattr(ontology, method)(*pair)


def test_the_shipped_models_serve_the_starter(starter_build, shared_data):
    figures = lexgraft.open(starter_build).evaluate(shared_data / "similarity/simlex999.tsv")
    spearman = {row["method"]: row["value"] for row in figures if row["measure"] == "Spearman"}
    assert spearman["similarity"] > 0.75
