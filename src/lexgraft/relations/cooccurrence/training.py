"""The pairs that train and test the SVM.

Against random pairs an SVM learns only that related words occur together, and then accepts every
candidate. So each related pair here is matched by an unrelated one with about as many snippets.
"""

import numpy as np
import polars as pl

from lexgraft.core.edges import one_per_id
from lexgraft.evidence.protocol import Evidence
from lexgraft.relations.cooccurrence.candidates import CONTEXTS_TO_MINE, PAIR, neighbours
from lexgraft.relations.cooccurrence.observations import Observed, counted, joined, observe
from lexgraft.relations.knowledge.closure import Closure, is_first_of_its_pair
from lexgraft.relations.knowledge.concepts import Concepts

_OF_EACH_CLASS = 2_500
_EDGES_OF_A_TYPE = 6_000
_CONTEXTS_TO_TRAIN = 8  # of a term, where the text is big enough
_ONE_TESTS_IN = 6
_FEWEST_OF_A_CLASS = 10  # to train, and to test


def training_pairs(
    edges: pl.DataFrame,
    leading: pl.DataFrame,
    concepts: Concepts,
    closure: Closure,
    evidence: Evidence,
) -> Observed:
    """Pairs along `edges`, which are `related`, and as many that are merely neighbours in the text.

    Those that are not for `training` are for testing.
    """

    def seen(pairs: pl.DataFrame, related: bool) -> Observed:
        pairs = counted(_shuffled(pairs), concepts, evidence).filter(pl.col("joint_passages") > 0)
        observed = observe(pairs.with_columns(related=related), concepts, evidence)
        return observed.only(observed.pairs["snippet_count"] > 0)

    positives = seen(_wordnet_pairs(edges, leading), related=True)
    positives = positives.only(pl.int_range(positives.pairs.height, eager=True) < _OF_EACH_CLASS)
    terms = positives.pairs.select("source", "first")
    if few := positives.pairs.height < _OF_EACH_CLASS / 2:
        commonest = leading.filter("dominant").sort(
            "passages", descending=True, maintain_order=True
        )
        terms = pl.concat([terms, commonest.select(terms.columns).head(_OF_EACH_CLASS)])
    limit = CONTEXTS_TO_MINE if few else _CONTEXTS_TO_TRAIN
    near = neighbours(terms.unique(maintain_order=True), limit, concepts, evidence).select(PAIR)
    tied = closure.implied(near) | closure.siblings(near)
    parts = [positives, seen(near.filter(~tied), related=False)]
    if few:  # a small text shows few edges, so looser ties must teach too
        parts.append(seen(near.filter(tied), related=True))
    both = joined(parts)
    both = both.only(both.pairs.select(is_first_of_its_pair()).to_series())

    band = pl.col("snippet_count").log(2).floor()
    related = pl.col("related")
    room = pl.min_horizontal(related.sum().over(band), (~related).sum().over(band))
    pairs, snippets = both.only(
        both.pairs.select(pl.int_range(pl.len()).over(band, related) < room).to_series()
    )
    return Observed(
        pairs.with_columns(training=pl.int_range(pl.len()) % _ONE_TESTS_IN > 0), snippets
    )


def can_teach(pairs: pl.DataFrame) -> bool:
    """Whether there are enough related and unrelated pairs, both to train and to test."""
    classes = pairs.drop_nulls("training").group_by("training", "related").len()
    return classes.filter(pl.col("len") >= _FEWEST_OF_A_CLASS).height == 4


def _wordnet_pairs(edges: pl.DataFrame, leading: pl.DataFrame) -> pl.DataFrame:
    """A sample of the wordnet's edges between nouns, in which no relation swamps the others."""
    clear = leading.filter("dominant", pl.col("passages") > 0)
    pairs = (
        one_per_id(edges)
        .join(clear, "source", maintain_order="left")
        .join(clear.select(target="source", second="first"), "target", maintain_order="left")
    )
    place = pl.int_range(pl.len()).over("relation")
    return _shuffled(pairs).filter(place < _EDGES_OF_A_TYPE).select(PAIR)


def _shuffled(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows in a random order that is the same every time."""
    return rows[np.random.default_rng(0).permutation(rows.height)]
