"""A pair's feature vector: what each cluster of patterns gives it, then its count measures."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import polars as pl
from scipy import sparse

from lexgraft.core.arrays import Floats
from lexgraft.evidence.protocol import Evidence
from lexgraft.relations.groups import group_patterns, group_weights
from lexgraft.relations.measures import count_similarities, pair_counts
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
    measures = count_similarities(counts, evidence.size.pages, settings.joint_threshold)
    return Seen(measures, find_patterns(snippets, pairs.height, settings))


class Space(NamedTuple):
    """Leads from what is seen of a pair to its features.

    The paper does not say how it scales them. Here each is divided by its largest value in
    training, and the clusters together have length 1, however many snippets a pair has.
    """

    patterns: pl.Series
    weights: sparse.csr_array  # patterns by clusters
    measure_scales: Floats

    @classmethod
    def of(cls, seen: Seen, parts: Parts, group_similarity: float) -> Self:
        texts, frequencies = seen.patterns
        groups = np.arange(len(texts))
        if parts.clustering:
            groups = group_patterns(frequencies, group_similarity)
        has_company = np.bincount(groups)[groups] > 1
        kept = (has_company | parts.singletons) & parts.snippets
        frequencies = frequencies[kept]
        weights = group_weights(frequencies, np.unique_inverse(groups[kept]).inverse_indices)
        largest = (frequencies.T @ weights).max(axis=0).toarray()
        weights.data /= largest[weights.indices]
        ranges = np.abs(seen.measures.to_numpy()).max(axis=0)
        scales = 1 / np.where(ranges > 0, ranges, 1)
        return cls(texts.filter(kept), weights, scales if parts.counts else np.zeros_like(scales))

    def features(self, seen: Seen) -> sparse.csr_array:
        own = self.patterns.to_frame("text").with_row_index("own")
        found = seen.patterns.texts.to_frame("text").with_row_index("found")
        shared = own.join(found, "text", maintain_order="left")
        frequencies = seen.patterns.frequencies[shared["found"].to_numpy()]
        clusters = frequencies.T @ self.weights[shared["own"].to_numpy()]
        lengths = np.sqrt(clusters.power(2).sum(axis=1))
        clusters = sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ clusters
        measures = sparse.csr_array(seen.measures.to_numpy() * self.measure_scales)
        return sparse.hstack([clusters, measures], format="csr")
