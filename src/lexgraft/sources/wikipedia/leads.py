"""An article's lead: its opening, from the sentence that defines its subject."""

import re
from collections.abc import Sequence

from lexgraft.sources.wikipedia.titles import split_title
from lexgraft.text.sentences import sentence_ends

LEAD_CHARACTERS = 600

_DEFINES = re.compile(r" (?:is|are|was|were|means?|refers?) ")
_LOST_SUBJECT = re.compile(r"(?:The|An)?(?=,| ?\(.{0,80}\),? (?:is|was) | ?(?<!\w)(?:is|was) )")
_FULL_STOP = re.compile(r"[.!?。][\"”’')]*(?: |$)")
_HATNOTE = re.compile(
    r"[\"(]*(?:For (?:other|more|the|an?|information)\b.{0,150}\bsee\b|See(?: also|:)|Note:"
    r"|This (?:article|page|entry) (?:is about|deals|describes|discusses|refers|covers|uses)"
    r"|Not to be confused|Main (?:article|page)|In this \w+ name|This is an? \w+ name[;,]"
    r"|.{1,60} redirects here|(?:If you are|You may be) looking for)"
)


def lead(title: str, paragraphs: Sequence[str], bold: Sequence[str] = ()) -> str:
    """The lead of an article that begins with these paragraphs and sets these names in bold.

    >>> lead("Okapi", ["For the film, see Okapi (film).", "The okapi is a mammal.", "It is shy."])
    'The okapi is a mammal. It is shy.'
    """
    paragraphs = [paragraph for paragraph in paragraphs if not _HATNOTE.match(paragraph)]
    if not paragraphs:
        return ""
    name = split_title(title)[0]
    paragraphs[0] = _with_subject(paragraphs[0], name)
    text = ""
    for paragraph in paragraphs[_opening(paragraphs, [name, *bold[:1]]) :]:
        if text and (len(text) >= LEAD_CHARACTERS or paragraph.endswith(":")):
            return _cut(f"{text} {paragraph}")
        text = f"{text} {paragraph}".lstrip()
        if not _FULL_STOP.search(paragraph[-4:]):
            break  # a list or a formula came next
    return _cut(text)


def names(lead: str, bold: Sequence[str]) -> list[str]:
    """Those of the bold names that stand in the lead's first sentence."""
    if not bold:
        return []
    sentence = lead[: next(sentence_ends(lead))]
    stripped = dict.fromkeys(name.strip(' ,;:"“”') for name in bold)
    return [name for name in stripped if name and _has_word(sentence, name)]


def _has_word(sentence: str, name: str) -> bool:
    # Single bold letters spell out an acronym.
    return name in sentence if len(name) > 2 else name in re.split(r"[ ,;()\"]", sentence)


def _with_subject(paragraph: str, name: str) -> str:
    """Put back a subject that was lost with its template, as in ", or Edo, is a city"."""
    if not (lost := _LOST_SUBJECT.match(paragraph)):
        return paragraph
    rest = paragraph[lost.end() :].lstrip()
    return f"{lost[0]} {name}{'' if rest[0] == ',' else ' '}{rest}".lstrip()


def _opening(paragraphs: Sequence[str], subjects: Sequence[str]) -> int:
    """Which paragraph the article really begins with. Captions and scraps may come before it."""
    first_sentence = None
    for index, paragraph in enumerate(paragraphs):
        start = paragraph[:300].lower()
        named = any(subject.lower() in start for subject in subjects)
        defines, is_sentence = _DEFINES.search(start), _FULL_STOP.search(paragraph)
        if named and (defines or is_sentence):
            return index
        if is_sentence and first_sentence is None:
            first_sentence = index
            if defines:
                break
    return first_sentence or 0


def _cut(text: str) -> str:
    """Whole sentences up to the limit, without a last one that only announces a list."""
    if len(text) <= LEAD_CHARACTERS and not text.endswith(":"):
        return text
    text = text[: 2 * LEAD_CHARACTERS]
    first, *others = sentence_ends(text)
    fitting = (end for end in others if end <= LEAD_CHARACTERS and text[end - 1] != ":")
    return text[: max(fitting, default=first)]
