"""Plain text: mending what removed markup leaves behind."""

from collections.abc import Callable

import polars as pl

LOST = "\ufffc"  # in markup: a formula or an unknown template stood here, in place of words
GAP = "⟨…⟩"  # how a lead shows that

_ODD_SPACE = r"[\s\x00-\x1f--[ ]]|  "
_INVISIBLE = r"[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
_FOOTNOTE = (
    r"\[(?:\d{1,3}|[a-z]{1,2} \d{1,3}|(?i:note|nb) ?\d+|update|edit|vague|clarify|[a-z ]+ needed"
    r"|[a-z ]{3,30}\?|(?:dubious|failed|needs|excessive|disputed|permanent|dead) [a-z –]+)\]"
    r"(?:: \d[\d–,]*)?"
)
# A label whose content was a template: "French:", "pronounced".
_LABEL = r"(?:(?:[A-Za-z]+ ){0,2}[A-Za-z]+ ?:|or|and|also|from|pronounced|listen|IPA|lit\.|US|UK)"
_EMPTY_QUOTES = '[ (]""[ ,;).]'
_HOLE = rf"\([ ,;:)]|[ ,;:]\)| [,.;:](?: |$)|[,;:][,;]|\(–\)|{_EMPTY_QUOTES}|\({_LABEL}[,;)]"


def where(text: pl.Series, pattern: str, change: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Apply `change` to just the rows that match `pattern`, which spares copying the others."""
    rows = text.str.contains(pattern).arg_true()
    return text.clone().scatter(rows, change(text.gather(rows))) if len(rows) else text


def mend(lines: pl.Series) -> pl.Series:
    """Even out spaces, drop footnote marks and close the holes that templates left.

    >>> mend(pl.Series(["Java () is an island.[2]", "Ada (; born 1815 ) wrote ."])).to_list()
    ['Java is an island.', 'Ada (born 1815) wrote.']
    """
    lines = where(lines, f"{_ODD_SPACE}|{_INVISIBLE}", _even_spaces)
    lines = where(lines, r"\[", _without_footnotes)
    return where(lines, _HOLE, _closed).str.strip_chars(" ")


def _even_spaces(lines: pl.Series) -> pl.Series:
    return lines.str.replace_all(_INVISIBLE, "").str.replace_all(f" *(?:{_ODD_SPACE})[\\s]*", " ")


def _without_footnotes(lines: pl.Series) -> pl.Series:
    # Letters in brackets are a footnote after a word, but an editor's change in "[t]he".
    lines = lines.str.replace_all(_FOOTNOTE, "")
    return lines.str.replace_all(r"(\S)(?:\[[a-z]{1,2}\])+([ ,.;:)]|$)", "$1$2").str.replace_all(
        "  +", " "
    )


def _closed(lines: pl.Series) -> pl.Series:
    return (
        lines.str.replace_all('([ (])""([ ,;).])', "$1$2")
        .str.replace_all(rf"\((?:{_LABEL}? ?[,;]|[ :]|/ )+", "(")
        .str.replace_all(rf"(?:[,;] {_LABEL}|[ ,;])+\)", ")")
        .str.replace_all(rf" \((?:{_LABEL}|–)?\)|^\(\)", "")
        .str.replace_all("  +", " ")
        .str.replace_all(r"(\p{Lu}\p{Ll}+)\(\)", "$1")  # a name, where "open()" is a function
        .str.replace_all(r"([,;:])(?: ?[,;])+", "$1")
        .str.replace_all(r",? +([,.;:])( |$)", "$1$2")
    )
