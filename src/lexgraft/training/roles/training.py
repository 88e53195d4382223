"""Fitting the extractor of roles."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from scipy import sparse
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.svm import LinearSVC

from lexgraft.core.arrays import Floats
from lexgraft.core.packed import Arrays
from lexgraft.core.roles import CONVERSE
from lexgraft.core.schemas import EDGES, SYNSETS
from lexgraft.core.sentence_model import SentenceModel
from lexgraft.pipeline.readers import Readers
from lexgraft.relations.confidence import ROLE_MODEL
from lexgraft.relations.knowledge.closure import Closure
from lexgraft.relations.mining import Miner
from lexgraft.relations.roles.extractor import LABELS, SPANS, RoleExtractor, patterns_of, spans_of
from lexgraft.relations.roles.statements import role_features
from lexgraft.relations.sense_checks import sense_doubt
from lexgraft.relations.settings import RelationSettings
from lexgraft.sources.tabular import read_table
from lexgraft.training.edges.training import before_mining
from lexgraft.training.fitting import Fitted, PackedModel, fit, fit_and_score, folds
from lexgraft.training.gold import figure
from lexgraft.training.roles.examples import OF_SEMEVAL, denied, of_leads, of_semeval, of_wordnet
from lexgraft.training.roles.network import RoleEncoder

_PENALTY, _PATTERN_SCALE, _FEWEST_OF_A_PATTERN = 0.003, 3.0, 3


def fit_roles(readers: Readers, semeval: Path, labels: Path, edges: Path) -> Fitted:
    """The extractor, and then the confidence of the edges that it names."""
    tables, fitted = before_mining(readers), Fitted()
    miner = Miner(tables, readers.evidence, readers.encoder)
    leads, closure = miner.leads(), Closure(tables.read(SYNSETS)["id"], tables.read(EDGES))
    parts = {semeval: of_semeval(semeval), labels: of_leads(leads, labels)}
    fit_extractor(
        parts | {Path("wordnet"): of_wordnet(leads, closure)}, readers.encoder.model, fitted
    )
    with TemporaryDirectory() as folder:
        fitted.models["extractor.npz"].write(weights := Path(folder, "extractor.npz"))
        extract = RoleExtractor(readers.encoder.model, weights)
    judged = read_table(edges, ["source", "role", "target", "right"])
    named = miner.with_roles(miner.sure_related(RelationSettings(), readers.wsd)[0], extract)
    rows = named.join(judged, ["source", "role", "target"], maintain_order="left")
    described = role_features(rows).with_columns(sense_doubt(rows, readers.wsd))
    fitter = partial(fit, features=described.columns, penalty=5)
    described = described.with_columns(folds(rows["source"]), label=rows["right"] == "1")
    fit_and_score(
        ROLE_MODEL.stem, described, fitter, RelationSettings.min_role_confidence, edges, fitted
    )
    return fitted


def fit_extractor(parts: Mapping[Path, pl.DataFrame], base: SentenceModel, fitted: Fitted) -> None:
    """Fit on four fifths of the sentences, to score and calibrate on the rest, and then on all.

    `parts` has each source's examples, SemEval's first.
    """
    rows = pl.concat(part.with_columns(part=at) for at, part in enumerate(parts.values()))
    is_held_out = folds(rows["tokens"].list.join("")) == 0
    trial, tested = _Fitting(rows.remove(is_held_out), base), rows.filter(is_held_out)
    features = trial.features(tested)
    for method, columns in trial.ablations().items():
        weights, biases = trial.svm(columns)
        margins = features[:, columns] @ weights.T + biases
        tested = tested.with_columns(given=pl.Series(LABELS)[margins.argmax(axis=1)])
        for at, path in enumerate(list(parts)[:2]):
            own = tested.filter(part=at)
            fitted.figures.append(
                figure(path, "macro F1", macro_f1(own, at == 0), own.height, method)
            )
    right = np.arange(tested.height), [LABELS.index(role) for role in tested["role"]]
    scale = minimize_scalar(
        lambda by: -log_softmax(margins * by, axis=1)[right].mean(), bounds=(1, 20)
    ).x
    fitted.models["extractor.npz"] = PackedModel(_Fitting(rows, base).arrays(scale))


def macro_f1(rows: pl.DataFrame, of_semeval: bool) -> float:
    """Of `given` against `role`. A role and its converse are one class, but not one answer."""
    scores = []
    for role in (
        OF_SEMEVAL.values() if of_semeval else sorted({min(two) for two in CONVERSE.items()})
    ):
        is_meant, is_given = (
            rows[name].is_in([role, CONVERSE[role]]) for name in ("role", "given")
        )
        hits = rows.filter(is_meant, role=pl.col("given")).height
        scores.append(2 * hits / max(int(is_meant.sum()) + int(is_given.sum()), 1))
    return float(np.mean(scores))


class _Fitting:
    def __init__(self, examples: pl.DataFrame, base: SentenceModel) -> None:
        examples = pl.concat([examples.drop("part"), denied(examples)])
        self._encoder = RoleEncoder(base)
        self._encoder.fine_tune(examples)
        self._patterns = CountVectorizer(analyzer=patterns_of, min_df=_FEWEST_OF_A_PATTERN)
        self._patterns.fit(_between(examples))
        self._features = self.features(examples)
        self._labels = [LABELS.index(role) for role in examples["role"]]

    def features(self, mentions: pl.DataFrame) -> sparse.csr_array:
        patterns = self._patterns.transform(_between(mentions)) * _PATTERN_SCALE
        return sparse.hstack(
            [sparse.csr_array(self._encoder.vectors(mentions)), patterns], format="csr"
        )

    def ablations(self) -> dict[str, slice]:
        """The columns of each, the whole last."""
        count = len(self._patterns.vocabulary_)
        return {"patterns": slice(-count, None), "encoder": slice(-count), "both": slice(None)}

    def svm(self, columns: slice = slice(None)) -> tuple[Floats, Floats]:
        """Its weights and biases, by LABELS. A role that no example has is never chosen."""
        svm = LinearSVC(C=_PENALTY, dual=True, tol=0.01, random_state=0)
        svm.fit(self._features[:, columns], self._labels)
        weights, biases = np.zeros((len(LABELS), svm.coef_.shape[1])), np.full(len(LABELS), -3.0)
        weights[svm.classes_], biases[svm.classes_] = svm.coef_, svm.intercept_
        return weights, biases

    def arrays(self, scale: float) -> Arrays:
        """The margins, times `scale`, are log odds."""
        (weights, biases), names = self.svm(), self._patterns.get_feature_names_out()
        weights = (weights * scale).astype(np.float32)
        arrays = {
            f"difference.{name}": one for name, one in self._encoder.network.differences().items()
        }
        for name, part in zip(SPANS, np.hsplit(weights[:, : -len(names)], len(SPANS)), strict=True):
            arrays[f"head.{name}.weight"] = part
            arrays[f"head.{name}.bias"] = (biases * scale / len(SPANS)).astype(np.float32)
        arrays["pattern.names"] = np.frombuffer("\n".join(names).encode(), np.uint8)
        arrays["pattern.weights"] = (weights[:, -len(names) :].T * _PATTERN_SCALE).astype(
            np.float16
        )
        return arrays


def _between(mentions: pl.DataFrame) -> list[list[str]]:
    spans = spans_of(mentions)[0]
    return [
        tokens[own[0, 1] : own[1, 0]]
        for tokens, own in zip(mentions["tokens"].to_list(), spans, strict=True)
    ]
