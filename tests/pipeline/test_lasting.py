"""Builds, ids and decisions outlast slips, edits and a change of wordnet."""

import shutil

import pytest
from command import run
from pipeline.projects import COMPANY, PAGES, SOURCES, manifest, new_senses
from pipeline.test_review import (
    APPLE,
    FIRM,
    FRUIT,
    INSTITUTION,
    PYTHON,
    REVIEWED,
    TREE,
    hypernym_of,
    mark,
    rows_of,
    save,
    with_pages,
)
from sources.wiki_files import saved

import lexgraft
from lexgraft.core.errors import BuildError, InputError, NotFoundError
from lexgraft.core.schemas import EDGES
from lexgraft.pipeline.folder import open_build
from lexgraft.sources.wordnet.locate import locate_wordnet
from lexgraft.sources.wordnet.reading import read_wordnet

pytestmark = pytest.mark.slow  # each test builds several times

TERMS = 'terms = "terms.csv"\n'
SHOP, DIALECT = "a company that sells sweet fruit by post", "a programming language for robots"
RENAMED = {
    title.replace(APPLE, "Apple (firm)"): text.replace(APPLE, "Apple (firm)")
    for title, text in PAGES.items()
}
RENAMED["Apple (firm)"] = COMPANY


def with_terms(project, *rows):
    saved(project.folder / "terms.csv", "\n".join(["lemma,definition", *rows]).encode())


def decide(project, **by_description):
    sheet = project.folder / "review.csv"
    lexgraft.open(project.out).review(sheet)
    return save(
        sheet, [row | by_description.get(row["description"] or "", {}) for row in rows_of(sheet)]
    )


def defined(ontology, word):
    return {one["definition"]: one["id"] for one in ontology.show(word)}


def test_the_sample_replaces_a_build_only_if_it_is_named(project):
    before, options = (
        manifest(project.out),
        {"wordnet": project.folder / "wordnet", "out": project.out},
    )
    assert "lexgraft build starter --out" in run("build", "--out", project.out, status=1).stderr
    with pytest.raises(BuildError, match="a build of your own"):
        lexgraft.build(**options)
    assert manifest(project.out) == before
    steps = manifest(lexgraft.build("starter", **options).folder)["steps"]
    assert manifest(lexgraft.build(**options).folder)["steps"] == steps != before["steps"]


@pytest.mark.parametrize(
    "redirect", [{APPLE: "#REDIRECT [[Apple (firm)]]"}, {}], ids=["redirect", "none"]
)
def test_a_renamed_article_keeps_its_id_even_through_an_absence(project, redirect):
    first = new_senses(lexgraft.open(project.out), "apple")[APPLE]
    with_pages(project, RENAMED | redirect)
    assert new_senses(project.build(), "apple") == {"Apple (firm)": first}
    assert not new_senses(project.build("[senses]\nmin_confidence = 1"), "apple")
    with_pages(project, RENAMED)
    assert new_senses(project.build(), "apple") == {"Apple (firm)": first}


def test_the_ids_of_terms_do_not_depend_on_their_rows(project):
    with_terms(project, f"Zorp,{SHOP}", f"Zorp,{DIALECT}")
    ids = defined(project.build(TERMS), "zorp")
    with_terms(project, f"Zorp,{DIALECT}", f"Zorp,{SHOP}")
    assert defined(project.build(TERMS, out=project.folder / "fresh"), "zorp") == ids
    with_terms(project, "Zorp,an apple with a blue skin", f"Zorp,{SHOP} and by van")
    now = defined(project.build(TERMS), "zorp")
    assert now.pop(f"{SHOP} and by van") == ids[SHOP] and set(now.values()).isdisjoint(ids.values())


def test_an_old_sheets_decisions_follow_the_definitions(project):
    """Format 1 numbered a lemma's senses in the order of their rows."""
    rows = [
        {"decision": "accept", "id": "w000000000000-n", "subject": "Zorp", "description": SHOP},
        {"decision": "reject", "id": "w000000000001-n", "subject": "Zorp", "description": DIALECT},
    ]
    save(project.folder / "review.csv", rows)
    with_terms(project, f"Zorp,{DIALECT}", f"Zorp,{SHOP}")
    assert defined(project.build(TERMS + REVIEWED), "zorp") == {SHOP: "w000000000000-n"}


@pytest.mark.parametrize("decision", ["accept", ""])
def test_an_edited_definition_is_applied(project, decision):
    sheet = mark(project, APPLE, decision=decision, description="a 1976 firm")
    lexgraft.open(project.out).review(sheet)
    assert [rows_of(sheet)[-1][name] for name in ("description", "status")] == ["a 1976 firm", ""]
    ontology = project.build(REVIEWED)
    [sense] = (one for one in ontology.show("apple") if one["title"] == APPLE)
    assert (sense["definition"], sense["confidence"] == 1) == ("a 1976 firm", bool(decision))
    ontology.review(sheet)
    assert rows_of(sheet)[-1]["status"] == "applied"
    ontology.review(mark(project, APPLE, description="a maker of phones"))
    assert rows_of(sheet)[-1]["status"] == ""


def test_a_definition_that_was_only_accepted_follows_the_terms_file(project):
    with_terms(project, f"Zorp,{SHOP}")
    project.build(TERMS)
    decide(project, **{SHOP: {"decision": "accept"}})
    with_terms(project, "Zorp,a company that grows pears")
    assert list(defined(project.build(TERMS + REVIEWED), "zorp")) == ["a company that grows pears"]


