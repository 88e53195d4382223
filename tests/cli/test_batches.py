"""Batches: from a file or from Python, empty, and in slices."""

import json
from collections import namedtuple

import polars as pl
import pytest
from click.testing import CliRunner

import lexgraft
from lexgraft.api.batches import Rows, questions
from lexgraft.apps.expansion.model import shipped_models
from lexgraft.cli.main import cli

WORDS = ["apple", "null", "dog", "NA", "apple", "zzz", None, "true", "Mice"]
TEXTS = ["a fruit of a tree", "an animal that barks", None] * 3
ROWS = pl.DataFrame(
    dict.fromkeys(("id", "word", "word1", "lemma"), WORDS)
    | {"word2": WORDS[::-1], "text": TEXTS, "definition": TEXTS}
)


@pytest.fixture(scope="module")
def ontology(small_build):
    return lexgraft.open(small_build)


@pytest.fixture
def printed(small_build, tmp_path):
    def run(command, rows, style):
        rows.write_csv(file := tmp_path / "batch.csv")
        options = [str(file), "--graph", str(small_build), "--format", style]
        return CliRunner().invoke(cli, [*command.split(), *options], catch_exceptions=False).stdout

    return run


@pytest.mark.parametrize(
    "command",
    [
        "place --terms",
        "disambiguate --texts",
        "similarity --explain --pairs",
        "relate --pairs",
        "expand --queries",
        "expand --as lucene --queries",
    ],
)
def test_no_rows_still_give_every_column(printed, command):
    answer, *_ = json.loads(printed(command, ROWS.head(1), "json"))
    assert printed(command, ROWS.clear(), "csv") == ",".join(answer) + "\n"


@pytest.mark.parametrize("name", ["place", "disambiguate", "similarity", "relate", "expand"])
def test_an_answer_does_not_depend_on_its_slice(ontology, name):
    answer = getattr(ontology, f"{name}_all")
    sliced = Rows(ROWS, lambda part: answer(part).to_frame(), at_once=2)
    assert sliced.to_frame().to_dicts() == list(answer(ROWS))


def test_a_slice_is_answered_only_when_its_rows_are_wanted():
    asked = []
    rows = iter(Rows(ROWS, lambda part: asked.append(part) or part, at_once=4))
    assert [next(rows)["word"] for _ in range(5)] == WORDS[:5] and len(asked) == 2


def test_rows_may_be_tuples_dicts_or_a_frame(ontology):
    pairs = ROWS.select("word1", "word2").head(3)
    tuples, dicts, frame = (
        list(ontology.relate_all(given)) for given in (pairs.rows(), pairs.to_dicts(), pairs)
    )
    assert tuples == dicts == frame and [row["word1"] for row in frame] == WORDS[:3]


def test_named_tuples_and_lazy_frames_are_read_by_name():
    named = namedtuple("Row", "text word")("a tree", "oak")
    for batch in ([named], pl.LazyFrame([named._asdict()])):
        assert questions(batch, ["word", "text"]).rows() == [("oak", "a tree")]


@pytest.mark.parametrize("batch", [{"name": ["oak"]}, None])
def test_what_has_no_rows_is_no_batch(batch):
    with pytest.raises(lexgraft.LexgraftError, match="a batch is a file's path, a frame"):
        questions(batch, ["name"])


def test_a_model_is_read_once_and_before_any_answer(ontology, tmp_path):
    shipped_models().write(model := tmp_path / "expansion.json")
    rows = ontology.expand_all([("1", "apple")], model=model)
    model.unlink()
    assert list(rows) == ontology.expand("apple")


def test_pos_stands_in_where_a_file_gives_none(printed):
    terms = pl.DataFrame({"lemma": "zz", "definition": "move fast", "pos": ["noun", None]})
    rows = json.loads(printed("place --pos verb --terms", terms, "json"))
    assert [row["target"][-1] for row in rows] == ["n", "v"]


@pytest.mark.parametrize("name", ["place", "disambiguate", "similarity", "relate"])
def test_what_a_batch_notes_is_an_error_for_one_question(ontology, name):
    with pytest.raises(lexgraft.LexgraftError, match="is empty"):
        getattr(ontology, name)("dog", "")


@pytest.mark.parametrize("arguments", ["", "hot", "hot dog bun", "a b --pairs pairs.csv"])
def test_a_command_takes_one_question_or_a_file(arguments):
    done = CliRunner().invoke(cli, ["relate", *arguments.split()])
    assert done.exit_code == 2 and "give either A and B, or --pairs FILE" in done.stderr
