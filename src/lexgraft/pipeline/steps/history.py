"""The steps that a recipe's snapshots add or change. See docs/changes.md."""

from dataclasses import replace

import polars as pl

from lexgraft.core.edges import RELATED, one_per_id
from lexgraft.core.history import EDGE_HISTORY, SENSE_HISTORY
from lexgraft.core.schemas import EDGES, NOTES
from lexgraft.core.tables import Tables
from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.snapshots import Snapshot
from lexgraft.pipeline.steps.relations import RELATIONS_STEP
from lexgraft.pipeline.steps.snapshots import dated, folder_at, indexing, name_at, rewired
from lexgraft.pipeline.steps.step import Step, Work
from lexgraft.pipeline.steps.usage import USAGE_STEP
from lexgraft.pipeline.steps.weights import WEIGHTS_STEP

_OWN_INDEX = "index_own"
_GRAPH, _MEASURED = ("lexicon", "senses", "relations"), ("usage", "weights")


def with_snapshots_read(reading: list[Step], grafting: list[Step], recipe: Recipe) -> list[Step]:
    """Index the snapshots before the slow `grafting`, so that a bad one is refused early.

    The senses are found in the recipe's own text. Later steps count in the latest snapshot.
    """
    indexes = [indexing(then) for then in _earlier(recipe)]
    if recipe.snapshots and (latest := max(recipe.snapshots)).corpus:
        reading = [replace(one, name=_OWN_INDEX) if one.name == "index" else one for one in reading]
        grafting = [rewired(step, {"index": _OWN_INDEX}) for step in grafting]
        indexes.insert(0, replace(indexing(latest), name="index"))
    return [*reading, *indexes, *grafting]


def snapshot_steps(recipe: Recipe) -> list[Step]:
    """Measure the senses' use in each earlier snapshot, and mine it."""
    return [dated(step, then) for then in _earlier(recipe) for step in (USAGE_STEP, RELATIONS_STEP)]


def keeping_faded(mining: Step, recipe: Recipe) -> Step:
    """Have `mining` keep the edges that only an earlier text supports."""
    if not (snapshots := _earlier(recipe)):
        return mining

    def run(work: Work) -> None:
        own = replace(work, earlier={name: work.earlier[name] for name in mining.needs})
        mining.run(own)
        written = Tables([work.folder])
        edges = latest = written.read(EDGES)
        for then in reversed(snapshots):
            older = Tables([folder_at(work, mining.name, then)]).read(EDGES)
            edges = pl.concat([edges, _faded(older, edges, own.tables.read(EDGES))])
        kept = edges["id"].n_unique() - latest["id"].n_unique()
        note = pl.DataFrame({"note": "edges mined only from an earlier snapshot", "count": kept})
        NOTES.write(pl.concat([written.read(NOTES), NOTES.conform(note)]), work.folder)
        EDGES.write(edges, work.folder)

    needs = (*mining.needs, *(name_at(mining.name, then) for then in snapshots))
    return replace(mining, run=run, needs=needs)


def _faded(older: pl.DataFrame, later: pl.DataFrame, graph: pl.DataFrame) -> pl.DataFrame:
    """An edge has not faded, but is corrected, if a later text gives its ends another type.

    Nor does one stay that would close a loop with a later text's edges.
    """
    from lexgraft.relations.extraction.consistency import consistent

    typed = later.filter(pl.col("relation") != RELATED)
    gone = older.join(later, "id", "anti").join(typed, ["source", "target"], "anti")
    fitting = consistent(one_per_id(gone), pl.concat([graph, later]))
    return gone.join(fitting, "id", "semi", maintain_order="left")


def history_steps(recipe: Recipe) -> list[Step]:
    """Weigh every edge in each earlier snapshot, then compare those with the latest."""
    if not (snapshots := _earlier(recipe)):
        return []
    by_date = ("index", *_MEASURED)
    comparing = Step(
        "history",
        "Finding what rose and fell",
        _write_history,
        needs=(*_GRAPH, *by_date, *(name_at(name, then) for name in by_date for then in snapshots)),
        settings=lambda inputs: [snapshot.date for snapshot in sorted(inputs.recipe.snapshots)],
    )
    return [*(dated(WEIGHTS_STEP, then) for then in snapshots), comparing]


def _write_history(work: Work) -> None:
    from lexgraft.curation.changes.history import edge_history, sense_history
    from lexgraft.curation.changes.recounting import Text

    recipe, graph = work.inputs.recipe, [work.earlier[name] for name in _GRAPH]
    latest = Tables([*graph, *(work.earlier[name] for name in _MEASURED)])
    texts = {max(recipe.snapshots).date: Text(latest, work.earlier["index"])}
    for then in _earlier(recipe):
        tables = Tables([*graph, *(folder_at(work, name, then) for name in _MEASURED)])
        texts[then.date] = Text(tables, work.earlier[name_at("index", then)])
    EDGE_HISTORY.write(edge_history(texts), work.folder)
    SENSE_HISTORY.write(sense_history(texts), work.folder)


def _earlier(recipe: Recipe) -> list[Snapshot]:
    return sorted(recipe.snapshots)[:-1]
