"""All-words WSD: finding every content word and phrase of a text, and its sense."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import polars as pl

from lexgraft.core.batching import batched
from lexgraft.text.encoder.model import EncodedText
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.text.sentences import on_one_line, windows
from lexgraft.text.tags import TAGS, WORD_CLASSES
from lexgraft.text.tokens import tokens_of
from lexgraft.wsd.candidates import Candidates
from lexgraft.wsd.disambiguator import Disambiguator
from lexgraft.wsd.features import NONE, Mention, Window, word_classes

COLUMNS = {
    "document": pl.String,
    **dict.fromkeys(("start", "end"), pl.Int64),
    **dict.fromkeys(("text", "lemma", "pos", "id"), pl.String),
    "confidence": pl.Float64,
}

WINDOWS_AT_ONCE = 256
_IS_CONTENT = np.isin(TAGS, ["NOUN", "PROPN", "VERB", "ADJ", "ADV"])


class _Passage(NamedTuple):
    document: str
    start: int
    text: str


def annotate(documents: Iterable[tuple[str, str]], model: Disambiguator) -> Iterator[pl.DataFrame]:
    """Frames of COLUMNS for each name and text, which are read only as the frames are asked for."""
    passages = (
        _Passage(name, start, text[start:end])
        for name, text in documents
        for start, end in windows(text)
    )
    for batch in batched(passages, WINDOWS_AT_ONCE):
        yield _annotated(batch, model)


def read_windows(texts: Sequence[str], model: Disambiguator) -> list[Window]:
    """Each of some short texts, encoded, with all its mentions."""
    split = tokens_of(list(map(on_one_line, texts)))
    return [
        Window(tokens, encoded, _mentions(tokens, encoded, model.candidates))
        for tokens, encoded in zip(split, model.encoder.each(split), strict=True)
    ]


def _mentions(tokens: Sequence[str], encoded: EncodedText, candidates: Candidates) -> list[Mention]:
    """The content words and phrases, in order. Of phrases that overlap, the longer wins."""
    is_free, mentions = np.ones(len(tokens), np.bool_), []
    if spans := sorted(candidates.phrases.within(tokens), key=lambda span: span[0] - span[1]):
        is_unit = encoded.probabilities("phrases", *np.array(spans).T)[:, -1] < 0.5
        for first, stop in np.array(spans)[is_unit].tolist():
            if is_free[first:stop].all():
                is_free[first:stop] = False
                mentions.append(Mention(first, stop, candidates.of("".join(tokens[first:stop]))))
    every = np.arange(len(tokens))
    is_content = encoded.probabilities("tags", every, every + 1) @ _IS_CONTENT > 0.5
    for at in np.flatnonzero(is_free & is_content).tolist():
        stop = at + 1
        while stop < len(tokens) and tokens[stop] in "+#" and is_free[stop]:  # C++ is not C
            stop += 1
        word = "".join(tokens[at:stop]).lstrip(" -")
        rows = candidates.of(word) if word[:1].isalnum() else every[:0]
        if len(rows) or (word[:1].isalpha() and word.lower() not in FUNCTION_WORDS):
            mentions.append(Mention(at, stop, rows))
    return sorted(mentions, key=lambda mention: mention.first)


def _annotated(passages: Sequence[_Passage], model: Disambiguator) -> pl.DataFrame:
    found = read_windows([passage.text for passage in passages], model)
    places = [row for one in zip(passages, found, strict=True) for row in _places(*one)]
    schema = {name: COLUMNS[name] for name in ("document", "start", "end", "text", "pos")}
    mentions = pl.DataFrame(places, schema, orient="row")
    rows, confidences = model.rank(found).best()
    senses = model.candidates.rows["lemma", "pos", "synset"][
        pl.Series(rows).replace(NONE, None).cast(pl.UInt32)
    ]
    return mentions.with_columns(
        lemma=senses["lemma"].fill_null(mentions["text"]),
        pos=senses["pos"].fill_null(mentions["pos"]),
        id=senses["synset"],
        confidence=confidences,
    ).select(*COLUMNS)


def _places(passage: _Passage, window: Window) -> Iterator[tuple[str, int, int, str, str]]:
    """Each mention's document, start, end and text, and the tagger's part of speech."""
    tokens, encoded, mentions = window
    if not mentions:
        return
    ends = list(accumulate(map(len, tokens)))
    classes = word_classes(encoded, *np.array([one[:2] for one in mentions]).T).argmax(axis=1)
    for (first, stop, *_), likeliest in zip(mentions, classes.tolist(), strict=True):
        start, end = ends[first] - len(tokens[first].lstrip(" -")), ends[stop - 1]
        place = passage.start + start, passage.start + end
        yield passage.document, *place, passage.text[start:end], WORD_CLASSES[likeliest]
