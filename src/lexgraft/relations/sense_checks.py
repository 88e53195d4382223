"""Asking the WSD model whether a candidate edge's words mean its synsets in its best snippet."""

import numpy as np
import polars as pl

from lexgraft.core.arrays import Floats, owners
from lexgraft.core.batching import batched
from lexgraft.core.progress import bar
from lexgraft.relations.knowledge.terms import ENDS
from lexgraft.wsd.disambiguator import Disambiguator
from lexgraft.wsd.features import NONE
from lexgraft.wsd.questions import Question, windows_of

_QUESTIONS_AT_ONCE = 2_000
_FLOOR = 0.03  # the model errs too, so no probability of its own rules an edge out


def sense_doubt(candidates: pl.DataFrame, model: Disambiguator) -> pl.Series:
    """The surprisal of each candidate's less likely sense: 0 where both ends are beyond doubt.

    An end with no column for its word is the subject of the description, and so is known.
    """
    text = pl.col("snippets").list.first().struct["text"]
    mentions = pl.concat(
        candidates.with_row_index("row").select("row", word=word, text=text, synset=end)
        for end, word in ENDS.items()
        if word in candidates.columns
    )
    ambiguous = [word for word in mentions["word"].unique() if len(model.candidates.of(word)) > 1]
    # Sorted, so that a sentence that several edges quote is encoded once.
    asked = mentions.filter(pl.col("word").is_in(ambiguous)).drop_nulls().sort("text", "row")
    least = np.ones(candidates.height)
    rows = bar(range(asked.height), "checking senses", unit="word")
    for batch in batched(rows, _QUESTIONS_AT_ONCE):
        part = asked[batch]
        np.minimum.at(least, part["row"].to_numpy(), _probabilities(part, model))
    return pl.Series("sense_doubt", np.log((1 + _FLOOR) / (least + _FLOOR)).round(3))


def _probabilities(mentions: pl.DataFrame, model: Disambiguator) -> Floats:
    """That each `word` means its `synset` in its `text`."""
    windows = windows_of([Question(*one) for one in mentions["word", "text"].iter_rows()], model)
    offsets, rows, probabilities = model.rank(list(windows.values()))
    mention = np.array(list(windows))[owners(offsets)]
    meant = model.inventory.numbers(mentions["synset"]).to_numpy()[mention]
    is_meant = (rows != NONE) & (model.candidates.columns["number"][rows] == meant)
    return np.bincount(mention, probabilities * is_meant, mentions.height).astype(np.float64)
