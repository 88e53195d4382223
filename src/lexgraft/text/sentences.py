"""Where sentences end, and the windows of a few sentences that the encoder reads at a time."""

import re
from collections.abc import Iterator

WINDOW = 450  # characters
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_VISIBLE = re.compile(r"\S")
_SPACE = re.compile(r"\s")
_SENTENCE_END = re.compile(r"""\(|[.!?]["”’']?(?= ["“‘']?[^\Wa-z_])|。(?=.)""")
_LONE_STOP = re.compile(r"(?: \.|(?<=[a-z]{4})\.(?= [a-z]))")  # in a text with no capitals
_ABBREVIATION = re.compile(
    r"(?:^|[ (.])(?:[A-Za-z]|Mrs?|Ms|Dr|Prof|Ste?|Mt|Ft|Jr|Sr|Co|Bros|Gen|Col|Lt|Sgt|Capt|Rev|Hon"
    r"|[Nn]o|Op|Vol|vs|ca|fl|lit|approx|cf|pl|syn|var|abbr|Ph)$"
)


def sentence_ends(text: str) -> Iterator[int]:
    """Where each sentence of a paragraph ends. None ends inside brackets.

    >>> list(sentence_ends("Dr. No (b. 1900. Peking) is a villain. He lost."))
    [38, 47]
    """
    bracket_until = 0
    for found in _SENTENCE_END.finditer(text):
        start = found.start()
        if found[0] == "(":
            bracket_until = max(bracket_until, text.find(")", start, start + 300))
        elif bracket_until <= start and not _ABBREVIATION.search(text, max(0, start - 8), start):
            yield found.end()
    yield len(text)


def on_one_line(text: str) -> str:
    """Every character keeps its place."""
    return _SPACE.sub(" ", text)


def windows(text: str) -> Iterator[tuple[int, int]]:
    r"""The start and end of each. None crosses a blank line, or needlessly parts a sentence.

    >>> list(windows("Oaks\n\nThey grow. They\nfall."))
    [(0, 4), (6, 27)]
    """
    end = 0
    while visible := _VISIBLE.search(text, end):
        start = visible.start()
        ahead = text[start : start + WINDOW]
        if blank := _BLANK_LINE.search(ahead):
            length = blank.start()
        elif start + WINDOW >= len(text):
            length = len(ahead)
        else:
            *ends, _ = sentence_ends(line := on_one_line(ahead))
            length = ends[-1] if ends else line.rfind(". ") + 1 or line.rfind(" ") + 1 or WINDOW
        yield start, (end := start + length)


def sentence_round(text: str, place: int) -> str:
    """The sentence of a window that holds the character at `place`.

    >>> sentence_round("Oaks grow. They fall.", 12), sentence_round("oaks grow . they fall .", 2)
    ('They fall.', 'oaks grow .')
    """
    ends = [*sentence_ends(text), *(stop.end() for stop in _LONE_STOP.finditer(text))]
    start = max((end for end in ends if end <= place), default=0)
    return text[start : min(end for end in ends if end > place)].strip()
