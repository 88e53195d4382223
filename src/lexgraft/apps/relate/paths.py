"""Features from the graph's edges: the paths that join any sense of A to any sense of B."""

from typing import NamedTuple

import numpy as np
import polars as pl

from lexgraft.apps.comparing.batches import Columns
from lexgraft.apps.comparing.edges import EdgeMatrices
from lexgraft.apps.comparing.weights import Weights
from lexgraft.apps.relate.pairs import Pairs
from lexgraft.core.arrays import owners
from lexgraft.core.edges import UPWARD

PARTS = ("mero_part", "mero_member", "mero_substance", "meronym")
MOST_SIBLINGS = 60  # the hundreds of kinds of person are no set of alternatives

_RELATIONS = {
    "parent": UPWARD,
    "part": PARTS,
    "opposite": ("antonym",),
    "alike": ("similar", "also", "verb_group", "eq_synonym"),
    "derived": ("derivation", "pertainym", "participle", "attribute"),
    "implied": ("entails", "causes"),
    "topic": ("domain_topic",),
}
_MEETINGS = {  # a path from each of the two terms
    "sibling": ("parent", "parent"),
    "uncle": ("grandparent", "parent"),
    "cousin": ("grandparent", "grandparent"),
    "like the same": ("alike", "alike"),
    "like an opposite": ("opposite", "alike"),
    "like an indirect opposite": ("indirect opposite", "alike"),
    "under an opposite": ("parent's opposite", "parent"),
    "derived from a parent": ("parent", "derived"),
    "derived from the same": ("derived", "derived"),
    "kind of a part": ("inherited part", "parent"),
    "in the same whole": ("whole", "whole"),
    "in the same topic": ("topic", "topic"),
    "two steps": ("neighbour", "neighbour"),
}
_DEEPEST = 18
_FADE = 0.75  # with each step up


class Reach(NamedTuple):
    """Matrices of terms by synsets."""

    paths: dict[str, Weights]  # where each kind of path leads
    kin: dict[str, Weights]  # the relatives whose glosses tell of a term


class Paths:
    """Holds a matrix to each kind of step from synset to synset."""

    def __init__(self, edges: EdgeMatrices) -> None:
        relation = pl.col("relation")
        steps = {kind: edges.where(relation.is_in(names)) for kind, names in _RELATIONS.items()}
        self._steps = steps | {
            "derived": (steps["derived"] + steps["derived"].T).minimum(1),
            "whole": steps["part"].T.tocsr(),
            "neighbour": edges.where(pl.lit(True)),
        }
        self._down = steps["parent"].T.tocsr()
        self._down_to_few, children = self._down.copy(), np.diff(self._down.indptr)
        self._down_to_few.data *= (children <= MOST_SIBLINGS).repeat(children)
        self._down_to_few.eliminate_zeros()
        below = np.ones(size := len(children))
        for _ in range(_DEEPEST):
            below = np.minimum(1 + self._down @ below, size)
        # Information content: 1 for a leaf, and 0 for what is above everything.
        self._specificity = 1 - np.log(below) / np.log(size + 1)

    def reach(self, pairs: Pairs) -> Reach:
        own, steps = pairs.senses, self._steps
        up, part, opposite = steps["parent"], steps["part"], steps["opposite"]
        near = {kind: own @ step for kind, step in steps.items()}
        parents, children = near["parent"] + pairs.heads, own @ self._down
        grandparents, ancestors = parents @ up, self._ancestors(parents)
        parts = (own + ancestors) @ part
        parts_parts, derived_opposites = parts @ part, near["derived"] @ opposite
        paths = near | {
            "parent": parents,
            "grandparent": grandparents,
            "ancestor": ancestors,
            "derived parent": near["derived"] @ up @ steps["derived"],
            "derived opposite": derived_opposites + derived_opposites @ steps["derived"],
            "indirect opposite": near["alike"] @ opposite,
            "parent's opposite": parents @ opposite,
            "inherited part": parts,
            "part's part": parts_parts + parts_parts @ part,
            "part's parent": parts @ up,
            "child's part": children @ part,
        }
        above = parents + grandparents * _FADE + grandparents @ up * _FADE**2
        kin = {
            "ancestors": above,
            "children": children,
            "siblings": parents @ self._down_to_few,
            "parts": (own + above) @ part,
            "associates": near["derived"] + near["alike"] + near["whole"],
            "opposites": near["opposite"] + paths["indirect opposite"],
        }
        return Reach(paths, kin)

    def features(self, pairs: Pairs, paths: dict[str, Weights]) -> Columns:
        columns = self._common_ancestor(pairs, pairs.senses + paths["ancestor"])
        for name, reached in paths.items():
            columns |= pairs.intersections(name, reached, pairs.senses)
        for name, (one, other) in _MEETINGS.items():
            columns |= pairs.intersections(name, paths[one], paths[other])
        sizes = {f"{name}s": np.log1p(reached.totals()) for name, reached in paths.items()}
        return columns | pairs.each(sizes | {"specificity": pairs.senses.mix(self._specificity)})

    def _ancestors(self, parents: Weights) -> Weights:
        ancestors = frontier = parents
        for _ in range(_DEEPEST):
            frontier = frontier @ self._steps["parent"]
            if not frontier.data.size:
                break
            frontier = frontier.holding(np.minimum(frontier.data, 1) * _FADE)
            ancestors = ancestors + frontier
        return ancestors

    def _common_ancestor(self, pairs: Pairs, above: Weights) -> Columns:
        """How specific the best shared ancestor is, discounted ever more if rare or far."""
        rows = above.matrix().sorted_indices()
        shared = rows[pairs.a] * rows[pairs.b]
        pair, specificity = owners(shared.indptr), self._specificity[shared.indices]
        columns: Columns = {}
        for power in (0.01, 0.2, 0.5):
            best = columns[f"common ancestor {power}"] = np.zeros(len(pairs.a))
            np.maximum.at(best, pair, shared.data**power * specificity)
        return columns
