"""Cutting a build down to a part that stands alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import polars as pl

from lexgraft.core.edges import UPWARD
from lexgraft.core.errors import InputError, NotFoundError
from lexgraft.core.schemas import IS_ADDED, Origin
from lexgraft.graph.views.content import IN_HIERARCHY, MINED, Content
from lexgraft.graph.views.fields import field_of
from lexgraft.lexicon.hierarchy import Hierarchy


@dataclass(frozen=True)
class Slice:
    """Synsets are named by their exact ids. See docs/exports.md for what each option keeps."""

    under: Sequence[str] = ()
    around: Sequence[str] = ()
    topics: Sequence[Sequence[str]] = ()  # each with all the senses of its word
    own_terms: bool = False
    min_weight: float | None = None
    min_confidence: float | None = None
    no_names: bool = False
    only_new: bool = False  # `of` leaves this to `additions`, since formats differ in it

    def __post_init__(self) -> None:
        for name, least in (("weight", self.min_weight), ("confidence", self.min_confidence)):
            if least is not None and not 0 <= least <= 1:
                raise InputError(f"minimum {name} {least}", f"{name}s run from 0 to 1")

    def of(self, content: Content) -> Content:
        """The chosen synsets, or else all, with their ancestors."""
        if self.min_confidence is not None:
            content = _confident(content, self.min_confidence)
        if self.no_names:
            content = _without_names(content)
        heavy = (pl.col("weight") >= (self.min_weight or 0)).fill_null(True)
        edges = content.edges.filter(heavy | IN_HIERARCHY)
        if not (self.under or self.around or self.topics or self.own_terms):
            return content.only(content.synsets["id"], edges) if self.min_weight else content

        hierarchy = Hierarchy(content.directions.filter(IN_HIERARCHY))
        # A light edge may stay for the hierarchy's sake, but brings no neighbour.
        near = edges.filter(heavy, pl.any_horizontal(pl.col("source", "target").is_in(self.around)))
        chosen = {
            *hierarchy.descendants(*self.under),
            *self.around,
            *near["source"],
            *near["target"],
        }
        for senses in self.topics:
            chosen |= field_of(senses, content.directions, hierarchy)
        if self.own_terms:
            if (own := content.senses.filter(origin=Origin.USER)).is_empty():
                raise NotFoundError(
                    "there are no own terms to export; a recipe's `terms` gives them"
                )
            chosen.update(own["synset"])
        return content.only(_ids(hierarchy.ancestors(*chosen)), edges)


WHOLE = Slice()


def additions(content: Content, as_a_tree: bool) -> Content:
    """What the build added. Of the wordnet's synsets that it touches, only the names stay.

    `as_a_tree` adds the names of their ancestors, and the edges that lead up to those.
    """
    senses, edges = content.senses.filter(IS_ADDED), content.edges.filter(IS_ADDED)
    new = content.synsets.filter(IS_ADDED)["id"]
    touched = pl.concat([new, senses["synset"], edges["source"], edges["target"]])
    if as_a_tree:
        touched = _ids(Hierarchy(content.directions.filter(IN_HIERARCHY)).ancestors(*touched))
        edges = content.edges.filter(IS_ADDED | IN_HIERARCHY)
    kept = content.only(touched, edges)
    details = pl.col("definition", "other_definitions", "examples", "lexfile")
    later = senses.filter(pl.col("position") > 1).group_by(id="synset")
    return replace(
        kept,
        synsets=kept.synsets.drop("other_labels")
        .join(later.agg(other_labels="lemma"), on="id", how="left", maintain_order="left")
        .with_columns(pl.when(IS_ADDED).then(details)),
        senses=senses,
        links=content.links.filter(pl.col("synset").is_in(new.implode())),
        decisions=content.decisions,
    )


def with_old_paths(content: Content) -> Content:
    """Without the mined hypernyms of old synsets, which would change the paths between them."""
    old = content.synsets.filter(~IS_ADDED)["id"].implode()
    upward = pl.col("relation").is_in(UPWARD) & pl.col("source").is_in(old)
    return content.only(content.synsets["id"], content.edges.remove(MINED & upward))


def _without_names(content: Content) -> Content:
    """Without the new instances. The wordnet's own stay, and so do the user's."""
    found = [Origin.WIKIPEDIA, Origin.DICTIONARY, Origin.CORPUS]
    names = content.edges.filter(pl.col("origin").is_in(found), relation="instance_hypernym")[
        "source"
    ]
    return content.only(
        content.synsets.remove(pl.col("id").is_in(names.implode()))["id"], content.edges
    )


def _confident(content: Content, least: float) -> Content:
    """A new synset goes if its place is in doubt, and so does all that stands under it."""
    is_doubtful = (pl.col("confidence") < least).fill_null(False)
    placing = content.edges.filter(IS_ADDED, ~MINED, pl.col("relation").is_in(UPWARD))
    doubtful = (*content.synsets.filter(is_doubtful)["id"], *placing.filter(is_doubtful)["source"])
    gone = _ids(Hierarchy(placing).descendants(*doubtful)).implode()
    kept = content.only(
        content.synsets.remove(pl.col("id").is_in(gone))["id"], content.edges.remove(is_doubtful)
    )
    return replace(kept, links=kept.links.remove(is_doubtful), items=kept.items.remove(is_doubtful))


def _ids(synsets: Iterable[str]) -> pl.Series:
    return pl.Series(list(synsets), dtype=pl.String)
