"""A part of a gun is an artifact part, not a firearm. But part of a program is software."""

import polars as pl

from lexgraft.core.matrices import entries, matrix
from lexgraft.lexicon.inventory import Inventory

_ALIKE_THROUGHOUT = [
    f"noun.{name}" for name in ("act", "cognition", "communication", "location", "process", "time")
]


def without_holonyms(pairs: pl.DataFrame, inventory: Inventory, terms: int) -> pl.DataFrame:
    """Of a term that is defined as part of some `whole`, keep the candidates that a part can be."""
    if not pairs["whole"].any():
        return pairs
    rows, numbers = pairs["term"], pairs["number"]
    is_whole, is_a_part = pl.col("whole").fill_null(False), pl.col("below_head") > 0
    named = pairs.filter(is_whole, ~pl.col("inside"))
    wholes = matrix(named["term"], named["number"], (terms, inventory.synsets.height))
    lexfiles = inventory.synsets["lexfile"].gather(numbers).fill_null("")
    is_above = pl.Series(entries(wholes @ inventory.ancestry, rows, numbers) > 0)
    shares_lexfile = pl.Series(inventory.by_lexfile(wholes, rows, numbers) > 0)
    same_stuff = shares_lexfile | (lexfiles == "noun.body")
    fits = ~is_whole & ((is_a_part & same_stuff) | (is_above & lexfiles.is_in(_ALIKE_THROUGHOUT)))
    none_fits = ~pl.col("fits").any().over("term")
    allowed = ~is_whole.any().over("term") | pl.col("fits") | (is_a_part & none_fits)
    return pairs.with_columns(fits=fits).filter(allowed)
