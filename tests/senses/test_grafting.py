"""The senses step, on a few pages and the part of WordNet that they speak of."""

import re
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from polars.testing import assert_frame_equal
from wordnet_cutting import cut_wordnet, senses_of

from lexgraft.core.ids import new_synset_id
from lexgraft.core.schemas import (
    ARTICLES,
    EDGES,
    ENTRIES,
    FORMS,
    LINKS,
    NOTES,
    PROPOSALS,
    SENSES,
    SYNSETS,
    TEXTS,
)
from lexgraft.core.tables import Tables
from lexgraft.evidence.index.reading import LocalIndex
from lexgraft.evidence.index.writing import write_index
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding.additions import Addition, rows_of
from lexgraft.senses.adding.ids import lasting_ids
from lexgraft.senses.adding.user_terms import OwnTerms
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.grafting import Wishes, graft_senses
from lexgraft.senses.matching import matcher
from lexgraft.senses.settings import SenseSettings
from lexgraft.sources.wordnet.locate import locate_wordnet
from lexgraft.sources.wordnet.reading import read_wordnet
from lexgraft.wsd.usage.shares import measure_usage

LEADS = {
    "Saturn": "Saturn is the sixth planet from the Sun, a gas giant with rings of ice.",
    "Saturn (mythology)": "In Roman mythology, Saturn is the god of agriculture and the harvest.",
    "Falcon": "A falcon is a bird of prey with long pointed wings that hunts in swift flight.",
    "Falcon (rocket)": "Falcon is a two-stage rocket by SpaceX that takes satellites to orbit.",
    "Falcon, Colorado": "Falcon is a town in El Paso County, Colorado, United States.",
    "Daemon (computer science)": (
        "A daemon is a computer program that runs in the background of an operating system."
    ),
    "Webinar": "A webinar is a seminar that is held over the internet.",
    "RFID tag": "An RFID tag is a small device that answers a radio signal.",
    "Arrived": "Arrived is a 2012 novel by Ann Lee.",
    "12 (album)": "12 is a 2011 studio album by Ann Lee.",
    "Zorblat": "A zorblat is a tool that nobody mentions.",
    "Water mill": "A water mill is a mill that is driven by a water wheel.",
    "List of falcons": "This is a list of falcons.",
    "": "A falcon is a bird of prey.",
}
ENTRY = {
    "term": "Daemon",
    "page": "Daemon",
    "source": "other",
    "position": 1,
    "title": "Daemon (computing)",
    "label": "Daemon (computing)",
    "description": "a computer program that runs as a background process",
    "primary": False,
}
PAGES = [
    *[
        f"In {year} a two-stage Falcon rocket from SpaceX took satellites into orbit."
        for year in range(2010, 2016)
    ],
    *["Over the moor a falcon spread its wings and hunted a small bird, its prey."] * 12,
    *["The train arrived late."] * 8,
    *["Our next webinar is on Monday, and is about the RFID tag."] * 8,
]
OTHER_WORDS = ("12", "arrive", "hypertension", "water mill")
TERM_ROWS = pl.DataFrame(
    {
        "lemma": ["labradoodle", "hypertensio", "webinar"],
        "pos": ["noun", None, "n"],
        "definition": [
            "a breed of dog with a curly coat",
            "high blood pressure",
            "an online seminar",
        ],
    }
).with_columns(hypernym=pl.lit(None, pl.String), line=pl.int_range(2, 5))
TERMS = OwnTerms(TERM_ROWS, Path("terms.csv"))


@pytest.fixture(scope="module")
def sources(tmp_path_factory, encoder):
    cut, lexicon, folder = map(tmp_path_factory.mktemp, ("wordnet", "lexicon", "pages"))
    text = " ".join([*LEADS.values(), *PAGES, *TERM_ROWS["definition"]]).lower()
    cut_wordnet(cut, senses_of({*re.findall("[a-z]{3,}", text), *OTHER_WORDS}))
    read_wordnet(locate_wordnet(str(cut))).write(lexicon)
    rows = [
        {"title": title, "source": "wiki", "lead": lead, "length": 900}
        for title, lead in LEADS.items()
    ]
    ARTICLES.write(pl.DataFrame(rows), folder)
    ENTRIES.write(pl.DataFrame([ENTRY]), folder)
    texts = {**LEADS, **{f"Page {number}": text for number, text in enumerate(PAGES)}}
    TEXTS.write(pl.DataFrame({"title": texts.keys(), "text": texts.values()}), folder)
    write_index([TEXTS.path(folder)], folder)
    return Inventory(Tables([lexicon, folder]), encoder), folder


