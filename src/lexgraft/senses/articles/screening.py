"""Which of a topic's names are worth keeping, and whether they make it a sense of any word."""

from collections.abc import Container, Sequence

import polars as pl

from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.articles.names import Naming
from lexgraft.senses.articles.topics import Names, Topic
from lexgraft.text.definitions import Grammar
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.text.keys import name_key


def worth_keeping(names: Names, known: Container[str], grammar: Grammar) -> Names:
    """Those that may find a synset or be a lemma."""

    def is_useful(key: str, name: str, naming: Naming) -> bool:
        if key not in known:
            return naming <= Naming.ASIDE
        # The "more" of "or more simply" is no name.
        return naming == Naming.TITLE or not name.islower() or grammar.is_mostly_noun(key)

    return {key: name for key, name in names.items() if is_useful(key, *name)}


class Screen:
    """An album called "21" or a book called "Reached" would pass for much used. Neither is."""

    def __init__(self, inventory: Inventory, known: frozenset[str], min_word_pages: int) -> None:
        self._known, self._min_word_pages = known, min_word_pages
        keys = inventory.spellings.group_by("key").agg(pl.col("inflected").all())
        self._inflections = frozenset(
            keys.filter("inflected", ~pl.col("key").str.ends_with("ing"))["key"]
        )

    def admits(self, topic: Topic, lemmas: Sequence[str]) -> bool:
        """Whether it has a known word, or a title that is a word in use. The title comes first."""
        title = name_key(lemmas[0])
        is_word = title not in self._inflections and title.split()[-1] not in FUNCTION_WORDS
        is_used = topic.length and topic.title_pages >= self._min_word_pages
        return bool(is_used and is_word and _is_distinctive(lemmas[0])) or any(
            name_key(lemma) in self._known and _is_distinctive(lemma) for lemma in lemmas
        )


def _is_distinctive(name: str) -> bool:
    letters = sum(map(str.isalpha, name))
    return letters > 2 or (letters == 2 and name.isupper())
