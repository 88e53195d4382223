"""Senses for a wordnet of a few synsets, with no sense keys, such as a team may keep."""

import pytest
from sources.wiki_files import dump_xml, json_lines, saved

import lexgraft

pytestmark = pytest.mark.slow  # each test builds several times


def built(folder, synsets, pages, use=""):
    """A synset is a lemma, a definition and the position of its hypernym."""
    entries, glosses = [], []
    for at, (lemma, definition, parent) in enumerate(synsets):
        entries.append(
            f'<LexicalEntry id="t-e{at}"><Lemma writtenForm="{lemma}" partOfSpeech="n"/>'
            f'<Sense id="t-s{at}" synset="t-0000000{at}-n"/></LexicalEntry>'
        )
        link = (
            ""
            if parent is None
            else f'<SynsetRelation relType="hypernym" target="t-0000000{parent}-n"/>'
        )
        glosses.append(
            f'<Synset id="t-0000000{at}-n" ili="" partOfSpeech="n">'
            f"<Definition>{definition}</Definition>{link}</Synset>"
        )
    body = "".join(entries + glosses)
    lexicon = f'<Lexicon id="t" label="Ours" language="en" version="1">{body}</Lexicon>'
    uses = ({"title": f"Page {at}", "text": f"Day {at}. {use}"} for at in range(10))
    return lexgraft.build(
        wordnet=saved(
            folder / "wordnet.xml", f"<LexicalResource>{lexicon}</LexicalResource>".encode()
        ),
        wikipedia=saved(folder / "wiki.xml", dump_xml(pages)),
        corpus=saved(folder / "uses.jsonl", json_lines(*uses)),
        out=folder / "out",
    )


def upward(ontology, word):
    """The relation and target above the word's new sense."""
    (sense,) = (one for one in ontology.show(word) if one["origin"] != "wordnet")
    return sense["edges"][0]["relation"], sense["edges"][0]["target"]


def test_a_matched_article_lends_its_title(tmp_path):
    synsets = [
        ("vehicle", "a machine that carries people", None),
        ("motor scooter", "a light two-wheeled vehicle with a small engine", 0),
    ]
    lead = "A '''scooterette''' or '''motor scooter''' is a light vehicle with two wheels."
    (sense,) = built(tmp_path, synsets, {"Scooterette": lead}).show("scooterette")
    assert sense["id"] == "00000001-n"


def test_a_name_in_use_goes_under_its_genus(tmp_path):
    synsets = [("structure", "a thing that is built", None), ("bridge", "a road over a river", 0)]
    pages = {"Karlov Span": "The '''Karlov Span''' is a stone bridge over the Danube in Serbia."}
    ontology = built(tmp_path, synsets, pages, "We drove across the Karlov Span at night.")
    assert upward(ontology, "Karlov Span") == ("instance_hypernym", "00000001-n")


def test_a_short_form_that_the_lead_gives_is_a_sense_of_its_word(tmp_path):
    synsets = [
        ("entity", "all that exists", None),
        ("tablet", "a slab of stone with an inscription", 0),
        ("computer", "a machine that calculates", 0),
    ]
    lead = (
        "A '''tablet computer''', often just '''the tablet''', is a portable computer "
        "that is worked by touching its screen."
    )
    use = "She taps the touch screen of her tablet to run apps. It is a new tablet computer."
    ontology = built(tmp_path, synsets, {"Tablet computer": lead}, use)
    assert upward(ontology, "tablet") == ("hypernym", "00000002-n")
    assert (
        ontology.disambiguate("tablet", "The tablet has a touch screen and runs apps.")["title"]
        == "Tablet computer"
    )


def test_a_place_is_not_matched_to_its_people(tmp_path):
    synsets = [
        ("entity", "all that exists", None),
        ("state", "a territory that is one of the parts of a nation", 0),
        ("Native American", "a member of the first peoples of America", 0),
        ("Kansas", "a member of a Siouan people who hunted buffalo", 2),
    ]
    pages = {
        "Kansas": "'''Kansas''' is a state in the middle of the United States. It borders Nebraska."
    }
    assert upward(built(tmp_path, synsets, pages), "Kansas") == ("instance_hypernym", "00000001-n")
