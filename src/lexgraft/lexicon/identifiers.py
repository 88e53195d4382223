"""The names that other tools have for a synset, and our own IRIs."""

import re
from functools import cache, cached_property

import polars as pl

from lexgraft.core.ids import wikidata_item
from lexgraft.core.locations import default_wordnet
from lexgraft.core.schemas import CREDITS, SENSES, SYNSETS, WORD_CLASS
from lexgraft.core.tables import Tables
from lexgraft.lexicon.items import synset_items

PRINCETON_30 = "http://wordnet-rdf.princeton.edu/pwn30/"
PRINCETON_31 = "http://wordnet-rdf.princeton.edu/id/"
OPEN_ENGLISH = "https://en-word.net/id/oewn-"

_ID = r"((?:[0-9]{8}|w[0-9a-f]{12})-[nvasr])"
_OURS = re.compile(rf"(?:synset:|lexgraft-|\S*[/#]synset/|\S*[/#]sense/)?{_ID}(?:/\S+)?")
_EDITIONS = {  # by the prefix of their IRIs
    PRINCETON_30: rf"omw-en-|pwn30:|wn30[:-]|eng-30-|{re.escape(PRINCETON_30)}",
    PRINCETON_31: rf"omw-en31-|wn31[:-]|{re.escape(PRINCETON_31)}",
    OPEN_ENGLISH: r"oewn-|https?://en-word\.net/id/oewn-",
}
_EDITION_NAMES = {
    PRINCETON_30: "WordNet 3.0",
    PRINCETON_31: "WordNet 3.1",
    OPEN_ENGLISH: "the Open English WordNet",
}
_PUBLISHED = {prefix: re.compile(f"(?:{forms}){_ID}") for prefix, forms in _EDITIONS.items()}
_IMAGENET = re.compile(r"([nvasr])([0-9]{8})")  # always an offset of WordNet 3.0
_NLTK = re.compile(r"(?:Synset\(['\"])?(.+)[.#]([nvasr])[.#]([0-9]{1,3})(?:['\"]\))?")  # or dog#n#1
_ILI = re.compile(r"(?:ili:|https?://(?:ili\.)?globalwordnet\.org/ili/)?(i[0-9]+)")


def own_id(text: str) -> str | None:
    """The id in one of our own names for a synset, under any base.

    >>> own_id("<https://example.org/synset/02084071-n>"), own_id("dog.n.01")
    ('02084071-n', None)
    """
    name = text.strip().strip("<>")
    found = _OURS.fullmatch(name)
    return found[1] if found and ("sense/" in name or name.endswith(found[1])) else None


class Identifiers:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def synsets(self, text: str) -> list[str]:
        """The ids that a name stands for. Whether the build has them is not checked."""
        name = text.strip().strip("<>")
        if synset := own_id(name):
            return [synset]
        if published := _published(name):
            return self._of_edition(*published)
        if found := _NLTK.fullmatch(name):
            return self._numbered(found[1].lower().replace("_", " "), found[2], int(found[3]))
        if found := _ILI.fullmatch(name):
            return self._tables.having(SYNSETS, "ili", [found[1]])["id"].to_list()
        return self._by_item.get(item, []) if (item := wikidata_item(name)) else []

    def hint(self, text: str) -> str:
        """A sentence for an id that is of another wordnet than the build's."""
        edition, _ = _published(text.strip().strip("<>")) or (self._edition, "")
        if not edition or edition == self._edition:
            return ""
        return (
            f" It is an id of {_EDITION_NAMES[edition]}, which this build is not made from."
            " An ILI id or a sense key names a synset in any edition."
        )

    def _of_edition(self, edition: str, synset: str) -> list[str]:
        """Offsets differ between editions, so another's would name a wrong synset, or none."""
        if edition == PRINCETON_30 != self._edition and self._has_ilis:
            ilis = _princeton_ilis().filter(pl.col("id").is_in([synset, re.sub("a$", "s", synset)]))
            return self._tables.having(SYNSETS, "ili", ilis["ili"])["id"].to_list()
        return [synset] if self._edition in (edition, None) else []

    def _numbered(self, word: str, pos: str, number: int) -> list[str]:
        """NLTK numbers an `a` among all adjectives, and an `s` among the satellites."""
        senses = self._tables.having(SENSES, "word", [word]).sort("rank")
        alike = senses.filter((pl.col("pos") == pos) | (pos == WORD_CLASS))["synset"]
        return alike.unique(maintain_order=True).to_list()[number - 1 : number]

    @cached_property
    def _edition(self) -> str | None:
        return next(iter(self._tables.read(CREDITS)["synset_prefix"].drop_nulls()), None)

    @cached_property
    def _has_ilis(self) -> bool:
        return bool(self._tables.scan(SYNSETS).select(pl.col("ili").count()).collect().item())

    @cached_property
    def _by_item(self) -> dict[str, list[str]]:
        grouped = synset_items(self._tables).group_by("item").agg(pl.col("synset").sort())
        return dict(grouped.collect().iter_rows())


def _published(name: str) -> tuple[str, str] | None:
    """The edition that an id is of, and the id as we spell it."""
    if found := _IMAGENET.fullmatch(name):
        return PRINCETON_30, f"{found[2]}-{found[1]}"
    matches = ((edition, pattern.fullmatch(name)) for edition, pattern in _PUBLISHED.items())
    return next(((edition, found[1]) for edition, found in matches if found), None)


@cache
def _princeton_ilis() -> pl.DataFrame:
    """The ILI began by numbering the synsets of WordNet 3.0 by part of speech, then offset."""
    files = (
        default_wordnet() / f"data.{part}" for part in ("adj", "adv", "verb", "noun1", "noun2")
    )
    found = (re.findall(rb"(?m)^([0-9]{8}) [0-9]{2} (.)", file.read_bytes()) for file in files)
    ids = [b"-".join(one).decode() for part in found for one in part]
    return pl.DataFrame({"id": ids}).with_columns(
        ili=pl.format("i{}", pl.int_range(1, pl.len() + 1))
    )
