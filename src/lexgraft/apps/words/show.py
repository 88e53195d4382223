"""A word's senses, with their edges and the evidence for each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import polars as pl

from lexgraft.core.edges import UPWARD
from lexgraft.core.roles import with_roles
from lexgraft.core.rows import Row
from lexgraft.core.schemas import EDGES, LINKS, SENSES, SYNSETS, USAGE, WEIGHTS
from lexgraft.core.tables import Tables
from lexgraft.lexicon.items import items_of
from lexgraft.lexicon.lookup import Sense

_SENSE_FIELDS = (
    *("id", "word", "pos", "lemmas", "definition", "examples", "origin"),
    *("title", "url", "wikidata", "usage", "confidence", "edges", "other_words"),
)
_WEIGHT_FIELDS = ("weight", "low", "high", "evidence", "frequency", "passages", "support")
_EDGE_FIELDS = (
    *("id", "relation", "target", "target_lemmas", "source_lemma", "target_lemma", "origin"),
    *(*_WEIGHT_FIELDS, "confidence", "pattern", "snippets", "role"),
)


def describe(tables: Tables, senses: Sequence[Sense]) -> list[Row]:
    """A row for each sense of one word: the one typed, or the most used that has this form."""
    use = Counter[str]()
    for word, pages in tables.rows(USAGE, "word", {one.word for one in senses}, ["word", "pages"]):
        use[word] += pages or 0
    ranked = sorted(senses, key=lambda sense: (sense.inflected, -use[sense.word]))
    shown, *others = dict.fromkeys(sense.word for sense in ranked)
    senses = [sense for sense in senses if sense.word == shown]
    ids = [sense.synset for sense in senses]
    synsets = _by("id", tables.having(SYNSETS, "id", ids))
    links = _by("synset", tables.having(LINKS, "synset", ids))
    items = items_of(ids, tables)
    edges = with_roles(tables.having(EDGES, "source", ids), tables).to_dicts()
    lemmas = lemmas_of(tables, ids + [edge["target"] for edge in edges])
    edges_of = _edges_by_source(edges, tables, lemmas)
    rows = (
        links.get(id, {})
        | synsets[id]
        | {"word": sense.word, "usage": sense.usage, "lemmas": lemmas[id], "edges": edges_of[id]}
        | {"other_words": others, "wikidata": items.get(id)}
        for id, sense in zip(ids, senses, strict=True)
    )
    return [{name: row.get(name) for name in _SENSE_FIELDS} for row in rows]


def lemmas_of(tables: Tables, synsets: Iterable[str]) -> dict[str, list[str]]:
    lemmas = defaultdict(list)
    for synset, lemma in tables.rows(SENSES, "synset", synsets, ["synset", "lemma"]):
        lemmas[synset].append(lemma)
    return lemmas


def _edges_by_source(
    edges: list[Row], tables: Tables, lemmas: dict[str, list[str]]
) -> dict[str, list[Row]]:
    weighed = tables.rows(WEIGHTS, "id", (edge["id"] for edge in edges), ["id", *_WEIGHT_FIELDS])
    weights = {id: values for id, *values in weighed}
    for edge in edges:
        edge.update(zip(_WEIGHT_FIELDS, weights[edge["id"]], strict=True))
        edge.update(target_lemmas=lemmas[edge["target"]], snippets=edge["snippets"] or [])
    grouped = defaultdict(list)
    for edge in sorted(edges, key=_hypernyms_then_attested_then_heaviest):
        grouped[edge["source"]].append({name: edge[name] for name in _EDGE_FIELDS})
    return grouped


def _hypernyms_then_attested_then_heaviest(edge: Row) -> tuple[bool, bool, float, str]:
    return edge["relation"] not in UPWARD, edge["passages"] < 1, -edge["weight"], edge["id"]


def _by(column: str, rows: pl.DataFrame) -> dict[str, Row]:
    """The first row with each value of `column`."""
    return {row[column]: row for row in reversed(rows.to_dicts())}
