import pytest

from lexgraft.core.sentence_model import sentence_model
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.placing.taxonomy import Taxonomy
from lexgraft.sources.wordnet.locate import locate_wordnet
from lexgraft.sources.wordnet.reading import read_wordnet


@pytest.fixture(scope="session")
def encoder(_private_cache):
    return Encoder(sentence_model())


@pytest.fixture(scope="session")
def wordnet(_once, encoder):
    """The inventory of all of WordNet 3.0, stored as a build stores it."""

    def fill(folder):
        read_wordnet(locate_wordnet(None)).write(folder)
        Taxonomy(Inventory(Tables([folder]), encoder)).store(folder)

    folder = _once("lexicon", fill)
    return Inventory(Tables([folder]), encoder, folder)