def graft(sources, **wishes):
    inventory, folder = sources
    evidence = LocalIndex(folder, inventory.tables.read(FORMS))
    return graft_senses(inventory, evidence, Wishes(**wishes))


@pytest.fixture(scope="module")
def rows(sources):
    return graft(sources, terms=TERMS)


def synset_of(rows, title):
    return dict(rows[LINKS].select("title", "synset").iter_rows()).get(title)


def hypernym_of(rows, synset, sources):
    edge = rows[EDGES].filter(source=synset).row(0, named=True)
    return edge["relation"], sources[0].synsets.filter(id=edge["target"])["lemmas"].item().to_list()


def test_what_wordnet_has_is_matched_to_the_right_sense(rows):
    titles = ("Saturn", "Saturn (mythology)", "Falcon", "Water mill")
    assert [synset_of(rows, title) for title in titles] == [
        "09424642-n",
        "09558388-n",
        "01610955-n",
        "04561422-n",
    ]


def test_a_name_in_use_becomes_an_instance(rows, sources):
    synset = synset_of(rows, "Falcon (rocket)")
    relation, lemmas = hypernym_of(rows, synset, sources)
    assert relation == "instance_hypernym"
    assert "rocket" in " ".join(lemmas)
    assert rows[SENSES].filter(synset=synset).select("lemma", "rank").rows() == [("Falcon", 2)]
    assert rows[SYNSETS].filter(id=synset)["definition"].item().startswith("a two-stage rocket")


def test_a_new_word_in_use_becomes_a_class_with_its_plural(rows, sources):
    assert hypernym_of(rows, synset_of(rows, "Webinar"), sources) == ("hypernym", ["seminar"])
    assert "webinars" in rows[FORMS].filter(word="webinar")["form"]


def test_what_may_as_well_be_a_name_as_a_kind_is_only_proposed(sources, monkeypatch):
    def even_odds(topics, *_):
        return pl.Series([0.45] * len(topics))

    monkeypatch.setattr("lexgraft.senses.wikipedia.name_probabilities", even_odds)
    rows = graft(sources)
    assert rows[SYNSETS].is_empty()
    assert rows[PROPOSALS].filter(title="Webinar")["doubt"].item() == "kind"


def test_an_acronym_keeps_its_capitals_in_a_new_word(rows):
    assert rows[SENSES].filter(word="rfid tag")["lemma"].to_list() == ["RFID tag"]


def test_a_title_does_not_take_over_a_number_or_an_inflected_form(sources):
    rows = graft(sources, settings=SenseSettings(min_pages=0))
    assert "Falcon, Colorado" in rows[LINKS]["title"]
    assert {"Arrived", "12 (album)"}.isdisjoint(rows[LINKS]["title"])


def test_what_nobody_uses_is_left_out_and_counted(rows):
    assert {"Falcon, Colorado", "Zorblat", "List of falcons"}.isdisjoint(rows[LINKS]["title"])
    assert synset_of(rows, "") is None
    unused = rows[NOTES].filter(pl.col("note").str.contains("too few pages"))
    assert unused.select("count", "example").rows() == [(1, "Falcon, Colorado")]


def test_two_titles_of_one_concept_are_one_synset(rows):
    synset = synset_of(rows, "Daemon (computing)")
    assert synset == new_synset_id("Daemon (computer science)")
    assert rows[SENSES].filter(word="daemon")["synset"].to_list() == [synset]


def test_a_users_terms_attach_or_merge(rows, sources):
    senses = dict(rows[SENSES].filter(origin="user").select("word", "synset").iter_rows())
    assert "dog" in hypernym_of(rows, senses["labradoodle"], sources)[1][0]
    assert senses["hypertensio"] == "14103510-n"  # hypertension
    assert rows[SENSES].filter(word="webinar")["origin"].to_list() == ["wikipedia"]


