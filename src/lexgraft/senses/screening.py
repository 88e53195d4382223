"""Names that would take over the uses of an everyday word."""

import polars as pl

from lexgraft.core.function_words import FUNCTION_WORDS
from lexgraft.senses.inventory import Inventory
from lexgraft.senses.names import Naming
from lexgraft.senses.topics import Topic

_EVERYDAY = 15  # tagged uses in the wordnet's own corpus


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


def _is_distinctive(name: str) -> bool:
    letters = sum(map(str.isalpha, name))
    return letters > 2 or (letters == 2 and name.isupper())
