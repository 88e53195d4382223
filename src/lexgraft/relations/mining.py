"""New edges between synsets that the text ties together and the graph does not."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TypeVar

import polars as pl

from lexgraft.core.edges import with_inverses
from lexgraft.core.schemas import EDGES, NOTES, SYNSETS, Origin
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.core.workers import cores
from lexgraft.evidence.protocol import Evidence
from lexgraft.relations.confidence import RELATED_MODEL, TYPED_MODEL, sure_enough
from lexgraft.relations.cooccurrence.features import related_features
from lexgraft.relations.cooccurrence.gathering import Survey, gather, survey
from lexgraft.relations.cooccurrence.observations import Observed
from lexgraft.relations.cooccurrence.selector import Note, related_candidates
from lexgraft.relations.extraction.consistency import consistent
from lexgraft.relations.extraction.descriptions import clauses
from lexgraft.relations.extraction.features import typed_features
from lexgraft.relations.extraction.lists import listed
from lexgraft.relations.extraction.mentions import described
from lexgraft.relations.extraction.selector import with_relations
from lexgraft.relations.extraction.sense_ranking import read_senses
from lexgraft.relations.extraction.statements import typed_candidates
from lexgraft.relations.knowledge.closure import Closure, is_first_of_its_pair
from lexgraft.relations.knowledge.concepts import Concepts
from lexgraft.relations.knowledge.known import Knowledge
from lexgraft.relations.knowledge.meanings import Meanings
from lexgraft.relations.settings import RelationSettings
from lexgraft.wsd.disambiguator import Disambiguator

A = TypeVar("A")
B = TypeVar("B")

_WHOLES_OF_A_PART = 20  # that yet another plant has flowers is true, and no news


class Miner:
    """Reads every description once, and then gives the candidates of either sort."""

    def __init__(self, tables: Tables, evidence: Evidence, encoder: Encoder) -> None:
        self._tables, self._edges = tables, tables.read(EDGES)
        meanings, lexical = _side_by_side(
            lambda: Meanings(tables, encoder),
            lambda: (Concepts(tables), Closure(tables.read(SYNSETS)["id"], self._edges)),
        )
        concepts, closure = lexical
        self._known = Knowledge(concepts, meanings, closure, evidence)

    def typed(self) -> pl.DataFrame:
        closure = self._known.closure
        return typed_candidates(with_relations(self._readings, closure), closure)

    def sure_typed(self, settings: RelationSettings, wsd: Disambiguator | None) -> pl.DataFrame:
        """The typed edges to add, in the direction in which they were stated."""
        typed = self.typed()
        least = max(settings.min_confidence, settings.min_typed_confidence)
        typed = sure_enough(typed, typed_features(typed), TYPED_MODEL, least, wsd)
        place = pl.int_range(pl.len()).over("relation", "target")
        fresh = (pl.col("relation") != "mero_part") | (place < _WHOLES_OF_A_PART)
        return consistent(typed.filter(fresh), self._edges)

    def observe(self) -> Observed:
        """What the text shows of the pairs that teach the SVM, and of those that it judges."""
        readings, surveyed = _side_by_side(lambda: self._readings, self._survey)
        return gather(readings, surveyed, self._known)

    def related(
        self, observed: Observed, settings: RelationSettings
    ) -> tuple[pl.DataFrame | None, list[Note]]:
        return related_candidates(observed, self._known, settings)

    def _survey(self) -> Survey:
        return survey(self._edges.filter(origin=Origin.WORDNET), self._known)

    @cached_property
    def _readings(self) -> pl.DataFrame:
        concepts, meanings, closure, evidence = self._known
        mentions = [described(clauses(self._tables), concepts.phrases), listed(concepts, evidence)]
        return read_senses(pl.concat(mentions, how="diagonal_relaxed"), concepts, meanings, closure)


def mine_relations(
    tables: Tables,
    evidence: Evidence,
    encoder: Encoder,
    settings: RelationSettings,
    wsd: Disambiguator | None,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Rows of the edges table for the accepted pairs, and rows of the notes table."""
    miner = Miner(tables, evidence, encoder)
    observed = miner.observe()
    typed, selected = _side_by_side(
        lambda: miner.sure_typed(settings, wsd), lambda: miner.related(observed, settings)
    )
    accepted, (related, notes) = [EDGES.conform(typed)], selected
    if related is not None:
        features, least = related_features(related), settings.min_confidence
        accepted.append(EDGES.conform(sure_enough(related, features, RELATED_MODEL, least, wsd)))
    edges = pl.concat(accepted).filter(is_first_of_its_pair())
    for relation, count in edges.group_by("relation").len().sort("relation").iter_rows():
        notes.append((f"{relation} edges mined", count, None))
    return (
        with_inverses(edges.with_columns(origin=pl.lit(Origin.MINED.value))),
        pl.DataFrame(notes, dict(NOTES.columns), orient="row"),
    )


def _side_by_side(one: Callable[[], A], other: Callable[[], B]) -> tuple[A, B]:
    """Each has stretches that use one core alone, which the other then fills."""
    if cores() == 1:
        return one(), other()
    with ThreadPoolExecutor(1) as pool:
        started, done = pool.submit(one), other()
        return started.result(), done
