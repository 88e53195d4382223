"""Scoring a build's mined edges against labelled ones."""

from lexgraft.core.errors import InputError
from lexgraft.core.schemas import EDGES, Origin
from lexgraft.training.gold import Gold
from lexgraft.training.metrics import Figures, share_interval
from lexgraft.training.trial import Trial

EDGE = ["source", "relation", "target"]


def score_edges(gold: Gold, trial: Trial) -> Figures:
    """The share that is `right` of the labelled edges that the build mined, and by relation."""
    mined = trial.readers.tables.scan(EDGES).filter(origin=Origin.MINED).select(EDGE).collect()
    rows = gold.rows.unique(EDGE, keep="first").join(mined, EDGE, "semi")
    if rows.is_empty():
        raise InputError(gold.path, "the build mined none of these edges")
    by_relation = rows.group_by("relation").agg("right").sort("relation")
    return [
        gold.figure(
            f"{name} edges that are right",
            right.mean(),
            len(right),
            interval=share_interval(right.to_numpy()),
        )
        for name, right in [("mined", rows["right"]), *zip(*by_relation, strict=True)]
    ]
