"""The meanings that a disambiguation page lists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import mwparserfromhell
from mwparserfromhell.nodes import Wikilink

from lexgraft.sources.wikipedia.markers import INTRODUCTION, QUALIFIER
from lexgraft.sources.wikipedia.titles import article_link, split_title
from lexgraft.text.sentences import sentence_ends

# Longer than any real entry. The exact parser is slow on long runs of broken markup.
_MAX_LINE = 1000
_MAX_INDENT = 8
_PSEUDO_HEADING = 7  # a depth below the six levels of real headings, and above every list item

_NOT_MEANINGS = re.compile(
    r"\W*(?:see also|related (?:pages|terms|topics)|references|notes|external links|other websites"
    r"|further reading|sources|similar spellings?)\b",
    re.IGNORECASE,
)
_QUOTES = re.compile(r"''+|[\"“”]|</?\w+>")
_LINK = re.compile(r"\[\[[^\[\]]*\]\]")
_NAME_END = re.compile(r", |,$|; |: | [-–—] ?|[–—] |—| (?:is|was|are|were) ")
_COPULA = re.compile(r"\b(?:is|are|was|were|refers? to|means|stands for) ")
_FUNCTION_WORD = re.compile(r"\b(?:in|of|by|from|on|for|see|to|at|with)\b", re.IGNORECASE)
_ONLY_A_NAME = re.compile(r"(?:also )?(?:the|a|an) (?:name|title|acronym|abbreviation) (?:of|for)")


@dataclass(frozen=True)
class Entry:
    """One meaning of a term. `label`, `description` and `headings` still hold inline markup."""

    term: str
    title: str | None
    section: str | None
    label: str
    description: str
    headings: tuple[str, ...] = ()
    primary: bool = False


@dataclass(frozen=True)
class _Link:
    """A line's first link to an article, and the markup around it."""

    before: str
    title: str
    section: str | None
    shown: str
    after: str


def read_entries(page: str, markup: str) -> Iterator[Entry]:
    """The entries of the page of this title, from its flattened wikitext.

    >>> [entry] = read_entries("Bass", "== Animals ==\\n* [[Bass (fish)|Bass]], a food fish")
    >>> entry.title, entry.label, entry.description, entry.headings
    ('Bass (fish)', 'Bass', 'a food fish', ('Animals',))
    """
    term = split_title(page)[0]
    lines = [text for line in markup.split("\n") if (text := line[:_MAX_LINE].strip())]
    outline: list[tuple[int, str]] = []  # the headings and items above, each with its depth
    in_introduction = True
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        depth, text = _depth(line)
        if depth is None:
            if in_introduction and (primary := _primary_topic(page, term, line)):
                in_introduction = False
                yield primary
            continue
        in_introduction = False
        outline = [(level, name) for level, name in outline if level < depth]
        headings = tuple(name for _, name in outline)
        outline.append((depth, text))
        is_group = "[[" not in text and text.endswith(":") and (_depth(following)[0] or 0) > depth
        if depth <= _PSEUDO_HEADING or is_group or any(map(_NOT_MEANINGS.match, headings)):
            continue
        if entry := _listed(term, text):
            yield replace(entry, headings=headings)


def is_meaning(title: str | None) -> bool:
    """Whether a link may lead to a meaning, and not to one more list of them."""
    return not (title and title.endswith(QUALIFIER))


def _depth(line: str) -> tuple[int | None, str]:
    """How deep a heading or list item lies in the page's outline, and its text."""
    if line.startswith("=") and line.endswith("="):
        return min(len(line) - len(line.lstrip("=")), 6), line.strip("= ")
    text = line.lstrip("*#:")
    if features := line[: len(line) - len(text)]:
        depth = _PSEUDO_HEADING + min(len(features), _MAX_INDENT)
        return (depth, text.strip()) if features.strip(":") else (None, line)
    is_bold = re.fullmatch(r"'''[^']+''':?", line)
    is_lead_in = line.startswith("In ") and line.endswith(":") and not INTRODUCTION.search(line)
    if line.startswith(";") or is_bold or is_lead_in or re.fullmatch(r"(?i)\W*see also\W*", line):
        return _PSEUDO_HEADING, line.strip(";: ")
    return None, line


