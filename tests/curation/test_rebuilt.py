"""The sheet's merges, lemmas and matches in a real build, its exports and its next wordnet."""

import pyshacl
import pytest
from curation.drafts import rows_of, save
from curation.orchard import BLICK, FIRM, FRUIT, REVIEWED, TERMS, ZORP
from pipeline.test_lasting import next_edition
from rdflib import Graph
from sources.wiki_files import saved

import lexgraft
from lexgraft.core.ids import match_id
from lexgraft.core.locations import ONTOLOGY

pytestmark = pytest.mark.slow


def test_they_are_exported_and_carried_to_another_wordnet(project):
    sheet = project.folder / "review.csv"
    lexgraft.open(project.out).review(sheet, kind=["sense", "match"])
    marks = {
        BLICK: {"same_as": FIRM},
        ZORP: {"new_lemmas": "fruit post | zorp"},
        match_id("Apple", FRUIT): {"decision": "reject"},
    }
    save(sheet, rows_of(sheet), **marks)
    ontology = project.build(REVIEWED)
    for name, kind in (("all.ttl", None), ("all.xml", "lmf"), ("dict", "wndb")):
        ontology.export(project.folder / name, kind)
    assert "fruit_post" in (project.folder / "dict/data.noun").read_text("utf-8")
    graph = Graph().parse(project.folder / "all.ttl")
    conforms, _, report = pyshacl.validate(graph, shacl_graph=str(ONTOLOGY / "shapes.ttl"))
    assert conforms, report

    sources, moved = next_edition(project)
    terms = TERMS.replace(FIRM, moved[FIRM]).replace(f",{FRUIT}", f",{moved[FRUIT]}")
    saved(project.folder / "terms.csv", terms.encode())
    ontology = project.build(REVIEWED, sources)
    assert (ontology.summary.decisions, ontology.summary.vanished_decisions) == (3, 0)
    assert ontology.show("blick")[0]["id"] == moved[FIRM]
    assert ontology.show(moved[FRUIT])[0]["title"] is None
