"""Articles that another tool has already turned into text, more or less."""

import polars as pl

from lexgraft.sources.wikipedia.prose import LOST, where

# A formula copied from a rendered page: a line to each symbol, then its TeX.
_FORMULA = r"(?:\n\S{0,12})*\n\{\\(?:display|text)style[^\n]*\n?"
_TABLE_ROW = r"(?m)^.*\|\|.*"
_PRONUNCIATION = (
    r"/[^/\n\d]{0,30}[ˈˌəɪʊːɛɒʃ][^/\n\d]{0,50}/"
    r"(?: [a-zə-]{0,20}[A-Z]{2}[A-Za-zə-]*)?"  # its respelling
    r"(?: ?\(listen\)|ⓘ)?"
)


def as_wikitext(text: pl.Series) -> pl.Series:
    """Drop the extractor's debris. Markup often survives too, so the rest is cleaned as wikitext.

    >>> as_wikitext(pl.Series(["Ada scored formula_1 goals.\\n3||0"])).item().split(LOST)
    ['Ada scored ', ' goals.']
    """
    text = _blanked(text, r"\{\\", _FORMULA)
    text = _blanked(text, "formula_", r"formula_[0-9]+", LOST)
    text = _blanked(text, r"\|\|", _TABLE_ROW)
    text = _blanked(text, "[ˈˌəɪʊːɛɒʃ]", _PRONUNCIATION)
    return text.str.strip_chars().str.replace_all(r"\n[ \t]*", "\n\n")


def _blanked(text: pl.Series, sign: str, pattern: str, blank: str = " ") -> pl.Series:
    return where(text, sign, lambda rows: rows.str.replace_all(pattern, blank))
