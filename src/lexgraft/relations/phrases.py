"""Finding the concept that each noun phrase names, with the lexicon for a grammar."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import polars as pl

from lexgraft.core.function_words import DETERMINERS, FUNCTION_WORDS, PREPOSITIONS
from lexgraft.core.schemas import SENSES, USAGE
from lexgraft.core.tables import Tables

SENTENCE_ENDS = (".", "!", "?", "")

_BEFORE_A_NOUN = DETERMINERS - {"that", "this", "each", "both", "all"} | {"'s", "of"}
_BEFORE_A_VERB = frozenset(
    "to that which who it they he she we you can could may might must will would should not also "  # noqa: SIM905
    "often usually".split()
)


class Mention(NamedTuple):
    """The longest known ending of a noun phrase."""

    start: int
    end: int
    spelling: str
    capitalised: bool | None  # unknown at the start of a sentence


class NounPhrases:
    """A noun phrase is a run of nouns. Only its head names a concept; the rest describe that."""

    def __init__(self, tables: Tables, spellings: pl.DataFrame) -> None:
        senses = tables.read(SENSES).select("word", "synset", pl.col("pos").replace("s", "a"))
        # In thousandths, since whole numbers add up alike in any order.
        use = (pl.col("usage") * 1000).cast(pl.Int64) + 1
        uses = (
            senses.join(tables.read(USAGE), ["word", "synset"])
            .group_by("word", "pos")
            .agg(use=use.sum())
            .join(spellings, ["word", "pos"])
            .group_by("spelling")
            .agg(
                pl.col("use").sum(),
                *(pl.col("use").filter(pos=pos).sum().alias(pos) for pos in "nv"),
            )
            .filter(~pl.col("spelling").is_in(FUNCTION_WORDS))
        )
        nouns = uses.filter(pl.col("n") > 0)
        self.likely_nouns = frozenset(nouns.filter(2 * pl.col("n") > pl.col("use"))["spelling"])
        self._known, self._nouns = frozenset(uses["spelling"]), frozenset(nouns["spelling"])
        self._verbs = frozenset(uses.filter(pl.col("v") > 0)["spelling"])
        phrases = [noun.split(" ") for noun in self._nouns if " " in noun]
        self.endings = frozenset(
            " ".join(phrase[at:]) for phrase in phrases for at in range(len(phrase) - 1)
        )
        self.word_pairs = frozenset(
            " ".join(phrase[at : at + 2]) for phrase in phrases for at in range(len(phrase) - 1)
        )

    def mentions(self, tokens: Sequence[str], words: Sequence[str]) -> Iterator[Mention]:
        """The concepts that a text names, last first."""
        end, describing = len(words), False
        while end > 0:
            start = self._term_start(words, end)
            spelling = " ".join(words[start:end])
            before = words[start - 1] if start else ""
            capitalised = None if before in SENTENCE_ENDS else _is_capitalised(tokens[start])
            noun = self._is_noun(spelling, before, bool(capitalised))
            if noun and not describing and spelling in self._nouns:
                # In "Steve Jobs" the last word is part of a name, whatever it means alone.
                in_a_name = capitalised and before not in FUNCTION_WORDS
                if not (in_a_name and _is_capitalised(tokens[start - 1])):
                    yield Mention(start, end, spelling, capitalised)
            describing = noun or tokens[start].startswith("-")
            end = start

    def _term_start(self, words: Sequence[str], end: int) -> int:
        longest = end - 1
        for start in range(end - 2, -1, -1):
            if (ending := " ".join(words[start:end])) not in self.endings:
                break
            if ending in self._nouns and words[start] not in PREPOSITIONS:
                longest = start
        return longest

    def _is_noun(self, spelling: str, before: str, capitalised: bool) -> bool:
        if spelling not in self._nouns:
            return spelling.isalpha() and not (
                spelling in self._known or spelling in FUNCTION_WORDS
            )
        if capitalised or before in _BEFORE_A_NOUN:
            return spelling in self.likely_nouns or spelling in self._verbs or capitalised
        if before in _BEFORE_A_VERB and spelling in self._verbs:
            return False
        return spelling in self.likely_nouns


def _is_capitalised(token: str) -> bool:
    return token.lstrip().removeprefix("-")[:1].isupper()
