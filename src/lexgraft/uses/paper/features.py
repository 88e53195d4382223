"""A pair's feature vector: what each cluster of patterns gives it, then its count measures."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import polars as pl
from scipy import sparse

from lexgraft.evidence.protocol import Evidence
from lexgraft.relations.groups import group_patterns, group_weights
from lexgraft.relations.measures import count_measures, pair_counts
from lexgraft.relations.patterns import Patterns, find_patterns
from lexgraft.relations.settings import RelationSettings

SNIPPETS = 100  # to a pair; the paper does not say


@dataclass(frozen=True)
class Parts:
    """The parts of the method, which its ablations leave out."""

    counts: bool = True
    snippets: bool = True
    clustering: bool = True
    singletons: bool = True


class Seen(NamedTuple):
    """What the text shows of some pairs."""

    measures: pl.DataFrame
    patterns: Patterns


def see(
    pairs: pl.DataFrame, snippets: pl.DataFrame, evidence: Evidence, settings: RelationSettings
) -> Seen:
    counts = pair_counts(pairs, evidence)
    measures = count_measures(counts, evidence.size.pages, settings.joint_threshold)
    return Seen(measures, find_patterns(snippets, pairs.height, settings))


class Space(NamedTuple):
    """Leads from what is seen of a pair to its features, each of which training saw within ±1."""

    patterns: pl.Series
    weights: sparse.csr_array  # the patterns, then the measures, by features

    @classmethod
    def of(cls, seen: Seen, parts: Parts, group_similarity: float) -> Self:
        texts, frequencies = seen.patterns
        groups = np.arange(len(texts))
        if parts.clustering and parts.snippets:
            groups = group_patterns(frequencies, group_similarity)
        kept = (np.bincount(groups)[groups] > (0 if parts.singletons else 1)) & parts.snippets
        clusters = group_weights(frequencies[kept], np.unique_inverse(groups[kept]).inverse_indices)
        measures = sparse.eye_array(seen.measures.width) * parts.counts
        unscaled = cls(texts.filter(kept), sparse.block_diag([clusters, measures], format="csr"))
        largest = abs(unscaled.features(seen)).max(axis=0).toarray()
        scales = sparse.diags_array(1 / np.where(largest > 0, largest, 1))
        return cls(unscaled.patterns, unscaled.weights @ scales)

    def features(self, seen: Seen) -> sparse.csr_array:
        known = self.patterns.to_frame("text").with_row_index("own")
        shared = known.join(
            seen.patterns.texts.to_frame("text").with_row_index("seen"),
            "text",
            maintain_order="left",
        )
        frequencies = seen.patterns.frequencies[shared["seen"].to_numpy()]
        measures = sparse.csr_array(seen.measures.to_numpy())
        return (
            frequencies.T @ self.weights[shared["own"].to_numpy()]
            + measures @ self.weights[len(self.patterns) :]
        ).tocsr()
