"""What a source of senses offers. It is all that defining, placing and asserting know of one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from lexgraft.core.ids import new_synset_id
from lexgraft.core.schemas import Origin
from lexgraft.core.tables import Tables
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding.additions import Addition, rows_of
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.placing.terms import Term

Note = tuple[str, Sequence[str]]  # what befell some senses, and their names


@dataclass(frozen=True)
class SenseCandidate:
    name: str  # which no other has, and which gives its id: a title, or else see `term_name`
    lemmas: Sequence[str]
    term: Term  # its first lemma, pos and first definition
    definitions: Sequence[str]  # all that its source offers
    origin: Origin
    confidence: float  # that it is a real sense, and new
    pages: float = 0  # that use it
    is_name: bool = False  # of one thing, such as a company, and not of a kind of thing
    kind_confidence: float = 1.0  # that `is_name` is right
    topics: Sequence[Topic] = ()
    source: str | None = None  # see DEFINITION_SOURCES
    labels: Sequence[str] = ()  # such as "offensive"
    examples: Sequence[str] = ()

    @property
    def id(self) -> str:
        """Unless an earlier build gave its article another."""
        return new_synset_id(self.name, self.term.pos)


class SenseSource(Protocol):
    notes: list[Note]

    def candidates(self, earlier: Sequence[SenseCandidate]) -> list[SenseCandidate]:
        """The senses that neither the wordnet has, nor the sources that were asked before."""


def on_trial(candidates: Sequence[SenseCandidate], wordnet: Inventory) -> Inventory:
    """The wordnet with these senses beside its own, so that the WSD model can choose them."""
    additions = [
        Addition(one.id, one.term.pos, one.lemmas, one.term.definition or one.term.lemma, 1.0)
        for one in candidates
    ]
    return Inventory(
        Tables(wordnet.tables.folders, rows_of(additions, [], wordnet)), wordnet.encoder
    )
