"""How alike a topic and a synset are in their names, and in the words that describe them."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexgraft.core.arrays import Ints
from lexgraft.core.matrices import cosines_with, entries, matrix
from lexgraft.core.vectors import Vectors, cosines
from lexgraft.lexicon.glosses import Glosses
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.profiles import Profiles
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.matching.bags import Bags
from lexgraft.text.keys import name_key


def shared_spelling(pairs: pl.DataFrame, inventory: Inventory) -> dict[str, pl.Series]:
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
    vectors = inventory.encoder.static(names.to_list())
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


class Wording:
    def __init__(self, inventory: Inventory, glosses: Glosses) -> None:
        self._inventory, self._glosses, self._bags = inventory, glosses, Bags(inventory)
        self._profiles = Profiles(inventory)

    def _definitions(self, numbers: Ints) -> Vectors:
        definitions = self._inventory.synsets["definition"].gather(numbers).fill_null("")
        return self._inventory.encoder.static(definitions.to_list())

    def shared(self, topics: Sequence[Topic], pairs: pl.DataFrame) -> dict[str, pl.Series]:
        """How well the two descriptions agree once the shared name is set aside."""
        inventory, bags, profiles = self._inventory, self._bags, self._profiles
        rows, numbers = pairs["topic"], pairs["number"]
        glosses = [" ".join([topic.qualifier, *topic.glosses]) for topic in topics]
        openings = [
            f"{gloss} {topic.description}" for gloss, topic in zip(glosses, topics, strict=True)
        ]
        own = bags.of_synsets(pairs)
        own_and_above = own.maximum(bags.of_hypernyms(pairs))
        gloss_vectors = inventory.encoder.static(glosses)
        kinds = _kinds(topics, inventory)
        features = {
            "lead_cosine": cosines_with(
                inventory.encoder.static(openings), rows, profiles.vectors, numbers
            ),
            "edges": np.log1p(profiles.neighbours.sum(axis=1))[numbers.to_numpy()],
            "gloss_cosine": cosines_with(gloss_vectors, rows, self._definitions, numbers),
            "kind_cosine": cosines_with(gloss_vectors, rows, self._glosses.of_parents, numbers),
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
