"""Roles, from a sentence to the graph and its exports."""

import polars as pl
import pytest
from command import run
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import lexgraft
from lexgraft.core.roles import CONVERSE, MINED_ROLES, ROLES
from lexgraft.core.schemas import EDGES
from lexgraft.core.sentence_model import sentence_model
from lexgraft.pipeline.folder import open_build
from lexgraft.relations.roles.extractor import RoleExtractor
from lexgraft.relations.roles.mentions import closest_mentions, mentions_at


@pytest.fixture(scope="module")
def role_in():
    extract = RoleExtractor(sentence_model())

    def role(first, second, text):
        spans = closest_mentions([first], [second], text)
        return extract(mentions_at([text], [spans]))["role"].item()

    return role


@pytest.fixture(scope="module")
def ontology(small_build):
    with lexgraft.open(small_build) as opened:
        yield opened


@pytest.mark.parametrize(
    ("first", "role", "second", "text"),
    [
        ("frost", "causes", "cracks", "The cracks in the wall were caused by frost."),
        ("bakery", "produces", "bread", "The bakery makes bread for the whole town."),
        ("mason", "uses", "trowel", "The mason spreads the mortar with a trowel."),
        ("Tartu", "located_in", "Estonia", "Tartu is a city in Estonia."),
        ("crate", "contains", "lemons", "The lemons were inside a wooden crate."),
        ("lecture", "about", "tides", "The lecture explains the tides."),
        ("frost", None, "cracks", "The cracks in the wall were not caused by frost."),
        ("cat", None, "rain", "The cat slept, and the rain went on."),
    ],
)
def test_a_sentence_gives_a_role_and_its_converse(role_in, first, role, second, text):
    assert role_in(first, second, text) == role
    assert role_in(second, first, text) == CONVERSE.get(role, role)


@given(st.text("ab -.,\n\t'é²", max_size=12), st.text("ab -.,\n\t'é²", max_size=12))
def test_any_text_round_two_mentions_is_read(role_in, before, between):
    assert role_in("oak", "elm", f"{before} oak {between} elm") in (None, *CONVERSE)


def test_the_text_alone_decides_the_role_even_of_unknown_words(ontology):
    rows = ontology.relate_all(
        [
            ("zorbs", "quell", "The zorbs are caused by quell."),
            ("zorbs", "quell", "The zorbs cause quell."),
            ("zorbs", "quell", "The zorbs are here."),
        ]
    ).to_frame()
    assert rows["role"].to_list() == ["caused_by", "causes", None]
    assert rows["note"].to_list() == [None, None, "the text does not have both words"]


def test_relate_takes_a_text_from_the_command_line(small_build):
    text = ["--text", "The storm caused a flood.", "--format", "tsv", "--graph", small_build]
    header, row = (
        line.split("\t") for line in run("relate", "storm", "flood", *text).stdout.splitlines()
    )
    assert row[header.index("role")] == "causes"


def test_every_role_belongs_to_a_related_edge_and_has_its_converse(small_build):
    tables = open_build(small_build).tables
    roles = tables.read(ROLES)
    assert roles.height and set(roles["role"]) <= set(MINED_ROLES)
    assert set(roles.join(tables.read(EDGES), "id")["relation"]) == {"related"}
    back = roles.with_columns(pl.col("role").replace(CONVERSE), source="target", target="source")
    assert set(back.rows()) == set(roles.rows())


def test_show_the_query_and_the_exports_agree_on_a_role(ontology, small_build, tmp_path):
    roles = open_build(small_build).tables.read(ROLES)
    edge, source, role, target = roles.row(0)
    (sense,) = ontology.show(source)
    assert [one["role"] for one in sense["edges"] if one["id"] == edge] == [role]
    asked = ontology.query("roles", word=sense["lemmas"][0], role=role)
    assert target in {row["target"].rpartition("/")[2] for row in asked}
    assert {row["has_role"] for row in asked} == {role}
    ontology.export(tmp_path / "edges.tsv")
    table = pl.read_csv(tmp_path / "edges.tsv", separator="\t", infer_schema=False)
    stated = set(table.drop_nulls("role")["Id", "Source", "role", "Target"].rows())
    assert len(stated) * 2 == roles.height and stated <= set(roles.rows())
    ontology.export(tmp_path / "a.xml")
    links = etree.parse(tmp_path / "a.xml").iter("SynsetRelation")
    subjects = {value for one in links for name, value in one.items() if name.endswith("}subject")}
    assert subjects == set(roles["role"])


def test_the_cities_in_a_country_are_found_through_its_parts(starter_build):
    rows = lexgraft.open(starter_build).query("located", kind="city", place="France")
    labels = {row["label"] for row in rows}
    assert {"Paris", "Lyon"} <= labels and "Rome" not in labels
