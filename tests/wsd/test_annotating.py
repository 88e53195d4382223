import json
from itertools import count, islice, pairwise

import polars as pl
import pytest
from command import run
from hypothesis import given
from hypothesis import strategies as st

from lexgraft.core.errors import InputError
from lexgraft.wsd.annotating import annotate

TEXT = "The dog ate an apple.\r\n\r\nShe writes her programs in Python."


def rows_of(text, model):
    return [row for frame in annotate([("", text)], model) for row in frame.to_dicts()]


def test_content_words_and_phrases_are_found_and_function_words_are_not(model):
    rows = rows_of(
        "She has quickly eaten two hot dogs, and will take part in a zorbic race.", model
    )
    found = {row["text"]: (row["lemma"], row["pos"], row["id"] is not None) for row in rows}
    found.pop("two", None)
    assert found == {
        "quickly": ("quickly", "r", True),
        "eaten": ("eat", "v", True),
        "hot dogs": ("hot dog", "n", True),
        "take part": ("take part", "v", True),
        "zorbic": ("zorbic", "a", False),
        "race": ("race", "n", True),
    }


def test_a_word_is_not_cut_short_of_its_signs(model):
    rows = {row["text"]: row["id"] for row in rows_of("We teach C++ at the café.", model)}
    assert rows["C++"] is None and rows["café"] and "C" not in rows


PIECES = [
    "hot",
    "dog",
    " ",
    " ",
    "\n",
    "\r\n\r\n",
    "-",
    ".",
    "'s",
    "U.S.",
    "é",
    "한",
    "+",
    "😀",
    "_",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_offsets_point_at_the_text_in_order(model, text):
    rows = rows_of(text, model)
    assert all(text[row["start"] : row["end"]] == row["text"] != "" for row in rows)
    assert all(one["end"] <= other["start"] for one, other in pairwise(rows))


@pytest.mark.parametrize(
    "text", ["한 " * 400, "." * 2_000, "x" * 5_000], ids=["ko", "dots", "long"]
)
def test_a_window_of_any_length_is_read(model, text):
    assert rows_of(f"{text} The dog barked.", model)[-1]["lemma"] == "bark"


def test_documents_are_read_only_as_rows_are_wanted(model):
    endless = ((str(number), "A dog.") for number in count())
    first, second = islice(annotate(endless, model), 2)
    assert int(first["document"][-1]) + 1 == int(second["document"][0])


def test_a_documents_rows_do_not_depend_on_the_others(ontology):
    together = ontology.annotate_all([{"text": "A mouse."}, {"text": TEXT}]).to_frame()
    alone = pl.DataFrame(ontology.annotate(TEXT))
    assert together.filter(document="2").drop("document").equals(alone.drop("document"))


def test_the_command_reads_files_and_folders_and_finds_new_senses(small_build, tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/a.txt").write_bytes(TEXT.encode("utf-8-sig"))
    (tmp_path / "docs/b.html").write_text("<p>A <b>dog</b> barks at the door.</p>")
    (tmp_path / "docs/package.json").write_text('{"name": "site"}')
    (tmp_path / "c.jsonl").write_text(json.dumps({"id": "seven", "text": TEXT}))
    arguments = ("docs", "c.jsonl", "--graph", small_build, "--format", "json")
    done = run("annotate", *arguments, cwd=tmp_path)
    rows = pl.DataFrame(json.loads(done.stdout)).partition_by("document", include_key=False)
    plain, page, record = rows
    assert plain.equals(record) and "dog" in page["text"] and "package.json" in done.stderr
    python = plain.row(-1, named=True)
    assert python["start"] == TEXT.index("Python") and python["id"].startswith("w")


def test_no_text_gives_no_rows_and_a_bad_file_is_named(ontology, tmp_path):
    assert ontology.annotate(" \n") == []
    assert ontology.annotate_all([]).to_frame().columns == list(ontology.annotate("A dog.")[0])
    (tmp_path / "old.txt").write_bytes("A dog.\nA café.".encode("latin-1"))
    for name, cause in {"old.txt": "line 2: this is not UTF-8", "gone.txt": "no such"}.items():
        with pytest.raises(InputError, match=f"{name}.*{cause}"):
            list(ontology.annotate_all(tmp_path / name))
