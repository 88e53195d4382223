"""A term, and the things that it may mean."""

from typing import NamedTuple


class Meaning(NamedTuple):
    prior: float  # how likely it is, beside the term's other meanings
    gloss: str = ""  # "name: definition"
    synset: str | None = None
    number: int | None = None  # the synset's, in the inventory
    title: str | None = None
    description: str | None = None  # an article's lead, or the text round the mentions


class Term(NamedTuple):
    word: str  # its base form, to look for in the build's text
    source: str  # synset, id, article, words or mentions
    meanings: list[Meaning]
    inflects: frozenset[str] = frozenset()  # if it is no word itself: leaves has leaf and leave

    def names(self) -> set[str | None]:
        """What its spellings share: a base form, or the synset or article that it names."""
        if self.source in ("id", "article"):
            return {self.meanings[0].synset or self.meanings[0].title}
        return {self.word, *self.inflects}


Terms = dict[str, Term]  # by their text as it was typed
