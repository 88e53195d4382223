"""The fitted models of senses that come with lexgraft."""

from pathlib import Path

from lexgraft.core.models import load_model
from lexgraft.core.scorer import Scorer

MODELS = Path(__file__).parent / "models"
CHECKS = Path(__file__).parent / "adding/models"


def shipped(name: str) -> Scorer:
    return load_model(MODELS / f"{name}.json", Scorer.read)


def shipped_check(name: str) -> Scorer:
    """One of those that judge what the others have made: a lemma, a definition, a new hypernym."""
    return load_model(CHECKS / f"{name}.json", Scorer.read)


def shipped_for_terms(name: str) -> Scorer:
    return load_model(Path(__file__).parent / f"corpus/models/{name}.json", Scorer.read)


def shipped_for_dictionaries(name: str) -> Scorer:
    return load_model(Path(__file__).parent / f"dictionary/models/{name}.json", Scorer.read)
