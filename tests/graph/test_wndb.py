"""The WNDB export, read by NLTK, by Debian's `wn` command and by lexgraft itself."""

import os
import shutil
import subprocess

import nltk
import polars as pl
import pytest
from graph.miniature import BASE, ID, OWN_ID
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from nltk.wsd import lesk
from wordnet_cutting import cut_wordnet, senses_of

import lexgraft
from lexgraft.core.edges import with_inverses
from lexgraft.core.errors import InputError
from lexgraft.core.schemas import CREDITS, EDGES, FORMS, SENSES, SYNSETS
from lexgraft.core.tables import Tables
from lexgraft.graph.exports.nltk_reader import Reader
from lexgraft.graph.exports.writing import export
from lexgraft.graph.views.slices import Slice
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.sources.wordnet.locate import locate_wordnet
from lexgraft.sources.wordnet.reading import read_wordnet


def opened(tables, folder, **options):
    export(tables, BASE, folder, "wndb", **options)
    return Reader(folder, is_princeton_30=False)


def names(synsets):
    return [one.name() for one in synsets]


def test_new_senses_follow_the_old_and_every_key_finds_its_lemma(own_tables, tmp_path):
    wordnet = opened(own_tables, tmp_path)
    assert names(wordnet.synsets("apple")) == ["apple.n.01", "apple.n.02", "apple_inc..n.01"]
    assert names(wordnet.synset("apple.n.03").instance_hypernyms()) == ["company.n.01"]
    assert wordnet.synset("phone.n.01").lemma_names() == ["phone", "blower"]
    assert wordnet.lemma("apple.n.01.apple").count() == 3
    for synset in wordnet.all_synsets():
        assert wordnet.synset(synset.name()) == synset
        for lemma in synset.lemmas():
            assert synset in wordnet.synsets(lemma.name())
    offsets = pl.read_csv(tmp_path / "offsets.tsv", separator="\t")
    [(pos, offset)] = offsets.filter(id=OWN_ID).select("pos", "offset").rows()
    own = wordnet.synset_from_pos_and_offset(pos, offset)
    assert own.definition() == "a phone that folds"
    for lemma in wordnet.synset("apple.n.03").lemmas() + wordnet.synset("phone.n.01").lemmas():
        assert wordnet.lemma_from_key(lemma.key()).synset() == lemma.synset()


def test_any_text_stays_in_its_field(tables, tmp_path):
    odd = opened(tables, tmp_path).synsets("and/or")[0]
    assert odd.definition().startswith("a 'quoted' <b>tag</b>") and odd.definition().endswith("🍎")
    assert {"C++", "Bass_fish", "café"} <= set(odd.lemma_names()) and not odd.examples()


def test_paths_between_old_synsets_change_only_if_asked(mined_tables, tmp_path):
    def parents(**options):
        return names(opened(mined_tables, tmp_path, **options).synset("core.n.01").hypernyms())

    assert parents() == ["entity.n.01"]
    assert sorted(parents(mined_hypernyms=True)) == ["entity.n.01", "fruit.n.01"]


def of_no_edition(credits):
    return credits.with_columns(synset_prefix=pl.lit(None, pl.String))


def test_a_new_name_hides_no_plural(tables, tmp_path):
    synset = {"id": OWN_ID, "pos": "n", "definition": "a firm", "origin": "user"}
    senses = pl.DataFrame({"lemma": ["Trees", "Corei", "web mouse"], "position": [1, 2, 3]})
    senses = senses.with_columns(word=pl.col("lemma").str.to_lowercase(), rank=1)
    edge = {"source": OWN_ID, "relation": "hypernym", "target": ID["company"], "origin": "user"}
    added = {
        SYNSETS: pl.DataFrame([synset]),
        SENSES: senses.join(pl.DataFrame([synset]).rename({"id": "synset"}), how="cross"),
        EDGES: with_inverses(EDGES.conform(pl.DataFrame([edge]))),
        FORMS: pl.DataFrame(
            {"word": ["core", "web mouse"], "pos": "n", "form": ["corei", "web mice"]}
        ),
    }
    wordnet = opened(Tables(tables.folders, added).amended({CREDITS: of_no_edition}), tmp_path)
    assert [wordnet.morphy(form) for form in ("trees", "corei", "web_mice")] == [
        "tree",
        "core",
        "web_mouse",
    ]
    assert names(wordnet.synsets("trees")) == ["tree.n.01", "trees_company.n.01"]


def test_a_slice_is_a_database_too(tables, tmp_path):
    wordnet = opened(tables, tmp_path, cut=Slice(under=[ID["warm"], ID["apple"]]))
    assert len(list(wordnet.all_synsets())) == 5 and names(wordnet.synsets("warm")) == ["warm.a.01"]


