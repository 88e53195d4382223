"""A term to be placed."""

import re
from dataclasses import dataclass

from lexgraft.senses.articles.leads import predicate
from lexgraft.text.definitions import Mention
from lexgraft.text.keys import name_key

_A_KIND = re.compile(
    r"(?:\(.*?\) )?(?:any |(?:an? )?(?:[\w-]+ ){0,2}"
    r"(?:kind|type|sort|form|class|breed|species|variety|style|genre) of )",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Term:
    lemma: str
    pos: str  # n or v
    definition: str
    hints: tuple[str, ...] = ()  # a title's qualifier, other definitions
    filed_under: tuple[str, ...] = ()  # headings and categories

    @property
    def text(self) -> str:
        return f"{self.lemma}: {self.definition}"

    @property
    def is_name(self) -> bool:
        """Whether a user's term is spelled as a name, and not defined as a kind of thing.

        >>> [Term(one, "n", "a thing").is_name for one in ("Bank of Japan", "eBay", "Turing test")]
        [True, True, False]
        >>> Term("Labradoodle", "n", "A breed of dog").is_name
        False
        """
        has_capital = self.lemma != self.lemma.lower() and not self.lemma.split()[-1].islower()
        return self.pos == "n" and has_capital and not _A_KIND.match(self.definition)

    def ends_with(self, mention: Mention) -> bool:
        """Whether a mention in the lemma is its head: a noun's last words, a verb's first."""
        is_compound = self.pos == "n" and " of " not in self.lemma
        return name_key(self.lemma).endswith(mention.key) if is_compound else mention.head


def term_from(lemma: str, pos: str, definition: str) -> Term:
    return Term(lemma, pos, predicate(lemma, definition))
