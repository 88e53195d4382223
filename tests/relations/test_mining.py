from itertools import product

import polars as pl
import pytest
from relations.graphs import Graph

from lexgraft.core.schemas import EDGES, NOTES
from lexgraft.core.sentence_model import sentence_model
from lexgraft.core.vectors import Encoder
from lexgraft.relations.mining import mine_relations
from lexgraft.relations.settings import RelationSettings

WORDS = ["".join(parts) + "k" for parts in product("bdglm", "aiou", "nprtv", "aiou")]


def mine(graph, folder, **settings):
    """So little text leaves every edge in some doubt."""
    encoder, chosen = Encoder(sentence_model()), {"min_confidence": 0.5} | settings
    rows = mine_relations(*graph.build(folder), encoder, RelationSettings(**chosen), None)
    return rows[EDGES], rows[NOTES]


def invented_world():
    """The text says "is used for" of related words, and as often "stood near" of unrelated ones."""
    graph = Graph()
    for verb in "stand", "use":
        graph.synset(verb, pos="v")
    for number in range(0, 360, 3):
        tool, task, bystander = WORDS[number : number + 3]
        other_task = WORDS[number - 5]
        # Half of the edges are named by a definition, and so are held out.
        named = f"for the {task}, near the {other_task}" if number % 6 else ""
        graph.synset(tool, definition=named)
        graph.synset(task)
        graph.synset(bystander, definition=f"for the {task}, near the {WORDS[number - 1]}")
        graph.edge(tool, "domain_topic", task)
        graph.edge(bystander, "domain_topic", task)
        graph.say(f"The {tool} is used for {task}s.", 2)
        graph.say(f"The {bystander} is used for {task}s.", 2)
        graph.say(f"The {tool} stood near the {other_task}.", 2)
        graph.say(f"The {bystander} stood near the {WORDS[number - 1]}.", 2)
        graph.say(f"The {tool} stood near the {WORDS[number - 30]}.", 2)
    return graph


def add_new_synset(graph, word, uses, share=1.0):
    lead = "It is " + ", or ".join(f"for the {use}" for use in uses) + ", near the fence."
    graph.synset(f"w-{word}", word, share=share, article=(word.title(), lead))
    graph.say(f"The {word} stood near the fence.", 2)
    for use in uses:
        graph.say(f"The {word} is used for {use}s.", 2)


@pytest.fixture(scope="module")
def world():
    graph = invented_world()
    for word in "fence", "harvest", "machine", "device":
        graph.synset(word)
    graph.synset("bat", definition="a nocturnal flying mammal with wings", share=0.6)
    graph.synset("club", "bat", definition="a wooden club for hitting a baseball", share=0.4)
    graph.edge("machine", "hypernym", "device")
    add_new_synset(graph, "zapper", ["harvest", "machine", "device"])
    graph.edge("w-zapper", "hypernym", "machine")
    # The text's rippers are mostly another sense, and its snippets are about that one.
    add_new_synset(graph, "ripper", ["harvest"], share=0.1)
    graph.synset("ripper", definition="a tool that is used for harvests", share=0.9)
    graph.synset("w-lathe", "lathe", article=("Lathe", "It is for wooden baseball hitting bats."))
    graph.say("The lathe is used for bats.", 2)
    graph.say("A harvest.", 9)
    return graph


@pytest.fixture(scope="module")
def mined(world, tmp_path_factory):
    return mine(world, tmp_path_factory.mktemp("world"))


def test_only_the_related_unimplied_pair_of_sure_senses_is_added(mined):
    edges, _ = mined
    assert edges.schema == EDGES.empty().schema
    edges = edges.filter(source="w-zapper")
    assert edges.select("relation", "target", "pattern", "origin").rows() == [
        ("related", "harvest", "X is used for Y", "mined")
    ]
    assert 0.5 < edges["confidence"][0] < 1
    assert [s["text"] for s in edges["snippets"][0]] == ["The zapper is used for harvests."]


def test_a_lead_ties_a_new_sense_to_the_sense_that_it_means(mined):
    edges = mined[0].filter(source="w-lathe")
    assert edges.select("target", "pattern").rows() == [("club", "the description of X mentions Y")]
    assert edges["snippets"][0][0]["page"] == "Lathe"


def test_snippets_do_not_speak_for_a_rare_sense_of_their_word(mined):
    snippets = mined[0].filter(source="w-ripper")["snippets"].explode().drop_nulls()
    assert {snippet["page"] for snippet in snippets} <= {"Ripper"}


def test_the_notes_give_the_held_out_score_and_the_counts(mined):
    notes = {note: (count, example) for note, count, example in mined[1].rows()}
    assert float(notes["pairs held out to test the SVM"][1].removeprefix("AUC ")) > 0.95
    assert notes["related edges mined"][0] == mined[0]["id"].n_unique()


def test_mining_again_gives_the_same_rows(world, mined, tmp_path):
    assert all(map(pl.DataFrame.equals, mine(world, tmp_path), mined))


@pytest.mark.parametrize("settings", [{"min_confidence": 1}, {"pattern_frequency": 10**6}])
def test_settings_that_leave_nothing_are_no_error(world, tmp_path, settings):
    edges, _ = mine(world, tmp_path, **{"min_confidence": 0.999} | settings)
    assert edges.equals(EDGES.empty())


@pytest.mark.parametrize("text", ["", "Nothing.", "An oak is a tree by the road."])
@pytest.mark.parametrize("pos", ["n", "v"])
def test_too_little_to_train_on_gives_no_edges_and_a_note(tmp_path, text, pos):
    graph = Graph()
    for word in "oak", "tree", "road":
        graph.synset(word, definition="a tree by the road", pos=pos)
    graph.edge("oak", "hypernym", "tree")
    graph.say(text)
    edges, notes = mine(graph, tmp_path)
    assert edges.is_empty()
    assert notes.schema == NOTES.empty().schema
    assert "too few" in notes["note"].item()
