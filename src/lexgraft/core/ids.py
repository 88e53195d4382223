"""Identifiers that last from one build to the next."""

import hashlib
import re
from urllib.parse import quote, unquote

import polars as pl

_SYNSET_ID = re.compile(r"(\d{8}|w[0-9a-f]{12})-[nvasr]")
_MATCH_ID = re.compile(r"m[0-9a-f]{12}")
_ITEM = re.compile(
    r"(?:wd:|https?://(?:www\.)?wikidata\.org/(?:entity|wiki)/)?Q([1-9][0-9]{0,11})", re.I
)


def is_synset_id(text: str) -> bool:
    return _SYNSET_ID.fullmatch(text) is not None


def is_new_synset_id(text: str) -> bool:
    return text.startswith("w") and is_synset_id(text)


def wikidata_item(text: object) -> str | None:
    """The item that a text names, by its id or its IRI.

    >>> wikidata_item("http://www.wikidata.org/entity/Q144"), wikidata_item("Queen")
    ('Q144', None)
    """
    found = _ITEM.fullmatch(str(text).strip())
    return f"Q{found[1]}" if found else None


def new_synset_id(title: str, pos: str = "n") -> str:
    """The id of a new synset. It comes from the title, since page ids collide between wikis.

    >>> is_synset_id(new_synset_id("Bass (fish)"))
    True
    """
    return f"w{hashlib.sha256(title.encode()).hexdigest()[:12]}-{pos}"


def term_name(lemma: str, definition: str | None = None) -> str:
    """What stands for a title where there is no article. No title holds a #.

    Only a word with several senses needs its `definition`.
    """
    return f"{lemma}#{definition or 0}"


def term_id(lemma: str, pos: str) -> str:
    """The id of a term that has one sense."""
    return new_synset_id(term_name(lemma), pos)


def match_id(title: str, synset: str) -> str:
    """What a curator decides by that an article is about one of the wordnet's synsets."""
    return f"m{hashlib.sha256(f'{title}#{synset}'.encode()).hexdigest()[:12]}"


def is_match_id(text: str) -> bool:
    return _MATCH_ID.fullmatch(text) is not None


def escape(text: str) -> str:
    """Write a lemma as one segment of an IRI, reversibly.

    >>> [escape(lemma) for lemma in ("x ray", "x-ray", "x_ray", "and/or", "C++")]
    ['x_ray', 'x-ray', 'x!ray', 'and%2For', 'C%2B%2B']
    """
    # Not %5F, which clients decode on the way. A real ! is %21, which they must leave alone.
    return quote(text, safe=" ").replace("_", "!").replace(" ", "_")


def unescape(segment: str) -> str:
    return unquote(segment.replace("_", " ").replace("!", "_"))


def escaped(texts: pl.Series) -> pl.Series:
    """`escape` for a column. Only the few texts with punctuation pass through Python."""
    odd = texts.filter(texts.str.contains(r"[^A-Za-z0-9 .\-]")).unique()
    replaced = texts.replace(odd, pl.Series([escape(text) for text in odd], dtype=pl.String))
    return replaced.str.replace_all(" ", "_", literal=True)
