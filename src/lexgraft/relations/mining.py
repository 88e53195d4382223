"""New edges between synsets that the text ties together and the graph does not."""

import polars as pl

from lexgraft.core.edges import with_inverses
from lexgraft.core.schemas import EDGES, NOTES, SYNSETS, Origin
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.evidence.protocol import Evidence
from lexgraft.relations.attested.selector import Knowledge, Note, related_candidates
from lexgraft.relations.attested.signs import related_signs
from lexgraft.relations.concepts import Concepts
from lexgraft.relations.confidence import RELATED_MODEL, TYPED_MODEL, with_confidence
from lexgraft.relations.meanings import Meanings
from lexgraft.relations.settings import RelationSettings
from lexgraft.relations.stated.consistency import consistent
from lexgraft.relations.stated.descriptions import clauses
from lexgraft.relations.stated.mentions import described, listed
from lexgraft.relations.stated.readings import read_senses
from lexgraft.relations.stated.selector import with_relations
from lexgraft.relations.stated.signs import typed_signs
from lexgraft.relations.stated.statements import typed_candidates
from lexgraft.relations.ties import Ties, is_first_of_its_pair

_WHOLES_OF_A_PART = 20  # that yet another plant has flowers is true, and no news


class Miner:
    """Reads every description once, and then gives the candidates of either sort."""

    def __init__(self, tables: Tables, evidence: Evidence, encoder: Encoder) -> None:
        self.edges = tables.read(EDGES)
        concepts, meanings = Concepts(tables), Meanings(tables, encoder)
        ties = Ties(tables.read(SYNSETS)["id"], self.edges)
        self._known = Knowledge(concepts, meanings, ties, evidence)
        mentions = [described(clauses(tables), concepts.phrases), listed(concepts, evidence)]
        both = pl.concat(mentions, how="diagonal_relaxed")
        self._readings = read_senses(both, concepts, meanings, ties)

    def typed(self) -> pl.DataFrame:
        ties = self._known.ties
        return typed_candidates(with_relations(self._readings, ties), ties)

    def related(self, settings: RelationSettings) -> tuple[pl.DataFrame | None, list[Note]]:
        own_edges = self.edges.filter(origin=Origin.WORDNET)
        return related_candidates(self._readings, own_edges, self._known, settings)

    def sure_typed(self, settings: RelationSettings) -> pl.DataFrame:
        """The typed edges to add, in the direction in which they were stated."""
        typed = self.typed()
        typed = with_confidence(typed, typed_signs(typed), TYPED_MODEL)
        least = max(settings.min_confidence, settings.min_typed_confidence)
        place = pl.int_range(pl.len()).over("relation", "target")
        fresh = (pl.col("relation") != "mero_part") | (place < _WHOLES_OF_A_PART)
        return consistent(typed.filter(pl.col("confidence") >= least, fresh), self.edges)


def mine_relations(
    tables: Tables, evidence: Evidence, encoder: Encoder, settings: RelationSettings
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Rows of the edges table for the accepted pairs, and rows of the notes table."""
    miner = Miner(tables, evidence, encoder)
    accepted = [EDGES.conform(miner.sure_typed(settings))]
    related, notes = miner.related(settings)
    if related is not None:
        related = with_confidence(related, related_signs(related), RELATED_MODEL)
        accepted.append(
            EDGES.conform(related.filter(pl.col("confidence") >= settings.min_confidence))
        )
    edges = pl.concat(accepted).filter(is_first_of_its_pair())
    for relation, count in edges.group_by("relation").len().sort("relation").iter_rows():
        notes.append((f"{relation} edges mined", count, None))
    return (
        with_inverses(edges.with_columns(origin=pl.lit(Origin.MINED.value))),
        pl.DataFrame(notes, dict(NOTES.columns), orient="row"),
    )
