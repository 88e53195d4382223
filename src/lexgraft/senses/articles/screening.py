"""Which of a topic's names count. They are sifted three times, as more is known of the topic.

1. On reading, `worth_keeping` drops those that can neither find a synset nor make a sense.
2. After matching, a `Screen` drops those that would take over the uses of an everyday word.
3. Of a new synset's names, `is_lemma` passes those that are fit to print in a dictionary.
"""

import re
from collections.abc import Container

import polars as pl

from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.articles.names import Naming
from lexgraft.senses.articles.topics import Names, Topic
from lexgraft.text.definitions import Grammar
from lexgraft.text.function_words import FUNCTION_WORDS

_EVERYDAY = 15  # tagged uses in the wordnet's own corpus
_LEMMA = re.compile(r"[\w.][\w.&'’+#!/-]*(?: [\w.&'’+#!/-]+){0,4}")


def worth_keeping(names: Names, known: Container[str], grammar: Grammar) -> Names:
    def is_useful(key: str, name: str, naming: Naming) -> bool:
        if key not in known:
            return naming <= Naming.LISTED
        # The "more" of "or more simply" is no name.
        return naming == Naming.TITLE or not name.islower() or grammar.is_mostly_noun(key)

    return {key: name for key, name in names.items() if is_useful(key, *name)}


class Screen:
    """An album called "21" or a book called "Reached" would pass for much used. Neither is."""

    def __init__(self, inventory: Inventory, known: frozenset[str]) -> None:
        self._known = known
        keys = inventory.spellings.group_by("key").agg(
            pl.col("inflected").all(), pl.col("tagged").sum()
        )
        self._everyday = frozenset(keys.filter(pl.col("tagged") >= _EVERYDAY)["key"])
        self._inflections = frozenset(
            keys.filter("inflected", ~pl.col("key").str.ends_with("ing"))["key"]
        )

    def admits(self, topic: Topic, is_name: bool) -> bool:
        """Take such names from `topic`, and say whether it still is a sense of some word."""
        topic.names = {
            key: (name, naming)
            for key, (name, naming) in topic.names.items()
            if naming in (Naming.TITLE, Naming.LISTED)
            or not (key in self._everyday or key in self._inflections)
        }
        if topic.is_new_word:
            title = min(topic.names, key=lambda key: topic.names[key][1])
            return not (
                is_name or title in self._inflections or title.split()[-1] in FUNCTION_WORDS
            )
        return any(
            key in self._known and _is_distinctive(topic.names[key][0]) for key in topic.sure_keys
        )


def is_lemma(name: str, naming: Naming, is_proper: bool) -> bool:
    """Whether it is a name at all, and not some words that stood beside one.

    >>> [is_lemma(name, Naming.ALIAS, False) for name in ("rule of thumb", "used in the")]
    [True, False]
    """
    if naming == Naming.TITLE:
        return True
    if naming > Naming.LISTED or not _LEMMA.fullmatch(name) or (is_proper and name.islower()):
        return False
    words = name.lower().split()
    return FUNCTION_WORDS.isdisjoint({words[0], *words[-2:]} - {"of"})


def _is_distinctive(name: str) -> bool:
    letters = sum(map(str.isalpha, name))
    return letters > 2 or (letters == 2 and name.isupper())
