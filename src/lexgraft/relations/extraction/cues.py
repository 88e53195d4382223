"""What the wording around a noun phrase says that it is to the thing described."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lexgraft.text.function_words import CLAUSE_OPENERS, DETERMINERS

KIND, FIELD, LISTED = "kind", "field", "listed"
RELATIVE = r"^(?:, )?(?:(?:that|which|and) )?(?:(?:is|are|was|were) )?"  # may open a link
IN_A_LIST = r"^(?:,|,? ?(?:and|or))(?: an?| the)?$"  # a link between a list's items

# The relations that each cue may state. The SVM chooses among them, or none.
RELATIONS = {
    KIND: ("hypernym",),
    LISTED: ("hypernym",),
    FIELD: ("domain_topic", "domain_region"),
    "in": ("holo_part", "holo_member", "domain_region", "domain_topic"),
    "of": ("holo_part", "holo_member", "mero_member", "mero_substance", "domain_region"),
    "part of": ("holo_part", "holo_substance"),
    "member of": ("holo_member",),
    "made of": ("mero_substance",),
    "consists of": ("mero_substance", "mero_part", "mero_member"),
    "with": ("mero_part", "mero_substance"),
    "found in": ("holo_substance", "holo_part"),
    "used in": ("domain_topic", "holo_substance", "holo_part"),
    "used to make": ("holo_substance",),
}

_LINKS = {
    "in": r"(?:(?:located|situated|lying|lies|fought) )?(?:in|within)",
    "of": r"of",
    "member of": r"belong(?:s|ing)? to",
    "made of": r"(?:made|woven|distilled|brewed|prepared|built) (?:out of|of|from|with)"
    r"|(?:flavou?red|seasoned) with",
    "consists of": r"(?:consist(?:s|ing)?|composed|made up|comprised) of|contain(?:s|ing)?"
    r"|compris(?:es|ing)",
    "with": r"with|having|has|(?:equipped|fitted) with",
    "found in": r"(?:found|present|occurs|occurring) in",
    "used to make": r"used (?:to make|(?:in|for) making)",
    "used in": r"(?:used|played|employed) in",
}
_AFTER_HEAD = {  # what "of" says after these nouns
    "part of": "part parts portion section component constituent division subdivision",
    "member of": "member members",
    "made of": "alloy alloys mixture blend",
}
_CUE_OF_HEAD = {head: cue for cue, heads in _AFTER_HEAD.items() for head in heads.split()}
_EMPTY_HEADS = frozenset(  # "a kind of fish" is a fish
    "one kind kinds type types sort form forms variety varieties species subspecies breed breeds "  # noqa: SIM905
    "brand case example several number".split()
)
_NO_KINDS = frozenset(  # these tell of a word, or of a family tie
    "name names term word title thing way son daughter grandson granddaughter child father mother "  # noqa: SIM905
    "brother sister nephew niece husband wife".split()
)
_APART = frozenset(  # "west of an island" is not in it, nor is "a source of tin" made of it
    "north south east west source derivative salt ester hybrid hybrids larva continuation branch "  # noqa: SIM905
    "branches tributary tributaries".split()
)
_JOINS = {",": "and", "and": "and", ", and": "and", "or": "or", ", or": "or"}
_FILLERS = DETERMINERS - {"no", "neither", "that"} | frozenset(
    "also usually often mainly mostly chiefly typically especially primarily commonly widely "  # noqa: SIM905
    "traditionally now".split()
)
_FARTHEST = 3  # phrases between the kind and a cue


class Cue(NamedTuple):
    phrase: int
    cue: str
    wording: str  # the link that gave it
    governor: str  # the head of the phrase before the link
    depth: int  # how many other phrases part it from the kind
    conjunct: int  # its place in a list
    alternative: bool  # the list has an "or"


def read_cues(heads: Sequence[str], links: Sequence[str]) -> Iterator[Cue]:
    """The cues in what follows "X is", from its phrases' heads and the *link* words before each.

    >>> heads, links = ["kind", "drink", "gin", "lime"], ["a", "of", "made from", "and"]
    >>> [(heads[cue.phrase], cue.cue) for cue in read_cues(heads, links)]
    [('drink', 'kind'), ('gin', 'made of'), ('lime', 'made of')]
    """
    plain = [_plain(link) for link in links]
    at, depth, governor, last_cue = 0, 0, "", None
    while at < len(heads) and depth <= _FARTHEST:
        link = plain[at]  # it governs a list of phrases, from `at` up to `end`
        end = next((to for to in range(at + 1, len(heads)) if plain[to] not in _JOINS), len(heads))
        then_of = end < len(heads) and plain[end] == "of"
        if not governor and link in ("", "of") and heads[end - 1] in _EMPTY_HEADS and then_of:
            plain[end], at = "", end
            continue
        if not governor and (not link or links[at].startswith(("any of", "either of"))):
            if heads[at] in _NO_KINDS and not (end < len(heads) and plain[end].endswith("in")):
                return
            cue = None if heads[at] in _NO_KINDS else KIND
        else:
            cue = _CUE_OF_HEAD.get(governor) if link == "of" and not depth else None
            cue = cue or _cue_of(link)
            if cue is None and (not governor or not CLAUSE_OPENERS.isdisjoint(link.split())):
                return  # what follows is said of something else
            if governor in _APART and link == "of":
                return
            if cue in ("in", "of") and depth and last_cue is None:
                return
        if cue:
            alternative = any(_JOINS[join] == "or" for join in plain[at + 1 : end])
            for phrase in range(at, end):
                yield Cue(phrase, cue, link, governor, depth, phrase - at, alternative)
        last_cue = cue or ("on" if link in ("on", "at") else None)
        at, depth, governor = end, depth + bool(governor or link), heads[end - 1]


@lru_cache(2**16)
def _plain(link: str) -> str:
    return " ".join(word for word in link.split() if word not in _FILLERS)


@lru_cache(2**16)
def _cue_of(link: str) -> str | None:
    bare = re.sub(RELATIVE, "", link)
    return next((cue for cue, words in _LINKS.items() if re.fullmatch(words, bare)), None)
