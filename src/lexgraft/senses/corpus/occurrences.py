"""The words and noun phrases of a text that could be terms, by their part-of-speech tags."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import numpy as np
import polars as pl

from lexgraft.text.encoder.model import EncodedText, TextEncoder
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.text.tags import TAGS
from lexgraft.text.tokens import tokens_of

_MOST_WORDS = 5
_MOST_BESIDE_OF = 2  # words on either side, as in "angle of attack"
_CLASS_OF_TAG = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_MODIFIED = frozenset(("NOUN", "PROPN", "ADJ", "NUM", "CCONJ", "PUNCT"))  # or joined to what is
_SPELLED_AS_A_WORD = re.compile(r"\d?[^\W\d_][^\W_]{1,29}(?:-[^\W_]{1,30}){0,3}|\w-[^\W\d_]{2,30}")
_COLUMNS = {
    **dict.fromkeys(("window", "start", "end"), pl.Int32),
    **dict.fromkeys(("written", "word_before", "word_after", "pos"), pl.String),
    **dict.fromkeys(("is_modified", "is_modifier", "shows_case"), pl.Boolean),
    **dict.fromkeys(("as_name", "as_unit", "opens_as_noun", "opens_as_verb"), pl.Float64),
}


class _Word(NamedTuple):
    """Tokens that hyphens join are one."""

    first: int
    stop: int
    text: str
    pos: str | None


def find_occurrences(windows: Sequence[str], encoder: TextEncoder) -> pl.DataFrame:
    """Each stretch of a noun phrase that ends in a noun, and each verb, adjective and adverb.

    One that `is_modified` or `is_modifier` lies within a longer phrase.
    """
    tokens = tokens_of(windows)
    rows = [
        (number, *row)
        for number, (own, encoded) in enumerate(zip(tokens, encoder.each(tokens), strict=True))
        for row in _of_window(own, encoded)
    ]
    return pl.DataFrame(rows, _COLUMNS, orient="row")


def _of_window(tokens: Sequence[str], encoded: EncodedText) -> Iterator[tuple[object, ...]]:
    every = np.arange(len(tokens))
    tags = encoded.probabilities("tags", every, every + 1)
    # The hyphen of "-layer" makes the tagger take the whole token for punctuation.
    tags[[token[-1:].isalpha() for token in tokens], TAGS.index("PUNCT")] = 0
    words = _words(tokens, [TAGS[tag] for tag in tags.argmax(axis=1)])
    if not (spans := list(_spans(words))):
        return
    firsts, stops = np.array([(words[one[0]].first, words[one[1] - 1].stop) for one in spans]).T
    as_unit = 1 - encoded.probabilities("phrases", firsts, stops)[:, -1]
    as_name = encoded.probabilities("tags", firsts, stops)[:, TAGS.index("PROPN")]
    nouns = tags[:, TAGS.index("NOUN")] + tags[:, TAGS.index("PROPN")]
    text, ends = "".join(tokens), list(accumulate(map(len, tokens)))
    is_heading = 2 * sum(word.text.islower() for word in words) < sum(map(_is_alphabetic, words))
    for at, (first, stop) in enumerate(zip(firsts.tolist(), stops.tolist(), strict=True)):
        start, end = ends[first] - len(tokens[first].lstrip()), ends[stop - 1]
        shows_case = not is_heading and first > 0 and tokens[first - 1].strip() not in '.:!?"“•-'
        chances = as_name[at], as_unit[at], nouns[first], tags[first, TAGS.index("VERB")]
        written = " ".join(text[start:end].split())
        beside = _content_word(words, spans[at][0] - 1), _content_word(words, spans[at][1])
        yield start, end, written, *beside, *spans[at][2:], shows_case, *chances


def _content_word(words: Sequence[_Word], at: int) -> str | None:
    word = words[at].text.lower() if 0 <= at < len(words) else ""
    return word if word[:1].isalpha() and word not in FUNCTION_WORDS else None


def _is_alphabetic(word: _Word) -> bool:
    return word.text[:1].isalpha()


def _words(tokens: Sequence[str], tags: Sequence[str]) -> list[_Word]:
    joins = [at > 0 and len(token) > 1 and token[0] == "-" for at, token in enumerate(tokens)]
    firsts = [at for at, is_joined in enumerate(joins) if not is_joined]
    words = []
    for first, stop in zip(firsts, [*firsts[1:], len(tokens)], strict=True):
        text, pos = "".join(tokens[first:stop]).strip(), _CLASS_OF_TAG.get(tags[stop - 1])
        # The tagger takes most hyphenated words for adjectives, even where they end a noun phrase.
        ends_phrase = tags[first - 1] in ("DET", "ADJ") and _MODIFIED.isdisjoint(
            tags[stop : stop + 1]
        )
        pos = "n" if stop - first > 1 and pos == "a" and ends_phrase else pos
        is_word = _SPELLED_AS_A_WORD.fullmatch(text) and text.lower() not in FUNCTION_WORDS
        words.append(_Word(first, stop, text, pos if is_word else None))
    return words


def _spans(words: Sequence[_Word]) -> Iterator[tuple[int, int, str, bool, bool]]:
    """The first word and the stop of each, its pos, and whether its phrase goes on either way."""
    for at, word in enumerate(words):
        if word.pos and word.pos != "n":
            yield at, at + 1, word.pos, False, False
    phrases = list(_noun_phrases(words))
    for start, end in phrases:
        for stop in (at + 1 for at in range(start, end) if words[at].pos == "n"):
            for first in range(max(start, stop - _MOST_WORDS), stop):
                yield first, stop, "n", first > start, stop < end
    for (start, of), (after, end) in pairwise(phrases):
        if after == of + 1 and words[of].text.lower() == "of" and end - after <= _MOST_BESIDE_OF:
            for first in range(max(start, of - _MOST_BESIDE_OF), of):
                yield first, end, "n", first > start, False


def _noun_phrases(words: Sequence[_Word]) -> Iterator[tuple[int, int]]:
    """The longest runs of nouns, adjectives and participles that end in a noun."""

    def may_modify(at: int) -> bool:
        word, follows_noun = words[at], at > 0 and words[at - 1].pos == "n"
        is_participle = word.pos == "v" and word.text.lower().endswith(("ed", "ing", "t", "n"))
        return word.pos in ("n", "a") or (is_participle and not follows_noun)

    for is_phrase, run in groupby(range(len(words)), may_modify):
        places = list(run)
        if is_phrase and (nouns := [at for at in places if words[at].pos == "n"]):
            yield places[0], nouns[-1] + 1
