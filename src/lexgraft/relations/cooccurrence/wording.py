"""How an accepted pair is shown: its best pattern in readable words, and its best snippets."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from itertools import groupby
from math import inf, log
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np
import polars as pl

from lexgraft.core.arrays import Flags
from lexgraft.core.schemas import EDGES
from lexgraft.evidence.snippets import (
    FIRST_LEADS,
    tokens_after,
    tokens_before,
    tokens_between,
    words_between,
)
from lexgraft.relations.cooccurrence.observations import Observed
from lexgraft.relations.cooccurrence.pos_patterns import Words, shape_bonus, shape_of, shortenings
from lexgraft.relations.knowledge.phrases import is_capitalised
from lexgraft.relations.patterns import Patterns
from lexgraft.relations.symbols import stems
from lexgraft.text.function_words import PREPOSITIONS

_SHOWN = 3
_UNSEEN = -1.0  # the score of a pattern too rare to have one
_GOVERNED = rf"(?i)\b(?:{'|'.join(sorted(PREPOSITIONS))}|and|or)(?: \w+){{0,2}}$"
_LISTING = r"^(?:,|(?:, )?(?:and|or))(?: the| an?)?$"
_FOOTNOTE = re.compile(r"\[\w+\]")
_SENTENCE_BREAK = re.compile(r"(?<=[^\sA-Z.]{2}[.!?])\s+(?=[A-Z])")


class _Snippet(NamedTuple):
    pair: int
    page: str
    leading: bool  # X comes first
    words: str  # between the terms
    names_a_third: bool
    governed: bool  # the earlier term follows a preposition or a join
    before: str
    core: str  # from one term to the other, as written
    after: str


class _Reading(NamedTuple):
    pattern: str
    shape: str
    learnt: float


def pattern_scores(patterns: Patterns, related: Flags, unrelated: Flags) -> dict[str, float]:
    """For each pattern, the log odds that a training pair which shows it is related."""
    shown = patterns.frequencies.sign()
    with_, without = (shown @ pairs.astype(np.int32) for pairs in (related, unrelated))
    seen = with_ + without > 0
    odds = np.log((with_ + 1) / (without + 1))
    return dict(zip(patterns.texts.filter(seen), odds[seen].tolist(), strict=True))


def worded(observed: Observed, scores: Mapping[str, float], verbs: frozenset[str]) -> pl.DataFrame:
    """The pairs, each with its `snippets`, and its `pattern` if one says what the text does.

    A pair from a new synset's lead may fall back on its `sentence` there. A pair is `only_listed`
    if the text does little but name the two in one list.
    """
    start = pl.min_horizontal("first_start", "second_start")
    end = pl.max_horizontal("first_end", "second_end")
    snippets = observed.snippets.select(
        "pair",
        "page",
        leading=FIRST_LEADS,
        words=words_between(),
        names_a_third=tokens_between().list.eval(is_capitalised(pl.element())).list.any(),
        before=tokens_before().list.join(""),
        core=pl.col("tokens").list.slice(start, end - start).list.join(""),
        after=tokens_after().list.join(""),
    ).with_columns(governed=pl.col("before").str.contains(_GOVERNED))
    only_listed = pl.col("words").str.contains(_LISTING).mean() > 0.5
    by_pair = snippets.group_by("pair").agg(only_listed=only_listed).sort("pair")
    rows = map(_Snippet._make, snippets.select(_Snippet._fields).iter_rows())
    read = lru_cache(2**14)(partial(_readings, scores, verbs))
    described = pl.DataFrame(
        [_describe(own, read) for _, own in groupby(rows, attrgetter("pair"))],
        {name: EDGES.columns[name] for name in ("pattern", "snippets")},
        orient="row",
    ).with_columns(by_pair["pair"].cast(pl.UInt32), by_pair["only_listed"])
    pairs = observed.pairs.with_row_index("pair").join(
        described, "pair", "left", maintain_order="left"
    )
    unworded = pl.col("pattern").is_null() & pl.col("of_new")
    mentions = pl.when("turned").then(pl.lit("the description of Y mentions X"))
    return pairs.with_columns(
        pl.col("only_listed").fill_null(False),
        pattern=pl.when(unworded)
        .then(mentions.otherwise(pl.lit("the description of X mentions Y")))
        .otherwise("pattern"),
        snippets=pl.when(unworded)
        .then(pl.concat_list(pl.struct("page", text="sentence")))
        .otherwise("snippets"),
    )


def _describe(
    snippets: Iterable[_Snippet], read: Callable[[str, bool], list[_Reading]]
) -> tuple[str | None, list[dict[str, str]]]:
    """The best pattern of one pair, and its snippets from different pages, best first."""
    readings = [(one, reading) for one in snippets for reading in read(one.words, one.leading)]
    repeats = Counter(reading.pattern for _, reading in readings)

    def score(snippet: _Snippet, reading: _Reading) -> float:
        bonus = shape_bonus(reading.shape, snippet.governed, repeats[reading.pattern] > 1)
        if bonus is None or snippet.names_a_third:
            return -inf
        return reading.learnt + log(repeats[reading.pattern]) + bonus

    ranked = sorted(((score(*one), *one) for one in readings), key=itemgetter(0), reverse=True)
    texts: dict[str, str] = {}
    for _, snippet, _ in ranked:
        if len(texts) < _SHOWN and snippet.page not in texts:
            text = _sentence(snippet.before, snippet.core, snippet.after)
            if text not in texts.values():
                texts[snippet.page] = text
    best, _, reading = ranked[0]
    shown = [{"page": page, "text": text} for page, text in texts.items()]
    return _as_written(reading.pattern) if best > -inf else None, shown


def _readings(
    scores: Mapping[str, float], verbs: frozenset[str], between: str, leading: bool
) -> list[_Reading]:
    """The patterns that the words between two terms may be shown as."""
    first, last = ("X", "Y") if leading else ("Y", "X")

    def reading(words: Words) -> _Reading:
        shape, learnt = shape_of(words, verbs), _UNSEEN
        if shape_bonus(shape, governed=False, repeated=True) is not None:
            learnt = scores.get(" ".join([first, *stems(words), last]), _UNSEEN)
        return _Reading(" ".join([first, *words, last]), shape, learnt)

    return [reading(words) for words in shortenings(tuple(between.split()))]


def _as_written(pattern: str) -> str:
    """The article goes with X or Y, and no longer with a word that they replace or skip.

    >>> _as_written("X , and an Y"), _as_written("Y 's X")
    ('X, and a Y', "Y's X")
    """
    return re.sub(r" (?=,|'s )", "", re.sub(r" an (?=[XY]$)", " a ", pattern))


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
