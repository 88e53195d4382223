"""The pairs that the SVM judges: from descriptions, and from neighbours in the text."""

import polars as pl

from lexgraft.core.batching import slices_of
from lexgraft.evidence.protocol import Evidence
from lexgraft.relations.knowledge.concepts import Concepts

PAIR = ("source", "target", "first", "second")
CONTEXTS_TO_MINE = 120  # of a term

_SURE_OF_SENSE = 0.7
_WIDTH = 6  # tokens either side of a word
_TERMS_AT_ONCE = 2_000
# A common term is in this many passages and in this share of all, so there are only so many.
_FEWEST_PASSAGES, _LEAST_SHARE = 4, 1 / 3_000
_COMPANIONS = 12  # to a term


def leading_terms(concepts: Concepts, evidence: Evidence) -> pl.DataFrame:
    """Each synset as `source`, with the word that best stands for it in the text as `first`."""
    terms = concepts.terms.hstack(evidence.counts(concepts.terms["word"]))
    used = pl.col("passages") * pl.col("share")
    return (
        terms.sort("synset", ~(pl.col("dominant") & (used > 0)), -used, "position")
        .unique("synset", keep="first", maintain_order=True)
        .select("dominant", "passages", source="synset", first="word")
    )


def described_pairs(readings: pl.DataFrame, leading: pl.DataFrame) -> pl.DataFrame:
    """Synsets with the concepts that their leads name, and the first `sentence` that does.

    A new synset has few edges, so all of its pairs count. Another's must be clear in the text.
    """
    named = readings.filter("in_lead", ~pl.col("known"), pl.col("sure") >= _SURE_OF_SENSE)
    return (
        named.join(leading, "source", suffix="_source", maintain_order="left")
        .filter(pl.col("source_new") | (pl.col("dominant") & pl.col("dominant_source")))
        .sort(~pl.col("source_new"), "order", maintain_order=True)
        .select(*PAIR, "page", "sentence", "order", "sure", "match", of_new="source_new")
    )


def companion_pairs(leading: pl.DataFrame, concepts: Concepts, evidence: Evidence) -> pl.DataFrame:
    """Each common concept with those that keep turning up beside it."""
    passages = evidence.size.passages
    common = leading.filter(
        "dominant", pl.col("passages") >= max(_FEWEST_PASSAGES, passages * _LEAST_SHARE)
    )
    commonness = leading.select(target="source", share=pl.col("passages").clip(1) / passages)
    pages = pl.col("pages")

    def companions(terms: pl.DataFrame) -> pl.DataFrame:
        near = neighbours(terms, CONTEXTS_TO_MINE, concepts, evidence)
        return (
            near.group_by(PAIR, maintain_order=True)
            .agg(pages=pl.col("page").n_unique())
            .filter(pages > 1, pl.col("source") != pl.col("target"))
            .join(commonness, "target", maintain_order="left")
            .sort(pages * pl.col("share").log(), maintain_order=True)
            .filter(pl.int_range(pl.len()).over("source") < _COMPANIONS)
            .select(PAIR)
        )

    return pl.concat(map(companions, slices_of(common, _TERMS_AT_ONCE)))


def neighbours(
    terms: pl.DataFrame, limit: int, concepts: Concepts, evidence: Evidence
) -> pl.DataFrame:
    """Each `source` and `first` with the concepts, and the `page`, of `limit` of its contexts."""
    contexts = evidence.contexts(terms["first"], limit, _WIDTH)
    named = concepts.resolved(concepts.phrases.nouns(contexts["tokens"]))
    around = contexts.select("term", "page", "start", "end")[named["text"]]
    apart = (named["start"] >= around["end"]) | (named["end"] <= around["start"])
    pairs = terms[around["term"]].select("source", "first").hstack(named.select("target", "second"))
    return pairs.with_columns(around["page"]).filter(apart)
