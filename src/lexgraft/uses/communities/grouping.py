"""From a list of names to their groups."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from lexgraft.core.errors import LexgraftError
from lexgraft.core.progress import bar
from lexgraft.core.vectors import Vectors, unit
from lexgraft.uses.communities.agglomeration import Labels, Merge, agglomerate, best_number, cut
from lexgraft.uses.communities.readings import read_names
from lexgraft.uses.readers import Readers
from lexgraft.uses.similarity.meanings import Meanings, why_unknown

MOST_MERGED = 1_000  # names; agglomeration takes the square of their number in memory

_NAMES_AT_ONCE = 2_000
# What all the names share says nothing of their groups, so their mean is taken off. It counts some
# unrelated names too, or a short list would lose what its largest group has in common.
_STRANGERS = 8
_SMOOTHINGS = 2
_UNSMOOTHED = 0.2  # the share of the plain cosine, which keeps the structure within a group


@dataclass(frozen=True)
class Communities:
    rows: pl.DataFrame  # one to each name as given
    leaves: pl.DataFrame  # the `name` and `group` of each item of `merges`
    merges: list[Merge]


def find_communities(names: pl.Series, readers: Readers, groups: int | None = None) -> Communities:
    """Agglomerate the names, or a sample of very many, whose groups the others then join."""
    meanings = _meanings(names, readers)
    known = meanings["text"].unique().sort()
    sample = known.sample(min(len(known), MOST_MERGED), seed=0).implode()
    merged, others = (meanings.filter(pl.col("text").is_in(sample) == it) for it in (True, False))
    _check(groups, merged["text"].n_unique(), len(known))

    with threadpool_limits(1):  # so that sums, and with them ties, fall alike on any machine
        readings = read_names(merged, readers)
        weights = readings.among_themselves()
        vectors = readings.mixed(weights)
        centre = vectors.sum(axis=0) / (len(vectors) + _STRANGERS)
        likeness = _likeness(vectors - centre)
        merges = agglomerate(likeness)
        labels = cut(merges, groups or best_number(merges, likeness))[: len(vectors)]
        leaves = readings.likeliest(weights).with_columns(label=labels)
        placed = [leaves, *_joiners(others, vectors, centre, labels, readers)]

    found = pl.concat(placed).select("label", "title", "gloss", name="text", sense="synset")
    rows = names.to_frame("name").join(found, "name", "left", maintain_order="left")
    order = rows["label"].drop_nulls().unique(maintain_order=True)
    group = pl.col("label").replace_strict(order, range(1, len(order) + 1), return_dtype=pl.Int64)
    note = pl.when(pl.col("label").is_null()).then(why_unknown(pl.col("name")))
    return Communities(
        rows.select("name", group.alias("group"), "sense", "title", "gloss", note=note),
        leaves.select(name="text", group=group),
        merges,
    )


def _meanings(names: pl.Series, readers: Readers) -> pl.DataFrame:
    distinct = names.unique().sort()
    starts = range(0, max(len(distinct), 1), _NAMES_AT_ONCE)
    batches = (distinct.slice(start, _NAMES_AT_ONCE) for start in starts)
    return pl.concat(Meanings(readers).of(batch, namesakes=True) for batch in batches)


def _check(groups: int | None, merged: int, known: int) -> None:
    if groups is not None and not 1 <= groups <= merged:
        limit = f"the build knows {known:,} of the names"
        raise LexgraftError(
            f"cannot make {groups:,} groups: "
            + (f"the most is {MOST_MERGED:,}" if known > merged else limit)
        )


def _likeness(vectors: Vectors) -> Vectors:
    """Cosines, once each name has moved towards those like it.

    On plain cosines the tightest group swallows the loose names of all the others, since one
    stranger hardly lowers its mean.
    """
    plain = vectors = unit(vectors)
    for _ in range(_SMOOTHINGS):
        pulls = np.maximum(vectors @ vectors.T, 0) ** 2
        np.fill_diagonal(pulls, 0)
        vectors = unit(vectors + 1.5 * unit(pulls @ vectors))
    mixed = _UNSMOOTHED * (plain @ plain.T) + (1 - _UNSMOOTHED) * (vectors @ vectors.T)
    return np.asarray(mixed.round(5))


def _joiners(
    meanings: pl.DataFrame, members: Vectors, centre: Vectors, labels: Labels, readers: Readers
) -> list[pl.DataFrame]:
    """Each further name goes to the group whose mean it is nearest."""
    groups = np.unique(labels)[:, None] == labels
    means = unit(groups.astype(np.float32) @ unit(members - centre))
    batches = meanings.with_columns(batch=pl.col("text").rle_id() // _NAMES_AT_ONCE)
    joiners = []
    for batch in bar(batches.partition_by("batch", include_key=False), "names", unit="batch"):
        readings = read_names(batch, readers)
        weights = readings.among(members)
        nearest = ((readings.mixed(weights) - centre) @ means.T).argmax(axis=1)
        joiners.append(readings.likeliest(weights).with_columns(label=nearest))
    return joiners
