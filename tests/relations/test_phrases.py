import polars as pl
import pytest
from relations.graphs import Graph

from lexgraft.relations.cooccurrence.observations import counted, observe
from lexgraft.relations.cooccurrence.wording import worded
from lexgraft.relations.knowledge.concepts import Concepts
from lexgraft.text.tokens import tokenise

NOUNS = ["furniture", "kitchen", "wall", "kitchen wall", "cabinet", "job", "China", "bird of prey"]


def household(*more):
    graph = Graph()
    for noun in [*NOUNS, "bird", "prey", *more]:
        graph.synset(noun)
    graph.synset("design", share=0.6)
    graph.synset("to design", "design", pos="v", share=0.4)
    graph.synset("hold", pos="v")
    for adjective in "tall", "old":
        graph.synset(adjective, pos="a")
    for sense in "river", "money", "tilt":
        graph.synset(sense, "bank", share=1 / 3)
    return graph


def named(graph, text, folder):
    concepts = Concepts(graph.build(folder)[0])
    heads = concepts.phrases.find(pl.select(tokenise(pl.lit(text))).to_series())
    return concepts.resolved(heads)["target"].to_list()


def shown(graph, words, folder):
    tables, index = graph.build(folder)
    concepts = Concepts(tables)
    pairs = pl.DataFrame({"target": words}).with_columns(
        second="target", source=pl.lit("furniture"), first=pl.lit("furniture")
    )
    pairs = pairs.with_columns(of_new=False, page=pl.lit(""), sentence=pl.lit(""))
    observed = observe(counted(pairs, concepts, index), concepts, index)
    return worded(observed, {}, concepts.phrases.verbs).drop_nulls("snippets")


@pytest.mark.parametrize(
    ("text", "concepts"),
    [
        ("furniture such as kitchen wall cabinets", ["furniture", "cabinet"]),
        ("the kitchen walls, and birds of prey", ["kitchen wall", "bird of prey"]),
        ("a wall-mounted cabinet", ["cabinet"]),
        ("a tall, old cabinet", ["cabinet"]),
        ("one who designs the design", ["design"]),
        ("cabinets of china from China, by Steve Jobs", ["cabinet", "China"]),
        ("a wall of the bank", ["wall"]),
        ("of the", []),
        ("", []),
    ],
)
def test_a_noun_phrase_names_one_concept_or_none(tmp_path, text, concepts):
    assert named(household(), text, tmp_path) == concepts


def test_the_longest_known_phrase_wins(tmp_path):
    graph = household("wall cabinet")
    assert named(graph, "such as kitchen wall cabinets", tmp_path) == ["wall cabinet"]


def test_a_snippet_speaks_only_for_whole_noun_phrases_of_one_sentence(tmp_path):
    graph = household("wall cabinet")
    graph.say("It was cold.[1] They sell furniture such as kitchen wall cabinets. So there.", 2)
    graph.say("They make furniture. Jobs are few.")
    words = ["kitchen", "wall", "kitchen wall", "cabinet", "wall cabinet", "job"]
    rows = shown(graph, words, tmp_path)
    assert rows.select("source", "pattern", "target").rows() == [
        ("wall cabinet", "Y such as X", "furniture")
    ]
    (snippet,) = rows["snippets"].item()
    assert snippet["text"] == "They sell furniture such as kitchen wall cabinets."


@pytest.mark.parametrize(
    ("texts", "pattern"),
    [
        (["Cabinets are a sturdy, old furniture."], None),
        (["Cabinets made by Smith as furniture."], None),
        (["A set of cabinets holds furniture."], None),
        (["Cabinets do not hold furniture."], None),
        (["They cut cabinets into furniture."], None),
        (["Cabinets for furniture.", "Old cabinets for furniture."], "X for Y"),
        (["Cabinets and furniture.", "Cabinets hold furniture."], "X hold Y"),
        (["A cabinet holds the tall old furniture."], "X holds the Y"),
    ],
)
def test_the_pattern_shown_is_readable_and_says_what_the_text_does(tmp_path, texts, pattern):
    graph = household()
    for text in [*texts, "Furniture.", "More furniture."]:
        graph.say(text)
    assert shown(graph, ["cabinet"], tmp_path)["pattern"].item() == pattern
