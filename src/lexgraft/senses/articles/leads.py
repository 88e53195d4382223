"""Reading the opening sentence of an article: what it calls its subject, and what that is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lexgraft.text.function_words import PREPOSITIONS

YEAR = r"\b(?:1\d{3}|20\d\d)\b"

_LONGEST_GLOSS = 200

_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")
_ABBREVIATIONS = (  # grouped by length, as a look-behind must be
    r"[A-Zcv]",
    r"St|Mt|Dr|Mr|Jr|Sr|No|Co|vs|Op|Ft|ca|Lt",
    r"[ei]\.[ge]|Inc|Ltd|Mrs|Gen|Rev|Vol|Col",
    r"Bros|Corp",
)
# The mark comes first and what stands before it is checked afterwards, which is far quicker.
_SENTENCE_END = re.compile(
    r"[.!?\n](?:(?<=\n)|(?<=[a-z]{3}\.)(?=[A-Z][a-z]+ )|"
    + "".join(rf"(?<!\b(?:{words}).)" for words in _ABBREVIATIONS)
    + r"""["”]?\s+(?=["“]?[A-Z0-9]))"""
)
_DEFINITION = re.compile(
    r"(?:(?:In|Within|According to) (?P<field>[^,]{2,60})(?:, [^,]{2,60}(?=, an? ))?, )?"
    r"(?P<subject>.{1,220}?),? "
    r"(?:is|are|was|were|(?:(?:\w+ly|may|can) )?refers? to|means|describes|denotes|consists of),? "
    r"(?:(?:\w+ly |often )?(?:defined|described|known) as )?(?P<gloss>.+)"
)
_ABOUT_THE_WORD = re.compile(
    r"^(?:an?|the) (?:\w+ )?(?:term|name|word|phrase) (?:that is |which is )?"
    r"(?:(?:\w+ly |often )?used (?:in [^,]{2,40}? )?(?:to (?:describe|refer to|mean)|for)"
    r"|for|given to|(?:that|which) (?:describes|refers to|means)"
    r"|referring to|describing|meaning) (?=\w+ \w+)"
)
_BETWEEN_NAMES = re.compile(
    r"((?:[,;:]| or | and )\s*(?:or |and )?"
    r"(?:(?:also|often|sometimes|better|best|more|most|just|now|\w+ly) )*"
    r"(?:(?:known|referred to|abbreviated|shortened|written|spelled|spelt|styled|stylized|called)"
    r"(?: \w+ly)?(?: as| to| by (?:\w+ ){1,3}names?)? )?"
    r"| (?:also )?(?:known as|called) )"
)
_RENAMING = re.compile(r"\b(?:or|also|as|names?|called|simply|abbreviated|shortened)\b")
_ARTICLE = re.compile(r"(?:the (?:word|term|name) |(?:an?|the) )", re.IGNORECASE)
_QUOTED = re.compile(r'"([^"]{2,60})"')


class Lead(NamedTuple):
    sentence: str  # the first, without its brackets
    names: tuple[str, ...] = ()  # the subject first
    asides: tuple[str, ...] = ()  # what stands beside them, and may be names too
    article: str = ""  # before the subject: "a", "the" or nothing
    field: str = ""  # "computing", of "In computing, ..."
    gloss: str = ""

    @property
    def labelled_gloss(self) -> str:
        return f"({self.field.removeprefix('the ')}) {self.gloss}" if self.field else self.gloss


def read_lead(lead: str) -> Lead:
    """Split an article's first sentence into its subject's names and a one-line gloss.

    >>> lead = read_lead("In music, a bass (rhymes with face) or basso is a low voice. It is deep.")
    >>> lead.names, lead.field, lead.gloss
    (('bass', 'basso'), 'music', 'a low voice')
    """
    (sentence,) = first_sentences(lead, 1)
    if not (parts := _DEFINITION.fullmatch(sentence)) or sentence.endswith(":"):
        return Lead(sentence)
    article = _ARTICLE.match(parts["subject"])
    first_brackets = _BRACKETS.search(lead, 0, len(parts["subject"]) + 120)
    aside = first_brackets[0].strip(" ()[]") if first_brackets else ""
    names = [
        *_names(parts["subject"]),
        *_names(f", {aside}"),
        *((name, False) for name in _QUOTED.findall(aside)),
    ]
    return Lead(
        sentence,
        names=tuple(dict.fromkeys(name for name, is_sure in names if is_sure)),
        asides=tuple(dict.fromkeys(name for name, is_sure in names if not is_sure)),
        article=article[0].split()[0].lower().removesuffix("n") if article else "",
        field=parts["field"] or "",
        gloss=one_line(_ABOUT_THE_WORD.sub("", parts["gloss"])),
    )


def first_sentences(lead: str, count: int) -> list[str]:
    """Without their brackets. Only a lead's last sentence keeps its full stop."""
    plain = _without_brackets(_without_brackets(lead))  # they may be nested
    return [" ".join(one.split()) for one in _SENTENCE_END.split(plain, maxsplit=count)[:count]]


def one_line(text: str) -> str:
    """Trim a definition to a dictionary's length, at the end of a clause.

    >>> one_line("a low voice.")
    'a low voice'
    """
    text = " ".join(text.split()).strip(" ,;:–—-")
    if len(text) > _LONGEST_GLOSS:
        head = text[:_LONGEST_GLOSS]
        cut = max(head.rfind(mark) for mark in (", ", "; ", " that ", " which ", " and ", " with "))
        text = head[:cut].rstrip(",;") if cut > 40 else head.rpartition(" ")[0] + "…"
        if text.rpartition(" ")[2] in PREPOSITIONS:  # of "in which"
            text = text.rpartition(" ")[0].rstrip(",;")
    if text.count('"') % 2 and text.rpartition('"')[0].endswith(" "):  # it was cut in a quotation
        return f'{text.rstrip(".")}"'
    return text if re.search(r"\b(?:[A-Z]|Inc|Ltd|Co|Jr|etc)\.$", text) else text.rstrip(".")


def _without_brackets(text: str) -> str:
    *before_brackets, last = _BRACKETS.split(text)
    return "".join(map(str.rstrip, before_brackets)) + last


def _names(text: str) -> Iterator[tuple[str, bool]]:
    """Each name, and whether it comes first or is brought in as a name ("or", "also called")."""
    pieces = ["or", *_BETWEEN_NAMES.split(text)]
    for link, piece in zip(pieces[::2], pieces[1::2], strict=True):
        name = piece.removesuffix(" for short").strip(' "“”')
        if article := _ARTICLE.match(name):
            name = name[article.end() :].strip(' "“”')
        if name:
            yield name, _RENAMING.search(link) is not None


def predicate(lemma: str, definition: str) -> str:
    """A definition without the term's own name or field in front.

    >>> predicate("bass", "In music, a bass is a low voice. It is deep.")
    '(music) a low voice'
    """
    lead = read_lead(definition)
    if any(lemma.lower() in name.lower() and len(name) < len(lemma) + 20 for name in lead.names):
        return lead.labelled_gloss
    return re.sub(r"^[Ii]n ([^,]{2,40}), ", r"(\1) ", one_line(definition))
