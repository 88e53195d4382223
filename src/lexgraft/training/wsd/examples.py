"""Labelled text to fine-tune on, in one form whatever its source."""

from dataclasses import dataclass, field
from typing import NamedTuple

UNLABELLED = -100  # what PyTorch's losses pass over


class Target(NamedTuple):
    """The tokens `first` up to `stop` mean one of the synsets that are `right`."""

    first: int
    stop: int
    word: str
    pos: str
    candidates: tuple[int, ...]  # synsets, by their numbers in the inventory
    right: tuple[int, ...]


class Phrase(NamedTuple):
    first: int
    stop: int
    label: int  # a place in WORD_CLASSES, or the next number if the words are no unit here


@dataclass
class Sentence:
    document: str
    tokens: list[str]
    tags: list[int]  # places in TAGS
    targets: list[Target] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)

    @classmethod
    def untagged(cls, document: str, tokens: list[str], targets: list[Target]) -> "Sentence":
        return cls(document, tokens, [UNLABELLED] * len(tokens), targets)

    @property
    def is_fully_tagged(self) -> bool:
        """Half of SemCor's files have senses for their verbs alone."""
        return not self.document.startswith("brownv")

    def __add__(self, later: "Sentence") -> "Sentence":
        shift = len(self.tokens)
        targets, phrases = later.targets, later.phrases
        return Sentence(
            self.document,
            self.tokens + later.tokens,
            self.tags + later.tags,
            self.targets
            + [t._replace(first=t.first + shift, stop=t.stop + shift) for t in targets],
            self.phrases + [Phrase(p.first + shift, p.stop + shift, p.label) for p in phrases],
        )
