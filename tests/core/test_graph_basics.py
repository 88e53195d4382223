"""Ids, edges, the hierarchy and files."""

import polars as pl
import pyoxigraph as ox
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from lexgraft.core.edges import INVERSE, identify, one_per_id, with_inverses
from lexgraft.core.files import replacing
from lexgraft.core.ids import escape, escaped, is_new_synset_id, new_synset_id, unescape
from lexgraft.core.schemas import EDGES
from lexgraft.lexicon.hierarchy import Hierarchy

ENDS = ["source", "relation", "target", "source_lemma", "target_lemma"]
LEMMAS = st.text("aA _-./%+'é猫~", min_size=1, max_size=4)
SYNSETS = st.sampled_from([f"0000000{n}-n" for n in range(6)])
RELATIONS = st.sampled_from([*INVERSE, "pertainym"])
ROWS = st.tuples(SYNSETS, RELATIONS, SYNSETS, st.none(), st.none()) | st.tuples(
    SYNSETS, RELATIONS, SYNSETS, LEMMAS, LEMMAS
)


def edges_of(rows, **columns):
    frame = pl.DataFrame(rows, dict.fromkeys(ENDS, pl.String), orient="row")
    return EDGES.conform(frame.with_columns(**columns))


def readings(source, relation, target, source_lemma, target_lemma):
    forward = (source, relation, target, source_lemma, target_lemma)
    if relation not in INVERSE:
        return frozenset([forward])
    return frozenset([forward, (target, INVERSE[relation], source, target_lemma, source_lemma)])


@given(st.lists(st.text() | LEMMAS))
@example(["and/or", "o'clock", "C++", "x-ray", "x ray", "x_ray", "x%5Fray", "x!ray"])
def test_escaping_is_reversible_and_the_same_for_columns(lemmas):
    segments = [escape(lemma) for lemma in lemmas]
    assert [unescape(segment) for segment in segments] == lemmas
    assert escaped(pl.Series(lemmas, dtype=pl.String)).to_list() == segments
    for segment in segments:
        assert ox.NamedNode(f"https://example.org/{segment}") and not {*"/#?"} & {*segment}


def test_a_new_id_depends_on_the_title_alone():
    # The first 12 digits of the title's SHA-256. Published IRIs depend on this never changing.
    assert new_synset_id("abc") == "wba7816bf8f01-n"
    assert is_new_synset_id(new_synset_id("abc", "v")) and not is_new_synset_id("02084071-n")


@given(st.lists(ROWS, min_size=1, max_size=12))
def test_an_edge_shares_its_id_with_its_inverse_and_no_other(rows):
    edges = with_inverses(edges_of(rows))
    groups = [frozenset(group.select(ENDS).rows()) for group in edges.partition_by("id")]
    assert len(groups) == len(set(groups))
    assert set(groups) == {readings(*row) for row in rows}
    single = one_per_id(edges)
    assert single.height == len(groups)
    assert identify(single).equals(single)
    assert single.sort("id").equals(one_per_id(edges.reverse()).sort("id"))


def test_a_pattern_is_turned_with_its_edge():
    edges = edges_of([("b", "related", "a", None, None)], pattern=pl.lit("X makes Y"))
    assert with_inverses(edges).select("id", "source", "pattern").rows() == [
        ("a/related/b", "b", "X makes Y"),
        ("a/related/b", "a", "Y makes X"),
    ]


@given(st.lists(st.tuples(SYNSETS, SYNSETS), max_size=10))
def test_walks_and_loops_equal_a_naive_closure(pairs):
    hierarchy = Hierarchy(edges_of([(a, "hypernym", b, None, None) for a, b in pairs]))
    distance = dict.fromkeys(pairs, 1)
    for steps in range(2, 8):
        distance = {(a, d): steps for a, b in distance for c, d in pairs if b == c} | distance
    nodes = sorted({node for pair in pairs for node in pair})
    for node in nodes:
        above = {b: steps for (a, b), steps in distance.items() if a == node}
        below = {a: steps for (a, b), steps in distance.items() if b == node}
        assert hierarchy.ancestors(node) == above | {node: 0}
        assert hierarchy.descendants(node) == below | {node: 0}
    loops = {tuple(b for b in nodes if {(a, b), (b, a)} <= distance.keys()) for a in nodes}
    assert hierarchy.loops() == sorted(list(loop) for loop in loops if loop)


def test_only_kinds_and_instances_of_synsets_make_the_hierarchy():
    rows = [
        ("a", "instance_hypernym", "b", None, None),
        ("b", "mero_part", "c", None, None),
        ("b", "hypernym", "d", "x", "y"),
    ]
    hierarchy = Hierarchy(edges_of(rows))
    assert hierarchy.ancestors("a") == {"a": 0, "b": 1}


def test_a_file_that_cannot_be_replaced_is_named_and_leaves_nothing(tmp_path):
    (folder := tmp_path / "taken").mkdir()
    with pytest.raises(OSError, match=r"taken'$"), replacing(folder) as scratch:
        scratch.write_text("text")
    assert list(tmp_path.iterdir()) == [folder]
