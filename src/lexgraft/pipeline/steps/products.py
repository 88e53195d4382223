"""What is derived from all the tables: the store and the report."""

from collections.abc import Sequence

from lexgraft.core.locations import ONTOLOGY
from lexgraft.pipeline.steps.step import Step, Work


def _load_store(work: Work) -> None:
    from lexgraft.graph.loading import write_store

    write_store(work.tables, work.inputs.recipe.base, work.folder)


def _write_report(work: Work) -> None:
    from lexgraft.pipeline.report.page import write_report
    from lexgraft.pipeline.summary import summarise

    summary = summarise(work.tables, work.inputs.recipe.sample, work.inputs.asked_words)
    summary.write(work.folder)
    write_report(summary, work.inputs, work.earlier, work.folder)


def product_steps(earlier: Sequence[Step]) -> list[Step]:
    needs = tuple(step.name for step in earlier)
    return [
        Step(
            "store",
            "Loading the RDF store",
            _load_store,
            needs=needs,
            settings=lambda inputs: inputs.recipe.base,
            code=(ONTOLOGY,),
        ),
        Step(
            "report",
            "Writing the report",
            _write_report,
            needs=needs,
            settings=lambda inputs: [
                inputs.recipe.sample,
                inputs.recipe.base,
                inputs.of("words", "asked words"),
            ],
        ),
    ]
