"""A word's graph as SVG or PNG: before grafting, after it, or both side by side."""

import re
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from lexgraft.apps.words.layout import (
    LINE,
    MOST_EDGES,
    Branch,
    Card,
    Layout,
    fitting,
    is_new,
    lay_out,
    target_name,
)
from lexgraft.core.errors import InputError
from lexgraft.core.files import replacing
from lexgraft.core.pictures import picture_kind
from lexgraft.core.rows import Row

# How an edge reads from its sense to its target. Other relations go by their own names.
WORDING = {
    "hypernym": "kind of",
    "hyponym": "has kind",
    "instance_hypernym": "instance of",
    "instance_hyponym": "has instance",
    "mero_part": "has part",
    "holo_part": "part of",
    "mero_member": "has member",
    "holo_member": "member of",
    "mero_substance": "made of",
    "holo_substance": "substance of",
    "domain_topic": "in the field of",
    "has_domain_topic": "field of",
    "domain_region": "used in",
    "has_domain_region": "region of",
    "similar": "similar to",
    "related": "related to",
    "also": "see also",
}

_PANEL, _MARGIN, _HEADING = 540, 24, 64
_INK, _FAINT, _PAPER = "#1d2733", "#5d6b7a", "#ffffff"
_LINES = {False: "#6f8bab", True: "#d9590b"}  # old and new, distinct to the colour-blind too
_FILLS = {False: "#f0f4f9", True: "#fff1e5"}
_FONTS = "Helvetica, Arial, Liberation Sans, DejaVu Sans, Noto Sans, sans-serif"
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def wording(relation: str) -> str:
    return WORDING.get(relation, relation.replace("_", " "))


def write_picture(senses: list[Row], path: Path) -> None:
    """Draw what `Ontology.show` gives, before and after, as SVG or PNG by the suffix of `path`."""
    svg = _side_by_side(lay_out(senses, _PANEL))
    content = svg.encode() if picture_kind(path) == "svg" else _as_png(svg, path)
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def draw(senses: Sequence[Row], width: float, after: bool, most_edges: int = MOST_EDGES) -> str:
    """One half of the picture, as SVG. Its `data-` attributes are places in `senses`."""
    layout = lay_out(senses, width, most_edges)
    svg = _canvas(width, layout.height)
    _panel(svg, layout, after)
    return tostring(svg, "unicode")


def _side_by_side(layout: Layout) -> str:
    width, height = 2 * _PANEL + 4 * _MARGIN, _HEADING + layout.height + 44
    svg = _canvas(width, height)
    _add(svg, "rect", width=width, height=height, rx=12, fill=_PAPER)
    _add(svg, "path", d=f"M{width / 2} {_MARGIN}V{height - 48}", stroke="#dde3ea")
    headings = (
        ("Before", "the wordnet alone: every sense and edge counts the same"),
        ("After", "new senses and relations, all weighted by usage"),
    )
    for after, (title, caption) in enumerate(headings):
        left = _MARGIN + after * width / 2
        _text(svg, title, left, 38, 18, font_weight="bold")
        _text(svg, caption, left + 76, 38, 13, _FAINT)
        _panel(_add(svg, "g", transform=f"translate({left} {_HEADING})"), layout, bool(after))
    left, y = width / 2 + _MARGIN, height - 24
    for offset, new, name in ((0, False, "in the wordnet"), (150, True, "new")):
        _line(svg, f"M{left + offset} {y}h28", new, 4)
        _text(svg, name, left + offset + 36, y + 4, 12, _FAINT)
    _text(svg, "the wider a line, the greater its weight", left + 250, y + 4, 12, _FAINT)
    return tostring(svg, "unicode") + "\n"


def _panel(parent: Element, layout: Layout, after: bool) -> None:
    shown = [(n, card) for n, card in enumerate(layout.cards) if after or not is_new(card.sense)]
    # Each sense has a strand of the trunk, as wide as its share of the word's use.
    trunk = layout.card_left * 0.55
    x = 6 + trunk
    for _, card in shown:
        share = (card.sense["usage"] or 0) if after else 1 / len(shown)
        thickness = trunk * min(share, 1)
        middle, bend = x - thickness / 2, min(layout.card_left - x + thickness / 2, 22)
        path = f"M{middle:.1f} 30V{card.y - bend:.1f}q0 {bend:.1f} {bend:.1f} {bend:.1f}"
        _line(parent, f"{path}H{layout.card_left:.1f}", is_new(card.sense), max(thickness, 1))
        x = max(x - thickness, 6)
    word = fitting([layout.cards[0].sense["word"]], layout.width - 80, 19)
    _add(parent, "rect", "word", width=len(word) * 10.6 + 36, height=36, rx=10, fill=_INK)
    middle = len(word) * 5.3 + 18
    _text(parent, word, middle, 24, 17, _PAPER, font_weight="bold", text_anchor="middle")
    if not shown:
        _text(parent, "The wordnet lacks this word.", 0, 70, 13, _FAINT)
    for number, card in shown:
        branches = [branch for branch in card.branches if after or not is_new(branch.edge)]
        group = _add(parent, "g", data_sense=number)
        for branch in branches:
            _branch(group, layout, card, branch, after)
        _card(group, layout, card, len(branches), after)


