"""What stands between two words in the build's text, and which relations that can express."""

import re
from collections import Counter
from typing import NamedTuple

import polars as pl

from lexgraft.apps.relate.labels import CONVERSE
from lexgraft.evidence.protocol import Evidence
from lexgraft.evidence.snippets import FIRST_LEADS, words_between

_SNIPPETS = 40  # to a pair
_GAP = 4  # tokens between its words, at most


class Sighting(NamedTuple):
    between: str
    a_leads: bool
    cue: str


Sightings = Counter[Sighting]  # of one pair


class Cue(NamedTuple):
    between: str  # a regular expression
    says: tuple[str, ...]  # what the later word may then be to the earlier


_THE = r"(?: (?:an?|the|its|their|his|her))?"
CUES = {  # the first that fits counts
    "such as": Cue(rf"(?:, |\( )?(?:such as|including|like|especially){_THE}", ("hyponym",)),
    "and other": Cue(r"(?:, )?(?:and|or) (?:any )?other(?: \w+)?", ("hypernym",)),
    "is a": Cue(
        r"(?:is|was|,) an?(?: \w+)?(?: of)?|are (?:\w+ )?(?:kinds|types) of", ("hypernym",)
    ),
    "called": Cue(
        rf"(?:, |\( |is |are )?(?:also |often )?(?:called|known as){_THE}", ("synonym", "hyponym")
    ),
    "bracket": Cue(r"\((?: or)?", ("synonym",)),
    "or": Cue(rf"(?:, )?(?:or|nor|/){_THE}", ("antonym", "synonym", "co_hyponym")),
    "and": Cue(rf"(?:, )?and{_THE}", ("antonym", "co_hyponym")),
    "comma": Cue(r",(?: \w+ (?:,|and|, and))?", ("co_hyponym",)),
    "but": Cue(
        rf"(?:, )?(?:but|not|but not|rather than|instead of|than|versus){_THE}", ("antonym",)
    ),
    "of the": Cue(r"of (?:an?|the|its|their|his|her)(?: \w+)?", ("holonym", "related")),
    "of": Cue(r"of", ("holonym", "related")),
    "in": Cue(rf"(?:is |are )?(?:in|on|inside|from|at){_THE}", ("holonym", "related")),
    "has": Cue(r"'s(?: \w+)?|(?:with|has|have|had|contains?)(?: \w+){0,2}", ("meronym", "related")),
    "made of": Cue(
        r"(?:\w+ )?(?:made|built|composed|consists?) (?:up |out )?(?:of|from)", ("meronym",)
    ),
    "to": Cue(rf"(?:to|into|for|by){_THE}", ("related", "antonym")),
    "is": Cue(
        r"(?:is|are|was|were|can|may|will)(?: (?:very|usually|often|also|be))?", ("related",)
    ),
    "object": Cue(r"an?|the|its|their|his|her", ("related",)),
    "next": Cue(r"", ("related",)),
    "other": Cue(r".*", ()),
}
_CUE_NAMES = list(CUES)
_ANY_CUE = re.compile("|".join(f"({cue.between})" for cue in CUES.values()), re.DOTALL)
_NO = re.compile(r"\bno\b")
# "X with a tilting Y" is shown as "X with a Y", and "X, oats and Y" as "X, Y".
_DESCRIBED = re.compile(
    r"^(.*(?:'s|\b(?:an?|the|its|their|his|her|other|with|has|have|had|contains?)))(?: \w+)+$"
    r"|^(,) \w+ (?:,|and|, and)$"
)


def sightings(words: pl.DataFrame, evidence: Evidence) -> list[Sightings]:
    snippets = evidence.snippets(words, _SNIPPETS, _GAP)
    counted = Counter(snippets.select("pair", words_between(), FIRST_LEADS).iter_rows())
    cues = {between: _cue(between) for between in {between for _, between, _ in counted}}
    seen = [Sightings() for _ in range(words.height)]
    for (pair, between, a_leads), count in counted.items():
        seen[pair][Sighting(between, a_leads, cues[between])] = count
    return seen


def best_pattern(seen: Sightings, relation: str) -> str | None:
    """The commonest pattern that can express the relation. X is A, and Y is B."""
    fitting: dict[tuple[str, bool], int] = {}
    for (between, a_leads, cue), count in seen.items():
        if (relation if a_leads else CONVERSE[relation]) in CUES[cue].says and not _NO.search(
            between
        ):
            pattern = _DESCRIBED.sub(r"\1\2", between), a_leads
            fitting[pattern] = fitting.get(pattern, 0) + count
    return _worded(*max(fitting, key=lambda one: (fitting[one], one))) if fitting else None


def _cue(between: str) -> str:
    """
    >>> _cue(", such as the"), _cue("slept until")
    ('such as', 'other')
    """
    fitting = _ANY_CUE.fullmatch(between)
    assert fitting and fitting.lastindex  # the last cue fits anything
    return _CUE_NAMES[fitting.lastindex - 1]


def _worded(between: str, x_leads: bool) -> str:
    """A pattern as people write it.

    >>> _worded("( or", True), _worded(", such as an", False), _worded("", True)
    ('X (or Y)', 'Y, such as a X', 'X Y')
    """
    spaced = f"X {between} Y" if x_leads else f"Y {between} X"
    written = re.sub(r" (?=[ ,]|'s)|(?<= \() |(?<= a)n(?= )", "", spaced)
    return f"{written})" if "(" in between else written
