"""The pairs of a topic and a noun synset that are worth scoring."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import ceil
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexgraft.core.batching import slices_of
from lexgraft.core.vectors import Vectors
from lexgraft.lexicon.glosses import Glosses
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.articles.leads import YEAR
from lexgraft.senses.articles.names import Naming
from lexgraft.senses.articles.packing import pack, unpack
from lexgraft.senses.articles.topics import Topic

_TOPICS_PER_BATCH = 8_000
_OPENING = 300  # characters of a lead that still describe its subject
# Sentence vectors are dear, so a pair with no sure name in common must earn its own.
_LEAST_LIKENESS = 0.5
_LEAST_FOR_THE_LIKEST = 0.35  # will do for the topics that are likest to their synset
_MOST_BEHIND = 0.08  # the likest, to count as one of those
_SETTLED_LIKENESS = 0.7  # a namesake this alike spares the search among all glosses
_NEAREST_GLOSSES = 3
_KEPT_COLUMNS = (
    *("topic", "number", "name", "key", "naming", "names_shared", "quick_cosine"),
    *("lemma", "word", "inflected", "polysemy", "rank", "dominance", "tagged"),
)


class Batch(NamedTuple):
    topics: list[Topic]
    pairs: pl.DataFrame  # `topic` is a place in `topics`, and `position` among all that were shown


class Shortlist:
    """Is shown all topics, and keeps those that have a promising pair or may be new senses.

    Most articles of a big wiki are neither, so most are forgotten with their batch. The rest are
    kept packed.
    """

    def __init__(self, inventory: Inventory) -> None:
        self._inventory, self.glosses = inventory, Glosses(inventory)
        self._synsets = inventory.synsets.select(
            "number", "instance", synset_years=pl.col("text").str.extract_all(YEAR)
        )
        self._first_lemmas = (
            inventory.spellings.filter(~pl.col("inflected"), pos="n")
            .sort("position", "key")
            .unique("number", keep="first")
        )
        self._likest = np.full(inventory.synsets.height, -np.inf, np.float32)  # of each synset
        self._shown = 0
        self._packed: list[bytes] = []
        self._pairs = self._likely([])

    def add(self, topics: Sequence[Topic]) -> None:
        pairs = self._likely(topics).with_columns(pl.col("topic") + self._shown)
        np.maximum.at(self._likest, pairs["number"].to_numpy(), pairs["quick_cosine"].to_numpy())
        # Filtered strings are views of the whole batch's, which copying them lets go.
        fresh = self._promising(pairs).with_columns(pl.col(pl.String) + "")
        # A synset's likest topic only gets liker, so a pair that is dropped would never return.
        self._pairs = pl.concat([self._promising(self._pairs), fresh])
        paired = set(fresh["topic"])
        numbered = enumerate(topics, self._shown)
        self._packed.append(
            pack({at: one for at, one in numbered if one.may_be_new or at in paired})
        )
        self._shown += len(topics)

    def topics(self) -> Iterator[tuple[int, Topic]]:
        """Those that it has kept, each after its position among all that were shown."""
        return chain.from_iterable(map(unpack, self._packed))

    @property
    def batch_count(self) -> int:
        return ceil(self._pairs["topic"].n_unique() / _TOPICS_PER_BATCH)

    def batches(self) -> Iterator[Batch]:
        """The promising pairs, in order. There is one batch even if there are none."""
        pairs = self._pairs.rename({"topic": "position"})
        is_paired = np.zeros(self._shown, np.bool_)
        is_paired[pairs["position"]] = True
        topics = (topic for at, topic in self.topics() if is_paired[at])
        for positions in slices_of(
            pairs.select(pl.col("position").unique().sort()), _TOPICS_PER_BATCH
        ):
            own = positions.with_row_index("topic").join(pairs, "position", maintain_order="right")
            yield Batch(list(islice(topics, positions.height)), own)

    def _likely(self, topics: Sequence[Topic]) -> pl.DataFrame:
        """Each topic with its namesakes and lookalikes."""
        inventory = self._inventory
        openings = [f"{topic.text} {topic.description[:_OPENING]}" for topic in topics]
        vectors = inventory.encoder.static(openings)

        def with_likeness(pairs: pl.DataFrame) -> pl.DataFrame:
            likeness = self.glosses.likeness(vectors, pairs["topic"], pairs["number"])
            return pairs.with_columns(quick_cosine=likeness)

        named = with_likeness(_namesakes(topics, inventory))
        is_sure = pl.col("naming") <= Naming.LISTED
        settled = set(named.filter(is_sure, pl.col("quick_cosine") >= _SETTLED_LIKENESS)["topic"])
        unsettled = [at for at, one in enumerate(topics) if one.may_be_new and at not in settled]
        unnamed = with_likeness(self._lookalikes(np.array(unsettled, np.uint32), vectors))
        about = pl.DataFrame(
            {"years": openings, "may_be_new": [topic.may_be_new for topic in topics]},
            {"years": pl.String, "may_be_new": pl.Boolean},
        ).with_columns(pl.col("years").str.extract_all(YEAR))
        shared_years = pl.col("years").list.set_intersection("synset_years").list.len()
        dated = pl.col("years").list.len() > 0
        return (
            pl.concat([named, unnamed], how="diagonal_relaxed")
            .unique(["topic", "number"], keep="first", maintain_order=True)
            .select(_KEPT_COLUMNS)
            .join(about.with_row_index("topic"), on="topic")
            .join(self._synsets, on="number")
            .with_columns(
                dated=dated,
                years_agree=shared_years.clip(0, 2),
                years_clash=(shared_years == 0) & dated & (pl.col("synset_years").list.len() > 0),
            )
            .drop("years", "synset_years")
            .sort("topic", "number")
        )

    def _lookalikes(self, topics: NDArray[np.uint32], vectors: Vectors) -> pl.DataFrame:
        """The synsets with the nearest glosses: the wordnet may know a thing by another name."""
        nearest = self.glosses.nearest(vectors[topics], "n", _NEAREST_GLOSSES)
        return (
            pl.DataFrame({"topic": topics.repeat(nearest.shape[1]), "number": nearest.ravel()})
            .join(self._first_lemmas, on="number", maintain_order="left")
            .with_columns(
                naming=pl.lit(Naming.NONE.value), name=pl.lit(""), key=pl.lit(""), names_shared=0
            )
        )

    def _promising(self, pairs: pl.DataFrame) -> pl.DataFrame:
        likeness, fits_years = pl.col("quick_cosine"), ~pl.col("years_clash")
        likest = pl.Series(self._likest).gather(pairs["number"])
        is_near_best = likeness >= pl.lit(likest) - _MOST_BEHIND
        return pairs.filter(
            (pl.col("naming") <= Naming.LISTED)
            | (pl.col("years_agree") > 1)
            | (fits_years & (likeness >= _LEAST_LIKENESS) & pl.col("may_be_new"))
            | (fits_years & is_near_best & (likeness >= _LEAST_FOR_THE_LIKEST))
        )


def _namesakes(topics: Sequence[Topic], inventory: Inventory) -> pl.DataFrame:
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
