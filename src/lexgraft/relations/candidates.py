"""The pairs that the SVM learns from, and those that it judges."""

import numpy as np
import polars as pl

from lexgraft.core.edges import one_per_id
from lexgraft.core.schemas import LINKS, SYNSETS, Origin
from lexgraft.core.tables import Tables
from lexgraft.evidence.protocol import Evidence
from lexgraft.evidence.tokens import tokenise
from lexgraft.relations.concepts import Concepts
from lexgraft.relations.meanings import Meanings
from lexgraft.relations.ties import Ties

PAIR = ("source", "target", "first", "second")

_DESCRIPTION_CHARACTERS = 600  # a lead drifts from what its subject is to what happened to it
_FEWEST_DESCRIBED = 12_000  # calibration needs this many of the wordnet's synsets
_EDGES_OF_A_TYPE = 12_000
_CONTEXTS, _CONTEXT_WIDTH, _GAP = 8, 9, 5


def shuffled(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows in a random order that is the same every time."""
    return rows[np.random.default_rng(0).permutation(rows.height)]


def leading_terms(concepts: Concepts, evidence: Evidence) -> pl.DataFrame:
    """Each synset that the text uses as `source`, with its most used word as `first`."""
    terms = concepts.terms.hstack(evidence.counts(concepts.terms["word"]))
    return (
        terms.filter(pl.col("passages") > 0)
        .sort(
            "synset",
            pl.col("passages") * pl.col("share"),
            "position",
            descending=[False, True, False],
        )
        .unique("synset", keep="first", maintain_order=True)
        .select(source="synset", first="word")
    )


def described_pairs(tables: Tables, concepts: Concepts, leading: pl.DataFrame) -> pl.DataFrame:
    """Synsets with the concepts that their definitions and articles name.

    Those of new synsets, and of synsets that have an article, are `open` to become edges. If the
    wordnet has few of the latter, others join them, only to calibrate the SVM.
    """
    synsets = leading.join(
        tables.read(SYNSETS), left_on="source", right_on="id", maintain_order="left"
    )
    leads = tables.read(LINKS).select(
        source="synset", description=pl.col("description").str.head(_DESCRIPTION_CHARACTERS)
    )
    is_new = pl.col("origin") != Origin.WORDNET
    synsets = synsets.with_columns(
        new=is_new, open=is_new | pl.col("source").is_in(leads["source"].implode())
    )
    spare = max(_FEWEST_DESCRIBED - synsets.filter("open", ~pl.col("new")).height, 0)
    synsets = pl.concat([synsets.filter("open"), shuffled(synsets.filter(open=False)).head(spare)])
    texts = pl.concat(
        [
            synsets.with_columns(description="definition"),
            synsets.join(leads, "source", maintain_order="left_right"),
        ]
    ).drop_nulls("description")
    named = concepts.named_in(texts.select(tokenise(pl.col("description"))).to_series())
    return texts[named["text"]].hstack(named).select(*PAIR, "new", "open", "description")


def screened(described: pl.DataFrame, meanings: Meanings, ties: Ties) -> pl.DataFrame:
    """The pairs whose target is surely the sense meant, and whether each is a `candidate`.

    A pair that the graph implies is none. If it implies another sense of the word, the description
    most likely means that one, and the pair is dropped.
    """
    pairs = described.filter(
        meanings.is_meant(described["target"], described["second"], described["description"])
    ).unique(["source", "target"], keep="first", maintain_order=True)
    rivals = meanings.rivals(pairs["second"]).rename({"synset": "target"})
    rivals = rivals.with_columns(source=pairs["source"].gather(rivals["row"]))
    some_sense = np.isin(np.arange(pairs.height), rivals.filter(ties.implied(rivals))["row"])
    implied = ties.implied(pairs)
    pairs = pairs.select(*PAIR, "new", candidate=pl.col("open") & ~implied)
    return pairs.filter(implied | pl.Series(~some_sense))


def wordnet_pairs(edges: pl.DataFrame, leading: pl.DataFrame) -> pl.DataFrame:
    """A sample of the wordnet's edges between nouns, in which no relation swamps the others."""
    targets = leading.select(target="source", second="first")
    pairs = (
        one_per_id(edges)
        .join(leading, "source", maintain_order="left")
        .join(targets, "target", maintain_order="left")
    )
    place = pl.int_range(pl.len()).over("relation")
    return shuffled(pairs).filter(place < _EDGES_OF_A_TYPE).select(PAIR)


def neighbouring_pairs(terms: pl.DataFrame, concepts: Concepts, evidence: Evidence) -> pl.DataFrame:
    """Each `source` and `first` with the concepts that happen to stand near it in the text."""
    contexts = evidence.contexts(terms["first"], _CONTEXTS, _CONTEXT_WIDTH)
    named = concepts.named_in(contexts["tokens"])
    around = contexts.select("term", "start", "end")[named["text"]]
    gap = np.maximum(named["start"] - around["end"], around["start"] - named["end"])
    pairs = terms[around["term"]].select("source", "first").hstack(named)
    return pairs.filter((gap >= 0) & (gap <= _GAP)).select(PAIR)
