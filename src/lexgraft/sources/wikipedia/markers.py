"""Telling a disambiguation page from an article."""

import re
from collections.abc import Iterable

import polars as pl

from lexgraft.sources.wikipedia.templates import template_name

_GENERAL = (
    "disambiguation|disambig|disamb|dab|dis|disam|dbig|disambiguation page|disambiguation cleanup"
    "|disambig-cleanup|dmbox|hndis|hndis-cleanup|hndab|geodis|geodab|numberdis|mathdab|schooldis"
    "|hospitaldis|roaddis|callsigndis|mil-unit-dis|letter-numbercombdisambig|latinnamedisambig"
    "|genus disambig|set index article|set index|setindex|sia|surname|given name|nickname"
    "|plant common name|animal common name|fungus common name|shipindex|mountainindex"
)
_DISAMBIGUATION_OF = (
    "airport|biology|call sign|caselaw|chinese title|genus|hospital|human name|mathematical"
    "|letter–number combination|letter-number combination|military unit|music|number|opus number"
    "|phonetics|place name|road|school|species latin name|species latin name abbreviation|station"
    "|synagogue|taxonomic authority|taxonomy"
)
_INDEX_OF = "ship|mountain|lake|river|road|sport|storm|chemistry|enzyme|molecular formula"

MAGIC_WORD = "__DISAMBIG__"
QUALIFIER = " (disambiguation)"

# The words that bring in a list of meanings.
INTRODUCTION = re.compile(
    r"\b(?:(?:may|can|could|might) (?:also |either )?(?:refer|mean|stand for|be:|be (?:any|one) of"
    r"|be (?:for|short for|used for)|have (?:\w+ ){1,2}meanings)"
    r"|(?:also|commonly|usually|often) (?:refers? to|means):|refers? to(?::| several| a number| many)"
    r"|has (?:\w+ ){1,3}meanings|(?:several|many|different|of) (?:things|meanings):"
    r"|(?:is|was|are) (?:also )?(?:the|a) (?:common |shared )?name (?:of|for|given to) "
    r"(?:two|three|four|five|several|many|various|more than|a number)"
    r"|(?:acronym|abbreviation|short) for:)"
)


def marker_names(extra: Iterable[str] = ()) -> frozenset[str]:
    """The templates that mark a disambiguation page or a set index, with the user's own."""
    return frozenset(
        [
            *_GENERAL.split("|"),
            *(f"{subject} disambiguation" for subject in _DISAMBIGUATION_OF.split("|")),
            *(f"{subject} index" for subject in _INDEX_OF.split("|")),
            *(template_name(name.strip("{} ")) for name in extra),
        ]
    )


def reads_as_disambiguation(text: pl.Series) -> pl.Series:
    """Whether each plain text, which has lost its templates, only brings in a list of meanings.

    >>> reads_as_disambiguation(pl.Series(["Bass may mean:", "Bass may mean a fish."])).to_list()
    [True, False]
    """
    # Either the text begins so, or it is short and ends so, after naming its primary topic.
    announces = rf"(?:{INTRODUCTION.pattern})[^.\n]*"
    start = text.str.head(400)
    begins = start.str.contains(rf"^[^.\n]{{0,80}}{announces}(?::|:?\z)(?m:$)")
    is_short = text.str.len_chars() < 400
    return (begins & start.str.contains(r"(?m)\A.*:$|\A[^.]*\z")) | (
        is_short & start.str.contains(announces) & start.str.ends_with(":")
    )
