"""Spelling correction: the words that a text may be a misspelling of."""

import re
from collections import Counter
from difflib import SequenceMatcher, get_close_matches
from string import ascii_lowercase

import polars as pl

from lexgraft.core.schemas import FORMS, SENSES
from lexgraft.core.tables import Tables

_LONGEST = 80  # characters; a text has some fifty typos to each
_LEAST_LIKENESS = 0.7
_DISTANT_GUESSES = 10


def spelling_guesses(text: str, tables: Tables) -> list[str]:
    """One form of each such word, the likeliest first. `text` is spelled as a word."""
    if not 0 < len(text) <= _LONGEST:
        return []
    typos, form = _one_edit_from(text), pl.col("form")
    near = tables.scan(FORMS).filter(form.is_in(typos) | form.str.starts_with(text[0])).collect()
    alike = get_close_matches(text, set(near["form"]), _DISTANT_GUESSES, _LEAST_LIKENESS)
    found = near.filter(form.is_in({*typos, *alike}), form != text).select("word", "form").rows()
    use = Counter[str]()
    for word, tagged in tables.rows(SENSES, "word", dict(found), ["word", "tagged"]):
        use[word] += 1 + (tagged or 0)

    def unlikeliness(word: str, form: str) -> tuple[bool, float, bool, int, str]:
        distance = 0 if form in typos else 1 - SequenceMatcher(None, text, form).ratio()
        return _letters(form) != _letters(text), distance, form[0] != text[0], -use[word], form

    best: dict[str, str] = {}
    for word, written in sorted(found, key=lambda pair: unlikeliness(*pair)):
        best.setdefault(word, written)
    return list(dict.fromkeys(best.values()))


def _one_edit_from(text: str) -> set[str]:
    """With a character dropped, added or replaced, or two swapped.

    >>> {"receive", "relieve"} <= _one_edit_from("recieve")
    True
    """
    cuts = [(text[:at], text[at:]) for at in range(len(text) + 1)]
    swapped = {start + end[1::-1] + end[2:] for start, end in cuts}
    return swapped | {
        start + letter + end[dropped:]
        for start, end in cuts
        for letter in ("", *ascii_lowercase, *" -'")
        for dropped in (0, 1)
    }


def _letters(text: str) -> list[str]:
    """What the commonest slips leave as it is: letters out of order, doubled, or not doubled.

    >>> _letters("tommorow") == _letters("tomorrow")
    True
    """
    return sorted(re.sub(r"(.)\1+", r"\1", re.sub(r"\W", "", text)))
