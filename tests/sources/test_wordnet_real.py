"""The published wordnets, whole."""

import os
import warnings
import zipfile

import nltk
import polars as pl
import pytest
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from lexgraft.core.edges import INVERSE
from lexgraft.sources.wordnet.locate import locate_wordnet
from lexgraft.sources.wordnet.reading import read_wordnet
from lexgraft.sources.wordnet.wndb import RELATIONS

ENDS = ["source", "relation", "target", "source_lemma", "target_lemma"]


def read(path):
    return read_wordnet(locate_wordnet(path and str(path)))


@pytest.fixture(scope="module")
def default():
    return read(None)


@pytest.fixture(scope="module")
def nltk_data(need):
    return need(os.environ.get("NLTK_DATA"), "NLTK's data, named by NLTK_DATA")


@pytest.fixture(scope="module")
def from_nltk_zip(nltk_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nltk_data")
    (folder / "corpora").mkdir()
    with zipfile.ZipFile(folder / "corpora/wordnet.zip", "w") as archive:
        for path in (nltk_data / "corpora/wordnet").iterdir():
            archive.write(path, f"wordnet/{path.name}")
    return read(folder)


@pytest.fixture(scope="module")
def nltk_reader(nltk_data):
    class Reader(WordNetCorpusReader):
        def map_wn(self, version="wordnet"):
            """Skip the slow mapping to other languages."""

    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings(action="ignore"):
        patch.setattr(nltk.data, "path", [str(nltk_data)])
        yield Reader(str(nltk_data / "corpora/wordnet"), None)


def test_every_synset_is_there(default):
    assert default.synsets["id"].n_unique() == default.synsets.height == 117_659
    members = default.senses.filter(synset="07716358-n")["lemma"]  # first of the second noun file
    assert members.to_list() == ["zucchini", "courgette"]
    assert not default.synsets["definition"].eq("").any()


def test_senses_edges_and_glosses_are_what_nltk_reads(from_nltk_zip, nltk_reader):
    synsets = {
        (synset.pos().replace("s", "a"), synset.offset()): synset
        for synset in nltk_reader.all_synsets()
    }
    ids = {place: f"{place[1]:08}-{synset.pos()}" for place, synset in synsets.items()}
    ours = from_nltk_zip.synsets.select("id", "lexfile", "definition", "examples")
    ours = ours.rows_by_key("id", unique=True)
    senses, edges, other_glosses = set(), set(), 0
    for place, synset in synsets.items():
        id_ = ids[place]
        assert ours[id_][0] == synset.lexname()
        other_glosses += ours[id_][2] != [example.strip() for example in synset.examples()]
        for position, lemma in enumerate(synset.lemmas(), 1):
            offsets = nltk_reader._lemma_pos_offset_map[lemma.name().lower()][place[0]]
            rank = offsets.index(place[1]) + 1
            senses.add((id_, position, lemma.name().replace("_", " "), rank, lemma.key()))
        # NLTK's methods leave some kinds of pointer out, so its parsed pointers are read directly.
        for symbol, targets in synset._pointers.items():
            edges |= {(id_, RELATIONS[symbol], ids[target], None, None) for target in targets}
        for (name, symbol), targets in synset._lemma_pointers.items():
            for pos, offset, member in targets:
                names = name, synsets[pos, offset].lemma_names()[member]
                lemmas = (name.replace("_", " ") for name in names)
                edges.add((id_, RELATIONS[symbol], ids[pos, offset], *lemmas))
    found = from_nltk_zip.senses.select("synset", "position", "lemma", "rank", "key")
    assert set(found.rows()) ^ senses == set()
    edges |= {(b, INVERSE[name], a, y, x) for a, name, b, x, y in edges if name in INVERSE}
    assert set(from_nltk_zip.edges.select(ENDS).rows()) ^ edges == set()
    assert other_glosses < 100  # NLTK misreads stray quotation marks


@pytest.mark.parametrize(
    ("relation", "method"),
    [
        ("hypernym", "hypernyms"),
        ("instance_hypernym", "instance_hypernyms"),
        ("mero_part", "part_meronyms"),
        ("mero_member", "member_meronyms"),
        ("mero_substance", "substance_meronyms"),
        ("domain_topic", "topic_domains"),
        ("domain_region", "region_domains"),
        ("exemplifies", "usage_domains"),
        ("entails", "entailments"),
        ("causes", "causes"),
    ],
)
def test_relations_point_the_way_that_nltk_names_them(default, nltk_reader, relation, method):
    edges = default.edges.filter(pl.col("source_lemma").is_null(), relation=relation)
    source, target = edges.select("source", "target").row(0)
    synset = nltk_reader.synset_from_pos_and_offset(source[-1], int(source[:8]))
    assert int(target[:8]) in [other.offset() for other in getattr(synset, method)()]


def test_the_default_differs_from_nltks_copy_by_the_link_that_nltk_moved(default, from_nltk_zip):
    assert default.synsets.equals(from_nltk_zip.synsets)
    assert default.senses.equals(from_nltk_zip.senses)
    ours, theirs = (set(lexicon.edges.select(ENDS).rows()) for lexicon in (default, from_nltk_zip))
    assert ours - theirs == set()  # NLTK's copy still states the loop from its other end
    assert theirs - ours == {
        ("02423762-v", "hypernym", "00612841-v", None, None),
        ("00612841-v", "hyponym", "02423762-v", None, None),
    }
    assert ("loops among the wordnet's hypernyms", 1, "02422663-v, 02423762-v") in (
        default.notes.rows()
    )


def test_nltks_folder_is_found_from_above(nltk_data):
    files = locate_wordnet(str(nltk_data)).files
    assert files == locate_wordnet(str(nltk_data / "corpora/wordnet")).files
    assert nltk_data / "corpora/wordnet/noun.exc" in files


def test_ilis_are_those_of_the_published_index(default, shared_data):
    published = pl.read_csv(shared_data / "alignment/ili-pwn30.tsv.gz", separator="\t")
    assert default.synsets.select("ili", pwn30="id").equals(published.sort("pwn30"))


def test_credits_carry_princetons_notice(default):
    credit = default.credits.row(0, named=True)
    assert (credit["name"], credit["version"]) == ("WordNet", "3.0")
    assert "\nWordNet 3.0 Copyright 2006 by Princeton University." in credit["notice"]
    assert credit["notice"].endswith("agrees to preserve same.")
    assert credit["synset_prefix"] == "http://wordnet-rdf.princeton.edu/pwn30/"


def test_satellites_keep_their_type_and_count_as_adjectives(default):
    warm = default.senses.filter(pl.col("pos").is_in(["a", "s"]), word="warm")
    assert set(warm["pos"]) == {"a", "s"}
    assert sorted(warm["rank"]) == list(range(1, warm.height + 1))
    assert warm.filter(pl.col("key").str.contains("%5"))["synset"].str.ends_with("-s").all()
    assert "warmest" in default.forms.filter(word="warm", pos="a")["form"]


def test_every_word_has_forms_but_names_have_no_plural(default):
    assert set(default.forms.filter(pl.col("word") == pl.col("form"))["word"]) == set(
        default.senses["word"]
    )
    assert default.forms.filter(form="mice")["word"].to_list() == ["mouse"]
    assert default.forms.filter(word="zurich")["form"].to_list() == ["zurich"]


def test_debians_moved_offsets_keep_keys_and_ilis_but_not_princetons_iris(default, need):
    debian = read(need("/usr/share/wordnet", "Debian's wordnet-base"))

    def facts(lexicon):
        senses = lexicon.senses.join(lexicon.synsets, left_on="synset", right_on="id")
        columns = ["key", "position", "rank", "tagged", "ili", "lexfile", "definition"]
        return senses.select(columns).sort(columns)

    assert facts(debian).equals(facts(default))
    assert not debian.synsets["id"].equals(default.synsets["id"])
    assert debian.credits["synset_prefix"].item() is None
    assert "brethren" in debian.forms.filter(word="brother")["form"]


def test_open_english_wordnet_2024(shared_data):
    lexicon = read(shared_data / "wordnet/english-wordnet-2024.xml.gz")
    assert (lexicon.synsets.height, lexicon.senses.height) == (120_630, 212_478)
    assert lexicon.edges.height == 297_150 + 122_018 + 222  # of synsets, of senses, and implied
    assert lexicon.synsets["ili"].null_count() == 3_216
    assert lexicon.senses.filter(synset="02086723-n")["key"][0] == "dog%1:05:00::"
    assert lexicon.senses["key"].null_count() == 0
    credit = lexicon.credits.row(0, named=True)
    assert credit["synset_prefix"] == "https://en-word.net/id/oewn-"
    for owed in ("Open English WordNet team", "Princeton", "licenses/by/4.0", "changed"):
        assert owed in credit["notice"]
