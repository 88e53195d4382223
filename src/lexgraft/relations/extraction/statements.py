"""From selected mentions to candidate edges: one to a pair, with all that speaks for it."""

import polars as pl

from lexgraft.relations.extraction.cues import LISTED
from lexgraft.relations.extraction.wording import stated_pattern
from lexgraft.relations.knowledge.closure import Closure
from lexgraft.relations.knowledge.meanings import filed

_SHOWN = 3
_SURE_OF_SENSE = 0.6


def typed_candidates(selected: pl.DataFrame, closure: Closure) -> pl.DataFrame:
    """The best mention of each pair that the graph lacks, with its `pattern` and `snippets`."""
    instances = closure.instances()
    is_kind = pl.col("relation") == "hypernym"
    rows = selected.filter(
        ~pl.col("known"),
        pl.col("sure") >= _SURE_OF_SENSE,
        ~filed("target", "Tops"),  # true of almost anything
        ~(is_kind & pl.col("target").is_in(instances)),
    ).with_columns(
        relation=pl.when(is_kind & pl.col("source").is_in(instances))
        .then(pl.lit("instance_hypernym"))
        .otherwise("relation"),
        listed=pl.col("cue") == LISTED,
    )
    edge = ("source", "relation", "target")
    rows = (
        rows.sort("listed", -pl.col("margin"), maintain_order=True)
        .unique([*edge, "page"], keep="first", maintain_order=True)
        .unique([*edge, "sentence"], keep="first", maintain_order=True)
    )
    snippets = pl.struct("page", text="sentence").head(_SHOWN)
    pairs = rows.group_by(edge, maintain_order=True).agg(
        pl.all().first(), pages=pl.len(), snippets=snippets
    )
    pairs = pairs.filter(~pl.col("listed") | (pl.col("pages") > 1))  # a lone list is often misread
    return pairs.hstack(closure.standing(pairs)).with_columns(pattern=stated_pattern())
