"""Applying a curator's decisions."""

from dataclasses import asdict

from lexgraft.core.tables import Tables
from lexgraft.curation.review.decisions import read_decisions
from lexgraft.pipeline.earlier import earlier_wordnets
from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.steps.step import Step, Work, revised


def reviewed(step: Step, kind: str, recipe: Recipe) -> list[Step]:
    """`step` adds senses or edges, as `kind` says. A changed sheet does not run it again."""
    if recipe.review is None:
        return [step]
    kinds = (kind, "match") if kind == "sense" else (kind,)
    decisions = [one for one in read_decisions(recipe.review) if one.kind in kinds]

    def apply(work: Work, draft: Tables) -> None:
        from lexgraft.curation.review.edges import review_edges
        from lexgraft.curation.review.editions import FORMER, carry
        from lexgraft.curation.review.senses import review_senses

        wordnet = Tables([work.earlier["lexicon"]])
        carried = carry(decisions, wordnet, earlier_wordnets(work.inputs.earlier))
        if kind == "sense":
            tables = review_senses(work.tables, draft, decisions, carried.ids, work.encoder())
        else:
            tables = review_edges(work.tables, draft, decisions, carried.ids)
        (work.folder / FORMER).mkdir()
        for folder, written in ((work.folder, tables), (work.folder / FORMER, carried.former)):
            for table, rows in written.items():
                table.write(rows, folder)

    # Where a row stands in the sheet changes nothing, so sorting it reruns no step.
    said = [asdict(one) | {"line": None, "sheet": one.sheet.name} for one in decisions]
    does = f"Applying the decisions on {kind}s"
    return revised(step, does, apply, lambda _: said)
