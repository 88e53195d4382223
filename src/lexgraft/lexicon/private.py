"""The new synsets whose definitions may not be published."""

import polars as pl

from lexgraft.core.schemas import CREDITS, DEFINITION_SOURCES, IS_PRIVATE, Origin
from lexgraft.core.tables import Tables


def privately_defined(tables: Tables) -> pl.Series:
    """Those that a sentence of the user's documents defines, or a dictionary with no licence."""
    public = tables.read(CREDITS).filter(~IS_PRIVATE, kind=Origin.DICTIONARY)
    return tables.read(DEFINITION_SOURCES).join(
        public, left_on="source", right_on="name", how="anti"
    )["synset"]
