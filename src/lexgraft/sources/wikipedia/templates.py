"""Taking templates out of wikitext, and putting in the words that some of them stand for."""

import re
from functools import lru_cache
from typing import NamedTuple

from lexgraft.sources.wikipedia.prose import LOST
from lexgraft.sources.wikipedia.template_words import Arguments, carries_no_words, renderer

MAX_NESTING = 40

_MAX_NAME = 255
_NAMED_AS_NUMBER = {str(number): number for number in range(1, 20)} | {"text": 1, "quote": 1}
_NAMED_AS_NUMBER |= {"content": 1}
_WHERE_A_WORD_GOES = re.compile(r"""[\w,\]] ["'“]*\Z""")


class TooDeepError(ValueError):
    """Templates are nested more deeply than in any real page."""


class Template(NamedTuple):
    name: str  # see `template_name`
    body: str  # what follows the first bar


def expand_templates(wikitext: str) -> tuple[str, list[Template]]:
    """The text without templates, and the outermost templates that gave it no words.

    An unknown template that stands where a word would leaves `LOST` behind.

    >>> expand_templates("{{Stub|date=May}}It is {{nowrap|{{convert|3|km|mi}} long}}.")
    ('It is 3 km long.', [Template(name='stub', body='date=May')])
    """
    first, *pieces = wikitext.split("{{")
    levels = [[first]]  # the page's text so far, then that of each open template
    depths = [0]  # of the templates that have closed within each; braces left open are mere text
    silent = []
    for piece in pieces:
        levels.append([])
        depths.append(0)
        *closed, rest = piece.split("}}")
        for part in closed:
            levels[-1].append(part)
            if len(levels) == 1:
                continue
            if (depth := depths.pop() + 1) > MAX_NESTING:
                raise TooDeepError
            depths[-1] = max(depths[-1], depth)
            written, _, body = "".join(levels.pop()).partition("|")
            written = written.strip()[:_MAX_NAME]
            name, before = template_name(written), levels[-1]
            if render := renderer(name, written.isupper()):
                before.append(render(arguments(body)))
                continue
            if len(levels) == 1:
                silent.append(Template(name, body))
            if before and _WHERE_A_WORD_GOES.search(before[-1][-8:]):
                before.append("" if carries_no_words(name, body) else LOST)
        levels[-1].append(rest)
    return "".join(part for level in levels for part in level), silent


@lru_cache(maxsize=4096)
def template_name(written: str) -> str:
    """One spelling for all the ways to write a template's name.

    >>> template_name(" Template:Human_name  disambiguation ")
    'human name disambiguation'
    """
    return " ".join(written.replace("_", " ").lower().split()).removeprefix("template:").strip()


def arguments(body: str) -> Arguments:
    """A template's numbered arguments. Those that it skips are empty.

    >>> arguments("fr|italic=no|3=[[Pomme (fruit)|pomme]]")
    ['fr', '', '[[Pomme (fruit)|pomme]]']
    """
    values: dict[int, str] = {}
    unnamed, named = 0, {}
    for argument in _split_outside_links(body):
        key, equals, value = argument.partition("=")
        if not equals or "<" in key or "[" in key:
            unnamed += 1
            values[unnamed] = argument
        elif (number := _NAMED_AS_NUMBER.get(key.strip())) is not None:
            values[number] = value
        else:
            named[key.strip()] = value.strip()
    numbers = range(1, max(values, default=0) + 1)
    return Arguments((values.get(number, "").strip() for number in numbers), named)


def _split_outside_links(body: str) -> list[str]:
    if "[[" not in body:
        return body.split("|") if body else []
    groups: list[list[str]] = []
    open_links = 0
    for part in body.split("|"):
        if not open_links:
            groups.append([])
        groups[-1].append(part)
        open_links = max(0, open_links + part.count("[[") - part.count("]]"))
    return ["|".join(group) for group in groups]
