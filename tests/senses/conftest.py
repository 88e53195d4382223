import pytest

from lexgraft.core.sentence_model import sentence_model
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.senses.inventory import Inventory
from lexgraft.sources.wordnet.locate import locate_wordnet
from lexgraft.sources.wordnet.reading import read_wordnet


@pytest.fixture(scope="session")
def encoder(_private_cache):
    return Encoder(sentence_model())


@pytest.fixture(scope="session")
def lexicon(_once):
    """A folder with the tables of all of WordNet 3.0."""
    return _once("lexicon", read_wordnet_into)


def read_wordnet_into(folder):
    read_wordnet(locate_wordnet(None)).write(folder)


@pytest.fixture(scope="session")
def wordnet(lexicon, encoder):
    return Inventory(Tables([lexicon]), encoder)
