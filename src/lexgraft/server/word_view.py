"""All that the explorer shows of a word, or of one of its senses."""

from collections import defaultdict

import polars as pl

from lexgraft.apps.words.layout import MOST_EDGES, is_new
from lexgraft.apps.words.picture import draw
from lexgraft.apps.words.show import describe
from lexgraft.apps.words.walking import outlines, paths_from_root
from lexgraft.core.errors import NotFoundError
from lexgraft.core.rows import Row
from lexgraft.core.schemas import IS_ADDED, SENSES
from lexgraft.core.spelling import as_word
from lexgraft.core.tables import Tables
from lexgraft.lexicon.lookup import Lookup, Sense
from lexgraft.server.service import Edition

_GUESSES = 6


def word_view(edition: Edition, typed: str, synset: str, width: int) -> Row:
    """A misspelt word has only `guesses`, and only a single sense has `paths`."""
    try:
        named = _named(edition.lookup, typed, synset)
    except NotFoundError:
        if synset or not (guesses := edition.lookup.guesses(typed)):
            raise
        return {"guesses": guesses[:_GUESSES]}
    senses = with_new_lemmas(describe(edition.tables, named), edition.tables)
    word, is_single = senses[0]["word"], len(senses) == 1
    paths = paths_from_root(senses[0]["id"], edition.hierarchy) if is_single else []
    targets = {edge["target"] for sense in senses for edge in sense["edges"]}
    homonyms = edition.tables.having(SENSES, "word", [word]).unique("synset", keep="first")
    most_edges = 2 * MOST_EDGES if is_single else MOST_EDGES
    old = [sense | {"lemmas": sense["old_lemmas"]} for sense in senses]
    return {
        "senses": senses,
        "form": as_word(typed) if all(sense.inflected for sense in named) else None,
        "homonyms": homonyms.select(after=pl.len(), before=(~IS_ADDED).sum()).row(0, named=True),
        "paths": paths,
        "synsets": outlines(edition.tables, targets.union(*paths)),
        "before": draw(old, width, False, most_edges),
        "after": draw(senses, width, True, most_edges),
    }


def _named(lookup: Lookup, typed: str, synset: str) -> list[Sense]:
    """An address outlives a build, so the synset counts even if the word has left it."""
    if not synset:
        return lookup.senses(typed)
    chosen = lookup.senses(synset)[:1]
    senses = lookup.terms([typed])[typed].senses
    return [sense for sense in senses if sense.synset == chosen[0].synset] or chosen


def with_new_lemmas(senses: list[Row], tables: Tables) -> list[Row]:
    """A word that has `joined` a wordnet's synset is a new sense, although its synset is old."""
    members = tables.having(SENSES, "synset", [sense["id"] for sense in senses])
    old = defaultdict(list)
    origins: dict[tuple[str, str], str] = {}
    for member in members.sort(IS_ADDED, maintain_order=True).to_dicts():
        origins.setdefault((member["synset"], member["word"]), member["origin"])
        if not is_new(member):
            old[member["synset"]].append(member["lemma"])
    for sense in senses:
        origin = origins[sense["id"], sense["word"]]
        joined = not is_new(sense) and origin != sense["origin"]
        sense.update(origin=origin, joined=joined, old_lemmas=old[sense["id"]])
    return senses
