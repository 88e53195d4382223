"""Terms as infini-gram sees them: runs of a language model's tokens, in one letter case.

Nothing ends a run at a word's end, so "oak" also matches "oak|s" and "oak|um".
"""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from math import prod
from string import capwords
from typing import NamedTuple

from lexgraft.evidence.protocol import Size
from lexgraft.evidence.remote.excerpts import Term

MOST_UNSAMPLED = 500_000  # a clause's matches; the most that the service allows
_MOST_SPELLINGS = 4  # in a clause, likewise
_LEAST_WHOLE = 0.5  # the share of a run's matches that must be the term itself
_LONGEST_TERM = 100  # characters
_OPERATOR = re.compile(" AND | OR ")


class Spelling(NamedTuple):
    run: list[int]
    matches: int
    whole: int  # the matches that are not just the start of a longer word
    sequels: list[int]  # the tokens that were seen to make it one

    def is_cut_short(self, tokens: Sequence[int]) -> bool:
        """Whether these tokens have it as the start of a longer word."""
        size = len(self.run)
        ends = (at for at in range(size, len(tokens)) if tokens[at] in self.sequels)
        return any(tokens[at - size : at] == self.run for at in ends)


class Clause(NamedTuple):
    """A term: any of its `roots`. Its other spellings start with one of those, as "oak|s" does."""

    spellings: list[Spelling]
    roots: list[Spelling]

    @property
    def matches(self) -> int:
        return sum(root.matches for root in self.roots)

    @property
    def whole(self) -> int:
        return min(sum(spelling.whole for spelling in self.spellings), self.matches)

    def shared_out(self, draws: int) -> list[Spelling]:
        """A spelling to each draw, in proportion to their uses."""
        ends = list(accumulate(spelling.whole for spelling in self.spellings))
        marks = ((draw + 0.5) * ends[-1] / draws for draw in range(draws))
        return [self.spellings[bisect(ends, mark)] for mark in marks]


def likely_spellings(term: Term) -> list[str]:
    """The likeliest ways to write a term. None may read as an operator, which has no escape.

    >>> likely_spellings(("oak", "oaks")), likely_spellings(("nasa", "NASA", "nasas"))
    (['oak', 'Oak', 'oaks', 'Oaks'], ['nasa', 'NASA', 'Nasa', 'nasas'])
    >>> likely_spellings(("logical and gate", "logical AND gate"))
    ['logical and gate', 'Logical And Gate']
    """
    word, *others = term
    others.sort(key=len)  # "men" before "manned"
    as_lemmas = [form for form in others if form != form.lower()]
    ordered = dict.fromkeys([word, *as_lemmas, capwords(word), *others, *map(capwords, others)])
    fit = (text for text in ordered if 0 < len(text.strip()) <= _LONGEST_TERM)
    return [text for text in fit if not _OPERATOR.search(text)][:_MOST_SPELLINGS]


def clause_of(spellings: Sequence[Spelling]) -> Clause | None:
    """None if the term cannot be counted, as most of its uses are lost among longer words."""
    families: list[list[Spelling]] = []
    for one in sorted(spellings, key=lambda one: len(one.run)):
        kin = (family for family in families if one.run[: len(family[0].run)] == family[0].run)
        if family := next(kin, None):
            family.append(one)
        else:
            families.append([one])
    clauses = [Clause(family, family[:1]) for family in families]
    clear = [one for one in clauses if one.whole >= _LEAST_WHOLE * one.matches > 0]
    clause = Clause(
        [spelling for one in clear for spelling in one.spellings], [one.roots[0] for one in clear]
    )
    is_fair = spellings and clause.whole >= _LEAST_WHOLE * sum(one.whole for one in clauses)
    return clause if is_fair else None


def together(clauses: Sequence[Clause], count: int) -> Size | None:
    """A pair's count, less the longer words' part. A zero from a sample shows nothing.

    Its `pages` are the meetings that were really seen, before the service scaled them up.
    """
    sampled = prod(min(MOST_UNSAMPLED / clause.matches, 1) for clause in clauses)
    if not count:
        return None if sampled < 1 else Size(0, 0)
    whole = count * prod(clause.whole / clause.matches for clause in clauses)
    passages = min(max(round(whole), 1), *(clause.whole for clause in clauses))
    return Size(max(round(passages * sampled), 1), passages)
