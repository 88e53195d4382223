"""Telling a disambiguation page from an article."""

import re
from collections.abc import Iterable

import polars as pl

from lexgraft.sources.wikipedia.templates import template_name

_GENERAL = (
    "disambiguation|disambig|disamb|dab|dis|disam|dbig|disambiguation page|disambiguation cleanup"
    "|disambig-cleanup|dmbox|hndis|hndis-cleanup|hndab|geodis|geodab|numberdis|mathdab|schooldis"
    "|hospitaldis|roaddis|callsigndis|mil-unit-dis|letter-numbercombdisambig|latinnamedisambig"
    "|genus disambig"
)
# "Human name disambiguation cleanup", but not "R to disambiguation" or "Italic disambiguation".
_OF_A_SUBJECT = re.compile(
    r"(?!(?:r|redirect|italic|wikiproject|needs|no|not|talk)\b)[\w –-]+ disambiguation(?: cleanup)?"
)
_INDEXES = (
    "set index article|set index|setindex|sia|surname|given name|nickname|plant common name"
    "|animal common name|fungus common name|ship index|shipindex|mountain index|mountainindex"
    "|lake index|river index|road index|sport index|storm index|chemistry index|enzyme index"
    "|molecular formula index"
)

# A set index lists things of one kind and name. With enough prose it is an article as well.
SET_INDEX_MARKERS = frozenset(_INDEXES.split("|"))
MAGIC_WORD = "__DISAMBIG__"
QUALIFIER = " (disambiguation)"

_SOME = "(?:two|three|four|five|six|several|many|various|multiple|different|more than|a number)"
_INTRODUCTIONS = (
    r"(?:may|can|could|might) (?:also |either )?(?:refer|mean|stand for|be:|be$)",
    r"(?:may|can|could|might) (?:also )?be (?:any of|one of|any one of|for|short for|used for)",
    r"(?:also|commonly|usually|often) (?:refers? to|means):",
    rf"refers? to(?::| {_SOME}| any of| either of)",
    rf"(?:has|have|with) (?:\w+ )?{_SOME} (?:\w+ )?meanings",
    r"(?:several|many|different|of) (?:things|meanings)(?::| in)",
    rf"(?:is|was|are) (?:also )?(?:the|a) (?:common |shared )?name (?:of|for|given to) {_SOME}",
    rf"There (?:are|were|have been) {_SOME} \w+ (?:called|named)",
    r"(?:acronym|abbreviation|short) for:",
)
# The words that bring in a list of meanings.
INTRODUCTION = re.compile(rf"\b(?:{'|'.join(_INTRODUCTIONS)})")


def marker_names(extra: Iterable[str] = ()) -> frozenset[str]:
    """The templates that mark a disambiguation page, with the user's own."""
    return frozenset([*_GENERAL.split("|"), *(template_name(name.strip("{} ")) for name in extra)])


def is_marker(names: frozenset[str], name: str) -> bool:
    """Whether a template is one of these `names`, or marks the disambiguation of some subject."""
    return name in names or ("disambiguation" in name and bool(_OF_A_SUBJECT.fullmatch(name)))


def reads_as_disambiguation(text: pl.Series) -> pl.Series:
    """Whether each plain text, which has lost its templates, only brings in a list of meanings.

    >>> reads_as_disambiguation(pl.Series(["Bass may mean:", "Bass may mean a fish."])).to_list()
    [True, False]
    """
    # Word boundaries in ASCII keep Polars on its fast engine.
    announces = INTRODUCTION.pattern.replace(r"\b", r"(?-u:\b)") + r"[^.\n]*"
    start = text.str.head(400)
    begins_so = start.str.contains(rf"\A[^.\n]*{announces}(?m:$)")
    breaks_off = start.str.contains(r"\A.*:(?m:$)") | (start == text)
    # A short text may name its primary topic first.
    ends_so = start.str.contains(announces) & start.str.ends_with(":")
    return (begins_so & breaks_off) | (ends_so & (start == text))
