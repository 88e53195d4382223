"""Pairs of a topic and a noun synset that it may be about, and what speaks for each."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexgraft.core.vectors import Vectors, cosines
from lexgraft.senses.inventory import Inventory, entries, matrix
from lexgraft.senses.keys import name_key
from lexgraft.senses.names import Naming, bare_title
from lexgraft.senses.profiles import Profiles
from lexgraft.senses.proper_names import name_chances
from lexgraft.senses.scorer import Scorer
from lexgraft.senses.topics import Topic
from lexgraft.senses.wording import Bags

_YEAR = re.compile(r"\b(?:1\d{3}|20\d\d)\b")
_OPENING = 300  # characters of a lead that still describe its subject
# Sentence vectors are dear, so a pair with no sure name in common must earn its own.
_LEAST_LIKENESS = 0.5
_MOST_BEHIND = 0.08  # the synset's likest topic
_SETTLED_LIKENESS = 0.7  # a namesake this alike spares the search among all glosses
_NEAREST_GLOSSES = 3

# None of these grows with the size of the sources.
FEATURES = (
    *(f"named_{naming.name.lower()}" for naming in Naming),
    *("names_shared", "name_words", "inflected", "same_case", "polysemy", "rank", "dominance"),
    *("first_sense", "tagged", "edges", "lead_cosine", "lead_cosine_margin", "edges_margin"),
    *("name_cosine", "title_covered", "lemma_covered"),
    *("instance", "capital_lemma", "proper", "has_article", "qualified", "has_gloss"),
    *("cosine", "quick_cosine", "gloss_cosine", "overlap", "kind_overlap", "qualifier_overlap"),
    *("kind_fits", "is_its_kind", "kind_cosine", "same_lexfile", "has_kind"),
    *("years_agree", "years_clash", "dated", "proper_instance"),
    *("is_name", "name_as_common", "kind_as_instance"),
    *("cosine_margin", "overlap_margin", "gloss_cosine_margin", "kind_cosine_margin"),
)


def namesakes(topics: Sequence[Topic], inventory: Inventory) -> pl.DataFrame:
    """Each `topic` (its position) with the `number` of each noun synset that shares a name."""
    names = pl.DataFrame(
        [
            (position, key, name, naming)
            for position, topic in enumerate(topics)
            for key, (name, naming) in topic.names.items()
        ],
        schema={"topic": pl.UInt32, "key": pl.String, "name": pl.String, "naming": pl.Int8},
        orient="row",
    )
    unspaced = pl.col("key").str.replace_all(" ", "")  # a water mill is a watermill
    return (
        names.join(inventory.spellings.filter(pos="n"), on=unspaced, coalesce=False)
        .sort(
            "topic",
            "number",
            "naming",
            "inflected",
            pl.col("key") != pl.col("key_right"),
            -pl.col("key").str.len_chars().cast(pl.Int32),
            "key",
        )
        .with_columns(
            names_shared=(pl.col("naming") < Naming.VARIANT).sum().over("topic", "number")
        )
        .unique(["topic", "number"], keep="first", maintain_order=True)
    )


def describe_pairs(topics: Sequence[Topic], inventory: Inventory, is_name: Scorer) -> pl.DataFrame:
    """The pairs that are worth scoring, with their FEATURES."""
    pairs = _promising(topics, inventory)
    used = pairs["topic"].unique().sort()
    names = name_chances([topics[position] for position in used], inventory, is_name)
    pairs = pairs.with_columns(
        is_name=names.gather(used.search_sorted(pairs["topic"])),
        cosine=inventory.closeness(pairs["text"], pairs["number"]),
        **_shared_wording(topics, pairs, inventory),
        **_shared_spelling(pairs, inventory),
    )
    return pairs.with_columns(
        *((pl.col("naming") == naming).alias(f"named_{naming.name.lower()}") for naming in Naming),
        *(
            (pl.col(name) - pl.col(name).max().over("topic")).alias(f"{name}_margin")
            for name in ("cosine", "overlap", "gloss_cosine", "kind_cosine", "lead_cosine", "edges")
        ),
        pl.col("polysemy", "rank").log(),
        pl.col("names_shared", "tagged").log1p(),
        first_sense=pl.col("rank") == 1,
        name_words=pl.col("key").str.count_matches(" ").clip(0, 2),
        same_case=pl.col("name").str.slice(1) == pl.col("lemma").str.slice(1),
        capital_lemma=pl.col("lemma") != pl.col("word"),
        name_as_common=pl.col("is_name") * (pl.col("lemma") == pl.col("word")),
        kind_as_instance=(1 - pl.col("is_name")) * pl.col("instance"),
        proper_instance=pl.col("proper") & pl.col("instance"),
    )


def _promising(topics: Sequence[Topic], inventory: Inventory) -> pl.DataFrame:
    vectors = inventory.encoder.quick(
        [f"{topic.text} {topic.description[:_OPENING]}" for topic in topics]
    )

    def with_likeness(pairs: pl.DataFrame) -> pl.DataFrame:
        return pairs.with_columns(
            quick_cosine=cosines(vectors, pairs["topic"], inventory.vectors, pairs["number"])
        )

    naming, likeness = pl.col("naming"), pl.col("quick_cosine")
    named = with_likeness(namesakes(topics, inventory))
    settled = set(named.filter(naming <= Naming.LISTED, likeness >= _SETTLED_LIKENESS)["topic"])
    unsettled = [at for at, topic in enumerate(topics) if topic.may_be_new and at not in settled]
    unnamed = with_likeness(_lookalikes(np.array(unsettled, np.uint32), vectors, inventory))
    synsets = inventory.synsets.select(
        "number", "instance", synset_years=pl.col("text").str.extract_all(_YEAR.pattern)
    )
    shared_years = pl.col("years").list.set_intersection("synset_years").list.len()
    is_alike = (likeness >= _LEAST_LIKENESS) & ~pl.col("years_clash")
    is_near_best = likeness >= likeness.max().over("number") - _MOST_BEHIND
    return (
        pl.concat([named, unnamed], how="diagonal_relaxed")
        .unique(["topic", "number"], keep="first", maintain_order=True)
        .join(_about_topics(topics), on="topic")
        .join(synsets, on="number")
        .with_columns(
            years_agree=shared_years.clip(0, 2),
            years_clash=(shared_years == 0)
            & pl.col("dated")
            & (pl.col("synset_years").list.len() > 0),
        )
        .filter(
            (naming <= Naming.LISTED)
            | (pl.col("years_agree") > 1)
            | (is_alike & pl.col("may_be_new"))
            | (is_near_best & ~pl.col("years_clash") & (likeness >= _LEAST_LIKENESS - 0.15))
        )
        .drop("years", "synset_years")
        .sort("topic", "number")
    )


def _lookalikes(topics: np.ndarray, vectors: Vectors, inventory: Inventory) -> pl.DataFrame:
    """The synsets whose glosses are nearest, since the wordnet may know a thing by another name."""
    nearest, _ = inventory.nearest(vectors[topics], "n", _NEAREST_GLOSSES)
    first_lemmas = (
        inventory.spellings.filter(~pl.col("inflected"))
        .sort("position", "key")
        .unique("number", keep="first")
    )
    return (
        pl.DataFrame({"topic": topics.repeat(nearest.shape[1]), "number": nearest.ravel()})
        .join(first_lemmas, on="number", maintain_order="left")
        .with_columns(
            naming=pl.lit(Naming.NONE.value), name=pl.lit(""), key=pl.lit(""), names_shared=0
        )
    )


def _about_topics(topics: Sequence[Topic]) -> pl.DataFrame:
    rows = [
        (
            topic.text,
            bare_title(topic.title),
            _YEAR.findall(f"{topic.text} {topic.description[:_OPENING]}"),
            any(word[0].isupper() for word in bare_title(topic.title).split()[1:]),
            topic.length > 0,
            bool(topic.qualifier),
            bool(topic.gloss),
            topic.may_be_new,
        )
        for topic in topics
    ]
    flags = dict.fromkeys(
        ("proper", "has_article", "qualified", "has_gloss", "may_be_new"), pl.Boolean
    )
    schema: dict[str, Any] = {
        "text": pl.String,
        "bare_title": pl.String,
        "years": pl.List(pl.String),
        **flags,
    }
    frame = pl.DataFrame(rows, schema=schema, orient="row").with_row_index("topic")
    return frame.with_columns(dated=pl.col("years").list.len() > 0)


def _shared_spelling(pairs: pl.DataFrame, inventory: Inventory) -> dict[str, pl.Series]:
    """How alike the title and the synset's likest lemma are."""
    members = (
        pairs.select("bare_title", lemma=inventory.synsets["lemmas"].gather(pairs["number"]))
        .with_row_index("pair")
        .explode("lemma")
    )
    names = pl.concat([members["bare_title"], members["lemma"]]).unique().sort()
    titles, lemmas = (
        names.search_sorted(members["bare_title"]),
        names.search_sorted(members["lemma"]),
    )
    vectors = inventory.encoder.quick(names.to_list())
    words = pl.Series(
        [[word[:5] for word in name_key(name).split()] for name in names], dtype=pl.List(pl.String)
    )
    shared = words.gather(titles).list.set_intersection(words.gather(lemmas)).list.len()
    best = (
        members.with_columns(
            name_cosine=cosines(vectors, titles, vectors, lemmas),
            title_covered=shared / words.gather(titles).list.len().clip(1),
            lemma_covered=shared / words.gather(lemmas).list.len().clip(1),
        )
        .group_by("pair", maintain_order=True)
        .agg(pl.col("name_cosine", "title_covered", "lemma_covered").max())
    )
    return best.drop("pair").to_dict()


