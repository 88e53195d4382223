"""Finding the words of a definition that say what kind of thing it defines."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lexgraft.core.function_words import CLAUSE_OPENERS, DETERMINERS, FUNCTION_WORDS, PREPOSITIONS
from lexgraft.senses.keys import name_key

_TOKEN = re.compile(r"\w+(?:[-'’.]\w+)*|[,;:]")
_BRACKETS = re.compile(r"\([^()]*\)")
_WORDS_READ = 32
_LONGEST_LEMMA = 4

_STOPS = PREPOSITIONS | CLAUSE_OPENERS | {";", ":", "is", "are", "was", "were", "used", "such"}
_JOINS = frozenset({"and", "or", ","})
# "A kind of fish" is a fish.
_EMPTY_HEADS = frozenset(
    "any one each either some type kind sort form variety species subspecies breed name term word "  # noqa: SIM905
    "example subtype subgenre number".split()
)


class Mention(NamedTuple):
    """A word or phrase of a definition that the wordnet knows."""

    key: str
    position: int  # of its last word
    words: int
    head: bool  # it ends the definition's first noun phrase, or is its first verb
    other_head: bool  # it ends a phrase joined to that one by "and", "or" or "of"
    inside: bool  # a longer mention holds it
    stops: int  # how many prepositions and clauses open before it
    capital: bool
    share: float  # of its word's use that has the part of speech in question


@dataclass(frozen=True)
class Grammar:
    """Just enough of it for definitions, from how often the wordnet has each part of speech."""

    shares: Mapping[str, Mapping[str, float]]  # by part of speech, then by key
    participles: frozenset[str]

    def mentions(self, definition: str, pos: str) -> list[Mention]:
        tokens = _TOKEN.findall(_BRACKETS.sub(" ", definition))[:_WORDS_READ]
        keys = [name_key(token) for token in tokens]
        heads = self._noun_heads(tokens, keys) if pos == "n" else self._verb_heads(keys)
        known = self.shares[pos]
        spans = [
            (start, end)
            for end in range(len(keys))
            for start in range(max(end - _LONGEST_LEMMA + 1, 0), end + 1)
            if (key := " ".join(keys[start : end + 1])) in known
            and (key not in FUNCTION_WORDS or end in heads)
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
                stops=sum(word in _STOPS for word in keys[:start]),
                capital=start > 0 and tokens[start][0].isupper(),
                share=known[key],
            )
            for start, end in spans
        ]

    def genus(self, definition: str, pos: str = "n") -> str | None:
        """The longest known phrase that names the definition's kind."""
        heads = [mention for mention in self.mentions(definition, pos) if mention.head]
        return max(heads, key=lambda mention: mention.words).key if heads else None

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
        for at in range(start, len(keys)):
            key, share = keys[at], self.shares["n"].get(keys[at], 0)
            follows_noun = head == at - 1
            if key in _STOPS or (key in DETERMINERS and head is not None):
                return fallback if head is None else head, at
            # Nationalities pass for nouns, but "an English and French writer" goes on.
            if key in _JOINS and follows_noun and (tokens[at - 1].islower() or at == 1):
                return head, at
            if follows_noun and key in self.participles and share < 0.5:
                after = tokens[at + 1] if at + 1 < len(tokens) else ""
                if not after.islower() or after in FUNCTION_WORDS or after not in self.shares["n"]:
                    return head, at
            if share and key not in FUNCTION_WORDS and not key.isdigit():
                fallback = at
                ends_phrase = at + 1 == len(keys) or (
                    keys[at + 1] in _STOPS and key not in self.participles
                )
                head = at if share >= 0.3 or (ends_phrase and share >= 0.1) else head
        return fallback if head is None else head, len(keys)
