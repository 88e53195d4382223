"""Carrying decisions from the wordnet that their rows were written for to today's.

An offset means nothing in another edition. An ILI id or a sense key does.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import polars as pl

from lexgraft.core.ids import is_new_synset_id, is_synset_id
from lexgraft.core.schemas import SENSES, SYNSETS
from lexgraft.core.spelling import as_word
from lexgraft.core.tables import Table, Tables
from lexgraft.curation.changes.matching import match_synsets
from lexgraft.curation.review.columns import is_mangled
from lexgraft.curation.review.decisions import Decision, Verdict

FORMER = "former"  # a subfolder with the synsets that were carried over, for the next build
NUMBERED = re.compile(r"(.+)[#.]([nv])[#.](\d+)")  # company#n#1, and NLTK's company.n.01


CarriedIds = dict[tuple[str, str], str | None]  # today's, by a row's id and a synset that it names


class Carried(NamedTuple):
    ids: CarriedIds
    former: dict[Table, pl.DataFrame]  # the synsets that those rows meant


def keys_of(ids: pl.Expr, tables: Tables) -> pl.Expr:
    """The `keys` cell for a list of synsets: each of the wordnet's, its ILI id and a sense key."""
    first = tables.read(SENSES).filter(position=1).select("key", id="synset")
    named = tables.read(SYNSETS).filter(~pl.col("id").str.starts_with("w")).join(first, "id")
    keys = named.select(
        "id", text=pl.concat_str("id", "ili", "key", separator=" ", ignore_nulls=True)
    )
    cells = ids.list.eval(pl.element().replace_strict(*keys, default=None, return_dtype=pl.String))
    return cells.list.drop_nulls().list.join("|").replace("", None)


def carry(decisions: Sequence[Decision], today: Tables, earlier: Iterable[Tables]) -> Carried:
    """`earlier` has other wordnets. They are read only while some row fits none so far."""
    carried = Carried({}, {SYNSETS: SYNSETS.empty(), SENSES: SENSES.empty()})
    current = _Edition(today, decisions)
    foreign = [one for one in decisions if not current.fits(one)]
    # Two editions may agree on all of a row but the hypernym that was typed into it.
    pending = {*foreign, *(one for one in decisions if _typed(one) and not current.typed(one))}
    for tables in chain(earlier, _of_keys(foreign)) if pending else ():
        edition = _Edition(tables, pending)
        fitting = [one for one in pending if edition.fits(one)]
        meant = {(one.id, text): text for one in fitting for text in _offsets(one)}
        meant |= {
            (one.id, one.named or ""): found for one in fitting if (found := edition.typed(one))
        }
        former = edition.only(meant.values())
        matched = dict(match_synsets(Tables([], former), today).iter_rows()) if meant else {}
        carried.ids.update({key: matched.get(synset) for key, synset in meant.items()})
        for table, rows in former.items():
            carried.former[table] = pl.concat([carried.former[table], rows]).unique(
                table.order, keep="first"
            )
        pending -= {
            one for one in fitting if not _typed(one) or edition.typed(one) or current.typed(one)
        }
        if not pending:
            break
    for one in foreign:
        unknown = [one.named or ""] if _typed(one) and not current.typed(one) else []
        for text in (*_offsets(one), *unknown):
            carried.ids.setdefault((one.id, text), None)
    return carried


class _Edition:
    """What a wordnet has of the synsets that some decisions name."""

    def __init__(self, tables: Tables, decisions: Iterable[Decision]) -> None:
        self._synsets, self._senses = tables.read(SYNSETS), tables.read(SENSES)
        wanted = {text for one in decisions for text in (*_offsets(one), _typed(one))} - {None}
        numbered = pl.format("{}#{}#{}", "word", "pos", "rank")
        senses = self._senses.join(self._synsets.select("ili", synset="id"), "synset").select(
            "synset", "key", numbered.alias("numbered"), "ili", "word"
        )
        is_wanted = pl.any_horizontal(pl.col("synset", "key", "numbered").is_in(list(wanted)))
        self._named: dict[str | None, str] = {}
        self._marks: dict[str, set[str]] = defaultdict(set)
        for synset, key, number, ili, word in senses.filter(is_wanted).iter_rows():
            self._named |= dict.fromkeys(filter(None, (synset, key, number)), synset)
            self._marks[synset].update(filter(None, (synset, key, ili, word)))

    def fits(self, decision: Decision) -> bool:
        """Whether each offset in a row has here the keys, or else the words, that the row gives."""
        keys = _keys(decision)
        for synset, words in _offsets(decision).items():
            marks = keys.get(synset) or (
                not is_mangled(words) and (words or "").lower().split(", ")
            )
            if self._marks[synset].isdisjoint(marks or [synset]):
                return False
        return True

    def typed(self, decision: Decision) -> str | None:
        return self._named.get(_typed(decision))

    def only(self, synsets: Iterable[str]) -> dict[Table, pl.DataFrame]:
        ids = list(synsets)
        return {
            SYNSETS: self._synsets.filter(pl.col("id").is_in(ids)),
            SENSES: self._senses.filter(pl.col("synset").is_in(ids)),
        }


def _offsets(decision: Decision) -> dict[str, str | None]:
    """The wordnet's synsets that a row was written with, each with its words there."""
    if decision.kind == "edge":
        source, _, target = decision.id.split("/")
        named = {source: decision.subject, target: decision.object}
    elif decision.kind == "sense" and decision.verdict in (Verdict.REJECT, Verdict.EDIT):
        named = {}
    else:
        named = {decision.target or "": decision.object}
    return {synset: words for synset, words in named.items() if _is_offset(synset)}


def _typed(decision: Decision) -> str | None:
    """The synset that the curator named, if that name holds for one edition only."""
    text = decision.named or ""
    if numbered := NUMBERED.fullmatch(text):
        return f"{as_word(numbered[1])}#{numbered[2]}#{int(numbered[3])}"
    return text if _is_offset(text) or "%" in text else None


def _is_offset(text: str) -> bool:
    return is_synset_id(text) and not is_new_synset_id(text)


def _keys(decision: Decision) -> dict[str, list[str]]:
    cells = (cell.split() for cell in (decision.keys or "").split("|"))
    return {cell[0]: cell[1:] for cell in cells if cell}


def _of_keys(decisions: Sequence[Decision]) -> Iterator[Tables]:
    """As much of a wordnet as the rows themselves tell."""
    rows = {
        synset: {"id": synset, "synset": synset, "position": 1}
        | {"key" if "%" in mark else "ili": mark for mark in marks}
        for one in decisions
        for synset, marks in _keys(one).items()
    }
    frames = {
        table: pl.from_dicts(list(rows.values()), dict(table.columns))
        for table in (SYNSETS, SENSES)
    }
    yield Tables([], frames)
