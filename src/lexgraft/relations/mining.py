"""New edges between synsets that the text ties together and the graph does not."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TypeVar

import polars as pl

from lexgraft.core.edges import identify, with_inverses
from lexgraft.core.roles import CONVERSE, ROLES
from lexgraft.core.schemas import EDGES, NOTES, SENSES, SYNSETS, Origin
from lexgraft.core.tables import Table, Tables
from lexgraft.core.vectors import Encoder
from lexgraft.core.workers import cores
from lexgraft.evidence.protocol import Evidence
from lexgraft.relations.confidence import RELATED_MODEL, ROLE_MODEL, TYPED_MODEL, sure_enough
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
from lexgraft.relations.roles.extractor import RoleExtractor
from lexgraft.relations.roles.mentions import MENTIONS, in_leads, in_snippets
from lexgraft.relations.roles.statements import role_candidates, role_features
from lexgraft.relations.settings import RelationSettings
from lexgraft.wsd.disambiguator import Disambiguator

A = TypeVar("A")
B = TypeVar("B")

_OF_A_MENTION = (
    "source",
    "target",
    "first",
    "second",
    "page",
    "sentence",
    "sure",
    "match",
    "in_lead",
)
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

    def sure_related(
        self,
        settings: RelationSettings,
        wsd: Disambiguator | None,
        observed: Observed | None = None,
    ) -> tuple[pl.DataFrame | None, list[Note]]:
        related, notes = self.related(observed or self.observe(), settings)
        if related is None:
            return None, notes
        least = settings.min_confidence
        return sure_enough(related, related_features(related), RELATED_MODEL, least, wsd), notes

    def leads(self) -> pl.DataFrame:
        """What the leads say of their subjects, as mentions of two synsets."""
        names = self._tables.read(SENSES).filter(position=1).select(source="synset", name="lemma")
        return in_leads(self._readings, names)

    def with_roles(self, related: pl.DataFrame | None, extract: RoleExtractor) -> pl.DataFrame:
        """The candidates that the leads give a role, or the snippets of these `related` edges."""
        parts = [self.leads().filter(~pl.col("known"))]
        parts += [] if related is None else [in_snippets(related)]
        mentions = pl.concat(
            (part.select(*MENTIONS, *_OF_A_MENTION) for part in parts), how="vertical_relaxed"
        )
        return role_candidates(mentions, extract, self._known)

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
) -> dict[Table, pl.DataFrame]:
    """The rows of EDGES for the accepted pairs, and those of ROLES and NOTES."""
    miner = Miner(tables, evidence, encoder)
    observed = miner.observe()
    typed, selected = _side_by_side(
        lambda: miner.sure_typed(settings, wsd), lambda: miner.sure_related(settings, wsd, observed)
    )
    related, notes = selected
    named = miner.with_roles(related, RoleExtractor(encoder.model))
    least = max(settings.min_confidence, settings.min_role_confidence)
    named = sure_enough(named, role_features(named), ROLE_MODEL, least, wsd)
    accepted = [EDGES.conform(typed), EDGES.conform(named).with_columns(named["role"])]
    accepted += [] if related is None else [EDGES.conform(related)]
    edges = pl.concat(accepted, how="diagonal").filter(is_first_of_its_pair())
    edges = identify(edges.with_columns(origin=pl.lit(Origin.MINED.value)))
    roles = edges.drop_nulls("role").select(*ROLES.columns)
    back = roles.with_columns(pl.col("role").replace(CONVERSE), source="target", target="source")
    kinds = edges.group_by(kind=pl.coalesce("role", "relation")).len().sort("kind")
    notes += [(f"{kind} edges mined", count, None) for kind, count in kinds.iter_rows()]
    return {
        EDGES: with_inverses(edges.drop("role")),
        ROLES: pl.concat([roles, back]),
        NOTES: pl.DataFrame(notes, dict(NOTES.columns), orient="row"),
    }


def _side_by_side(one: Callable[[], A], other: Callable[[], B]) -> tuple[A, B]:
    """Each has stretches that use one core alone, which the other then fills."""
    if cores() == 1:
        return one(), other()
    with ThreadPoolExecutor(1) as pool:
        started, done = pool.submit(one), other()
        return started.result(), done