def test_an_edit_that_cannot_be_applied_is_refused(project):
    mark(project, APPLE, decision="accept", object="institution")
    with pytest.raises(InputError, match=r"line \d: its object was edited"):
        project.build(REVIEWED)


def test_a_one_word_definition_is_a_genus(project):
    with_terms(project, "Zorp,company")
    [sense] = project.build(TERMS).show("zorp")
    assert (sense["origin"], sense["edges"][0]["target_lemmas"][0]) == ("user", "company")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [({"decision": "accept"}, FRUIT), ({"decision": "reject"}, None), ({"hypernym": FRUIT}, "own")],
)
def test_a_merged_term_has_a_row_to_decide_on(project, cells, expected):
    gloss = lexgraft.open(project.out).show(FRUIT)[0]["definition"]
    with_terms(project, f"zorp apple,{gloss}")
    assert defined(project.build(TERMS), "zorp apple") == {gloss: FRUIT}
    [row] = (
        one for one in rows_of(decide(project, **{gloss: cells})) if one["description"] == gloss
    )
    assert (row["subject"], row["relation"], row["target"]) == ("zorp apple", "synonym", FRUIT)
    ontology = project.build(TERMS + REVIEWED)
    assert (ontology.summary.decisions, ontology.summary.vanished_decisions) == (1, 0)
    if expected is None:
        with pytest.raises(NotFoundError):
            ontology.show("zorp apple")
    else:
        assert defined(ontology, "zorp apple") == {gloss: expected.replace("own", row["id"])}


def next_edition(project, without=()):
    """The same wordnet in WN-LMF, where each synset has the next one's offset."""
    lexicon = read_wordnet(locate_wordnet(str(project.folder / "wordnet")))
    old = lexicon.synsets["id"].to_list()
    moved = {
        one: other for one, other in zip(old, [*old[1:], old[0]], strict=True) if one not in without
    }
    edges = lexicon.edges.filter(relation="hypernym").select("source", "target").rows()
    parts = [
        f'<LexicalEntry id="e{n}"><Lemma writtenForm="{lemma}" partOfSpeech="n"/>'
        f'<Sense id="s{n}" synset="x-{moved[synset]}" dc:identifier="{key}"/></LexicalEntry>'
        for n, (lemma, synset, key) in enumerate(
            lexicon.senses["lemma", "synset", "key"].rows()[::-1]
        )
        if synset in moved
    ]
    for synset, ili, definition in lexicon.synsets["id", "ili", "definition"].rows():
        above = (moved[target] for source, target in edges if source == synset and target in moved)
        links = "".join(f'<SynsetRelation relType="hypernym" target="x-{one}"/>' for one in above)
        parts += (
            [
                f'<Synset id="x-{moved[synset]}" ili="{ili or ""}" partOfSpeech="n">'
                f"<Definition>{definition}.</Definition>{links}</Synset>"
            ]
            if synset in moved
            else []
        )
    text = (
        f'<LexicalResource><Lexicon id="x" version="2">{"".join(parts)}</Lexicon></LexicalResource>'
    )
    saved(project.folder / "next.xml", text.encode())
    return SOURCES.replace('"wordnet"', '"next.xml"'), moved


@pytest.mark.parametrize("named", [INSTITUTION, "institution#n#1"])
@pytest.mark.parametrize("is_fresh", [False, True], ids=["same folder", "new folder"])
def test_decisions_are_carried_to_another_wordnet(project, named, is_fresh):
    seen = hypernym_of(lexgraft.open(project.out), "python", PYTHON)["target"]
    mark(project, PYTHON, decision="accept")
    sheet = mark(project, APPLE, hypernym=named)
    edge = {"id": f"{FRUIT}/related/{FIRM}", "subject": "apple", "object": "company"}
    lost = {"id": f"{FRUIT}/related/{TREE}", "subject": "apple", "object": "orchard apple tree"}
    save(sheet, [*rows_of(sheet), *(one | {"decision": "accept"} for one in (edge, lost))])
    sources, moved = next_edition(project, without=[TREE])
    if is_fresh:
        shutil.rmtree(project.out)
    for more in ("", "[senses]\nmin_confidence = 0.71"):  # the second no longer sees the old build
        ontology = project.build(REVIEWED + more, sources)
        assert hypernym_of(ontology, "python", PYTHON)["target"] == moved[seen]
        assert hypernym_of(ontology, "apple", APPLE)["target"] == moved[INSTITUTION]
        related = (
            open_build(project.out).tables.read(EDGES).filter(confidence=1, relation="related")
        )
        assert set(related["source"]) == {moved[FRUIT], moved[FIRM]}
        assert any("orchard apple tree" in warning for warning in ontology.summary.warnings())


def test_a_rows_keys_carry_it_from_a_wordnet_that_is_gone(project):
    sources, _ = next_edition(project)
    seen = hypernym_of(project.build(sources=sources), "python", PYTHON)
    mark(project, PYTHON, decision="accept")
    shutil.rmtree(project.out)
    ontology = project.build(REVIEWED)
    now = hypernym_of(ontology, "python", PYTHON)
    assert sorted(now["target_lemmas"]) == sorted(seen["target_lemmas"])
    assert (now["confidence"], ontology.summary.decisions) == (1, 1) and now["target"] != seen[
        "target"
    ]
