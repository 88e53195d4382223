"""Features from the build's text: how often two words meet, and with which cues between them."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from lexgraft.apps.comparing.batches import Columns
from lexgraft.apps.relate.cues import CUES, Sightings
from lexgraft.core.arrays import Floats, Ints
from lexgraft.evidence.protocol import Evidence
from lexgraft.relations.measures import pair_counts

_HALF_TRUST = 20  # passages of the rarer word
_MOST_PASSAGES = 1e6  # counts from more text are scaled down to this, near what training saw

_UNITS = ("pages", "passages")
_OF_PAIR = [f"{end}_{unit}" for unit in _UNITS for end in ("first", "second", "joint")]
_OF_CUES = [f"{leader}:{cue}" for leader in "ab" for cue in CUES]
_COLUMNS = {name: column for column, name in enumerate([*_OF_PAIR, *_UNITS, *_OF_CUES])}


def text_counts(words: pl.DataFrame, seen: Sequence[Sightings], evidence: Evidence) -> Ints:
    """Whole numbers, each of which grows with the text. A row to a pair."""
    counts = np.zeros((words.height, len(_COLUMNS)), np.int64)
    for name, values in {
        **pair_counts(words, evidence).to_dict(),
        **evidence.size._asdict(),
    }.items():
        counts[:, _COLUMNS[name]] = values
    for row, sightings in zip(counts, seen, strict=True):
        for (_, a_leads, cue), count in sightings.items():
            row[_COLUMNS[f"a:{cue}" if a_leads else f"b:{cue}"]] += count
    return counts


def text_features(counts: Ints) -> Columns:
    """Rates and shares, which mean the same in a text of any size."""
    named = dict(zip(_COLUMNS, counts.T, strict=True))
    scale = np.minimum(_MOST_PASSAGES / (named["passages"] + 1), 1)
    features = {"text size": np.log1p(named["passages"] * scale)}
    for unit in _UNITS:
        a, b, joint, size = (
            named[end + unit] * scale for end in ("first_", "second_", "joint_", "")
        )
        chance = a * b / (size + 1)
        features[f"{unit} over chance"] = np.log((joint + 0.5) / (chance + 0.5))
        features[f"{unit} by chance"] = np.log1p(chance)
        features[f"{unit} shared"] = np.log1p(joint)
        for end, own in (("a", a), ("b", b)):
            features[f"{end}:{unit} rate"] = np.log1p(1e5 * own / (size + 1))
            features[f"{end}:{unit} shared"] = np.sqrt(joint / (own + 5))
    cues = np.array([named[name] for name in _OF_CUES])
    snippets = cues.sum(axis=0)
    features["snippets"] = np.log1p(snippets)
    return features | dict(zip(_OF_CUES, np.sqrt(cues / (snippets + 3)), strict=True))


def text_trust(counts: Ints) -> Floats:
    """From 0 to 1, how far the text suffices to have learnt both words' vectors."""
    fewer = counts[:, [_COLUMNS["first_passages"], _COLUMNS["second_passages"]]].min(axis=1)
    return np.asarray(fewer / (fewer + _HALF_TRUST))
