"""The chance that a selected edge is true, from regressions fitted on model-labelled edges."""

from pathlib import Path

import polars as pl

from lexgraft.core.models import load_model
from lexgraft.core.scorer import Scorer
from lexgraft.relations.sense_checks import sense_doubt
from lexgraft.wsd.disambiguator import Disambiguator

_MODELS = Path(__file__).parent / "models"
TYPED_MODEL, RELATED_MODEL = (_MODELS / f"{name}_edges.json" for name in ("typed", "related"))
ROLE_MODEL = Path(__file__).parent / "roles/models/role_edges.json"


def sure_enough(
    candidates: pl.DataFrame,
    features: pl.DataFrame,
    model: Path,
    least: float,
    wsd: Disambiguator | None,
) -> pl.DataFrame:
    """The candidates whose `confidence` is `least` or more, surest first.

    `features` has a row to each. Doubt of their senses can only lower a confidence, so the WSD
    model reads just those that pass without it.
    """
    scorer = load_model(model, Scorer.read)
    features = features.with_columns(sense_doubt=0.0)
    if wsd:
        may_pass = scorer(features).round(4) >= least
        candidates = candidates.filter(may_pass)
        features = features.filter(may_pass).with_columns(sense_doubt(candidates, wsd))
    return (
        candidates.with_columns(confidence=scorer(features).round(4))
        .filter(pl.col("confidence") >= least)
        .sort("confidence", "source", "relation", "target", descending=[True, *[False] * 3])
    )
