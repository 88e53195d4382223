import polars as pl
import pytest

import lexgraft
from lexgraft.core.schemas import USAGE
from lexgraft.core.tables import Tables
from lexgraft.lexicon.inventory import Inventory
from lexgraft.wsd.disambiguator import Disambiguator


@pytest.fixture(scope="module")
def ontology(small_build):
    return lexgraft.open(small_build)


@pytest.fixture(scope="session")
def model(wordnet):
    """On all of WordNet, with every sense used alike."""
    usage = wordnet.senses.select("word", "synset", usage=pl.lit(0.1), pages=pl.lit(0)).unique()
    tables = Tables(wordnet.tables.folders, {USAGE: usage})
    return Disambiguator(Inventory(tables, wordnet.encoder, wordnet.folder))
