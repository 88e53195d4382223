"""Finding what named makers make, for suggestions."""

from lexgraft.pipeline.steps.step import TEXT, Step, Work


def _find_works(work: Work) -> None:
    from lexgraft.apps.suggestion.works import WORKS, find_works

    WORKS.write(find_works(work.tables, work.evidence()), work.folder)


WORKS_STEP = Step(
    "works",
    "Finding makers' products and works",
    _find_works,
    needs=(*TEXT, "senses", "usage"),
)
