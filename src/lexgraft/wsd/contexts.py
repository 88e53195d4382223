"""Finding the word that a user asks about in their text, and the window round it."""

import re
from collections.abc import Iterable, Iterator

from lexgraft.core.spelling import unaccented

_REACH = 200  # characters either side of the word
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_ACCENT = re.compile("[\u0300-\u036f]")  # apart from their letters, as macOS may save them
_WORD = re.compile(rf"(?:(?<![^\W_])[^\W_]|[^\w\s])(?:[^\W_]|{_ACCENT.pattern})*")

Span = tuple[int, int]


def locate(word: str, forms: Iterable[str], text: str, start: int | None = None) -> Span | None:
    """The first use of `word` as it is given, or else in any of its forms.

    Given a `start`, it is the form that stands there, or else whatever word does.

    >>> locate("hot dog", ["hot dogs"], "Two Hot-dogs, please."), locate("be", [], "I am", 2)
    ((4, 12), (2, 4))
    """
    searched = _plain(text)
    if start is None:
        found = _pattern([word], searched).search(searched)
        found = found or _pattern(forms, searched).search(searched)
    else:
        there = _pattern([word, *forms], searched[start : start + _REACH])
        found = there.match(searched, start) or _WORD.match(searched, start)
    return found.span() if found else None


def every_use(forms: Iterable[str], text: str) -> Iterator[Span]:
    searched = _plain(text)
    return (found.span() for found in _pattern(forms, searched).finditer(searched))


def window_round(text: str, span: Span) -> tuple[str, Span]:
    """The whole words within reach of `span`, and where the span is among them."""
    start, end = span
    first = 0 if start <= _REACH else text.find(" ", start - _REACH, start) + 1 or start
    last = len(text) if end + _REACH >= len(text) else max(text.rfind(" ", end, end + _REACH), end)
    return text[first:last], (start - first, end - first)


def _plain(text: str) -> str:
    """Without accents or curly apostrophes, and just as long."""
    return _NOT_ASCII.sub(
        lambda letter: plain if len(plain := unaccented(letter[0])) == 1 else letter[0], text
    )


def _pattern(forms: Iterable[str], text: str) -> re.Pattern[str]:
    """Compiling takes far longer than searching, so forms that `text` cannot hold are left out."""
    bare = _ACCENT.sub("", text).lower()
    accents = f"{_ACCENT.pattern}*" if len(bare) < len(text) else ""

    def spelled(word: str) -> str:
        return "".join(re.escape(letter) + accents for letter in word)

    words = {
        tuple(_ACCENT.sub("", _plain(form)).lower().replace("-", " ").split()) for form in forms
    }
    present = (form for form in words if form and all(word in bare for word in form))
    longest_first = sorted(present, key=lambda form: (-len("".join(form)), form))
    either = "|".join(r"[\s_-]+".join(map(spelled, form)) for form in longest_first) or "(?!)"
    return re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])", re.IGNORECASE)