def test_a_synset_that_the_wordnet_has_from_us_is_not_added_again(rows, sources, encoder):
    extended = Inventory(Tables(sources[0].tables.folders, rows), encoder)
    again = Addition(synset_of(rows, "Webinar"), "n", ["webinar"], "a seminar", 1.0)
    assert all(added.is_empty() for added in rows_of([again], [], extended).values())


def test_the_additions_make_no_loop(rows, sources):
    edges = sources[0].tables.read(EDGES)
    assert Hierarchy(pl.concat([edges, rows[EDGES]])).loops() == Hierarchy(edges).loops()


def test_a_word_list_limits_the_work_and_a_recipe_may_keep_everything(sources):
    rows = graft(sources, settings=SenseSettings(min_pages=0), words=["falcon", "zorblat", "qwxz"])
    met = {*rows[LINKS]["title"], *rows[PROPOSALS]["title"]}
    assert met == {"Falcon", "Falcon (rocket)", "Falcon, Colorado", "Zorblat"}
    assert "qwxz" in rows[NOTES]["example"]


def test_the_papers_overlap_can_match_instead(sources):
    rows = graft(sources, settings=SenseSettings(matcher="overlap", min_pages=0), words=["saturn"])
    assert synset_of(rows, "Saturn") == "09424642-n"
    assert synset_of(rows, "Saturn (mythology)") == "09558388-n"


def test_usage_follows_the_text(rows, sources, encoder):
    inventory, folder = sources
    tables = Tables(inventory.tables.folders, rows)
    usage = measure_usage(tables, LocalIndex(folder, tables.read(FORMS)), encoder)
    falcon = dict(usage.filter(word="falcon").select("synset", "usage").iter_rows())
    bird, rocket = falcon["01610955-n"], falcon[synset_of(rows, "Falcon (rocket)")]
    assert bird > rocket > 0.2
    totals = usage.group_by("word").agg(pl.col("usage").sum())["usage"]
    assert (totals - 1).abs().max() < 1e-4
    assert usage.height == tables.read(SENSES).n_unique(["word", "synset"])


@given(st.dictionaries(st.tuples(st.integers(0, 5), st.integers(0, 5)), st.floats(0, 1)))
def test_an_assignment_is_one_to_one_and_leaves_no_good_pair_free(scores):
    schema = {"topic": pl.UInt32, "number": pl.UInt32, "score": pl.Float64}
    scored = pl.DataFrame([(*pair, score) for pair, score in scores.items()], schema, orient="row")
    chosen = matcher.assign(scored)
    assert chosen["topic"].n_unique() == chosen["number"].n_unique() == chosen.height
    for (topic, number), score in scores.items():
        assert score < matcher.THRESHOLD or topic in chosen["topic"] or number in chosen["number"]


def test_ids_outlast_a_renaming_and_a_split():
    old = new_synset_id("Old title")
    earlier = pl.DataFrame(
        {"title": ["Old title", "Alias", "Matched"], "synset": [old, old, "02084071-n"]}
    )
    concepts = [
        [Topic(title, "wiki", None) for title in titles]
        for titles in (["New title", "Alias"], ["Old title"], ["Matched"])
    ]
    ids = lasting_ids(concepts, earlier)
    assert ids[0] == old
    assert len(set(ids)) == 3
    assert ids[2] == new_synset_id("Matched")


def test_a_concept_that_lost_its_id_takes_none_of_another_titles():
    earlier = pl.DataFrame({"title": ["B"], "synset": [new_synset_id("C")]})
    concepts = [[Topic(title, "wiki", None)] for title in ("B", "C", "C#")]
    assert len(set(lasting_ids(concepts, earlier))) == 3


def test_small_slices_and_batches_give_the_same_senses(sources, rows, monkeypatch):
    monkeypatch.setattr("lexgraft.senses.articles.slices.ARTICLES_PER_SLICE", 2)
    monkeypatch.setattr("lexgraft.senses.articles.gathering._SLICES_PER_BATCH", 2)
    monkeypatch.setattr("lexgraft.senses.matching.shortlist._TOPICS_PER_BATCH", 5)
    monkeypatch.setattr("lexgraft.senses.adding.notability.ceil", lambda _: 2)
    for table, sliced in graft(sources, terms=TERMS).items():
        assert_frame_equal(sliced, rows[table], abs_tol=1e-4)
