"""The OWL view, as Owlready2 and the OWL API see it."""

import shutil
import socket
import subprocess
from collections import Counter
from pathlib import Path

import owlready2
import polars as pl
import pytest
from graph.miniature import BASE, ID, TYPED_EDGES, iri

import lexgraft
from lexgraft.core.edges import UPWARD, with_inverses
from lexgraft.core.roles import ROLES
from lexgraft.core.schemas import EDGES
from lexgraft.core.tables import Tables
from lexgraft.graph.exports.owlready import to_owlready
from lexgraft.graph.exports.writing import export
from lexgraft.graph.namespaces import expand
from lexgraft.graph.views.content import Content
from lexgraft.graph.views.owl import class_tree
from lexgraft.graph.views.slices import Slice
from lexgraft.lexicon.hierarchy import Hierarchy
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


@pytest.fixture
def owl_api(need):
    """Load a file as Protégé does. It must be OWL 2 DL and EL; gives its weights, by axiom type."""
    jars = need("/usr/share/java/owlapi-api.jar", "the OWL API (libowlapi-java)").parent
    need(shutil.which("javac"), "a Java compiler (default-jdk-headless)")

    def weights(path):
        program = Path(__file__).with_name("OwlCheck.java")
        command = ["java", "-XX:TieredStopAtLevel=1", "-cp", jars / "*", program, path]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        findings = [line.split("\t") for line in printed.splitlines()]
        assert [finding for finding in findings if finding[0] == "violation"] == []
        return Counter(finding[1] for finding in findings if finding[0] == "weight")

    return weights


def parents(entity):
    return {parent.label[0] for parent in entity.is_a if parent is not owlready2.Thing}


def test_classes_are_labelled_defined_and_marked(world):
    apple, new = world[iri("apple")], world[iri("smartphone")]
    assert (apple.label, apple.definition, apple.origin) == (["apple"], ["the apple"], ["wordnet"])
    assert (new.origin, new.confidence, parents(new)) == (["wikipedia"], [0.8], {"phone"})
    assert (new.comment, apple.comment) == (["New sense, from Wikipedia."], [])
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
    world = to_owlready(tables, BASE, cut=Slice(around=[ID["deity"]])).world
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


def test_a_mined_hypernym_is_an_axiom_only_if_it_is_sure_and_fits(tables, mined_tables):
    axioms, individuals = class_tree(Content.read(mined_tables).edges)
    own_axioms, own_individuals = class_tree(Content.read(tables).edges)
    assert set(individuals) == set(own_individuals)
    assert axioms.filter(pl.col("origin") != "mined").equals(own_axioms)
    assert set(axioms.filter(origin="mined").select("source", "target").rows()) == {
        (ID[source], ID[target]) for source, _, target, _, is_axiom in TYPED_EDGES if is_axiom
    }
    world = to_owlready(mined_tables, BASE).world
    assert parents(world[iri("core")]) == {"entity", "fruit"}
    assert world[iri("tree")].hypernym == [world[iri("fruit")]]
    assert world[iri("company")].mero_part == [world[iri("paris")]]


def test_a_slice_follows_only_sure_mined_hypernyms(mined_tables):
    kept = Slice(under=[ID["fruit"]]).of(Content.read(mined_tables)).synsets["id"]
    assert ID["core"] in kept and ID["tree"] not in kept


def test_verdicts_and_trends_are_annotations(world):
    assert world[iri("smartphone")].verdict == ["move"]
    trend, part = world[expand("lg:trend")], world[expand("wn:mero_part")]
    assert trend[world[iri("apple")], part, world[iri("core")]] == ["fell"]


@pytest.mark.server
def test_the_owl_api_accepts_mined_edges_of_every_type(mined_tables, tmp_path, owl_api):
    exported = export(mined_tables, BASE, tmp_path / "all.owl")
    assert owl_api(tmp_path / "all.owl").total() == exported.edges