def _listed(term: str, text: str) -> Entry | None:
    link = _first_link(text)
    if link and not is_meaning(link.title):
        return None
    if link and _is_subject(link, term):
        before = link.before if _is_name_part(link.before) else ""
        # Closing quotes and italics belong to the name.
        after = link.after.lstrip("'\"”")
        closing = link.after[: len(link.after) - len(after)]
        context = "" if before else link.before.rstrip("'\" ")
        description = f"{context} {after}" if context else after
        label = before + link.shown + (closing if before else "")
        return Entry(term, link.title, link.section, label, _trimmed(description))
    if not re.search(r"\w", text) or re.match(r"(?i)\W*(?:see|all pages)\b(?! \w+,)", text):
        return None
    end = _NAME_END.search(_masked(text))
    label, description = (text[: end.start()], text[end.start() :]) if end else (text, "")
    if not _names(label, term) and _FUNCTION_WORD.search(label):
        label, description = term, text  # the line is all description
    return Entry(term, None, None, label, _trimmed(description))


def _primary_topic(page: str, term: str, line: str) -> Entry | None:
    sentence = line[: next(sentence_ends(_masked(line).replace("'''", "AAA")))]
    copula = _COPULA.search(_masked(sentence))
    if line.startswith(":") or not copula:
        return None
    subject, description = sentence[: copula.start()], sentence[copula.end() :]
    if INTRODUCTION.search(sentence) or sentence.endswith(":"):
        # "Bass is a fish, but may also refer to:" still names a topic.
        description, *rest = re.split(r"[,;]? (?:but|and|it) (?:it )?(?:may|can) ", description)
        if not rest:
            return None
    link = _first_link(subject)
    if link and not (_names(link.shown, term) or "'''" in link.before[-4:] + link.shown[:3]):
        link = None  # "In [[music]], a bass is..."
    if not link and (meant := _first_link(description)):
        is_pointer = copula[0].startswith(("refer", "stands")) and _is_name_part(meant.before)
        link = meant if is_pointer or split_title(meant.title)[0] == term else None
    description = description.rstrip(". ")
    if link and link.title != page and is_meaning(link.title):
        return Entry(term, link.title, link.section, link.shown, description, primary=True)
    if page.endswith(QUALIFIER) and not _ONLY_A_NAME.match(description):
        return Entry(term, term, None, term, description, primary=True)
    return None


def _first_link(text: str) -> _Link | None:
    if "[[" not in text:
        return None
    nodes = mwparserfromhell.parse(text, skip_style_tags=True).filter(forcetype=Wikilink)
    for node in nodes:
        if target := article_link(str(node.title)):
            before, _, after = text.partition(str(node))
            rest = after.lstrip("abcdefghijklmnopqrstuvwxyz")
            shown = str(node.text or node.title).lstrip(":") + after[: len(after) - len(rest)]
            return _Link(before, *target, shown, rest)
    return None


def _is_subject(link: _Link, term: str) -> bool:
    """Whether the link is the entry's own article, and not a broader one that describes it."""
    before = _QUOTES.sub("", link.before).strip()
    names_term = _names(link.shown, term) or _names(link.title, term)
    if before.lower() in ("", "the", "a", "an"):
        # In "[[Boeing]] Mercury, an aircraft" the link is only a part of the name.
        rest_of_name = re.split(r"[,(;:–—]| - ", link.after, maxsplit=1)[0]
        goes_on = _names(rest_of_name, term) and not re.search(r"\b(?:or|is|also)\b", rest_of_name)
        return names_term or not (
            goes_on or (before.lower() in ("a", "an") and rest_of_name.strip())
        )
    if _names(before, term):
        return bool(re.fullmatch(r"[^,]*,? (?:or|see|short for)", before))
    is_term = split_title(link.title)[0].lower() == term.lower()
    return is_term or (names_term and _is_name_part(before))


def _is_name_part(before: str) -> bool:
    """Whether what precedes a link is no more than a quotation mark, an article or a rank."""
    words = _QUOTES.sub("", before)
    return len(words.split()) <= 2 and not (
        _FUNCTION_WORD.search(words) or re.search(r"[,(:;]", words)
    )


def _names(text: str, term: str) -> bool:
    return term.lower() in text.lower()


def _masked(text: str) -> str:
    """The text with links and brackets blanked out, so that their punctuation ends nothing."""
    for pattern in (_LINK, r"\([^()]*\)"):
        text = re.sub(pattern, lambda found: "A" * len(found[0]), text)
    return text


def _trimmed(description: str) -> str:
    return re.sub(r"^(?:is|was|are|were) ", "", description.lstrip(" ,;:–—-")).rstrip(": ")
