"""A recipe's own terms, as additions."""

from collections import defaultdict
from collections.abc import Sequence

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.core.rows import Row
from lexgraft.core.schemas import TERMS, Origin
from lexgraft.core.vectors import Encoder
from lexgraft.senses.adding.additions import Addition
from lexgraft.senses.adding.ids import term_ids
from lexgraft.senses.placing.placer import Placer
from lexgraft.senses.placing.terms import term_from
from lexgraft.sources.terms import lemma_of_term, pos_of_term

_SAME_SENSE = 0.5  # the cosine of two definitions of one word


def placed_terms(terms: pl.DataFrame, earlier: pl.DataFrame | None, placer: Placer) -> pl.DataFrame:
    """Rows of TERMS, which do not depend on the order of the file."""
    terms = terms.select(lemma_of_term(), pos_of_term(), "definition").unique().sort(pl.all())
    placed = placer.place_rows(terms)
    for lemma, note in placed.select("lemma", "note").drop_nulls().iter_rows():
        raise InputError(f"the term {lemma!r}", note)
    return TERMS.conform(
        placed.with_columns(
            id=pl.Series(term_ids(terms.rows(), earlier), dtype=pl.String),
            merged_into=pl.when(operation="merge").then("target"),
            hypernym="target",
        )
    )


def addition_of(term: Row) -> Addition:
    """What a row of TERMS adds: a synset, or a lemma to the one that it is merged into."""
    lemma, pos = term["lemma"], term["pos"]
    if term["merged_into"]:
        return Addition(term["merged_into"], pos, [lemma], None, 1.0, origin=Origin.USER)
    return Addition(
        term["id"],
        pos,
        [lemma],
        term["definition"],
        confidence=1.0,
        hypernym=term["hypernym"],
        hypernym_confidence=term["confidence"],
        is_instance=term_from(lemma, pos, term["definition"]).is_name,
        origin=Origin.USER,
    )


def twins_among(terms: pl.DataFrame, added: Sequence[Addition], encoder: Encoder) -> pl.Series:
    """For each term, the synset that has just been `added` with its lemma and a like definition."""
    namesakes = defaultdict(list)
    for one in added:
        for lemma in one.lemmas:
            namesakes[lemma.lower(), one.pos].append(one)

    def twin(term: Row) -> str | None:
        if term["merged_into"] or not (
            others := namesakes.get((term["lemma"].lower(), term["pos"]))
        ):
            return None
        vectors = encoder([term["definition"], *(one.definition or "" for one in others)])
        cosines = vectors[1:] @ vectors[0]
        return others[cosines.argmax()].synset if cosines.max() >= _SAME_SENSE else None

    return pl.Series(map(twin, terms.to_dicts()), dtype=pl.String)
