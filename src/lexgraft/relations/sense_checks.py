"""Asking the WSD model whether a candidate edge's words mean its synsets in its best snippet."""

import numpy as np
import polars as pl

from lexgraft.relations.knowledge.terms import ENDS
from lexgraft.wsd.disambiguator import Disambiguator
from lexgraft.wsd.questions import Question, sense_probabilities

_FLOOR = 0.03  # the model errs too, so no probability of its own rules an edge out


def sense_doubt(candidates: pl.DataFrame, model: Disambiguator) -> pl.Series:
    """The surprisal of each candidate's less likely sense: 0 where both ends are beyond doubt.

    An end with no word is the subject of the description, and so is known.
    """
    text = pl.col("snippets").list.first().struct["text"]
    mentions = pl.concat(
        candidates.with_row_index("row").select("row", word=word, text=text, synset=end)
        for end, word in ENDS.items()
        if word in candidates.columns
    )
    ambiguous = [
        word
        for word in mentions["word"].drop_nulls().unique()
        if len(model.candidates.of(word)) > 1
    ]
    # Sorted, so that a sentence that several edges quote is encoded once.
    asked = mentions.filter(pl.col("word").is_in(ambiguous)).drop_nulls().sort("text", "row")
    found = sense_probabilities([Question(*one) for one in asked["word", "text"].rows()], model)
    meant = asked.with_row_index("question").with_columns(
        number=model.inventory.numbers(asked["synset"])
    )
    meant = meant.join(found, ["question", "number"], "left").fill_null(0)
    least = np.ones(candidates.height)
    np.minimum.at(least, meant["row"].to_numpy(), meant["probability"].to_numpy())
    return pl.Series("sense_doubt", np.log((1 + _FLOOR) / (least + _FLOOR)).round(3))
