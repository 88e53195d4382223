"""The prose of an HTML page."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lxml import etree

from lexgraft.core.errors import InputError

TOO_DEEP = "its elements are nested too deeply"
_NOT_SHOWN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_END_OF_PAGE = re.compile(r"</(body|html)\s*>", re.IGNORECASE)  # a browser reads on; lxml stops
_ASIDES = ("nav", "pre", *(f"h{n}" for n in "123456"))
# Not the whole head: lxml puts a <section> there if no <body> comes before it.
_NO_PROSE = (
    *("title", "script", "noscript", "style", "template", "svg", *_ASIDES),
    *("annotation", "annotation-xml"),  # the TeX of a formula in MathML
)
_BLOCKS = (
    *("p", "div", "li", "dt", "dd", "td", "th", "caption", "figcaption", "blockquote", "option"),
    *("main", "article", "section", "aside", "header", "footer", "summary", "address", "hr"),
    *("ul", "ol", "dl", "table", "figure", "center", "form", "legend", "details", "button"),
    *_ASIDES,
)


def html_prose(text: str, path: Path, also_skipped: Sequence[str] = ()) -> str:
    """
    >>> html_prose("<h1>Oars</h1>Row<p>Pull <b>hard</b>,\\nnow.<script>go()</script>", Path())
    '\\n\\nRow\\nPull hard, now.\\n'
    """
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    page = etree.fromstring(_END_OF_PAGE.sub(" ", text).replace("\n", " ").encode(), parser)
    if parser.error_log.filter_from_fatals():  # lxml would give only what came before
        raise InputError(path, TOO_DEEP)
    if page is None:
        return ""
    pieces = []
    for event, element in (walk := etree.iterwalk(page, ("start", "end"))):
        pieces.append("\n" if element.tag in _BLOCKS else " " if element.tag == "br" else "")
        if event == "end":
            pieces.append(element.tail or "")
        elif element.tag in (*_NO_PROSE, *also_skipped) or _is_hidden(element):
            walk.skip_subtree()
        else:
            pieces.append(element.text or "")
    return "".join(pieces)


def _is_hidden(element: Any) -> bool:
    """A hidden block may be a closed tab, which is text. Hidden TeX or words in a line are not."""
    if "katex-html" in element.get("class", ""):  # a second copy of a formula
        return True
    is_hidden = "hidden" in element.attrib or bool(_NOT_SHOWN.search(element.get("style", "")))
    return is_hidden and (element.tag not in _BLOCKS or "\\" in (element.text or ""))
