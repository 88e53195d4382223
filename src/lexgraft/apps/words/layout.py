"""Where everything goes in the picture of a word.

The word stands at the top, its senses run down the left, and each sense's edges fan out to the
right. Nothing can overlap, however many senses there are, and the picture before grafting has the
same places as the picture after.
"""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from lexgraft.core.edges import UPWARD
from lexgraft.core.rows import Row
from lexgraft.core.schemas import Origin

TOP = 52  # the room for the word
LINE = 15  # from one line of a definition to the next
MOST_EDGES = 7  # of one sense
_ROW, _GAP = 31, 14
_EDGES_IN_ALL, _FEWEST_EDGES = 30, 2
_LETTER = 0.56  # of the font's size: a wide font's mean, since the reader's font is unknown


@dataclass(frozen=True)
class Branch:
    edge: Row
    number: int  # its place among its sense's edges
    y: float


@dataclass(frozen=True)
class Card:
    sense: Row
    y: float  # of its middle
    height: float
    definition: list[str]
    branches: list[Branch]


@dataclass(frozen=True)
class Layout:
    width: float
    height: float
    card_left: float
    card_right: float
    targets_left: float
    cards: list[Card]


def is_new(row: Row) -> bool:
    return bool(row["origin"] != Origin.WORDNET)


def lay_out(senses: Sequence[Row], width: float, most_edges: int = MOST_EDGES) -> Layout:
    """Place `senses`, as `Ontology.show` gives them. The more there are, the fewer edges each."""
    left, right, targets = width * 0.1, width * 0.53, width * 0.65
    room = min(max(_EDGES_IN_ALL // len(senses), _FEWEST_EDGES), most_edges)
    cards, top = [], float(TOP)
    for sense in senses:
        definition = wrapped(sense["definition"] or "", right - left - 20, 11.5, min(room, 4))
        height = 48 + LINE * len(definition)
        chosen = _telling_edges(sense["edges"], room)
        band = max(height, _ROW * len(chosen))
        first = top + (band - _ROW * (len(chosen) - 1)) / 2
        branches = [
            Branch(sense["edges"][number], number, first + _ROW * row)
            for row, number in enumerate(chosen)
        ]
        cards.append(Card(sense, top + band / 2, height, definition, branches))
        top += band + _GAP
    return Layout(width, top, left, right, targets, cards)


def wrapped(text: str, width: float, font_size: float, most_lines: int = 1) -> list[str]:
    """The lines of `text` that fit.

    >>> wrapped("sloping land beside a river", 90, 12, most_lines=2)
    ['sloping land', 'beside a riv…']
    """
    letters = max(int(width / (font_size * _LETTER)), 2)
    lines = textwrap.wrap(text, letters)
    last = " ".join(lines[most_lines - 1 :])
    if len(last) > letters:
        last = last[: letters - 1].rstrip() + "…"
    return lines[: most_lines - 1] + ([last] if last else [])


def fitting(parts: Sequence[str], width: float, font_size: float) -> str:
    """One line, with as many whole parts as fit.

    >>> fitting(["kind of", "0.25", "new"], 100, 12)
    'kind of · 0.25'
    """
    while len(parts) > 1 and len(" · ".join(parts)) * font_size * _LETTER > width:
        parts = parts[:-1]
    return "".join(wrapped(" · ".join(parts), width, font_size))


def _telling_edges(edges: Sequence[Row], room: int) -> list[int]:
    """The first hypernym and the additions, then the rest, but not one name twice."""
    first_with_name: dict[tuple[str, str], int] = {}
    for number, edge in enumerate(edges):
        first_with_name.setdefault((edge["relation"], target_name(edge)), number)
    numbers = list(first_with_name.values())
    new = [number for number in numbers if is_new(edges[number])]
    upward = [number for number in numbers if edges[number]["relation"] in UPWARD]
    wanted = dict.fromkeys([*upward[:1], *new[: (room + 1) // 2], *numbers])
    return sorted(list(wanted)[:room])


def target_name(edge: Row) -> str:
    """WN-LMF allows a synset with no words, which goes by its id."""
    return str(edge["target_lemma"] or next(iter(edge["target_lemmas"]), edge["target"]))
