"""Fitting the WSD ranker, on labelled uses that the encoder has not seen."""

from collections.abc import Sequence
from copy import copy
from functools import partial

import numpy as np
import polars as pl

from lexgraft.core.arrays import owners
from lexgraft.core.errors import InputError
from lexgraft.training.fitting import Fitted, fit_choice, folds, out_of_fold
from lexgraft.training.gold import Gold, Kind, of_kind
from lexgraft.training.wsd.labelled_uses import labelled_uses
from lexgraft.wsd.disambiguator import Disambiguator
from lexgraft.wsd.features import NONE, Window
from lexgraft.wsd.questions import Question, windows_of
from lexgraft.wsd.ranker import Ranker

# A file that people wrote for the purpose is small, and the most like what users ask.
WEIGHTS = {Kind.SENSE_TAGS: 1.0, Kind.LINKS: 1.0, Kind.USES: 6.0, Kind.QUERIES: 4.0}
_LACKING = 0.05  # the share of uses whose sense a wordnet is taken to lack


def fit_ranker(model: Disambiguator, golds: Sequence[Gold], fitted: Fitted) -> None:
    uses = pl.concat(
        _uses(gold, model).with_columns(gold=at, weight=WEIGHTS[gold.kind])
        for at, gold in enumerate(golds)
    )
    asked = [Question(*row) for row in uses["word", "text", "pos", "start"].iter_rows()]
    if not (windows := windows_of(asked, model)):
        raise InputError(golds[0].path, "the build has none of these words")
    uses = uses[list(windows)]
    model = _without_own_tags(model, golds)
    whole = _labelled(list(windows.values()), uses, model)
    features = whole.drop("item", "label", "gold", "weight", "fold").columns
    lacking = [
        _without_sense(window, right, model)
        for window, right in zip(windows.values(), uses["right"].to_list(), strict=True)
    ]
    is_left = pl.Series([len(window.mentions[0].rows) > 0 for window in lacking])
    hidden = uses.filter(is_left).with_columns(
        pl.col("weight") * _LACKING, right=pl.lit([], pl.List(pl.String))
    )
    parts = [whole]
    if hidden.height:
        kept = [window for window, left in zip(lacking, is_left, strict=True) if left]
        parts.append(_labelled(kept, hidden, model).with_columns(pl.col("item") + uses.height))
    rows, fitter = pl.concat(parts), partial(fit_choice, features=features, penalty=1.0)
    [(line, _)] = fitter(rows).layers
    weights = dict(zip(features, line[:, 0].round(4).tolist(), strict=True))
    fitted.models["wsd"] = Ranker(weights, model.encoder.checksum)

    scored = whole.with_columns(out_of_fold(whole, rows, fitter))
    best = scored.sort(-pl.col("score"), "label").unique("item", keep="first")
    for at, gold in enumerate(golds):
        right = best.filter(gold=at)["label"]
        fitted.figures.append(gold.figure("disambiguation accuracy", right.mean(), len(right)))


def _uses(gold: Gold, model: Disambiguator) -> pl.DataFrame:
    if gold.kind is not Kind.SENSE_TAGS:
        uses = labelled_uses(gold, model.inventory.tables)
        unknown = {"pos": pl.lit(None, pl.String), "start": pl.lit(None, pl.Int64)}
        return uses.select("word", "text", "right", **unknown)
    # A name that is tagged only as a person, or that is only a common word, has none of its senses.
    names = model.candidates.rows.filter("capital_lemma")["word"].implode()
    is_name, last = pl.col("is_name"), pl.col("written").str.extract(r"(\w+)$").fill_null("")
    is_stranger = (pl.col("word") == "person") | (
        (last == pl.col("written")) & ~last.str.to_lowercase().is_in(names)
    )
    uses = gold.rows.filter(
        pl.when(is_name).then(is_stranger).otherwise(pl.col("right").list.len() > 0)
    )
    return uses.select(
        pl.when(is_name).then(last).otherwise("word").alias("word"),
        "text",
        pl.when(~is_name).then("right").fill_null([]),
        pos=pl.when(pl.int_range(pl.len()) % 2 == 0).then("pos"),  # which half the users know
        start=pl.col("start")
        + is_name * (pl.col("written").str.len_chars() - last.str.len_chars()),
    )


def _without_own_tags(model: Disambiguator, golds: Sequence[Gold]) -> Disambiguator:
    """WordNet's counts come from SemCor, so they would give its answers away."""
    tagged = [gold.rows for gold in of_kind(golds, Kind.SENSE_TAGS)]
    if not tagged:
        return model
    uses = pl.concat(tagged).group_by("word", synset=pl.col("right").list.first()).len()
    own = model.candidates.rows.join(uses, ["word", "synset"], "left", maintain_order="left")
    counts = own.select(pl.col("tagged") - pl.col("len").fill_null(0)).to_series().clip(0)
    model = copy(model)
    model.candidates = copy(model.candidates)
    model.candidates.columns = model.candidates.columns | {"tagged": counts.to_numpy()}
    return model


def _without_sense(window: Window, right: Sequence[str], model: Disambiguator) -> Window:
    """As if the wordnet lacked the right sense, and all that are filed with it."""
    [mention], inventory = window.mentions, model.inventory
    numbers = model.candidates.columns["number"][mention.rows]
    files = inventory.synsets["lexfile"].gather(numbers).fill_null("").to_numpy()
    is_right = np.isin(model.candidates.texts("synset", mention.rows), right)
    rows = mention.rows[~np.isin(files, files[is_right]) & is_right.any()]
    return window._replace(mentions=[mention._replace(rows=rows)])


def _labelled(windows: Sequence[Window], uses: pl.DataFrame, model: Disambiguator) -> pl.DataFrame:
    """A row to each option of each use, with its features and its `label`."""
    offsets, rows, features = model.options(windows)
    own = uses.with_columns(folds(uses["word"].str.to_lowercase()))[owners(offsets)]
    is_right = own["right"].list.contains(model.candidates.rows["synset"].gather(rows))
    label = np.where(rows == NONE, own["right"].list.len() == 0, is_right)
    marks = own.select("gold", "weight", "fold", item=owners(offsets), label=label)
    return pl.DataFrame(features).hstack(marks)
