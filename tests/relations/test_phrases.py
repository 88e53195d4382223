import polars as pl
import pytest
from relations.graphs import Graph

from lexgraft.evidence.tokens import tokenise
from lexgraft.relations.concepts import Concepts
from lexgraft.relations.observations import observe
from lexgraft.relations.wording import worded

NOUNS = ["furniture", "kitchen", "wall", "kitchen wall", "cabinet", "job", "China", "bird of prey"]


def household(*more):
    graph = Graph()
    for noun in [*NOUNS, "bird", "prey", *more]:
        graph.synset(noun)
    graph.synset("design", share=0.6)
    graph.synset("to design", "design", pos="v", share=0.4)
    for sense in "river", "money", "tilt":
        graph.synset(sense, "bank", share=1 / 3)
    return graph


def named(graph, text, folder):
    concepts = Concepts(graph.build(folder)[0])
    return concepts.named_in(pl.select(tokenise(pl.lit(text))).to_series())["target"].to_list()


@pytest.mark.parametrize(
    ("text", "concepts"),
    [
        ("furniture such as kitchen wall cabinets", ["cabinet", "furniture"]),
        ("the kitchen walls, and birds of prey", ["bird of prey", "kitchen wall"]),
        ("a wall-mounted cabinet", ["cabinet"]),
        ("one who designs the design", ["design"]),
        ("cabinets of china from China, by Steve Jobs", ["China", "cabinet"]),
        ("a wall of the bank", ["wall"]),
    ],
)
def test_a_noun_phrase_names_one_concept_or_none(tmp_path, text, concepts):
    assert named(household(), text, tmp_path) == concepts


def test_the_longest_known_phrase_wins(tmp_path):
    graph = household("wall cabinet")
    assert named(graph, "such as kitchen wall cabinets", tmp_path) == ["wall cabinet"]


def test_a_snippet_speaks_only_for_whole_noun_phrases_of_one_sentence(tmp_path):
    graph = household("wall cabinet")
    graph.say("It was cold.[1] They sell furniture such as kitchen wall cabinets. So there.")
    graph.say("They make furniture. Jobs are few.")
    tables, index = graph.build(tmp_path)
    words = ["kitchen", "wall", "kitchen wall", "cabinet", "wall cabinet", "job"]
    pairs = pl.DataFrame({"target": words}).with_columns(
        second="target", source=pl.lit("furniture"), first=pl.lit("furniture")
    )
    shown = worded(observe(pairs, Concepts(tables), index), {"Y such as X": 1.0})
    text = "They sell furniture such as kitchen wall cabinets."
    assert shown.select("source", "pattern", "target", "snippets").rows() == [
        ("wall cabinet", "Y such as X", "furniture", [{"page": "Page 0", "text": text}])
    ]


@pytest.mark.parametrize(
    ("texts", "pattern"),
    [
        (["Cabinets are a sturdy, old furniture."], None),
        (["A cabinet is a tall old furniture."], "X is a Y"),
        (["Cabinets made by Smith as furniture."], None),
        (["A set of cabinets is called furniture."], None),
        (["Cabinets and furniture.", "Cabinets hold furniture."], "X hold Y"),
    ],
)
def test_the_pattern_shown_is_readable_and_says_what_the_text_does(tmp_path, texts, pattern):
    graph = household()
    for text in [*texts, "Furniture.", "More furniture."]:
        graph.say(text)
    tables, index = graph.build(tmp_path)
    pair = dict.fromkeys(["source", "first"], "cabinet") | dict.fromkeys(
        ["target", "second"], "furniture"
    )
    observed = observe(pl.DataFrame(pair), Concepts(tables), index)
    assert worded(observed, {})["pattern"].item() == pattern
