"""The synsets that the review page names, proposed ones too: their words, and their places."""

from collections.abc import Iterable
from functools import cached_property

from lexgraft.apps.words.show import lemmas_of
from lexgraft.core.rows import Row
from lexgraft.core.schemas import SYNSETS, Origin
from lexgraft.curation.review.conflicts import Conflicts
from lexgraft.lexicon.lookup import Lookup
from lexgraft.server.words import Words

_MOST_FOUND, _MOST_KIN = 30, 8


class Synsets:
    def __init__(self, conflicts: Conflicts) -> None:
        self._tables, self._proposed = conflicts.tables, conflicts.proposed
        self._lookup, self.hierarchy = Lookup(self._tables), conflicts.hierarchy
        self.instances = conflicts.instances

    def described(self, ids: Iterable[str | None]) -> list[Row]:
        """Those that the build has, each once."""
        wanted = [id for id in dict.fromkeys(ids) if id]
        stored = self._tables.rows(SYNSETS, "id", wanted, ["id", "definition", "origin"])
        found = {id: (definition, origin) for id, definition, origin in stored}
        parents = {id: self.hierarchy.parents.get(id, ())[:1] for id in found}
        lemmas = lemmas_of(self._tables, [*found, *(up for one in parents.values() for up in one)])
        return [
            {
                "id": id,
                "lemmas": lemmas[id] or [id],
                "definition": found[id][0],
                "above": next((lemma for up in parents[id] for lemma in lemmas[up]), None),
                "is_new": found[id][1] != Origin.WORDNET,
                "is_proposed": id in self._proposed,
                "is_instance": id in self.instances,
            }
            for id in wanted
            if id in found
        ]

    def meaning(self, texts: Iterable[str], pos: str | None) -> list[str]:
        """The synsets that these words or ids name, in their order."""
        entries = self._lookup.terms(texts := list(texts))
        senses = (sense for text in texts for sense in entries[text].senses)
        return list(dict.fromkeys(one.synset for one in senses if pos in (None, one.pos)))

    def search(self, typed: str, pos: str | None) -> list[Row]:
        """The senses of what is typed, and then of the words that start so."""
        longer = [row["word"] for row in self._words.starting(typed)] if typed.strip() else []
        return self.described(self.meaning([typed, *longer], pos)[:_MOST_FOUND])

    def parent_of(self, synset: str) -> str | None:
        return next(iter(self.hierarchy.parents.get(synset, ())), None)

    def tree(self, parent: str | None, own: str) -> Row:
        """The path from the top down to `parent`, and what stands beside and below `own`."""
        path: list[str] = []
        while parent and parent not in path:
            path.insert(0, parent)
            parent = self.parent_of(parent)
        children = self.hierarchy.children
        beside = [one for one in children.get(path[-1], ()) if one != own] if path else []
        return {
            "path": self.described(path),
            "beside": self._some(beside),
            "below": self._some(list(children.get(own, ()))),
        }

    def _some(self, ids: list[str]) -> Row:
        return {"first": self.described(ids[:_MOST_KIN]), "count": len(ids)}

    @cached_property
    def _words(self) -> Words:
        return Words(self._tables)
