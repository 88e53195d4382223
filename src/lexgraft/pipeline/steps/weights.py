"""Weighing every edge."""

from lexgraft.core.schemas import WEIGHTS
from lexgraft.pipeline.steps.step import TEXT, Step, Work


def _weigh_edges(work: Work) -> None:
    from lexgraft.relations.weights import weigh_edges

    WEIGHTS.write(weigh_edges(work.tables, work.evidence()), work.folder)


WEIGHTS_STEP = Step(
    "weights",
    "Weighing edges",
    _weigh_edges,
    needs=(*TEXT, "senses", "usage", "relations"),
    settings=lambda inputs: None,
    code=("relations", __file__),
)
