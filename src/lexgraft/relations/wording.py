"""How an accepted pair is shown: its best pattern in readable words, and its best snippets."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from math import log
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexgraft.core.function_words import FUNCTION_WORDS, PREPOSITIONS
from lexgraft.core.schemas import EDGES
from lexgraft.evidence.tokens import fold
from lexgraft.relations.observations import Observed, between, is_capitalised
from lexgraft.relations.patterns import Patterns
from lexgraft.relations.symbols import stems

Words = tuple[str, ...]

_SHOWN = 3
_UNSEEN = -1.0  # the score of a pattern too rare to have one
_GARBLED = -10.0
# What the look of a pattern adds to its score. The first that fits counts.
_LOOKS = {
    r"(?:and|or)(?: an?| the)?": -1.5,
    r"(?:and|or) (?:other|its|their)": 0.0,
    r".*\b(?:and|or|but|because|while|than)\b.*": _GARBLED,
    r"(?:, (?=(?:an?|such|including|like|which|called|also|especially)\b)|'s )?[a-z0-9 ]+": 0.0,
    r"|,|, the|\(|'s": -2.0,
    r".*": _GARBLED,
}
_GOVERNED = rf"(?i)\b(?:{'|'.join(sorted(PREPOSITIONS))}|and|or)(?: \w+){{0,2}}$"
_LINKING = PREPOSITIONS | {"and", "or", "such", "'s", ",", "(", "called"}
_OPEN_A_PHRASE = ("a", "an", "the", "other", "as")
_FOOTNOTE = re.compile(r"\[\w+\]")
_SENTENCE_BREAK = re.compile(r"(?<=[^\sA-Z.]{2}[.!?])\s+(?=[A-Z])")


def pattern_scores(
    patterns: Patterns, related: NDArray[np.bool_], unrelated: NDArray[np.bool_]
) -> dict[str, float]:
    """For each pattern, the log odds that a training pair which shows it is related."""
    shown = patterns.frequencies.sign()
    with_, without = (shown @ pairs.astype(np.int32) for pairs in (related, unrelated))
    seen = with_ + without > 0
    odds = np.log((with_ + 1) / (without + 1))
    return dict(zip(patterns.texts.filter(seen), odds[seen].tolist(), strict=True))


def worded(observed: Observed, scores: Mapping[str, float]) -> pl.DataFrame:
    """The pairs, each with its `snippets`, and its `pattern` if one reads as English."""
    leading = pl.col("first_start") < pl.col("second_start")
    tokens = pl.col("tokens")
    start = pl.min_horizontal("first_start", "second_start")
    end = pl.max_horizontal("first_end", "second_end")
    snippets = observed.snippets.select(
        "pair",
        "page",
        leading=leading,
        words=between().list.eval(fold(pl.element())),
        capitals=between().list.eval(is_capitalised(pl.element())),
        before=tokens.list.head(start).list.join(""),
        core=tokens.list.slice(start, end - start).list.join(""),
        after=tokens.list.slice(end).list.join(""),
    )
    by_pair = (
        snippets.with_columns(governed=pl.col("before").str.contains(_GOVERNED))
        .group_by("pair", maintain_order=True)
        .agg(rows=pl.struct(pl.exclude("pair")))
    )
    described = [_describe(rows, scores) for _, rows in by_pair.iter_rows()]
    columns = {name: EDGES.columns[name] for name in ("pattern", "snippets")}
    return observed.pairs.hstack(pl.DataFrame(described, columns, orient="row"))


def _describe(
    snippets: list[dict[str, Any]], scores: Mapping[str, float]
) -> tuple[str | None, list[dict[str, str]]]:
    """The best pattern of one pair, and its snippets from different pages, best first."""
    readings = [
        (snippet, words, ends)
        for snippet in snippets
        for ends in ["XY" if snippet["leading"] else "YX"]
        for words in _shortenings(tuple(snippet["words"]))
    ]
    repeats = Counter((words, ends) for _, words, ends in readings)

    def score(reading: tuple[dict[str, Any], Words, str]) -> float:
        snippet, words, ends = reading
        learnt = scores.get(" ".join([ends[0], *stems(words), ends[1]]), _UNSEEN)
        return learnt + log(repeats[words, ends]) + _look(words, snippet)

    ranked = sorted(readings, key=score, reverse=True)
    texts: dict[str, str] = {}
    for snippet, *_ in ranked:
        if len(texts) < _SHOWN and snippet["page"] not in texts:
            text = _sentence(snippet["before"], snippet["core"], snippet["after"])
            if text not in texts.values():
                texts[snippet["page"]] = text
    best, words, ends = ranked[0]
    readable = _look(words, best) > _GARBLED
    shown = [{"page": page, "text": text} for page, text in texts.items()]
    return _written([ends[0], *words, ends[1]]) if readable else None, shown


def _look(words: Words, snippet: dict[str, Any]) -> float:
    # "The study of volcanoes is called volcanology" does not say "Y is called X".
    misread = snippet["governed"] and words and words[0] not in _LINKING
    names_a_third = any(snippet["capitals"][: len(words)])
    if misread or names_a_third:
        return _GARBLED
    return next(bonus for look, bonus in _LOOKS.items() if re.fullmatch(look, " ".join(words)))


def _shortenings(words: Words) -> list[Words]:
    """The patterns that still read as English: they skip only what describes the later term.

    >>> _shortenings(("uses", "a", "small"))
    [('uses', 'a'), ('uses', 'a', 'small')]
    """
    end = max((at + 1 for at, word in enumerate(words) if word in FUNCTION_WORDS), default=0)
    described = 0 < end < len(words) and all(map(str.isalpha, words[end:]))
    return [words[:end], words] if described and words[end - 1] in _OPEN_A_PHRASE else [words]


def _written(words: Sequence[str]) -> str:
    """Words spaced as in print.

    >>> _written(["X", "(", "or", "Y"])
    'X (or Y)'
    """
    text = re.sub(r" (?=[,;:)]|'s )|(?<=\() ", "", " ".join(words))
    return text + ")" * (text.count("(") - text.count(")"))


def _sentence(before: str, core: str, after: str) -> str:
    """A snippet without the scraps of other sentences at its ends.

    >>> _sentence("was cold.[3] The old", " yew is a tree", " of Europe. It has")
    'The old yew is a tree of Europe.'
    """
    before, rest = _FOOTNOTE.sub("", before), _FOOTNOTE.sub("", core + after)
    text = before + rest
    breaks = [found.end() for found in _SENTENCE_BREAK.finditer(text)]
    start = max((at for at in breaks if at <= len(before) + 1), default=0)
    end = min((at for at in breaks if at > len(before) + len(core)), default=len(text))
    return " ".join(text[start:end].split())
