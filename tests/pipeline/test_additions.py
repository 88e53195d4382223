"""Names, lemmas, new hypernyms and proposals, from the sources to the exports."""

import shutil

import pytest
from pipeline.projects import Project
from pipeline.test_review import REVIEWED, hypernym_of, mark, rows_of, save
from sources.wiki_files import dump_xml, json_lines, saved
from wordnet_cutting import cut_wordnet, senses_of

import lexgraft
from lexgraft.core.errors import InputError, NotFoundError

SOURCES = 'wordnet = "wordnet"\nwikipedia = "wiki.xml"\ncorpus = "uses.jsonl"\n'
SOURCES += "senses.min_uses = 100\n"  # or a phrase of the corpus would need no definition
PAGES = {
    "Zorvex": "'''Zorvex''' is an American company that makes computer software.",
    "Quillby": "'''Quillby''' is a village in the north of England.",
    "Snoopware": "'''Snoopware''' is any software that is written to spy on a computer's user.",
    "Keygrabber": "A '''keygrabber''' is a type of snoopware that records a user's keys.",
    "Thornbush shrub": "A '''thornbush shrub''' is a shrub growing to about with a spread of.",
    "Dimmel": "'''Dimmel''' was first grown in Peru, in 1850.",
    "Cellular handset": (
        "A '''cellular handset''' or '''cellphone''' is a hand-held mobile "
        "radiotelephone for use in an area divided into small sections."
    ),
}
USES = "Now Zorvex sells snoopware, a keygrabber, a thornbush shrub, dimmel and a cellular handset."
WORDS = ["company", "village", "software", "computer", "shrub", "cellphone", "user", "plant"]


@pytest.fixture(scope="module")
def _built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("additions"))
    cut_wordnet(
        project.folder / "wordnet", senses_of(WORDS, "n", most=1) | senses_of(["plant"], "n")
    )
    saved(project.folder / "wiki.xml", dump_xml(PAGES))
    uses = ({"title": f"Page {at}", "text": f"{at}. {USES}"} for at in range(8))
    saved(project.folder / "uses.jsonl", json_lines(*uses))
    project.build(sources=SOURCES)
    return project


@pytest.fixture
def project(_built, tmp_path):
    return Project(shutil.copytree(_built.folder, tmp_path / "project"))


@pytest.fixture(scope="module")
def ontology(_built):
    return lexgraft.open(_built.out)


def lacks(ontology, word):
    with pytest.raises(NotFoundError):
        ontology.show(word)
    return True


def id_of(ontology, word):
    (sense,) = ontology.show(word)
    return sense["id"]


def test_a_name_comes_in_by_use_and_can_be_left_out_of_an_export(ontology, tmp_path):
    assert hypernym_of(ontology, "Zorvex", "Zorvex")["relation"] == "instance_hypernym"
    assert lacks(ontology, "Quillby")
    for no_names in (False, True):
        ontology.export(path := tmp_path / f"{no_names}.nt", no_names=no_names)
        text = path.read_text()
        assert (id_of(ontology, "Zorvex") in text, id_of(ontology, "snoopware") in text) == (
            not no_names,
            True,
        )


def test_a_new_synset_is_the_hypernym_of_another_and_of_a_placed_term(ontology):
    snoopware = id_of(ontology, "snoopware")
    assert hypernym_of(ontology, "keygrabber", "Keygrabber")["target"] == snoopware
    placed = ontology.place(
        "camgrabber", "snoopware that secretly records the camera of a computer"
    )
    assert (placed["target"], placed["existing"]) == (snoopware, None)
    again = ontology.place("snoopware", "software that secretly spies on a computer's user")
    assert again["existing"] == snoopware != again["target"]


def test_what_stood_under_a_rejected_sense_moves_up(project):
    above = hypernym_of(lexgraft.open(project.out), "snoopware", "Snoopware")["target"]
    mark(project, "Snoopware", decision="reject")
    assert (
        hypernym_of(project.build(REVIEWED, SOURCES), "keygrabber", "Keygrabber")["target"] == above
    )


def test_a_broken_definition_is_only_proposed_until_a_curator_mends_it(project):
    before = lexgraft.open(project.out)
    assert lacks(before, "thornbush shrub") and lacks(before, "dimmel")
    assert before.summary.proposed == 2
    before.review(sheet := project.folder / "review.csv")
    waiting = {row["articles"]: row for row in rows_of(sheet) if row["status"] == "proposed"}
    assert waiting.keys() == {"Thornbush shrub", "Dimmel"}
    assert waiting["Thornbush shrub"]["alternatives"]

    mark(project, "Dimmel", decision="accept")
    with pytest.raises(InputError, match="no definition"):
        project.build(REVIEWED, SOURCES)
    mark(project, "Dimmel", decision="reject")
    mark(project, "Thornbush shrub", decision="accept", description="a low shrub with thorns")
    after = project.build(REVIEWED, SOURCES)
    (sense,) = after.show("thornbush shrub")
    assert (sense["id"], sense["definition"]) == (
        waiting["Thornbush shrub"]["id"],
        "a low shrub with thorns",
    )
    assert (after.summary.proposed, after.summary.vanished_decisions) == (0, 0)


def test_a_curator_makes_a_class_of_an_instance(project):
    mark(project, "Zorvex", decision="accept", relation="hypernym")
    lexgraft.open(project.out).review(project.folder / "review.csv")
    after = project.build(REVIEWED, SOURCES)
    assert hypernym_of(after, "Zorvex", "Zorvex")["relation"] == "hypernym"


def test_an_article_lends_its_title_until_a_curator_rejects_it(project):
    before = lexgraft.open(project.out)
    assert id_of(before, "cellular handset") == id_of(before, "cellphone")
    before.review(sheet := project.folder / "review.csv")
    save(
        sheet,
        [
            row | {"decision": "reject"}
            for row in rows_of(sheet)
            if row["subject"] == "cellular handset"
        ],
    )
    after = project.build(REVIEWED, SOURCES)
    assert lacks(after, "cellular handset")
    assert (after.summary.decisions, after.summary.matched_synsets) == (
        1,
        before.summary.matched_synsets,
    )


def with_terms(project, *rows):
    saved(project.folder / "terms.csv", "\n".join(["lemma,definition,hypernym", *rows]).encode())
    return project.build('terms = "terms.csv"\n', SOURCES)


def test_a_term_goes_under_the_hypernym_that_its_file_names(project):
    built = with_terms(
        project,
        "blick,a small dax,dax",
        "dax,a gadget for listening,Snoopware",
        "fep,a tall thing,shrub.n.01",
    )
    parents = [hypernym_of(built, word, None)["target"] for word in ("blick", "dax", "fep")]
    assert parents == [id_of(built, word) for word in ("dax", "snoopware", "shrub")]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["blick,a thing,dax", "dax,a thing too,blick"], "line 3: .*kind of itself"),
        (["blick,a thing,plant"], "line 2: .*senses. Write the id"),
        (["blick,a thing,Zorvex"], "line 2: .*an instance"),
    ],
)
def test_a_hypernym_that_cannot_be_followed_is_refused(project, rows, cause):
    with pytest.raises(InputError, match=f"terms.csv, {cause}"):
        with_terms(project, *rows)