def _card(parent: Element, layout: Layout, card: Card, drawn: int, after: bool) -> None:
    sense, new = card.sense, is_new(card.sense)
    left, top = layout.card_left, card.y - card.height / 2
    width = layout.card_right - left
    group = _add(parent, "g", "sense new" if new else "sense old")
    _title(group, f"{', '.join(sense['lemmas'])}: {sense['definition'] or ''}")
    box = {"x": left, "y": top, "width": width, "height": card.height, "rx": 8}
    _add(group, "rect", fill=_FILLS[new], stroke=_LINES[new], **box)
    name = fitting([", ".join(sense["lemmas"])], width - 20, 14)
    _text(group, name, left + 10, top + 20, 13, font_weight="bold")
    for number, line in enumerate(card.definition):
        _text(group, line, left + 10, top + 37 + LINE * number, 11.5)
    facts = ["new"] if new else []
    if after and sense["usage"] is not None:
        facts.append(f"{sense['usage']:.0%} of uses" if sense["usage"] >= 0.005 else "rare")
    if more := sum(after or not is_new(edge) for edge in sense["edges"]) - drawn:
        facts.append(f"+{more} edge{'s' * (more > 1)}")
    _text(group, fitting(facts, width, 10.5), left + 10, top + card.height - 10, 10.5, _FAINT)


def _branch(parent: Element, layout: Layout, card: Card, branch: Branch, after: bool) -> None:
    edge, new = branch.edge, is_new(branch.edge)
    weight = edge["weight"] if after else None
    facts = [wording(edge.get("role") or edge["relation"])] + (
        [] if weight is None else [f"{weight:.2f}"]
    )
    facts += ["new"] * new
    group, age = _add(parent, "g", data_edge=branch.number), "new" if new else "old"
    line, node = _add(group, "g", f"edge {age}"), _add(group, "g", f"node {age}")
    _title(line, f"{' · '.join(facts)}: {target_name(edge)}")
    _title(node, ", ".join(edge["target_lemmas"]))

    start, end = layout.card_right, layout.targets_left
    room = layout.width - end - 12
    # Unseen boxes make both halves of the row targets for a finger.
    box = {"y": branch.y - 15, "height": 30, "rx": 6, "fill_opacity": 0}
    _add(line, "rect", x=start + 2, width=end - start - 10, **box)
    _add(node, "rect", x=end - 8, width=room + 20, **box)
    y, middle = card.y + (branch.y - card.y) * 0.2, (start + end) / 2
    path = f"M{start:.1f} {y:.1f}C{middle:.1f} {y:.1f} {middle:.1f} {branch.y} {end:.1f} {branch.y}"
    thickness = 1.5 if weight is None else 0.5 + 13 * weight**1.3
    _line(line, path, new, thickness)
    _add(node, "circle", cx=end, cy=branch.y, r=max(4, thickness / 2 + 1), fill=_LINES[new])
    _text(node, fitting(facts, room, 10), end + 12, branch.y - 4, 10, _FAINT)
    _text(node, fitting([target_name(edge)], room, 12.5), end + 12, branch.y + 10, 12.5)


def _canvas(width: float, height: float) -> Element:
    size = {"width": f"{width:g}", "height": f"{height:g}", "viewBox": f"0 0 {width:g} {height:g}"}
    return Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": _FONTS} | size)


def _add(parent: Element, tag: str, role: str = "", /, **attributes: float | str) -> Element:
    written = {
        name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 2):g}"
        for name, value in attributes.items()
    }
    return SubElement(parent, tag, written | ({"class": role} if role else {}))


def _line(parent: Element, path: str, new: bool, thickness: float) -> None:
    role = "new" if new else "old"
    _add(parent, "path", role, d=path, fill="none", stroke=_LINES[new], stroke_width=thickness)


def _text(
    parent: Element, text: str, x: float, y: float, size: float, colour: str = _INK, **style: str
) -> None:
    role = {_INK: "ink", _FAINT: "faint", _PAPER: "paper"}[colour]
    element = _add(parent, "text", role, x=x, y=y, font_size=size, fill=colour, **style)
    element.text = _NOT_XML.sub(" ", text)


def _title(parent: Element, text: str) -> None:
    _add(parent, "title").text = _NOT_XML.sub(" ", text)


def _as_png(svg: str, path: Path) -> bytes:
    from resvg_py import svg_to_bytes

    # Without a font, resvg leaves out the text and says nothing.
    blank, lettered = _canvas(20, 20), _canvas(20, 20)
    _text(lettered, "a", 0, 15, 15)
    if svg_to_bytes(tostring(blank, "unicode")) == svg_to_bytes(tostring(lettered, "unicode")):
        raise InputError(path, f"a PNG needs one of these fonts: {_FONTS}. An SVG needs none")
    return svg_to_bytes(svg, zoom=2)
