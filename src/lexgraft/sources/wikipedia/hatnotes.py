"""What the templates above an article's lead say: other meanings and the short description."""

import re
from collections.abc import Iterator, Sequence

from lexgraft.sources.wikipedia.disambiguation import Entry, is_meaning
from lexgraft.sources.wikipedia.templates import Template, arguments
from lexgraft.sources.wikipedia.titles import article_link, normalise_title, split_title

# How many arguments come before the pairs of a use and its page.
_LEADING = {
    **dict.fromkeys(["about", "this", "otheruses4", "other uses4", "two other uses"], 1),
    **{"three other uses": 1, "redirect": 1, "redirect6": 1, "redirect2": 2, "for": 0},
    **{"for-multi": 0, "redirect-multi": 0},
}
_MAX_CHARACTERS = 1000
_NO_USE = re.compile(
    r"other\b.*\b(?:uses?|meanings|senses|people|places)\b|(?:an? )?(?:\w+ )?(?:overview|details)",
    re.IGNORECASE,
)


def hatnote_entries(page: str, templates: Sequence[Template]) -> Iterator[Entry]:
    """The other meanings that these hatnotes point to.

    >>> [entry] = hatnote_entries("Bass", [Template("about", "the fish|the beer|Bass Brewery")])
    >>> entry.term, entry.title, entry.description
    ('Bass', 'Bass Brewery', 'the beer')
    """
    for name, body in templates:
        if name not in _LEADING or len(body) > _MAX_CHARACTERS:
            continue
        values = arguments(body)
        count = _LEADING[name]
        if name == "redirect-multi" and values and re.fullmatch("[0-9]{1,2}", values[0]):
            count = int(values.pop(0))  # it says first how many redirects it names
        leading, rest = values[:count], values[count:]
        terms = map(normalise_title, leading) if name.startswith("redirect") else [page]
        uses = [(rest[0], target) for target in rest[1:]] if name == "for" else _uses(rest)
        for term in filter(None, terms):
            for use, target in uses:
                link = article_link(target.strip("[]").partition("&#124;")[0].partition("|")[0])
                if link and link[0] != page and is_meaning(link[0]) and _is_use(use, link[0]):
                    yield Entry(split_title(term)[0], *link, label=link[0], description=use)


def short_description(templates: Sequence[Template]) -> str | None:
    """The page's own gloss, unless it declines to have one."""
    for name, body in templates:
        if name == "short description":
            text = next(iter(arguments(body)), "")
            return text if text and text.lower() != "none" else None
    return None


def _uses(values: list[str]) -> list[tuple[str, str]]:
    uses: list[tuple[str, str]] = []
    for use, target in zip(values[::2], values[1::2], strict=False):
        uses.append((uses[-1][0] if use == "and" and uses else use, target))
    return uses


def _is_use(use: str, title: str) -> bool:
    is_list = title.startswith(("List of ", "Lists of ", "Outline of "))
    return bool(use) and not (is_list or _NO_USE.match(use))
