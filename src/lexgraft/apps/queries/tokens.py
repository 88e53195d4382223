"""Cutting a query, a document or a build's word into tokens, all by one rule."""

import re

import polars as pl

# Numbers stay whole, letters keep their combining accents, and C++ and C# are not C.
_TOKEN = re.compile(r"[0-9]+(?:[.,][0-9]+)+|[\w\u0300-\u036f]+(?:\+\+|#)?")
_CONTRACTION = re.compile(r"\b\w+n['’]t\b|(?<=\w['’])(?:re|ve|ll)\b", re.IGNORECASE)


def tokens_of(text: str) -> list[re.Match[str]]:
    """Where a text's words are. What is contracted is a function word, and is passed over.

    >>> [token[0] for token in tokens_of("We'll use C++ 2.0, won't we?")]
    ['We', 'use', 'C++', '2.0', 'we']
    """
    if "'" in text or "’" in text:  # the search for contractions costs more than all the rest
        text = _CONTRACTION.sub(lambda found: " " * len(found[0]), text)
    return list(_TOKEN.finditer(text))


def key_of(form: pl.Expr) -> pl.Expr:
    """A form's tokens with spaces between them."""
    return form.str.extract_all(_TOKEN.pattern).list.join(" ")
