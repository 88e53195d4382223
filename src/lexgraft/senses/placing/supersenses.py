"""Whether two descriptions are of the same sort of thing: a person, a place, a science."""

import numpy as np
import polars as pl
from scipy.special import softmax

from lexgraft.core.models import load_model
from lexgraft.core.packed import read_packed
from lexgraft.core.vectors import Encoder, cosines
from lexgraft.senses.placing.reader import SHIPPED_READER

SHIPPED_SUPERSENSES = SHIPPED_READER.with_name("supersenses.npz")


def compare(texts: pl.Series, others: pl.Series, encoder: Encoder) -> dict[str, pl.Series]:
    """The `cosine` of each text with the one beside it, and how likely they share a supersense.

    Both sides are classified, since a wordnet may have no lexicographer files.
    """
    distinct = pl.concat([texts, others]).unique().sort()
    rows, columns = (distinct.search_sorted(side).to_numpy() for side in (texts, others))
    vectors, model = encoder(distinct.to_list()), load_model(SHIPPED_SUPERSENSES, read_packed)
    roots = np.sqrt(softmax(vectors @ model["weights"] + model["biases"], axis=1)).astype(
        np.float32
    )
    return {
        "cosine": pl.Series(cosines(vectors, rows, vectors, columns)),
        "same_supersense": pl.Series(cosines(roots, rows, roots, columns)).round(4),
    }
