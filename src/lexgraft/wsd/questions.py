"""From a user's word and text to a window with one mention."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from lexgraft.core.arrays import Ints, owners
from lexgraft.core.batching import batched
from lexgraft.core.progress import bar
from lexgraft.core.schemas import FORMS
from lexgraft.core.spelling import as_word
from lexgraft.text.sentences import on_one_line
from lexgraft.text.tags import WORD_CLASSES
from lexgraft.text.tokens import token_spans, tokens_of
from lexgraft.wsd.contexts import Span, locate, window_round
from lexgraft.wsd.disambiguator import Disambiguator
from lexgraft.wsd.features import NONE, Mention, Window, word_classes

_AT_ONCE = 2_000
_PROBABILITIES = {"question": pl.UInt32, "number": pl.UInt32} | dict.fromkeys(
    ("probability", "tagged_so"), pl.Float64
)


class Question(NamedTuple):
    """If there is a `start`, a word of the text must begin there."""

    word: str
    text: str
    pos: str | None = None
    start: int | None = None


def windows_of(questions: Sequence[Question], model: Disambiguator) -> dict[int, Window]:
    """The window of each question, by its position, whose word has any candidate."""
    candidates, forms = model.candidates, _forms(questions, model)
    numbers, classes = candidates.columns["number"], candidates.columns["word_class"]
    asked: dict[int, tuple[str, Span, Ints]] = {}
    for at, (word, text, pos, start) in enumerate(questions):
        rows = candidates.of(word)
        rows = rows[classes[rows] == WORD_CLASSES.index(pos)] if pos else rows
        if not len(rows):
            continue
        if not (span := locate(as_word(word), forms[word], text, start)):
            text, span = f"{word}: {text}", (0, len(word))
        # "Flies" is no form of the adjective *fly*.
        fits = np.isin(numbers[rows], numbers[candidates.of(text[slice(*span)])])
        window, span = window_round(text, span)
        asked[at] = on_one_line(window), span, rows[fits] if fits.any() else rows
    tokens = tokens_of([window for window, _, _ in asked.values()])
    distinct = list(dict.fromkeys(map(tuple, tokens)))
    encoded = dict(zip(distinct, model.encoder.each(distinct), strict=True))
    return {
        at: Window(
            own,
            encoded[tuple(own)],
            [Mention(*token_spans(own, [span])[0], rows, questions[at].pos)],
        )
        for (at, (_, span, rows)), own in zip(asked.items(), tokens, strict=True)
    }


def _forms(questions: Sequence[Question], model: Disambiguator) -> dict[str, list[str]]:
    """The forms of all the words that each asked one may stand for."""
    candidates = model.candidates
    meant = {one.word: set(candidates.texts("word", candidates.of(one.word))) for one in questions}
    listed = defaultdict(list)
    words = set().union(*meant.values())
    for word, form in model.inventory.tables.rows(FORMS, "word", words, ["word", "form"]):
        listed[word].append(form)
    return {asked: [form for word in own for form in listed[word]] for asked, own in meant.items()}


def sense_probabilities(questions: Sequence[Question], model: Disambiguator) -> pl.DataFrame:
    """Each `question`, by its position, with the `number` and `probability` of each candidate.

    `tagged_so` is the tagger's probability of that candidate's part of speech.
    """
    parts, columns = [pl.DataFrame(schema=_PROBABILITIES)], model.candidates.columns
    for batch in batched(bar(range(len(questions)), "senses in use", unit="word"), _AT_ONCE):
        if not (windows := windows_of([questions[at] for at in batch], model)):
            continue
        offsets, rows, probabilities = model.rank(list(windows.values()))
        classes = np.vstack(
            [
                word_classes(one.encoded, *np.array([one.mentions[0][:2]]).T)
                for one in windows.values()
            ]
        )
        at, is_sense = owners(offsets), rows != NONE
        values = (
            np.array(list(windows))[at] + batch[0],
            columns["number"][rows],
            probabilities,
            classes[at, columns["word_class"][rows]],
        )
        parts.append(pl.DataFrame([one[is_sense] for one in values], _PROBABILITIES, orient="col"))
    return pl.concat(parts)
