"""The chance that a selected edge is true, from regressions fitted on model-labelled edges."""

from pathlib import Path

import polars as pl

from lexgraft.core.models import load_model
from lexgraft.core.scorer import Scorer

_MODELS = Path(__file__).parent / "models"
TYPED_MODEL, RELATED_MODEL = "typed_edges", "related_edges"


def with_confidence(candidates: pl.DataFrame, features: pl.DataFrame, model: str) -> pl.DataFrame:
    """The candidates with their `confidence`, surest first. `features` has a row to each."""
    scorer = load_model(_MODELS / f"{model}.json", Scorer.read)
    rows = candidates.with_columns(confidence=scorer(features).round(4))
    return rows.sort("confidence", "source", "relation", "target", descending=[True, *[False] * 3])
