"""Slices by topic, by confidence and by the user's own terms."""

import polars as pl
import pytest
from graph.miniature import ID, OWN_ID

import lexgraft
from lexgraft.core.edges import with_inverses
from lexgraft.core.errors import InputError, NotFoundError
from lexgraft.core.schemas import EDGES
from lexgraft.core.tables import Tables
from lexgraft.graph.views.content import Content
from lexgraft.graph.views.slices import Slice, with_old_paths

NAMES = {synset: name for name, synset in ID.items()} | {OWN_ID: "own"}


def kept(tables, **options):
    return {NAMES[synset] for synset in Slice(**options).of(Content.read(tables)).synsets["id"]}


def with_topics(tables, *edges):
    rows = [
        {"source": ID[member], "relation": "domain_topic", "target": ID[topic], "origin": origin}
        for member, topic, origin in edges
    ]
    return Tables(tables.folders, {EDGES: with_inverses(EDGES.conform(pl.DataFrame(rows)))})


@pytest.mark.parametrize(
    ("edges", "below"),
    [
        ([("fruit", "tree", "wordnet")], {"apple", "cooker"}),
        ([("fruit", "apple_tree", "wordnet")], {"apple", "cooker"}),
        (
            [("fruit", "tree", "wordnet"), ("curb", "cooker", "mined")],
            {"apple", "cooker", "curb", "restrain", "inhibit"},
        ),
        ([("fruit", "tree", "wordnet"), ("fruit", "city", "wordnet")], set()),
        ([("fruit", "tree", "mined")], set()),
    ],
)
def test_a_topic_has_its_members_and_the_kinds_of_those_that_are_surely_its_own(
    tables, edges, below
):
    field = kept(with_topics(tables, *edges), topics=[[ID["deity"], ID["tree"]]])
    assert field == {"entity", "tree", "apple_tree", "fruit", *below}


def test_computing_is_a_field_and_not_only_its_kinds(starter_build, tmp_path):
    with lexgraft.open(starter_build) as ontology:
        ontology.export(tmp_path / "field.skos.ttl", topic="computing")
    text = (tmp_path / "field.skos.ttl").read_text(encoding="utf-8")
    assert all(f'"{word}"@en' in text for word in ("operating system", "compiler", "laptop"))
    assert not any(f'"{word}"@en' in text for word in ("dog", "sonata"))


def test_own_terms_come_with_their_ancestors(own_tables, tables):
    assert kept(own_tables, own_terms=True) == {"own", "phone", "city", "entity"}
    with pytest.raises(NotFoundError, match="no own terms"):
        kept(tables, own_terms=True)


def test_what_is_less_sure_than_asked_goes_and_leaves_no_synset_without_a_place(mined_tables):
    content = Slice(min_confidence=0.87).of(Content.read(mined_tables))
    assert set(content.synsets.filter(origin="wikipedia")["id"]) == {ID["apple_inc"]}
    assert content.edges["confidence"].min() == 0.9 and content.links.is_empty()
    assert set(content.directions["source"]) <= set(content.synsets["id"])
    assert kept(mined_tables, min_confidence=0.55) == set(ID) - {"smartphone", "doubtful"}
    with pytest.raises(InputError, match="confidences run from 0 to 1"):
        Slice(min_confidence=80)


def test_only_new_synsets_keep_their_mined_hypernyms_where_paths_must_stay(mined_tables):
    mined = with_old_paths(Content.read(mined_tables)).edges.filter(origin="mined")
    upward = mined.filter(pl.col("relation").str.ends_with("hypernym"))
    assert {NAMES[one] for one in upward["source"]} == {"apple_inc", "smartphone", "doubtful"}
    assert "domain_topic" in mined["relation"]
