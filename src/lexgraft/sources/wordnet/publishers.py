"""Who published a wordnet: its credits, and the identifiers that others know its synsets by."""

import hashlib
import re

import polars as pl

from lexgraft.core.schemas import CREDITS, WORD_CLASS
from lexgraft.lexicon.identifiers import PRINCETON_30, PRINCETON_31

_PRINCETON = {
    "name": "WordNet",
    "url": "https://wordnet.princeton.edu/",
    "licence": "https://wordnet.princeton.edu/license-and-commercial-use",
}
_OPEN_ENGLISH = {
    "name": "Open English WordNet",
    "url": "https://en-word.net/",
    "licence": "https://creativecommons.org/licenses/by/4.0/",
}
_OPEN_ENGLISH_IDS = ("oewn", "ewn")
_OPEN_ENGLISH_NOTICE = (
    "Open English WordNet {version}, by the Open English WordNet team, is licensed under CC BY 4.0 "
    "({licence}). It derives from Princeton WordNet, used under the WordNet licence "
    "({princeton}): WordNet 3.1 Copyright 2011 by Princeton University. All rights reserved. "
    "This copy has been changed: lexgraft converted it and added to it."
)

# A header does not tell Princeton's offsets from Debian's, so editions are known by fingerprint.
_PREFIX_BY_IDS = {"d535b547f4046818": PRINCETON_30, "ab0c0fa53b6c3337": PRINCETON_31}
_KEYS_IN_ILI_ORDER = "c61311482cee2fc7"


def wndb_credits(notice: str, name: str) -> pl.DataFrame:
    """The credits of a database, from the licence at the top of its files."""
    credit = {"name": name}
    if edition := re.search(r"(?i)(English )?WordNet ([\d.]+\+?) Copyright", notice):
        credit = (_OPEN_ENGLISH if edition[1] else _PRINCETON) | {"version": edition[2]}
    return _credits(credit | {"notice": notice})


def lmf_credits(lexicon: dict[str, str], keeps_ids: bool) -> pl.DataFrame:
    """The credits of a lexicon, from its attributes."""
    name, version = lexicon.get("label") or lexicon["id"], lexicon.get("version", "")
    credit = {"name": name, "url": lexicon.get("url", ""), "licence": lexicon.get("license", "")}
    notice = [lexicon.get("dc:rights"), lexicon.get("citation")]
    if lexicon["id"] in _OPEN_ENGLISH_IDS:
        credit = _OPEN_ENGLISH.copy()
        terms = {"version": version, "princeton": _PRINCETON["licence"], **credit}
        notice.insert(0, _OPEN_ENGLISH_NOTICE.format_map(terms))
        if keeps_ids:
            credit["synset_prefix"] = f"https://en-word.net/id/{lexicon['id']}-"
    elif credit["licence"]:
        notice.insert(0, f"{name} {version} is used under this licence: {credit['licence']}")
    return _credits(credit | {"version": version, "notice": "\n\n".join(filter(None, notice))})


def published_as(synset: str) -> dict[str, str]:
    """The attributes of a lexicon that the IRI of one of its synsets gives away."""
    if found := re.match(rf"https?://en-word\.net/id/({'|'.join(_OPEN_ENGLISH_IDS)})-", synset):
        return {"id": found[1]}
    if synset.startswith("http://wordnet-rdf.princeton.edu/"):
        version, year = ("3.0", 2006) if "wn30/" in synset else ("3.1", 2011)
        rights = f"WordNet {version} Copyright {year} by Princeton University. All rights reserved."
        name, url, licence = _PRINCETON.values()
        return {
            "label": name,
            "version": version,
            "url": url,
            "license": licence,
            "dc:rights": rights,
        }
    return {}


def princeton_prefix(synsets: pl.DataFrame) -> str | None:
    """What turns a synset id into Princeton's IRI, if the offsets are just those of an edition."""
    offsets = synsets["id"].filter(~synsets["id"].str.starts_with("w"))
    return _PREFIX_BY_IDS.get(_fingerprint(offsets.sort()))


def princeton_ilis(senses: pl.DataFrame) -> pl.DataFrame:
    """The `ili` of each synset `id`, if these are the synsets of WordNet 3.0 in their first order.

    The interlingual index began by numbering them by part of speech, then offset. Sense keys do
    not depend on offsets, so they show whether a rebuilt database has kept that order.
    """
    part = WORD_CLASS.replace_strict({"a": 0, "r": 1, "v": 2, "n": 3})
    ordered = senses.filter(position=1).select("synset", "pos", "key").sort(part, "synset")
    ilis = ordered.select(id="synset", ili=pl.format("i{}", pl.int_range(1, pl.len() + 1)))
    return ilis if _fingerprint(ordered["key"]) == _KEYS_IN_ILI_ORDER else ilis.clear()


def _credits(credit: dict[str, str]) -> pl.DataFrame:
    known = {column: value for column, value in credit.items() if value}
    return CREDITS.conform(pl.DataFrame([known | {"kind": "wordnet"}]))


def _fingerprint(texts: pl.Series) -> str:
    return hashlib.sha256(texts.str.join("\n").item().encode()).hexdigest()[:16]
