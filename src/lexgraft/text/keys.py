"""One spelling for names that differ only in case, accents, hyphens and stops."""

import re

import polars as pl

from lexgraft.core.spelling import unaccented

_DROPPED = re.compile(r"[.'\"“”!?]")
_SPACES = re.compile(r"[\s_/–-]+")


def name_key(name: str) -> str:
    """The *key* by which titles, glosses and the wordnet's words are compared.

    >>> name_key("São Paulo"), name_key("X-ray"), name_key("U.S."), name_key("C++")
    ('sao paulo', 'x ray', 'us', 'c++')
    """
    if name.isascii():  # most names are plain, and this is called for every one
        if name.isalnum():
            return name.lower()
        if name.replace(" ", "").isalnum():
            return " ".join(name.lower().split())
    plain = _DROPPED.sub("", unaccented(name).lower())
    return _SPACES.sub(" ", plain).strip()


def with_keys(rows: pl.DataFrame, column: str = "lemma") -> pl.DataFrame:
    return rows.with_columns(key=pl.Series(map(name_key, rows[column]), dtype=pl.String))
