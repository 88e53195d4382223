"""A weight for every edge, from how often its two ends are used together. See docs/weights.md."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import gammaincinv

from lexgraft.core.edges import one_per_id
from lexgraft.core.schemas import EDGES, LINKS, SYNSETS, WEIGHTS, Origin
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.evidence.glosses import gloss_title
from lexgraft.evidence.protocol import Evidence
from lexgraft.relations.measures import pair_counts
from lexgraft.relations.terms import ENDS, form_spellings, synset_terms, told_apart

Floats = NDArray[np.float64]

PRIOR_PASSAGES = 0.5  # the evidence that counts as much as the relation's mean
_ATTESTED_PASSAGES = 20  # an edge helps set the mean if each of its ends has this many
_PRIOR_EDGES = 20  # the attested edges that count as much as the mean one level up
_KNEE = 0.01  # below it a weight falls with the joint count, where clipping would make ties
_DEFAULT_MEAN = 0.2  # for a text too small to show one


def weigh_edges(tables: Tables, evidence: Evidence, encoder: Encoder, name: str) -> pl.DataFrame:
    """A row of the weights table for each edge id. `name` is that of the text."""
    edges = one_per_id(tables.read(EDGES))
    pairs = _word_pairs(edges, tables)
    pairs = pairs.with_columns(without=_own_pages(edges, tables).gather(pairs["edge"]))
    return _weigh(edges, pairs, evidence, name)


def weigh_by_counts(
    tables: Tables, evidence: Evidence, edges: pl.DataFrame, name: str
) -> pl.DataFrame:
    """The same for some rows of the edges table, from a service that only counts."""
    edges = one_per_id(edges)
    pairs = _word_pairs(edges, tables).sort(
        "edge", -pl.col("first_share") * pl.col("second_share"), maintain_order=True
    )
    return _weigh(edges, pairs.filter(pl.int_range(pl.len()).over("edge") < 2), evidence, name)


def _weigh(edges: pl.DataFrame, pairs: pl.DataFrame, evidence: Evidence, name: str) -> pl.DataFrame:
    total = max(evidence.size.passages, 1)
    counts = _count(edges, pairs, evidence)
    joint, chance = counts["passages"].to_numpy(), counts["chance"].to_numpy() / total

    attested = (chance > 0) & counts.select(
        pl.min_horizontal("source_passages", "target_passages") >= _ATTESTED_PASSAGES
    ).to_series().to_numpy()
    relation = edges["relation"].rank("dense").to_numpy().astype(np.int64)
    mean = _means(relation, normalised_pmi(joint, chance, total), attested)
    weight, support = shrunk_weight(joint, chance, mean, total)
    dispersion = np.maximum(joint / np.maximum(counts["joint_pages"].to_numpy(), 1e-9), 1)
    low, high = (
        shrunk_weight(gammaincinv(joint / dispersion + 0.5, q) * dispersion, chance, mean, total)[0]
        for q in (0.025, 0.975)
    )
    weights = counts.with_columns(
        id=edges["id"],
        weight=weight,
        low=np.minimum(low, weight),
        high=high,
        evidence=pl.lit(name),
        support=support,
        frequency=joint * 1e6 / total,
        chance=chance,
        dispersion=dispersion,
        text_passages=total,
        prior=mean,
    )
    # The last digits of a logarithm differ from one processor to another.
    return WEIGHTS.conform(weights).with_columns(pl.col(pl.Float64).round(9)).sort(WEIGHTS.order)


def normalised_pmi(joint: Floats, chance: Floats, total: int) -> Floats:
    """0 for ends that meet no more than by `chance`, 1 for ends that are never used apart.

    >>> normalised_pmi(np.array([0, 1, 10, 100.0]), np.ones(4), total=10_000).round(2).tolist()
    [0.0, 0.0, 0.33, 1.0]
    """
    above = (joint > chance) & (chance > 0)
    pmi, most = np.log(joint[above] / chance[above]), np.log(total / joint[above])
    values = np.zeros(len(joint))
    values[above] = pmi / np.maximum(most, pmi)
    return values


def shrunk_weight(joint: Floats, chance: Floats, mean: Floats, total: int) -> tuple[Floats, Floats]:
    """The weight, and how far it rests on the counts rather than on the `mean`."""

    def count_weighing(weight: Floats | float) -> Floats:
        count: Floats = (chance * total**weight) ** (1 / (1 + weight))
        return count

    usual, knee = count_weighing(mean), count_weighing(_KNEE)
    estimate = usual * (joint + PRIOR_PASSAGES) / (usual + PRIOR_PASSAGES)
    weight = np.where(chance > 0, normalised_pmi(estimate, chance, total), mean)
    low = estimate < knee
    weight[low] = _KNEE * estimate[low] / knee[low]
    seen = np.maximum(joint, usual)
    return weight, seen / (seen + PRIOR_PASSAGES)


def _means(relation: NDArray[np.int64], measured: Floats, attested: NDArray[np.bool_]) -> Floats:
    """The mean of each edge's relation. A rare relation leans on the mean of them all."""
    overall = (measured[attested].sum() + _PRIOR_EDGES * _DEFAULT_MEAN) / (
        attested.sum() + _PRIOR_EDGES
    )
    sums, edges = np.bincount(relation, measured * attested), np.bincount(relation, attested)
    means: Floats = (sums + _PRIOR_EDGES * overall) / (edges + _PRIOR_EDGES)
    return np.maximum(means, _KNEE)[relation]


