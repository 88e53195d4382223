"""Fitting the classifier behind `relate`."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from lexgraft.apps.comparing.batches import batches
from lexgraft.apps.relate.corrections import Features
from lexgraft.apps.relate.model import likeliest
from lexgraft.apps.relate.observing import Observed
from lexgraft.apps.word_pairs import ENDS, terms_of
from lexgraft.core.errors import LexgraftError
from lexgraft.core.extras import require_extra
from lexgraft.pipeline.readers import Readers
from lexgraft.training.fitting import Fitted, folds
from lexgraft.training.gold import Gold
from lexgraft.training.relate.drawn_pairs import drawn_pairs
from lexgraft.training.relate.scoring import labelled_pairs, weighted_f1_figure

_FEWEST_ROWS = 100
# A narrow file has no unrelated pairs, so each of its words would seem related to everything. Its
# rows are mostly shown blind, and more often to make up for that.
_KINDS = pl.DataFrame(
    {"kind": ["broad", "narrow", "drawn"], "weight": [1.0, 2.5, 0.4], "blind": [0.05, 0.7, 0.4]}
)
_PIECES = ("body", "substance")


def fit_relate(readers: Readers, golds: Sequence[Gold], fitted: Fitted) -> None:
    """Fit on the gold rows and on pairs drawn from the wordnet, after two trial fits."""
    require_extra("train", "Training `relate`")
    from lexgraft.training.relate.network import fit_network

    rows = _training_rows(readers, golds)
    terms = readers.term_reader(terms_of(rows))
    parts = (readers.observer.pairs(batch, terms) for batch in batches(rows[ENDS].rows()))
    observed = Observed.joined(readers.observer(pairs)[0] for pairs in parts)
    rows = rows.with_columns(pl.col("weight") * ~_is_stretched(rows, observed))

    is_gold = rows["file"].is_not_null()
    held_out = is_gold & (folds(pl.int_range(rows.height, eager=True)) == 0)
    # Two fifths of the words are kept for testing. A pair with only one of them goes unused.
    first, second = (folds(readers.lookup.words(rows[end])) < 2 for end in ENDS)
    splits = {
        "relate, rows held out": (~held_out, held_out),
        "relate, words held out": (~first & ~second, is_gold & first & second),
    }
    for method, (training, testing) in splits.items():
        model = fit_network(rows.filter(training), observed.only(training.to_numpy()))
        tested = rows.filter(testing).hstack(likeliest(model(observed.only(testing.to_numpy()))))
        for number, gold in enumerate(golds):
            if (own := tested.filter(file=number)).height:
                fitted.figures.append(
                    weighted_f1_figure(gold, own["label"], own["relation"], method)
                )
    fitted.models["relate"] = fit_network(rows, observed)


def _training_rows(readers: Readers, golds: Sequence[Gold]) -> pl.DataFrame:
    """The gold pairs with the number of their `file`, then the drawn ones, each with its `kind`."""
    gold = pl.concat(labelled_pairs(one).with_columns(file=at) for at, one in enumerate(golds))
    if gold.height < _FEWEST_ROWS:
        raise LexgraftError(f"fitting relate takes at least {_FEWEST_ROWS} labelled pairs")
    has_unrelated = (pl.col("label") == "none").any().over("file")
    kind = pl.when(has_unrelated).then(pl.lit("broad")).otherwise(pl.lit("narrow"))
    drawn = drawn_pairs(gold, readers).with_columns(kind=pl.lit("drawn"))
    rows = pl.concat([gold.with_columns(kind=kind), drawn], how="diagonal")
    return rows.join(_KINDS, "kind", maintain_order="left")


def _is_stretched(rows: pl.DataFrame, observed: Observed) -> pl.Series:
    """Rows in which a narrow file uses a label more loosely than `relate` should.

    Having no co-hyponyms, it calls *finger* and *toe* antonyms; and it says that a box has a book.
    """
    columns = dict(zip(observed.names, observed.features.T, strict=True))
    features, label = Features(columns), rows["label"].to_numpy()
    no_opposites = (label == "antonym") & features.things() & features.unopposed()
    piece = np.where(label == "meronym", features.share("b", _PIECES), features.share("a", _PIECES))
    unlike = (columns["same lexfile"] < 0.4) & (piece < 0.3)
    no_part = np.isin(label, ["meronym", "holonym"]) & features.no_part() & unlike
    return pl.Series(no_opposites | no_part) & (rows["kind"] == "narrow")
