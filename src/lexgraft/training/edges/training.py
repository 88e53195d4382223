"""Fitting the confidence of mined edges."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import polars as pl

from lexgraft.core.tables import Tables
from lexgraft.pipeline.readers import Readers
from lexgraft.relations.confidence import RELATED_MODEL, TYPED_MODEL
from lexgraft.relations.cooccurrence.features import related_features
from lexgraft.relations.extraction.features import typed_features
from lexgraft.relations.mining import Miner
from lexgraft.relations.sense_checks import sense_doubt
from lexgraft.relations.settings import RelationSettings
from lexgraft.training.edges.scoring import EDGE
from lexgraft.training.fitting import Fitted, fit, folds, out_of_fold
from lexgraft.training.gold import Gold

_PENALTY = 10.0
_BANDS = (0, 0.5, 0.7, 0.87, 1)  # of confidence, to show the calibration by


def before_mining(readers: Readers) -> Tables:
    """The tables that a build's relations step was given."""
    return Tables([readers.steps[name] for name in ("lexicon", "pages", "senses", "usage")])


def fit_edges(builds: Sequence[Readers], golds: Sequence[Gold], fitted: Fitted) -> None:
    """Mine each build again, and fit on the labelled candidates. The first gives the typed ones."""
    labels = pl.concat(gold.rows.select(*EDGE, label="right") for gold in golds)
    examples: dict[str, list[pl.DataFrame]] = {}
    for readers in builds:
        miner = Miner(before_mining(readers), readers.evidence, readers.encoder)
        settings = RelationSettings(**readers.settings["relations"])
        for model, candidates, features in (
            (TYPED_MODEL, miner.typed() if readers is builds[0] else None, typed_features),
            (RELATED_MODEL, miner.related(miner.observe(), settings)[0], related_features),
        ):
            if candidates is not None:
                rows = candidates.join(labels, EDGE, maintain_order="left_right")
                described = features(rows).with_columns(sense_doubt(rows, readers.wsd))
                examples.setdefault(model.stem, []).append(
                    rows.select(*EDGE, "label").hstack(described)
                )

    for name, parts in examples.items():
        if (rows := pl.concat(parts, how="vertical_relaxed")).height:
            _fit(name, rows.unique(EDGE, keep="first", maintain_order=True), golds[0], fitted)


def _fit(name: str, rows: pl.DataFrame, gold: Gold, fitted: Fitted) -> None:
    fitter = partial(fit, features=rows.drop(*EDGE, "label").columns, penalty=_PENALTY)
    rows = rows.with_columns(folds(rows["source"]))
    fitted.models[name] = fitter(rows)
    rows = rows.with_columns(out_of_fold(rows, rows, fitter))
    for low, high in pairwise(_BANDS):
        band = rows.filter(pl.col("score").is_between(low, high, closed="right"))
        fitted.figures += [
            gold.figure(f"{name}, {low} to {high}: {measure}", band[column].mean(), band.height)
            for measure, column in (("mean confidence", "score"), ("right", "label"))
        ]
