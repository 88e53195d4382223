"""How an accepted pair is shown: its best pattern in readable words, and its best snippets."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from math import log

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexgraft.core.function_words import FUNCTION_WORDS
from lexgraft.evidence.tokens import fold
from lexgraft.relations.observations import Observed, between
from lexgraft.relations.patterns import Patterns
from lexgraft.relations.symbols import stems

_SHOWN = 3
_UNSEEN = -1.0  # the score of a pattern too rare to have one
_UNREADABLE = -3.0  # added for a pattern with no word in it, or with stray marks
_READABLE = re.compile(r"[XY],?(?:'s|(?: [^\W\d][\w']*,?)+) [XY]")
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
    """The pairs, each with its `pattern` and `snippets`."""
    leading = pl.col("first_start") < pl.col("second_start")
    tokens = pl.col("tokens")
    start = pl.min_horizontal("first_start", "second_start")
    end = pl.max_horizontal("first_end", "second_end")
    snippets = observed.snippets.select(
        "pair",
        "page",
        leading=leading,
        words=between().list.eval(fold(pl.element())),
        before=tokens.list.head(start).list.join(""),
        core=tokens.list.slice(start, end - start).list.join(""),
        after=tokens.list.slice(end).list.join(""),
    )
    by_pair = snippets.group_by("pair", maintain_order=True).agg(rows=pl.struct(pl.exclude("pair")))
    patterns, shown = [], []
    for rows in by_pair.select("rows").iter_rows():
        (rows,) = rows
        readings = [_readings(row["words"], row["leading"]) for row in rows]
        best = _best(readings, scores)
        ranked = sorted(range(len(rows)), key=lambda at: best not in readings[at].values())
        texts: dict[str, str] = {}
        for row in (rows[at] for at in ranked):
            text = _sentence(row["before"], row["core"], row["after"])
            if len(texts) < _SHOWN and text not in texts.values():
                texts.setdefault(row["page"], text)
        patterns.append(best)
        shown.append([{"page": page, "text": text} for page, text in texts.items()])
    return observed.pairs.with_columns(pattern=pl.Series(patterns), snippets=pl.Series(shown))


def _readings(words: Sequence[str], leading: bool) -> dict[str, str]:
    """The patterns that read as English, by their stems. They skip only the last term's adjectives.

    >>> _readings(["uses", "a", "small"], leading=True)
    {'X use a small Y': 'X uses a small Y', 'X use a Y': 'X uses a Y'}
    """
    first, last = "XY" if leading else "YX"
    grammar = [at for at, word in enumerate(words) if word in FUNCTION_WORDS]
    cuts = [words]
    if grammar and words[grammar[-1]] in ("a", "an", "the", "of", "other", "as"):
        cuts += [words[: grammar[-1] + 1]] * all(map(str.isalpha, words[grammar[-1] :]))
    return {" ".join([first, *stems(cut), last]): _written([first, *cut, last]) for cut in cuts}


def _written(words: Sequence[str]) -> str:
    """Words spaced as in print.

    >>> _written(["X", "(", "or", "Y"])
    'X (or Y)'
    """
    text = re.sub(r" (?=[,;:)]|'s )|(?<=\() ", "", " ".join(words))
    return text + ")" * (text.count("(") - text.count(")"))


def _best(readings: list[dict[str, str]], scores: Mapping[str, float]) -> str:
    counts = Counter(item for reading in readings for item in reading.items())

    def score(item: tuple[str, str]) -> float:
        stemmed, written = item
        plain = 0 if _READABLE.fullmatch(written) else _UNREADABLE
        return scores.get(stemmed, _UNSEEN) + log(counts[item]) + plain

    return max(counts, key=score)[1]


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
