import random

import numpy as np
import polars as pl
import pytest

from lexgraft.evidence import cooccurrence, reduction
from lexgraft.evidence.index.writing import write_index
from lexgraft.evidence.word_vectors import WordVectors
from lexgraft.lexicon.forms import inflect

TOPICS = [
    ["mouse", "mice", "cat", "dog", "fur", "tail", "paw"],
    ["wing", "engine", "pilot", "runway", "jet", "fuel"],
    ["bread", "flour", "oven", "yeast", "crust", "dough"],
]


def learned(folder, texts, shards=2):
    folder.mkdir(exist_ok=True)
    files = [folder / f"{number}.parquet" for number in range(shards)]
    for number, file in enumerate(files):
        own = texts[number::shards]
        pl.DataFrame({"title": own, "text": own}, {"title": str, "text": str}).write_parquet(file)
    write_index(files, folder / "index")
    forms = inflect(pl.DataFrame({"word": ["mouse", "cat"], "pos": "n"}))
    cooccurrence.learn_word_vectors(folder / "index", forms, folder)
    return WordVectors(folder)


@pytest.fixture(scope="module")
def texts():
    draw = random.Random(0)
    return [" the ".join(draw.choices(topic, k=200)) for topic in TOPICS * 60]


@pytest.fixture(scope="module")
def vectors(tmp_path_factory, texts):
    return learned(tmp_path_factory.mktemp("vectors"), texts)


def test_words_of_one_topic_lie_together(vectors):
    cat, dog, jet = vectors(["cat", "dog", "jet"])
    assert cat @ dog > cat @ jet + 0.3
    assert cat @ cat == pytest.approx(1, abs=1e-5)


def test_case_and_inflection_do_not_matter(vectors):
    assert np.array_equal(vectors(["Mice", "CATS"]), vectors(["mouse", "cat"]))


def test_a_phrase_needs_all_its_content_words_and_a_text_does_not(vectors):
    known = vectors(["tail of the cat", "tail of the zorse", "the", ""]).any(axis=1)
    assert known.tolist() == [True, False, False, False]
    assert np.array_equal(vectors.of_texts(["a zorse's tail"]), vectors(["tail"]))


def test_uses_count_every_form(vectors, texts):
    mice = sum(word in ("mouse", "mice") for text in texts for word in text.split())
    assert vectors.uses(["mouse", "zorse"]).tolist() == [mice, 0]


def test_the_core_count_does_not_change_the_bytes(tmp_path, texts, monkeypatch):
    for count in (1, 3):
        monkeypatch.setattr(reduction, "cores", lambda count=count: count)
        learned(tmp_path / str(count), texts)
    assert (tmp_path / "1/vectors.npy").read_bytes() == (tmp_path / "3/vectors.npy").read_bytes()


@pytest.mark.parametrize("texts", [[], ["the"], ["cat cat cat"], ["cat dog " * 3]])
def test_next_to_no_text(tmp_path, texts):
    vectors = learned(tmp_path, texts)
    assert np.isfinite(vectors(["cat", "dog"])).all()
    assert not vectors(["jet"]).any()
    assert len(vectors([])) == 0


def test_a_full_table_forgets_the_rarest_pairs_and_keeps_the_topics(tmp_path, texts, monkeypatch):
    monkeypatch.setattr(cooccurrence, "_MOST_CELLS", 90)
    strays = ["cat jet " * 10, "bread dog " * 10]
    cat, dog, jet = learned(tmp_path, [*texts, *strays], shards=10)(["cat", "dog", "jet"])
    assert cat @ dog > cat @ jet + 0.3
