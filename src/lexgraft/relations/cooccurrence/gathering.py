"""Putting to the text the pairs that the SVM learns from, and those that it judges."""

from typing import NamedTuple

import polars as pl

from lexgraft.relations.cooccurrence.candidates import (
    companion_pairs,
    described_pairs,
    leading_terms,
)
from lexgraft.relations.cooccurrence.observations import Observed, counted, joined, observe
from lexgraft.relations.cooccurrence.training import can_teach, training_pairs
from lexgraft.relations.knowledge.known import Knowledge

_LEAST_NPMI, _FEWEST_PASSAGES = 0.2, 3
_DULL_FILES = ("noun.Tops", "noun.time", "noun.quantity")


class Survey(NamedTuple):
    """What can be had without reading any description."""

    leading: pl.DataFrame
    examples: Observed
    companions: pl.DataFrame | None  # if the training examples suffice to judge them


def survey(own_edges: pl.DataFrame, known: Knowledge) -> Survey:
    concepts, _, closure, evidence = known
    leading = leading_terms(concepts, evidence)
    examples = training_pairs(own_edges, leading, concepts, closure, evidence)
    companions = companion_pairs(leading, concepts, evidence) if can_teach(examples.pairs) else None
    return Survey(leading, examples, companions)


def gather(readings: pl.DataFrame, surveyed: Survey, known: Knowledge) -> Observed:
    """The training examples, and then the pairs to judge, for which `training` is null."""
    if surveyed.companions is None:
        return surveyed.examples
    concepts, meanings, closure, evidence = known
    both = [described_pairs(readings, surveyed.leading), surveyed.companions]
    pairs = pl.concat(both, how="diagonal")
    dull = meanings.synsets.filter(pl.col("lexfile").is_in(_DULL_FILES))["synset"].implode()
    pairs = pairs.filter(
        ~closure.implied(pairs)
        & ~closure.siblings(pairs),  # June and July: their parent says it all
        ~pl.col("source").is_in(dull) | pl.col("of_new"),
        ~pl.col("target").is_in(dull),
    )
    of_new = pl.col("of_new").fill_null(False)
    often = (pl.col("joint_passages") >= _FEWEST_PASSAGES) & (pl.col("npmi") >= _LEAST_NPMI)
    seen = observe(counted(pairs, concepts, evidence).filter(of_new | often), concepts, evidence)
    is_shown = seen.pairs.select(of_new | (pl.col("snippet_count") > 0)).to_series()
    return joined([surveyed.examples, seen.only(is_shown)])
