"""Why an edge weighs what it does: its counts, the five measures, snippets and pages."""

import re

import polars as pl

from lexgraft.apps.words.show import lemmas_of
from lexgraft.core.edges import is_backward, one_per_id
from lexgraft.core.errors import NotFoundError
from lexgraft.core.roles import with_roles
from lexgraft.core.rows import Row
from lexgraft.core.schemas import EDGES, FORMS, LINKS, SENSES, SYNSETS, USAGE, WEIGHTS
from lexgraft.core.spelling import encodable
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.evidence.protocol import Evidence
from lexgraft.lexicon.lookup import Lookup
from lexgraft.relations.measures import count_measures, pair_counts
from lexgraft.relations.weighing.pairs import word_pairs
from lexgraft.relations.weighing.passages import PassageReader

_SNIPPETS_READ, _SNIPPETS_SHOWN, _PAGES_SHOWN = 40, 5, 10
_LEAST_CHANCE = 0.1  # a snippet below it is about other senses
_BEFORE_ID = re.compile(r"^\w+://.*?/edge/")  # queries give an edge as its IRI
_WORD_FIELDS = ("first", "second", r"^\w+_(share|pages|passages)$")


def find_edges(tables: Tables, lookup: Lookup, text: str, other: str | None) -> pl.DataFrame:
    """The edge whose id is `text`, or those from a sense of `text` to one of `other`, weighed."""
    found = _by_id(tables, text) if other is None else _between(tables, lookup, text, other)
    return with_roles(found, tables)


def _by_id(tables: Tables, text: str) -> pl.DataFrame:
    wanted = _BEFORE_ID.sub("", encodable(text).strip())
    found = one_per_id(tables.having(EDGES, "id", [wanted]))
    if found.is_empty():
        raise NotFoundError(f"No edge has the id {wanted!r}. Two words can name an edge too.")
    return _with_weights(found, tables)


def _between(tables: Tables, lookup: Lookup, text: str, other: str) -> pl.DataFrame:
    """Those with most passages come first, but those between the words' synonyms last."""
    ends = {"source": lookup.senses(text), "target": lookup.senses(other)}
    sources, targets = ([sense.synset for sense in senses] for senses in ends.values())
    joining = tables.having(EDGES, "source", sources).filter(pl.col("target").is_in(targets))
    found = joining.unique("id", keep="first", maintain_order=True)
    if found.is_empty():
        raise NotFoundError(f"No edge joins {text!r} and {other!r}; `relate` judges any two words.")
    of_synonyms = pl.any_horizontal(
        ~pl.col(f"{end}_lemma")
        .str.to_lowercase()
        .is_in([one.word for one in senses])
        .fill_null(True)
        for end, senses in ends.items()
    )
    return _with_weights(found, tables).sort(of_synonyms, -pl.col("passages"), "id")


def explain(
    edges: pl.DataFrame, tables: Tables, evidence: Evidence, encoder: Encoder, joint_threshold: int
) -> list[Row]:
    """A row for each of `edges`, which come from `find_edges`."""
    tables = _around(edges, tables)
    pairs = word_pairs(edges, tables)
    pairs = pairs.hstack(pair_counts(pairs, evidence))
    shares = pl.col("first_share") * pl.col("second_share")
    pairs = pairs.sort(-shares * pl.col("joint_passages"), -shares, maintain_order=True)
    measures = count_measures(pairs, evidence.size.pages, joint_threshold)
    snippets = _snippets(pairs, PassageReader(tables, evidence, encoder))

    rows = edges.to_dicts()
    for number, row in enumerate(rows):
        own, found = pairs["edge"] == number, snippets.filter(edge=number).drop("edge")
        by_page = found.group_by("page", maintain_order=True).len()
        pages = by_page.sort("len", descending=True, maintain_order=True)["page"]
        mined = [snippet | {"chance": None} for snippet in row.pop("snippets") or []]
        read = found.filter(~pl.col("page").is_in([snippet["page"] for snippet in mined]))
        read = read.unique("page", keep="first", maintain_order=True)
        row |= dict.fromkeys(measures.columns) | next(iter(measures.filter(own).to_dicts()), {})
        row |= {
            "words": pairs.filter(own).select(_WORD_FIELDS).to_dicts(),
            "snippets": (mined + read.head(_SNIPPETS_SHOWN).to_dicts())[:_SNIPPETS_SHOWN],
            "pages": list(dict.fromkeys([*(one["page"] for one in mined), *pages]))[:_PAGES_SHOWN],
            "note": _note(row, max(evidence.size.passages, 1)),
        }
    return rows


def _with_weights(edges: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """A weight's counts are stored in the direction of its id, and are turned to the edge's."""
    rows = edges.join(tables.having(WEIGHTS, "id", edges["id"]), "id", maintain_order="left")
    lemmas = lemmas_of(tables, [*edges["source"], *edges["target"]])
    rows = rows.with_columns(
        pl.Series(f"{end}_lemmas", [lemmas[synset] for synset in rows[end]], pl.List(pl.String))
        for end in ("source", "target")
    )
    forward = pl.when(~is_backward())
    return rows.with_columns(
        source_passages=forward.then("source_passages").otherwise("target_passages"),
        target_passages=forward.then("target_passages").otherwise("source_passages"),
    )


def _snippets(pairs: pl.DataFrame, reader: PassageReader) -> pl.DataFrame:
    """Each `edge` with the `page`, `text` and `chance` of its snippets, the surest first."""
    read, tokens = reader.read(pairs, _SNIPPETS_READ)
    text = tokens.list.join("").str.strip_chars().gather(read["context"])
    return (
        read.select(pairs["edge"].gather(read["row"]), "page", text=text, chance="meant")
        .with_columns(pl.col("chance").round(3))
        .filter(pl.col("chance") >= _LEAST_CHANCE)
        .sort(-pl.col("chance").round(1), pl.col("text").str.len_chars(), maintain_order=True)
    )


def _around(edges: pl.DataFrame, tables: Tables) -> Tables:
    """The rows that bear on reading the ends' words: their senses, rivals and longer nouns."""
    senses, forms = tables.read(SENSES), tables.read(FORMS)
    word = pl.col("word")
    words = senses.filter(pl.col("synset").is_in([*edges["source"], *edges["target"]]))["word"]
    written = forms.filter(word.is_in(words.implode()))["form"]
    near = forms.filter(pl.col("form").str.contains_any(written.to_list()))["word"].implode()
    senses = senses.filter(word.is_in(near))
    synsets = senses["synset"].implode()
    kept = {
        SENSES: pl.col("synset").is_in(synsets),
        SYNSETS: pl.col("id").is_in(synsets),
        LINKS: pl.col("synset").is_in(synsets),
        FORMS: word.is_in(near),
        USAGE: word.is_in(near),
    }
    return Tables(
        [], {table: tables.scan(table).filter(rows).collect() for table, rows in kept.items()}
    )


def _note(row: Row, own_passages: int) -> str | None:
    if row["text_passages"] in (own_passages, None):
        return None
    return (
        f"Weighed live by {row['evidence']}. The words' counts, the five measures, the snippets "
        "and the pages are from the build's own text."
    )
