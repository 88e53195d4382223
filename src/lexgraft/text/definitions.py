"""Finding the words of a definition that say what kind of thing it defines."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lexgraft.text.function_words import CLAUSE_OPENERS, DETERMINERS, FUNCTION_WORDS, PREPOSITIONS
from lexgraft.text.keys import name_key

_TOKEN = re.compile(r"\w+(?:[-'’.]\w+)*|[,;:]")
_BRACKETS = re.compile(r"\([^()]*\)")
_WORDS_READ = 44
_LONGEST_LEMMA = 4
_MOSTLY = 0.3  # of a word's use is as a noun: enough to take it for one

STOPS = PREPOSITIONS | CLAUSE_OPENERS | {";", ":", "is", "are", "was", "were", "used", "such"}
_JOINS = frozenset({"and", "or", ","})
_BARE_PARTICIPLES = frozenset({"set", "broadcast", "cast", "run", "put", "cut", "spread", "split"})
_PARTS = frozenset({"part", "component", "portion", "section", "core", "end", "side", "layer"})
# "A kind of fish" is a fish.
_EMPTY_HEADS = frozenset(
    "any one each either some type kind sort form variety species subspecies breed name term word "  # noqa: SIM905
    "example subtype subgenre number first second third".split()
)


class Mention(NamedTuple):
    """A word or phrase of a definition that the wordnet knows."""

    key: str
    position: int  # of its last word
    words: int
    head: bool  # it ends the definition's first noun phrase, or is its first verb
    other_head: bool  # it ends a phrase joined to that one by "and", "or" or "of"
    inside: bool  # a longer mention holds it
    whole: bool  # what is defined is a part of it, or belongs to it
    stops: int  # how many prepositions and clauses open before it
    capital: bool
    share: float  # of its word's use that has the part of speech in question

    def anchor(self, pos: str) -> int:
        """The position of the word that it turns on: a noun's last, a verb's first."""
        return self.position - (self.words - 1) * (pos == "v")


@dataclass(frozen=True)
class Grammar:
    """Just enough of it for definitions, from how often the wordnet has each part of speech."""

    shares: Mapping[str, Mapping[str, float]]  # by part of speech, then by key
    participles: frozenset[str]

    def mentions(self, definition: str, pos: str) -> list[Mention]:
        (tokens, keys), heads = _split(definition), self.head_positions(definition, pos)
        known = self.shares[pos]
        spans = [
            (start, end)
            for start in range(len(keys))
            if keys[start] not in FUNCTION_WORDS or (pos == "v" and start in heads)
            for end in range(start, min(start + _LONGEST_LEMMA, len(keys)))
            if " ".join(keys[start : end + 1]) in known
        ]
        anchor = 1 if pos == "n" else 0  # "hot dog" turns on its last word, "give up" on its first
        return [
            Mention(
                key := " ".join(keys[start : end + 1]),
                position=end,
                words=end - start + 1,
                head=(start, end)[anchor] in heads[:1],
                other_head=(start, end)[anchor] in heads[1:],
                inside=any(a <= start and end <= b and b - a > end - start for a, b in spans),
                whole=pos == "n" and end in heads[1:2] and _belongs(keys[heads[0] : start]),
                stops=sum(word in STOPS for word in keys[:start]),
                capital=start > 0 and tokens[start][0].isupper(),
                share=known[key],
            )
            for start, end in spans
        ]

    def head_positions(self, definition: str, pos: str) -> list[int]:
        """Which of its tokens end its opening noun phrases, or are its opening verbs."""
        tokens, keys = _split(definition)
        return self._noun_heads(tokens, keys) if pos == "n" else self._verb_heads(keys)

    def heads(self, definition: str) -> list[tuple[str, str]]:
        """The head nouns of a definition's opening phrases, each after the word before it."""
        tokens, keys = _split(definition)
        return [(keys[at - 1] if at else "", keys[at]) for at in self._noun_heads(tokens, keys)]

    def genus(self, definition: str) -> str | None:
        """The noun that names a definition's kind."""
        return next((head for _, head in self.heads(definition)), None)

    def is_mostly_noun(self, key: str) -> bool:
        return self.shares["n"].get(key, 0) >= _MOSTLY

    def _verb_heads(self, keys: Sequence[str]) -> list[int]:
        opens = [0, *(at + 1 for at, key in enumerate(keys) if key in _JOINS or key in ("to", ";"))]
        return [at for at in opens if at < len(keys) and keys[at] in self.shares["v"]]

    def _noun_heads(self, tokens: Sequence[str], keys: Sequence[str]) -> list[int]:
        heads: list[int] = []
        start = 0
        while start < len(keys) and len(heads) < 3:
            head, end = self._phrase(tokens, keys, start)
            link = keys[end] if end < len(keys) else ""
            last = keys[end - 1] if end > start else ""
            is_empty = {last, last.removesuffix("s")} & _EMPTY_HEADS and link in ("of", "for")
            if head is not None and not is_empty:
                heads.append(head)
            if not (is_empty or link in _JOINS or link == "of"):
                break
            start = end + 1
        return heads

    def _phrase(
        self, tokens: Sequence[str], keys: Sequence[str], start: int
    ) -> tuple[int | None, int]:
        """The head of the noun phrase that begins at `start`, and where the phrase ends."""
        head = fallback = None
        nouns = self.shares["n"]
        for at in range(start, len(keys)):
            key, following = keys[at], keys[at + 1] if at + 1 < len(keys) else "."
            # Nationalities and brands pass for nouns, but "an English and French writer" goes on.
            after_noun = head == at - 1 and (at == 1 or tokens[at - 1].islower())
            ends_compound = (
                at > start
                and f"{keys[at - 1]} {key}" in nouns
                and keys[at - 1] not in FUNCTION_WORDS
            )
            if (
                key in STOPS
                or (key in DETERMINERS and head is not None)
                or (key in _JOINS and after_noun)
            ):
                return fallback if head is None else head, at
            if head == at - 1 and not ends_compound and self._opens_clause(key, following):
                return head, at
            if (
                key not in nouns
                or key in FUNCTION_WORDS
                or key.isdigit()
                or tokens[at].endswith(("'s", "’s"))
            ):
                continue
            fallback = at
            ends_phrase = following in STOPS or following in (".", ",")
            is_noun_here = following == "of" or (
                ends_phrase and not after_noun and key not in self.participles
            )
            least = 0.5 if after_noun and ends_phrase else _MOSTLY  # "a team active from"
            if nouns[key] >= least or ends_compound or is_noun_here:
                head = at
        return fallback if head is None else head, len(keys)

    def _opens_clause(self, key: str, following: str) -> bool:
        """Whether a word after a noun is a participle: "a film starring", "a play set in"."""
        nouns = self.shares["n"]
        if key in _BARE_PARTICIPLES:
            return following in PREPOSITIONS - {"of"}
        is_verbal = key in self.participles and nouns.get(key, 0) < 0.5
        return is_verbal and following != "of" and f"{key} {following}" not in nouns


def _belongs(words: Sequence[str]) -> bool:
    """Whether they say what a thing belongs to: "part of", "leader of a", but not "style of"."""
    return words[1:2] == ["of"] and (words[0] in _PARTS or words[2:3] in (["a"], ["an"]))


def definition_tokens(definition: str) -> list[str]:
    """Those that a mention's `position` counts: none in brackets, and none past the first few."""
    return _TOKEN.findall(_BRACKETS.sub(" ", definition))[:_WORDS_READ]


def _split(definition: str) -> tuple[list[str], list[str]]:
    tokens = definition_tokens(definition)
    return tokens, [name_key(token) for token in tokens]