def _count(edges: pl.DataFrame, pairs: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """Passage counts to each edge, summed over its pairs of words and shared among their senses."""
    pairs = pairs.hstack(pair_counts(pairs, evidence))
    first = pl.col("first_share") * pl.col("first_passages")
    second = pl.col("second_share") * pl.col("second_passages")
    parts = pairs.select(
        passages=pl.col("first_share") * pl.col("second_share") * pl.col("joint_passages"),
        joint_pages=pl.col("first_share") * pl.col("second_share") * pl.col("joint_pages"),
        chance=first * second,
        source_passages=first * pl.struct("edge", "first").is_first_distinct(),
        target_passages=second * pl.struct("edge", "second").is_first_distinct(),
    )
    edge = pairs["edge"].to_numpy()
    sums = {part.name: np.bincount(edge, part.to_numpy(), edges.height) for part in parts}
    return pl.DataFrame(sums).cast(pl.Float64)


def _word_pairs(edges: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """The `first` and `second` words that can testify for each `edge`, with their shares."""
    terms = synset_terms(tables)
    # A synset's x-ray and x ray match the same text, which must count once.
    terms = terms.with_columns(leading=pl.struct("synset", "spelling").is_first_distinct())
    pairs = edges.select(*ENDS, "source_lemma", "target_lemma").with_row_index("edge")
    for end, name in ENDS.items():
        lemma = pl.col(f"{end}_lemma").str.to_lowercase()
        pairs = (
            pairs.join(terms, left_on=end, right_on="synset", maintain_order="left_right")
            .filter((pl.col("word") == lemma).fill_null(pl.col("leading")))
            .rename({"word": name, "share": f"{name}_share"})
            .drop("spelling", "leading")
        )
    return told_apart(pairs, form_spellings(tables))


def _own_pages(edges: pl.DataFrame, tables: Tables) -> pl.Series:
    """The pages that define each edge's ends: a wordnet synset's gloss, a new synset's article.

    The edges were read from these, so they would testify whatever the rest of the text says.
    """
    new = tables.scan(SYNSETS).filter(pl.col("origin") != Origin.WORDNET).select(synset="id")
    articles = tables.scan(LINKS).join(new, "synset").group_by("synset").agg("title").collect()
    ends = edges.select(*ENDS)
    for end in ENDS:
        own = articles.select(pl.col("synset").alias(end), pl.col("title").alias(f"{end}_pages"))
        ends = ends.join(own, end, "left", maintain_order="left")
    return ends.select(
        pl.concat_list(
            pl.col(f"{end}_pages").fill_null(pl.concat_list(gloss_title(pl.col(end))))
            for end in ENDS
        )
    ).to_series()
