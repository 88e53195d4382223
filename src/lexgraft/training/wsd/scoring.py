"""Scoring WSD, by the very calls that users make."""

import numpy as np
import polars as pl

from lexgraft.apps.disambiguating import disambiguate
from lexgraft.core.arrays import Flags, Floats
from lexgraft.core.batching import slices_of
from lexgraft.training.gold import Gold
from lexgraft.training.metrics import Figures, share_interval
from lexgraft.training.trial import Trial
from lexgraft.training.wsd.labelled_uses import labelled_uses
from lexgraft.wsd.annotating import COLUMNS, annotate
from lexgraft.wsd.disambiguator import Disambiguator

_BINS = 10  # of confidence


def score_uses(gold: Gold, trial: Trial) -> Figures:
    items = labelled_uses(gold, trial.readers.tables)
    answers = _answers(items.with_columns(pos=None, start=None), trial.readers.wsd)
    hits, simple = _hits(items, answers["id"]), _hits(items, items["commonest"])
    errors = (~hits).sum() / (~simple).sum() if not simple.all() else None
    return [
        _share(gold, "disambiguation accuracy", hits),
        _share(gold, "accuracy of the commonest sense", simple),
        gold.figure("errors, as a share of the commonest sense's", errors, len(hits)),
    ]


def score_sense_tags(gold: Gold, trial: Trial) -> Figures:
    """By custom a system is told each target's lemma and part of speech. A user seldom knows."""
    items, model = gold.rows.filter(~pl.col("is_name")), trial.readers.wsd
    told = _answers(items, model)
    methods = {
        "told the part of speech": told,
        "not told it": _answers(items.with_columns(pos=None), model),
        "annotate": _annotations(items, model),
    }
    is_first = items["first"].to_numpy()
    figures = [_share(gold, "F1", is_first, "the wordnet's first sense")]
    for method, answers in methods.items():
        hits, answered = _hits(items, answers["id"]), answers["id"].is_not_null().to_numpy()
        error = calibration_error(answers["confidence"].to_numpy()[answered], hits[answered])
        figures += [
            gold.figure("F1", 2 * hits.sum() / (len(hits) + answered.sum()), len(hits), method),
            gold.figure("answered", answered.mean(), len(hits), method),
            _share(gold, "recall of senses that are not the first", hits[~is_first], method),
            gold.figure("calibration error", error, int(answered.sum()), method),
        ]
    return figures


def calibration_error(confidences: Floats, hits: Flags) -> float:
    """How far confidence is from accuracy, on average over bins of confidence.

    >>> round(calibration_error(np.array([0.95, 0.95]), np.array([True, False])), 2)
    0.45
    """
    bins = (confidences * _BINS).astype(np.int64).clip(max=_BINS - 1)
    return float(np.abs(np.bincount(bins, confidences - hits)).sum() / max(len(hits), 1))


def _answers(items: pl.DataFrame, model: Disambiguator) -> pl.DataFrame:
    asked = items.select(pl.col("word", "text", "pos", "start").cast(pl.String))
    return pl.concat(disambiguate(part, model) for part in slices_of(asked, 5_000))


def _annotations(items: pl.DataFrame, model: Disambiguator) -> pl.DataFrame:
    """What `annotate` says of the very words of each target, given its whole document."""
    sentences = items.select("document", "text").unique(maintain_order=True)
    length = pl.col("text").str.len_chars() + 1
    sentences = sentences.with_columns(offset=(length.cum_sum() - length).over("document"))
    texts = sentences.group_by("document", maintain_order=True).agg(pl.col("text").str.join(" "))
    found = pl.concat([pl.DataFrame(schema=COLUMNS), *annotate(texts.iter_rows(), model)])
    places = items.join(sentences, ["document", "text"], maintain_order="left").select(
        "document", start=pl.col("start") + pl.col("offset"), text="written"
    )
    return places.join(found, places.columns, "left", maintain_order="left")


def _hits(items: pl.DataFrame, chosen: pl.Series) -> Flags:
    return items["right"].list.contains(chosen).fill_null(False).to_numpy()


def _share(gold: Gold, measure: str, hits: Flags, method: str = "lexgraft") -> dict[str, object]:
    if not len(hits):
        return gold.figure(measure, None, 0, method)
    return gold.figure(measure, hits.mean(), len(hits), method, share_interval(hits))
