"""What `lexgraft train` fits for expansion: the settings, and the SVM that classes additions."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from operator import index
from pathlib import Path
from typing import Any, Self

import numpy as np

from lexgraft.core.arrays import Floats, Ints
from lexgraft.core.errors import InputError, LexgraftError
from lexgraft.core.models import load_model

CLASSES = ("high", "light", "less")  # adding the term helps a search, does nothing, or harms it
HIGH, LIGHT, LESS = range(3)

_SHIPPED = Path(__file__).parent / "models/expansion.json"
_LARGEST_SETTING = 100


@dataclass(frozen=True)
class Settings:
    """Fitting starts from these values, which give plain feedback and plain query weights."""

    # The query's own words
    filler: float = 1  # the factor on a word such as "describe"
    everyday: float = 0  # these three are powers: of a word's use in general English (inverted),
    burstiness: float = 0  # of its repeats in a passage that holds it,
    rarity: float = 0  # and of its inverse document frequency
    # The best passages
    meaning: float = 0  # how much sentence vectors count beside BM25 in choosing them
    temperature: float = 1  # higher spreads the feedback over more of them
    feedback: float = 1  # the weight of all their words, against that of the query's
    correction: float = 0  # how freely weights move to rank passages as their vectors do
    # The additions
    edges: float = 0.3  # the weight of a sure synonym, against that of its query word
    light: float = 1  # the factor on a light term's weight
    caution: float = 0  # what is added to the SVM's score for `less`
    additions: int = 20


@dataclass(frozen=True)
class Model:
    """`svm` has each feature's coefficient for each class, and the `intercept`."""

    settings: Settings
    svm: Mapping[str, list[float]]

    def with_settings(self, **values: Any) -> Self:
        return replace(self, settings=replace(self.settings, **values))

    def classes(self, features: Mapping[str, Floats]) -> Ints:
        """Each candidate's place in `CLASSES`. With no SVM, all are high."""
        if not self.svm:
            return np.full(len(next(iter(features.values()))), HIGH)
        if missing := {*features, "intercept"} - set(self.svm):
            raise LexgraftError(f"the expansion model lacks {min(missing)!r}; train it again")
        coefficients = np.array([self.svm[name] for name in features])
        scores = np.column_stack(list(features.values())) @ coefficients + self.svm["intercept"]
        scores[:, LESS] += self.settings.caution
        return np.asarray(scores.round(6).argmax(axis=1))


@dataclass(frozen=True)
class Models:
    documents: Model  # for a query that the user's own documents answer
    general: Model  # for any other

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            saved = json.loads(path.read_bytes())
            return cls(_checked(**saved["documents"]), _checked(**saved["general"]))
        except OSError as error:
            raise InputError(path, error.strerror or str(error)) from None
        except (ValueError, LookupError, TypeError, RecursionError):
            raise InputError(path, "this is not an expansion.json that train wrote") from None

    def write(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")


def _checked(settings: Mapping[str, Any], svm: Mapping[str, Any]) -> Model:
    model = Model(Settings(**settings), {name: list(map(float, svm[name])) for name in svm})
    amounts = [value for name, value in settings.items() if name != "caution"]
    if not (
        all(0 <= amount <= _LARGEST_SETTING for amount in amounts)
        and np.isfinite(model.settings.caution)
        and min(model.settings.filler, model.settings.temperature) >= 0.05
        and index(model.settings.additions) > 0
        and all(len(row) == len(CLASSES) for row in model.svm.values())
    ):
        raise ValueError
    return model


def shipped_models() -> Models:
    return load_model(_SHIPPED, Models.read)
