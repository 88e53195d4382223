"""The pairs that train, calibrate and test the SVM.

Against random pairs an SVM learns only that related words occur together, and then accepts every
candidate. So each related pair here is matched by an unrelated one with about as many snippets.
"""

import polars as pl

from lexgraft.evidence.protocol import Evidence
from lexgraft.relations.candidates import neighbouring_pairs, shuffled, wordnet_pairs
from lexgraft.relations.concepts import Concepts
from lexgraft.relations.observations import Observed, ends, joined, observe
from lexgraft.relations.ties import Ties

TRAIN, CALIBRATE, TEST = "train", "calibrate", "test"

_OF_EACH_CLASS = 3_000
_HELD_OUT = 8_000  # half to calibrate, half to test


def with_held_out_roles(described: pl.DataFrame, ties: Ties) -> pl.DataFrame:
    """Give some of the wordnet's described pairs a `role`, and say which it has `related`."""
    rows = shuffled(described.select("new").with_row_index().filter(new=False)).head(_HELD_OUT)
    roles = pl.repeat(None, described.height, dtype=pl.String, eager=True)
    roles.scatter(rows["index"][::2], CALIBRATE).scatter(rows["index"][1::2], TEST)
    return described.with_columns(role=roles, related=ties.tied(described))


def training_pairs(
    edges: pl.DataFrame,
    leading: pl.DataFrame,
    held_out: pl.DataFrame,
    concepts: Concepts,
    ties: Ties,
    evidence: Evidence,
) -> Observed:
    """Pairs along `edges`, and as many that are merely neighbours in the text."""

    def seen(pairs: pl.DataFrame, related: bool) -> Observed:
        fresh = pairs.filter(~ends().is_in(held_out.select(ends()).to_series().implode()))
        labelled = shuffled(fresh).with_columns(
            related=related, role=pl.lit(TRAIN), candidate=False
        )
        return observe(labelled, concepts, evidence)

    positives = seen(wordnet_pairs(edges, leading), related=True)
    positives = positives.only(pl.int_range(positives.pairs.height, eager=True) < _OF_EACH_CLASS)
    terms = positives.pairs.select("source", "first").unique(maintain_order=True)
    neighbours = neighbouring_pairs(terms, concepts, evidence)
    both = joined([positives, seen(neighbours.filter(~ties.tied(neighbours)), related=False)])

    band = pl.col("snippet_count").log(2).floor()
    related = pl.col("related")
    room = pl.min_horizontal(related.sum().over(band), (~related).sum().over(band))
    return both.only(
        both.pairs.select(pl.int_range(pl.len()).over(band, related) < room).to_series()
    )
