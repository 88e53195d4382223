import numpy as np
import polars as pl
import pytest

from lexgraft.core.schemas import EDGES, SYNSETS
from lexgraft.core.tables import Tables
from lexgraft.lexicon.glosses import _largest
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.profiles import Profiles
from lexgraft.pipeline.folder import open_build


def test_what_a_build_stores_is_what_its_tables_give(small_build, encoder):
    build = open_build(small_build)
    fresh = Inventory(build.tables, encoder)
    read = Inventory(Tables([]), encoder, build.step("inventory"))
    assert read.synsets.equals(fresh.synsets) and read.spellings.equals(fresh.spellings)
    assert read.grammar == fresh.grammar
    assert (read.ancestry != fresh.ancestry).nnz == 0
    every = np.arange(fresh.synsets.height)
    assert np.array_equal(Profiles(read).vectors(every), Profiles(fresh).vectors(every))


def test_an_unknown_id_has_no_number(wordnet):
    ids = pl.Series(["zzz", "02084071-n", None, "", "02084071"])
    found = wordnet.synsets["id"].gather(wordnet.numbers(ids))
    assert found.to_list() == [None, "02084071-n", None, None, None]


def test_a_synset_with_no_words_keeps_its_place(wordnet):
    edge = {"source": ["gap-n"], "relation": "hypernym", "target": "02084071-n"}
    rows = {SYNSETS: pl.DataFrame({"id": ["gap-n"], "pos": "n"}), EDGES: pl.DataFrame(edge)}
    inventory = Inventory(Tables(wordnet.tables.folders, rows), wordnet.encoder)
    assert inventory.parents.sum() == wordnet.parents.sum() + 1


@pytest.mark.parametrize("width", [5, 1024, 1030, 5000])
def test_the_largest_columns_are_those_that_a_sort_gives(width):
    values = np.random.default_rng(0).permutation(9 * width).reshape(9, width).astype(np.float32)
    assert (np.sort(_largest(values, 5)) == np.sort(values.argsort()[:, -5:])).all()