def _shared_wording(
    topics: Sequence[Topic], pairs: pl.DataFrame, inventory: Inventory
) -> dict[str, pl.Series]:
    """How well the two descriptions agree once the shared name is set aside."""
    used = pairs["topic"].unique().sort()
    topics = [topics[position] for position in used]
    pairs = pairs.with_columns(topic=used.search_sorted(pairs["topic"]))
    rows, numbers = pairs["topic"], pairs["number"]

    bags = Bags(inventory)
    glosses = [" ".join([topic.qualifier, *topic.glosses]) for topic in topics]
    openings = [
        f"{gloss} {topic.description}" for gloss, topic in zip(glosses, topics, strict=True)
    ]
    own = bags.of_synsets(pairs)
    own_and_above = own.maximum(bags.of_hypernyms(pairs))
    gloss_vectors = inventory.encoder.quick(glosses)
    definitions = inventory.synsets["definition"].fill_null("").to_list()
    kinds = _kinds(topics, inventory)
    profiles = Profiles(inventory)
    features = {
        "lead_cosine": cosines(inventory.encoder.quick(openings), rows, profiles.vectors, numbers),
        "edges": np.log1p(profiles.neighbours.sum(axis=1))[numbers.to_numpy()],
        "gloss_cosine": cosines(gloss_vectors, rows, inventory.encoder.quick(definitions), numbers),
        "kind_cosine": cosines(gloss_vectors, rows, inventory.parent_vectors, numbers),
        "overlap": Bags.covered(own, bags.of(openings, pairs)),
        "kind_overlap": Bags.covered(bags.of(glosses, pairs), own_and_above),
        "qualifier_overlap": Bags.covered(
            bags.of([topic.qualifier for topic in topics], pairs), own_and_above
        ),
        "kind_fits": kinds[rows.to_numpy()]
        .multiply(inventory.ancestry[numbers.to_numpy()])
        .sum(axis=1)
        > 0,
        "is_its_kind": entries(kinds, rows, numbers) > 0,
        "same_lexfile": inventory.by_lexfile(kinds, rows, numbers).clip(0, 1),
        "has_kind": kinds.sum(axis=1)[rows.to_numpy()] > 0,
    }
    return {name: pl.Series(values) for name, values in features.items()}


def _kinds(topics: Sequence[Topic], inventory: Inventory) -> csr_array:
    """At [topic, synset], how likely a word that says what kind of thing it is has that sense."""
    heads = pl.DataFrame(
        [
            (position, mention.key)
            for position, topic in enumerate(topics)
            for gloss in topic.glosses
            for mention in inventory.grammar.mentions(gloss, "n")
            if mention.head or mention.other_head
        ],
        schema={"topic": pl.UInt32, "key": pl.String},
        orient="row",
    )
    senses = heads.unique(maintain_order=True).join(
        inventory.spellings.filter(pos="n"), on="key", maintain_order="left_right"
    )
    return matrix(
        senses["topic"],
        senses["number"],
        (len(topics), inventory.synsets.height),
        senses["dominance"],
    )