def test_only_an_earlier_export_is_replaced(tables, tmp_path):
    (tmp_path / "data.noun").write_text("precious")
    for path, cause in (tmp_path, "holds other files"), (tmp_path / "data.noun", "is a file"):
        with pytest.raises(InputError, match=cause):
            export(tables, BASE, path, "wndb")
    with pytest.raises(InputError, match="only what is new"):
        export(tables, BASE, tmp_path / "new", "wndb", Slice(only_new=True))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_lexgraft_reads_back_the_same_senses(small_build, tmp_path):
    with lexgraft.open(small_build) as ontology:
        ontology.export(tmp_path / "dict.wndb")
        senses = ontology._build.tables.read(SENSES)
    back = read_wordnet(locate_wordnet(str(tmp_path / "dict.wndb"))).senses
    assert back.height == senses.height
    old = senses.filter(origin="wordnet").select("key", "lemma", "rank", "tagged")
    assert old.join(back, old.columns, "anti").is_empty()


@pytest.fixture(scope="module")
def princeton(need):
    need(next(iter(os.environ.get("NLTK_DATA", "").split(os.pathsep))), "NLTK's data in NLTK_DATA")
    return nltk.corpus.wordnet


def answers(synset, old):
    """All that NLTK says of a synset, but for its offset and for what is not `old`."""
    pointers = {
        (symbol, name)
        for symbol in synset._pointers
        for name in names(synset._related(symbol))
        if name in old
    }
    lemmas = [
        (
            one.key(),
            one.name(),
            one.count(),
            one.syntactic_marker(),
            one.frame_ids(),
            [repr(one._related(symbol)) for symbol in "!+\\<^"],
        )
        for one in synset.lemmas()
    ]
    return synset.definition(), synset.examples(), synset.lexname(), lemmas, pointers


def test_nltk_answers_as_on_wordnet_30_about_every_old_synset(starter_build, princeton):
    ours = lexgraft.open(starter_build).to_nltk()
    assert isinstance(ours, WordNetCorpusReader) and ours.get_version() == "3.0"
    old = {one.name(): one for one in princeton.all_synsets()}
    assert len(old) == 117_659
    differing = []
    for name, synset in old.items():
        *facts, lemmas, pointers = answers(synset, old)
        *own_facts, own_lemmas, own_pointers = answers(ours.synset(name), old)
        assert own_facts == facts and pointers <= own_pointers, name
        differing += [own[:3] for own, one in zip(own_lemmas, lemmas, strict=False) if own != one]
        assert len(own_lemmas) >= len(lemmas), name  # an article may have lent more
        assert not {symbol for symbol, _ in own_pointers - pointers} & {"@", "@i", "~", "~i"}, name
    # Princeton's cntlist.rev misspells this key, so NLTK counts 0 where its index.sense has 2.
    assert differing == [("last%5:00:00:dying:00", "last", 2)]
    for pos, forms in princeton._exception_map.items():
        assert all(
            ours.morphy(form, pos) == (princeton.morphy(form, pos) or ours.morphy(form, pos))
            for form in forms
        )
    for first, second in (("mother.n.01", "wife.n.01"), ("restrain.v.01", "forget.v.01")):
        likeness = [
            one.synset(first).wup_similarity(one.synset(second)) for one in (princeton, ours)
        ]
        assert likeness[0] == likeness[1]
    assert ours.map30["02084071-n"] == ours.ss2of(ours.synset("dog.n.01"))
    assert ours.synset_from_sense_key("bank%1:14:00::") == ours.synset("bank.n.02")

    company = lesk(
        ["a", "technology", "company", "that", "sells", "computers"],
        "apple",
        synsets=ours.synsets("apple"),
    )
    assert company.name() not in old and "company.n.01" in names(company.hypernym_paths()[0])


@pytest.mark.server
def test_the_wn_command_finds_old_senses_and_new(starter_build, tmp_path, need):
    program = need(
        next(filter(None, [shutil.which("wn", path=os.defpath)]), None), "Debian's wordnet"
    )
    lexgraft.open(starter_build).export(tmp_path, "wndb")

    def wn(*arguments):
        done = subprocess.run(
            [program, *arguments], env={"WNSEARCHDIR": tmp_path}, capture_output=True, text=True
        )
        assert not done.stderr
        return done.stdout

    assert "Apple Inc." in wn("apple", "-over") and "=> company" in wn("apple_inc.", "-hypen")
    assert "Overview of noun goose" in wn("geese", "-over")
    assert "Somebody ----s" in wn("run", "-framv") and "cold" in wn("hot", "-antsa")


def test_nltk_can_walk_up_from_a_wordnets_loop(tmp_path):
    cut_wordnet(tmp_path / "cut", senses_of(["restrain"], "v", most=1))
    (folder := tmp_path / "tables").mkdir()
    read_wordnet(locate_wordnet(str(tmp_path / "cut"))).write(folder)
    assert Hierarchy(Tables([folder]).read(EDGES)).loops()
    paths = opened(Tables([folder]), tmp_path / "dict").synset("inhibit.v.01").hypernym_paths()
    assert list(map(names, paths)) == [["restrain.v.01", "inhibit.v.01"]]
