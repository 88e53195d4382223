"""Other tools' names for a synset."""

import polars as pl
import pytest

import lexgraft
from lexgraft.core.errors import NotFoundError, QueryError
from lexgraft.core.schemas import SYNSET_ITEMS
from lexgraft.core.tables import Tables
from lexgraft.lexicon.lookup import Lookup
from lexgraft.sources.wordnet.locate import locate_wordnet
from lexgraft.sources.wordnet.reading import read_wordnet

DOG = "02084071-n"
OF_WORDNET_30 = [
    "n02084071",
    "omw-en-02084071-n",
    "http://wordnet-rdf.princeton.edu/pwn30/02084071-n",
]
OF_ANY_EDITION = [
    "dog.n.01",
    "Synset('dog.n.01')",
    "domestic_dog.n.1",
    "dog#n#1",
    "i46360",
    "ili:i46360",
    "http://globalwordnet.org/ili/i46360",
]


@pytest.fixture(scope="module")
def lookup(wordnet):
    items = pl.DataFrame({"synset": [DOG, "00001740-n"], "item": ["Q144", "Q10"]})
    return Lookup(Tables(wordnet.tables.folders, {SYNSET_ITEMS: items}))


@pytest.mark.parametrize(
    "name",
    [
        *OF_WORDNET_30,
        *OF_ANY_EDITION,
        *(
            "Q144",
            "wd:Q144",
            "http://www.wikidata.org/entity/Q144",
            "https://www.wikidata.org/wiki/Q144",
        ),
        *(f"synset:{DOG}", f" <https://example.org/a/synset/{DOG}> ", f"lexgraft-{DOG}"),
        f"https://lexgraft.example/sense/{DOG}/domestic_dog",
    ],
)
def test_each_names_one_synset(lookup, name):
    assert lookup.synsets(name) == [DOG] and lookup.synset_id(name) == DOG
    assert lookup.terms([name])[name].is_id


def test_adjectives_are_numbered_as_in_nltk(lookup):
    assert lookup.synsets("a01123148") == lookup.synsets("good.a.01") == ["01123148-a"]
    assert lookup.synsets("good.s.01") == lookup.synsets("good.a.02") == lookup.synsets("a00106020")


@pytest.mark.parametrize("name", ["dog.n.99", "dog.n.00", "dog.r.01", "i999999", "Q5", "n00000001"])
def test_an_id_of_nothing_is_not_found(lookup, name):
    with pytest.raises(NotFoundError, match="not in this build"):
        lookup.synsets(name)


def test_another_editions_offset_never_names_the_synset_that_happens_to_have_it(lookup):
    with pytest.raises(NotFoundError, match=r"Open English WordNet.*An ILI id or a sense key"):
        lookup.synsets(f"oewn-{DOG}")


@pytest.mark.slow
def test_the_open_english_wordnet_takes_its_own_ids_and_those_of_wordnet_30(shared_data, tmp_path):
    read_wordnet(locate_wordnet(str(shared_data / "wordnet/english-wordnet-2024.xml.gz"))).write(
        tmp_path
    )
    lookup = Lookup(Tables([tmp_path]))
    own = ["oewn-02086723-n", "https://en-word.net/id/oewn-02086723-n"]
    assert {lookup.synset_id(name) for name in (*own, *OF_WORDNET_30, *OF_ANY_EDITION)} == {
        "02086723-n"
    }


def test_they_work_wherever_a_synset_is_named(small_build, tmp_path):
    with lexgraft.open(small_build) as ontology:
        assert ontology.show("dog.n.01") == ontology.show(DOG)
        assert ontology.similarity("n02084071", DOG)["similarity"] == 1
        assert ontology.export(tmp_path / "a.nt", under="dog.n.01") == ontology.export(
            tmp_path / "b.nt", under=DOG
        )
        asked = "SELECT ?label { $synset rdfs:label ?label }"
        assert ontology.query(asked, synset="dog.n.01") == [{"label": "dog"}]
        with pytest.raises(QueryError, match="takes a synset id"):
            ontology.query(asked, synset="dog")
