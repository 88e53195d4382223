"""New edges between synsets that the text ties together and the graph does not."""

from typing import NamedTuple

import numpy as np
import polars as pl
from sklearn.metrics import roc_auc_score

from lexgraft.core.edges import RELATED, with_inverses
from lexgraft.core.schemas import EDGES, NOTES, Origin
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.evidence.protocol import Evidence, Size
from lexgraft.relations.candidates import described_pairs, leading_terms, screened
from lexgraft.relations.classifier import Flags, Floats, PairClassifier, pair_features
from lexgraft.relations.concepts import Concepts
from lexgraft.relations.meanings import Meanings
from lexgraft.relations.observations import Observed, in_their_senses, joined, observe
from lexgraft.relations.patterns import find_patterns
from lexgraft.relations.settings import RelationSettings
from lexgraft.relations.ties import Ties
from lexgraft.relations.training import CALIBRATE, TEST, TRAIN, training_pairs, with_held_out_roles
from lexgraft.relations.wording import pattern_scores, worded

_FEWEST_OF_A_CLASS = 20  # to train, to calibrate and to test

Note = tuple[str, int, str | None]


class _Verdict(NamedTuple):
    confidence: Floats  # of each candidate, and 0 for the other pairs
    pattern_scores: dict[str, float]
    notes: list[Note]


def mine_relations(
    tables: Tables, evidence: Evidence, encoder: Encoder, settings: RelationSettings
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Rows of the edges table for the accepted pairs, and rows of the notes table."""
    meanings = Meanings(tables, encoder)
    observed = _gather(tables, evidence, meanings)
    pairs = observed.pairs
    classes = pairs.drop_nulls("role").group_by("role", "related").len()["len"].to_list()
    if len(classes) < 6 or min(classes) < _FEWEST_OF_A_CLASS:
        note = "pairs to learn from, too few for the SVM, so no relations were mined"
        return EDGES.empty(), _notes([(note, sum(classes), None)])

    pairs = pairs.with_columns(closeness=meanings.closeness(pairs).round(3))
    verdict = _judge(Observed(pairs, observed.snippets), evidence.size, settings)
    pairs = pairs.with_columns(confidence=verdict.confidence.round(4))
    passes = pairs["candidate"] & (pairs["confidence"] >= settings.min_confidence)
    passed = worded(Observed(pairs, observed.snippets).only(passes), verdict.pattern_scores)
    accepted = passed.drop_nulls("pattern")
    edges = accepted.with_columns(relation=pl.lit(RELATED), origin=pl.lit(Origin.MINED))

    judged = int(pairs["candidate"].sum())
    rate = f"{accepted.height / max(judged, 1):.0%} of those judged"
    notes = [
        ("pairs judged", judged, None),
        ("pairs left out for want of a readable pattern", passed.height - accepted.height, None),
        ("pairs accepted", accepted.height, rate),
    ]
    return with_inverses(EDGES.conform(edges)), _notes([*verdict.notes, *notes])


def _gather(tables: Tables, evidence: Evidence, meanings: Meanings) -> Observed:
    """Each pair that is a `candidate` or has a `role`, and if the graph has it `related`."""
    edges = tables.read(EDGES)
    concepts, ties = Concepts(tables), Ties(edges)
    leading = leading_terms(concepts, evidence)
    described = screened(described_pairs(tables, concepts, leading), meanings, ties)
    pairs, snippets = in_their_senses(observe(described, concepts, evidence), meanings)
    pairs = with_held_out_roles(pairs, ties)
    used = Observed(pairs, snippets).only(pairs["candidate"] | pairs["role"].is_not_null())
    own_edges = edges.filter(origin=Origin.WORDNET)
    held_out = pairs.drop_nulls("role")
    return joined([training_pairs(own_edges, leading, held_out, concepts, ties, evidence), used])


def _judge(observed: Observed, size: Size, settings: RelationSettings) -> _Verdict:
    pairs = observed.pairs

    def having(role: str) -> Flags:
        return pairs["role"].eq_missing(role).to_numpy()

    train, calibrate, test = having(TRAIN), having(CALIBRATE), having(TEST)
    related, candidate = pairs["related"].to_numpy(), pairs["candidate"].to_numpy()
    patterns = find_patterns(observed.snippets, pairs.height, settings)
    features = pair_features(pairs, patterns.frequencies, train, size, settings)
    classifier = PairClassifier(features[train], related[train])
    classifier.calibrate(features[calibrate], related[calibrate])
    confidence = np.zeros(pairs.height)
    confidence[candidate | test] = classifier.confidence(features[candidate | test])

    auc = roc_auc_score(related[test], confidence[test])
    notes: list[Note] = [
        ("pairs that trained the SVM", int(train.sum()), None),
        ("pairs held out to test the SVM", int(test.sum()), f"AUC {auc:.3f}"),
        ("patterns found", len(patterns.texts), None),
    ]
    scores = pattern_scores(patterns, train & related, train & ~related)
    return _Verdict(confidence * candidate, scores, notes)


def _notes(rows: list[Note]) -> pl.DataFrame:
    return pl.DataFrame(rows, dict(NOTES.columns), orient="row")
