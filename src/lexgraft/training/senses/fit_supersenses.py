"""Fitting the classifier of supersenses, on the wordnet's own lexicographer files."""

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

from lexgraft.lexicon.inventory import Inventory
from lexgraft.training.fitting import Fitted, PackedModel

_NOUNS, _STRENGTH = 24_000, 8.0


def fit_supersenses(inventory: Inventory, fitted: Fitted) -> None:
    nouns = inventory.synsets.filter(~pl.col("hidden"), pl.col("lexfile") != "noun.Tops", pos="n")
    nouns = nouns.gather_every(max(nouns.height // _NOUNS, 1))
    vectors, labels = inventory.encoder(nouns["text"].to_list()), nouns["lexfile"].to_numpy()
    is_held_out = np.arange(nouns.height) % 20 == 0
    line = LogisticRegression(C=_STRENGTH, max_iter=300).fit(
        vectors[~is_held_out], labels[~is_held_out]
    )
    arrays = {"weights": line.coef_.T.round(4), "biases": line.intercept_.round(4)}
    fitted.models["supersenses.npz"] = PackedModel(arrays)
    right = line.score(vectors[is_held_out], labels[is_held_out])
    figure = {"gold": "glosses", "method": "supersenses", "measure": "accuracy"}
    fitted.figures.append(figure | {"value": round(right, 4), "items": int(is_held_out.sum())})
