"""How sure each synset is to be a term's hypernym, from the chosen one up to the top."""

import numpy as np
import polars as pl

from lexgraft.core.matrices import entries, matrix
from lexgraft.lexicon.inventory import Inventory

_OF_CHOSEN = (
    *("score", "lead", "genus", "no_genus", "class_score", "class_margin", "cosine", "habit_head"),
    *(
        "ends_term",
        "inside",
        "polysemy",
        "capital_term",
        "verb",
        "same_supersense",
        "whole",
        "is_term",
        "is_unfamiliar",
    ),
)
_BELIEFS = {
    "belief": pl.col("score") ** 2,
    "class_belief": pl.col("class_score").exp(),
    "genus_belief": pl.col("genus") * (pl.col("class_margin") / 2).exp() + 1e-3,
}
FEATURES = (*_OF_CHOSEN, *_BELIEFS, "is_chosen", "closeness", "generality", "agreed")
_WIDEST = 1_500  # synsets below one that still says something
_WIDEST_SHARE = 0.2  # of a small wordnet
_TOP_LEVELS = 3  # entity, abstraction, attribute


def ancestors_of_chosen(ranked: pl.DataFrame, inventory: Inventory, terms: int) -> pl.DataFrame:
    """Each `term` with the `number` and FEATURES of its best candidate and of all above, in order.

    A belief is the share of the candidates' support that falls at or below a synset.
    """
    chosen = ranked.unique("term", keep="first", maintain_order=True)
    above = inventory.ancestry[chosen["number"].to_numpy()].tocoo()
    rows: pl.DataFrame = chosen.select("term", *_OF_CHOSEN)[above.row].with_columns(
        number=pl.Series(above.col, dtype=pl.UInt32), closeness=above.data
    )
    candidates = inventory.ancestry[ranked["number"].to_numpy()].sign()
    places = pl.int_range(ranked.height, eager=True)
    for name, support in _BELIEFS.items():
        shares = ranked.select(support / (support.sum().over("term") + 1e-9)).to_series()
        below = matrix(ranked["term"], places, (terms, ranked.height), shares) @ candidates
        rows = rows.with_columns(
            pl.Series(name, entries(below, rows["term"], rows["number"])).round(4)
        )
    descendants = inventory.descendants[above.col]
    depth = np.diff(inventory.ancestry.indptr)[above.col]
    is_chosen = pl.col("closeness") == 1
    is_wide = pl.lit(pl.Series(descendants > _WIDEST))
    is_top = (depth == 1) | (descendants > _WIDEST_SHARE * inventory.synsets.height)
    return rows.with_columns(
        is_chosen=is_chosen,
        generality=np.log1p(descendants),
        agreed=pl.col("belief") * pl.col("score"),
        is_too_general=pl.when(is_chosen)
        .then(is_wide & pl.Series(depth <= _TOP_LEVELS))
        .otherwise(is_wide | pl.Series(is_top)),
    ).sort("term", -pl.col("closeness"), "generality", "number")


def lowest_safe(ancestors: pl.DataFrame, least: float) -> pl.DataFrame:
    """Each term's lowest that `is_safe`, or else its surest.

    The chosen one needs a `confidence` of `least`. An ancestor may leave only half as much doubt:
    it says less, and one that barely passes mostly stands above a misread definition.
    """
    confidence = pl.col("confidence")
    is_safe = confidence >= pl.when("is_chosen").then(least).otherwise((1 + least) / 2)
    return (
        ancestors.with_columns(is_safe=is_safe)
        .sort("term", -pl.when(is_safe).then(1).otherwise(confidence), maintain_order=True)
        .unique("term", keep="first", maintain_order=True)
    )