@pytest.mark.slow
def test_wordnet_itself_is_a_tree_that_loads(tmp_path):
    read_wordnet(locate_wordnet(None)).write(tmp_path)
    tables = Tables([tmp_path])
    edges = Content.read(tables).edges
    upward = edges.filter(pl.col("relation").is_in(UPWARD))
    axioms, individuals = class_tree(edges)
    assert Hierarchy(upward).loops() and not Hierarchy(axioms).loops()
    assert upward.height - axioms.height == 1
    assert upward.filter(relation="instance_hypernym")["source"].n_unique() - len(individuals) == 44

    birds = to_owlready(tables, BASE, cut=Slice(under=["01503061-n"]))
    assert len(birds.world[f"{BASE}synset/01503061-n"].descendants()) == 872
    assert all(kind.label for kind in birds.classes())


@pytest.mark.server
@pytest.mark.parametrize(("only_new", "weights"), [(False, (16, 3, 8)), (True, (5, 1, 2))])
def test_the_owl_api_finds_owl_2_el_with_every_weight_attached(
    own_tables, tmp_path, owl_api, only_new, weights
):
    export(own_tables, BASE, tmp_path / "all.owl", cut=Slice(only_new=only_new))
    kinds = ("SubClassOf", "ClassAssertion", "AnnotationAssertion")
    assert owl_api(tmp_path / "all.owl") == dict(zip(kinds, weights, strict=True))


@pytest.mark.server
def test_the_owl_api_accepts_a_real_build(small_build, tmp_path, owl_api):
    exported = lexgraft.open(small_build).export(tmp_path / "all.owl")
    assert owl_api(tmp_path / "all.owl").total() == exported.edges


@pytest.mark.server
def test_hermit_finds_a_slice_consistent_and_infers_through_new_senses(small_build, need):
    need(shutil.which("java"), "Java (default-jdk-headless)")
    with lexgraft.open(small_build) as build:
        (surest,) = build.query(
            """SELECT ?synset { [ vartrans:source ?synset ; vartrans:category wn:hypernym ;
            lg:origin "wikipedia" ; lg:confidence ?sure ] } ORDER BY DESC(?sure) LIMIT 1"""
        )
        ontology = build.to_owlready(around=surest["synset"].rpartition("/")[2])
    world, top = ontology.world, ontology.world[f"{BASE}synset/00001740-n"]
    new = world[surest["synset"]]
    with ontology:
        # Only a reasoner can tell that the new sense belongs here.
        named = type("Named", (owlready2.Thing,), {"equivalent_to": [top | owlready2.Nothing]})
    assert named not in new.INDIRECT_is_a
    owlready2.sync_reasoner_hermit(world, debug=0)
    assert list(world.inconsistent_classes()) == []
    assert named in new.INDIRECT_is_a


@pytest.fixture
def with_a_fact(tables, tmp_path):
    """Beside the role between an individual and a class, one between two individuals."""
    edge = {"source": ID["apple_inc"], "relation": "related", "target": ID["paris"]}
    edges = with_inverses(EDGES.conform(pl.DataFrame([edge | {"origin": "mined"}])))
    role = pl.when(source=ID["paris"]).then(pl.lit("location_of")).otherwise(pl.lit("located_in"))
    EDGES.write(edges, tmp_path)
    ROLES.write(edges.with_columns(role=role), tmp_path)
    return Tables([*tables.folders, tmp_path])


def test_a_role_is_asserted_only_between_individuals(with_a_fact):
    world = to_owlready(with_a_fact, BASE).world
    firm, located_in = world[iri("apple_inc")], world[expand("lg:located_in")]
    assert isinstance(located_in, owlready2.ObjectPropertyClass)
    assert located_in[firm] == [world[iri("paris")]]
    assert world[expand("lg:produces")] is None


@pytest.mark.server
def test_roles_keep_the_view_within_owl_2_dl(with_a_fact, owl_api, tmp_path):
    export(with_a_fact, BASE, tmp_path / "a.owl")
    assert owl_api(tmp_path / "a.owl")
