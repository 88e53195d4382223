"""From a list of names to their groups."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from lexgraft.apps.communities.agglomeration import Labels, Merge, agglomerate, best_number, cut
from lexgraft.apps.communities.candidates import Readings, read_names
from lexgraft.apps.comparing.terms import Terms
from lexgraft.apps.notes import why_unknown
from lexgraft.apps.similarity.meanings import TermFinder
from lexgraft.apps.similarity.spaces import Spaces
from lexgraft.core.errors import LexgraftError
from lexgraft.core.progress import bar
from lexgraft.core.vectors import Vectors, unit

MOST_NAMES = 100_000
MOST_DRAWN = 300
MOST_MERGED = 1_000  # names; agglomeration takes the square of their number in memory

_NAMES_AT_ONCE = 2_000
# What all the names share says nothing of their groups, so their mean is taken off. It counts some
# unrelated names too, or a short list would lose what its largest group has in common.
_STRANGERS = 8
_SMOOTHINGS = 2
_PULL = 1.5  # of the others on a name at each smoothing, beside its own 1
_UNSMOOTHED = 0.2  # the share of the plain cosine, which keeps the structure within a group


@dataclass(frozen=True)
class Communities:
    rows: pl.DataFrame  # one to each name as given
    leaves: pl.DataFrame  # the `name` and `group` of each item of `merges`
    merges: list[Merge]


def find_communities(
    names: pl.Series,
    finder: TermFinder,
    spaces: Spaces,
    groups: int | None = None,
    *,
    to_draw: bool = False,
) -> Communities:
    """Agglomerate the names, or a sample of very many, whose groups the others then join."""
    terms = _known_names(names, finder, groups, to_draw)
    read = partial(read_names, articles=finder.articles, spaces=spaces)
    known = pl.Series(list(terms), dtype=pl.String)
    sampled = set(known.sample(min(len(known), MOST_MERGED), seed=0))
    merged = {text: term for text, term in terms.items() if text in sampled}
    others = {text: term for text, term in terms.items() if text not in sampled}

    with threadpool_limits(1):  # so that sums, and with them ties, fall alike on any machine
        readings = read(merged)
        weights = readings.among_themselves()
        vectors = readings.mixed(weights)
        centre = vectors.sum(axis=0) / (len(vectors) + _STRANGERS)
        likeness = _likeness(vectors - centre)
        merges = agglomerate(likeness)
        # No merges may mean one name, or none.
        labels = cut(merges, groups or best_number(merges, likeness))[: len(vectors)]
        leaves = readings.likeliest(weights).with_columns(label=labels)
        placed = [leaves, *_joiners(others, vectors, centre, labels, read)]

    found = pl.concat(placed).select("label", "title", "gloss", name="text", sense="synset")
    rows = names.to_frame("name").join(found, "name", "left", maintain_order="left")
    order = rows["label"].drop_nulls().unique(maintain_order=True)
    group = pl.col("label").replace_strict(order, range(1, len(order) + 1), return_dtype=pl.Int64)
    notes = [None if name in terms else why_unknown(name, "the name") for name in names]
    rows = rows.with_columns(note=pl.Series(notes, dtype=pl.String))
    return Communities(
        rows.select("name", group.alias("group"), "sense", "title", "gloss", "note"),
        leaves.select(name="text", group=group),
        merges,
    )


def _known_names(names: pl.Series, finder: TermFinder, groups: int | None, to_draw: bool) -> Terms:
    """What cannot be done is refused here, before the sentence model has read anything."""
    if (distinct := names.n_unique()) > MOST_NAMES:
        raise LexgraftError(f"cannot group {distinct:,} names: the limit is {MOST_NAMES:,}")
    if groups is not None and not 1 <= groups <= MOST_MERGED:
        raise LexgraftError(f"cannot make {groups:,} groups: ask for 1 to {MOST_MERGED:,}")
    known = len(terms := finder(names, namesakes=True))
    if groups and groups > known:
        raise LexgraftError(f"cannot make {groups:,} groups: the build knows {known} of the names")
    if to_draw and not 2 <= known <= MOST_DRAWN:
        raise LexgraftError(f"a dendrogram takes 2 to {MOST_DRAWN} known names, not {known:,}")
    return terms


def _likeness(vectors: Vectors) -> Vectors:
    """Cosines, once each name has moved towards those like it.

    On plain cosines the tightest group swallows the loose names of all the others, since one
    stranger hardly lowers its mean.
    """
    plain = vectors = unit(vectors)
    for _ in range(_SMOOTHINGS):
        pulls = np.maximum(vectors @ vectors.T, 0) ** 2
        np.fill_diagonal(pulls, 0)
        vectors = unit(vectors + _PULL * unit(pulls @ vectors))
    mixed = _UNSMOOTHED * (plain @ plain.T) + (1 - _UNSMOOTHED) * (vectors @ vectors.T)
    return np.asarray(mixed.round(5))


def _joiners(
    terms: Terms,
    members: Vectors,
    centre: Vectors,
    labels: Labels,
    read: Callable[[Terms], Readings],
) -> list[pl.DataFrame]:
    """Each further name goes to the group whose mean it is nearest."""
    groups = np.unique(labels)[:, None] == labels
    means = unit(groups.astype(np.float32) @ unit(members - centre))
    named, joiners = list(terms.items()), []
    for start in bar(range(0, len(named), _NAMES_AT_ONCE), "names", unit="batch"):
        readings = read(dict(named[start : start + _NAMES_AT_ONCE]))
        weights = readings.among(members)
        nearest = ((readings.mixed(weights) - centre) @ means.T).argmax(axis=1)
        joiners.append(readings.likeliest(weights).with_columns(label=nearest))
    return joiners
