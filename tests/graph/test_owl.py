"""The OWL view, as Owlready2 and the OWL API see it."""

import shutil
import socket
import subprocess
from collections import Counter
from pathlib import Path

import owlready2
import polars as pl
import pytest
from graph.miniature import BASE, ID, iri

from lexgraft.core.edges import UPWARD, with_inverses
from lexgraft.core.hierarchy import Hierarchy
from lexgraft.core.schemas import EDGES
from lexgraft.core.tables import Tables
from lexgraft.graph.content import Content
from lexgraft.graph.export import export
from lexgraft.graph.namespaces import expand
from lexgraft.graph.owl import class_tree
from lexgraft.graph.owlready import to_owlready
from lexgraft.sources.wordnet.locate import locate_wordnet
from lexgraft.sources.wordnet.reading import read_wordnet


@pytest.fixture(scope="module")
def world(tables):
    def refuse(*_):
        pytest.fail("the ontology must load with no network")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket.socket, "connect", refuse)
        patch.setattr(socket, "getaddrinfo", refuse)
        return to_owlready(tables, BASE).world


def parents(entity):
    return {parent.label[0] for parent in entity.is_a if parent is not owlready2.Thing}


def test_classes_are_labelled_defined_and_marked(world):
    apple, new = world[iri("apple")], world[iri("smartphone")]
    assert (apple.label, apple.definition, apple.origin) == (["apple"], ["the apple"], ["wordnet"])
    assert (new.origin, new.confidence, parents(new)) == (["wikipedia"], [0.8], {"phone"})
    assert apple.mero_part == [world[iri("core")]]
    assert world is not owlready2.default_world


def test_weights_are_attached_to_their_axioms(world):
    weight, apple = world[expand("lg:weight")], world[iri("apple")]
    assert weight[apple, owlready2.rdfs_subclassof, world[iri("fruit")]] == [0.7]
    assert weight[apple, world[expand("wn:mero_part")], world[iri("core")]] == [0.2]
    assert weight[world[iri("apple_inc")], owlready2.rdf_type, world[iri("company")]] == [0.8]


def test_an_instance_with_instances_is_a_class(world):
    individuals = {individual.label[0] for individual in world.individuals()}
    assert individuals == {"Paris", "Clotho", "Apple Inc."}
    assert parents(world[iri("clotho")]) == {"Fate"}
    assert parents(world[iri("fate")]) == {"deity"}


def test_a_loop_is_opened_above_its_most_general_synset(world):
    restrain, inhibit = world[iri("restrain")], world[iri("inhibit")]
    assert parents(inhibit) == {"restrain"}
    assert parents(restrain) == {"(verbs)"}
    assert restrain.hypernym == [inhibit]


def test_an_unsure_hypernym_only_annotates(world):
    doubtful = world[iri("doubtful")]
    assert parents(doubtful) == {"(new senses, not yet placed)"}
    assert doubtful.hypernym == [world[iri("company")]]


def test_a_synset_is_the_same_thing_in_every_slice(tables):
    world = to_owlready(tables, BASE, around=[ID["deity"]]).world
    assert world[iri("clotho")] is None
    assert isinstance(world[iri("fate")], owlready2.ThingClass)


def test_additions_never_bend_the_wordnets_own_tree(tables, tmp_path):
    bends = [("smartphone", "paris"), ("paris", "phone"), ("entity", "apple")]
    added = pl.DataFrame(
        {"source": ID[source], "relation": "hypernym", "target": ID[target], "origin": "mined"}
        for source, target in bends
    )
    EDGES.write(with_inverses(EDGES.conform(added.with_columns(confidence=0.99))), tmp_path)
    axioms, individuals = class_tree(Content.read(Tables([*tables.folders, tmp_path])).edges)
    own_axioms, own_individuals = class_tree(Content.read(tables).edges)
    assert axioms.equals(own_axioms)
    assert set(individuals) == set(own_individuals)


def test_wordnet_itself_is_a_tree_that_loads(tmp_path):
    read_wordnet(locate_wordnet(None)).write(tmp_path)
    tables = Tables([tmp_path])
    edges = Content.read(tables).edges
    upward = edges.filter(pl.col("relation").is_in(UPWARD))
    axioms, individuals = class_tree(edges)
    assert Hierarchy(upward).loops() and not Hierarchy(axioms).loops()
    assert upward.height - axioms.height == 1
    assert len(Hierarchy(upward).instances) - len(individuals) == 44

    birds = to_owlready(tables, BASE, under="01503061-n")
    assert len(birds.world[f"{BASE}synset/01503061-n"].descendants()) == 872
    assert all(kind.label for kind in birds.classes())


def test_the_owl_api_finds_owl_2_el_with_every_weight_attached(tables, tmp_path, need):
    jars = need("/usr/share/java/owlapi-api.jar", "the OWL API (libowlapi-java)").parent
    need(shutil.which("javac"), "a Java compiler (default-jdk-headless)")
    export(tables, BASE, tmp_path / "all.owl")
    program = Path(__file__).with_name("OwlCheck.java")
    command = ["java", "-XX:TieredStopAtLevel=1", "-cp", jars / "*", program, tmp_path / "all.owl"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    findings = [line.split("\t") for line in printed.splitlines()]
    assert [finding for finding in findings if finding[0] == "violation"] == []
    assert Counter(finding[1] for finding in findings if finding[0] == "weight") == {
        "SubClassOf": 15,
        "ClassAssertion": 3,
        "AnnotationAssertion": 8,
    }
