"""The senses that a word can have where it stands in a text."""

from collections import defaultdict
from collections.abc import Sequence

import polars as pl

from lexgraft.core.keyed import join_sorted
from lexgraft.core.schemas import FORMS, USAGE
from lexgraft.core.spelling import as_word
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.profiles import Profiles
from lexgraft.senses.disambiguating.contexts import Context, as_form, locate
from lexgraft.text.keys import name_key


class Options:
    def __init__(self, inventory: Inventory, profiles: Profiles) -> None:
        self._inventory, self._profiles = inventory, profiles
        self._spellings = inventory.spellings.select("key", "word", "synset")

    def of(self, words: Sequence[str], texts: Sequence[str]) -> tuple[pl.DataFrame, list[Context]]:
        """Each `item` (its position) with each of its senses, and the items' contexts."""
        senses = self._senses(words)
        entries = senses["item", "word", "pos"].rows()
        spellings, known = defaultdict(set), {word for _, word, _ in entries}
        listed = self._inventory.tables.rows(FORMS, "word", known, ["word", "pos", "form"])
        for word, pos, form in listed:
            spellings[word, pos].add(as_form(form))
        forms: list[set[str]] = [set() for _ in words]
        for item, word, pos in set(entries):
            forms[item] |= spellings[word, pos]
        contexts = list(map(locate, map(as_word, words), forms, texts))
        # "Flies" is no form of the adjective *fly*.
        written = [as_form(context.written) for context in contexts]
        possible = [
            written[item] in spellings[word, pos] or written[item] not in forms[item]
            for item, word, pos in entries
        ]
        return senses.filter(pl.Series(possible, dtype=pl.Boolean)), contexts

    def _senses(self, words: Sequence[str]) -> pl.DataFrame:
        keys = pl.Series("key", [name_key(word) for word in words], pl.String)
        spelled = join_sorted(keys.to_frame().with_row_index("item"), self._spellings, "key")
        own = join_sorted(spelled["word"].unique().to_frame(), self._profiles.senses, "word")
        usage = self._inventory.tables.having(USAGE, "word", own["word"].to_list())
        return (
            spelled.lazy()
            .drop("key")
            .join(own.lazy(), on=["word", "synset"])
            .join(usage.lazy().select("word", "synset", "usage"), on=["word", "synset"])
            .sort("item", "number")
            .collect(engine="in-memory")
        )
