"""Choosing an expansion's settings by mean average precision, and fitting its three-class SVM."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from lexgraft.apps.expansion.model import CLASSES, HIGH, LESS, LIGHT, Model, Models, Settings
from lexgraft.apps.expansion.ranking import best
from lexgraft.core.arrays import Flags, Floats, Ints
from lexgraft.training.search.comparison import DEPTH, SearchTrial

Choices = Mapping[str, Sequence[float]]

_LEAST_GAIN = 0.002  # of MAP, as a share of it; a smaller one is noise
_TRIED_WEIGHT = 0.2  # of a candidate, against the query's heaviest word
_TRIED_DEPTH = 300
_NOTICED = 0.02  # the share by which a term must change average precision to help or harm


@dataclass(frozen=True)
class Plan:
    """Where fitting starts, and the values that it tries before and after the SVM, in order."""

    start: Settings
    before: Choices
    after: Choices


DOCUMENTS = Plan(
    Settings(),
    before={
        "filler": (0.3,),
        "burstiness": (0.5, 1, 1.5),
        "rarity": (0.4,),
        "everyday": (0.08,),
        "meaning": (0.5, 1),
        "temperature": (0.7, 1.4),
        "additions": (40,),
        "feedback": (2,),
        "correction": (1, 3),
    },
    after={"caution": (-0.25, -0.5, 0.25), "light": (0.6,), "edges": (0.1, 0.6)},
)
GENERAL = Plan(
    Settings(additions=10),
    before={"filler": (0.3,), "everyday": (0.05, 0.1, 0.2)},
    after={"caution": (-0.25, 0.25), "light": (0.6,), "edges": (0.15, 0.6)},
)


class Judged:
    """Some of a collection's queries, with the documents that are relevant to each."""

    def __init__(self, trial: SearchTrial, chosen: slice) -> None:
        self._trial, self._queries = trial, trial.queries[chosen]
        names = list(trial.collection.documents)
        graded = list(trial.collection.grades.values())[chosen]
        self._relevant = [np.array([one.get(name, 0) > 0 for name in names]) for one in graded]
        self._known: dict[str, float] = {}

    def precision(self, model: Model) -> float:
        """Mean average precision. Folds try many of the same models, so it is remembered."""
        if (key := repr(model)) not in self._known:
            values = []
            for query, relevant in zip(self._queries, self._relevant, strict=True):
                weights = self._trial.expanded(query, Models(model, model))
                ranked = best(self._trial.engine.scores(weights), DEPTH)
                values.append(_precision_sum(relevant[ranked]) / max(relevant.sum(), 1))
            self._known[key] = float(np.mean(values))
        return self._known[key]

    def examples(self, model: Model) -> Iterator[tuple[dict[str, Floats], Ints]]:
        """Each query's candidates, classed by what adding one alone does to the query's results."""
        engine, expander = self._trial.engine, self._trial.expander
        for query, relevant in zip(self._queries, self._relevant, strict=True):
            if bool(expander.evidence_for(query)) != bool(expander.passages):
                continue  # it would be given to the other model
            found, _ = expander.candidates(query, Models(model, model))
            scores = engine.scores(engine.weights(zip(query.words, found.own, strict=True)))
            ranked = best(scores, _TRIED_DEPTH)
            if found.terms and (before := _precision_sum(relevant[ranked])):
                gains = _TRIED_WEIGHT * found.own.max() * engine.table(found.terms, ranked)
                orders = np.argsort(-(scores[ranked] + gains), kind="stable")
                change = _precision_sum(relevant[ranked][orders]) / before - 1
                classes = np.select([change > _NOTICED, change < -_NOTICED], [HIGH, LESS], LIGHT)
                yield found.features, classes


def fit_model(parts: Sequence[Judged], plan: Plan) -> Model:
    model = _tuned(Model(plan.start, {}), parts, plan.before)
    return _tuned(replace(model, svm=_fit_svm(model, parts)), parts, plan.after)


def _tuned(model: Model, parts: Sequence[Judged], choices: Choices) -> Model:
    """Try each setting's values in turn, and keep those that raise the collections' MAP."""

    def merit(tried: Model) -> float:  # in logarithms, so that a hard collection counts as much
        return float(np.mean([np.log(part.precision(tried) + 1e-6) for part in parts]))

    for name, values in choices.items():
        for value in values:
            if merit(tried := model.with_settings(**{name: value})) > merit(model) + _LEAST_GAIN:
                model = tried
    return model


def _fit_svm(model: Model, parts: Sequence[Judged]) -> dict[str, list[float]]:
    examples = [example for part in parts for example in part.examples(model)]
    classes = np.concatenate([[], *(classes for _, classes in examples)])
    if len(set(classes)) < len(CLASSES):
        return {}
    rows = np.vstack([np.column_stack(list(features.values())) for features, _ in examples])
    scaler = StandardScaler()
    svm = LinearSVC(C=0.1, dual=False, class_weight="balanced")
    svm.fit(scaler.fit_transform(rows), classes)
    # The scaling folds into the coefficients, so the shipped file needs nothing else.
    coefficients = svm.coef_ / scaler.scale_
    table = np.vstack([coefficients.T, svm.intercept_ - coefficients @ scaler.mean_])
    return dict(zip([*examples[0][0], "intercept"], table.round(4).tolist(), strict=True))


def _precision_sum(hits: Flags) -> Floats:
    """The sum of the precisions at a ranking's relevant documents, for each row."""
    precisions = hits.cumsum(axis=-1) / np.arange(1, hits.shape[-1] + 1)
    return np.asarray((precisions * hits).sum(axis=-1))
