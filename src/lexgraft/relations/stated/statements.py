"""From selected mentions to candidate edges: one to a pair, with all that speaks for it."""

import polars as pl

from lexgraft.relations.meanings import filed
from lexgraft.relations.stated.cues import FIELD, KIND, LISTED, RELATIVE
from lexgraft.relations.ties import Ties

_SHOWN = 3
_SURE_OF_SENSE = 0.6


def typed_candidates(selected: pl.DataFrame, ties: Ties) -> pl.DataFrame:
    """The best mention of each pair that the graph lacks, with its `pattern` and `snippets`."""
    instances = ties.instances()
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
    return pairs.hstack(ties.standing(pairs)).with_columns(pattern=_pattern())


def _pattern() -> pl.Expr:
    cue, wording, governor = pl.col("cue"), pl.col("wording"), pl.col("governor")
    link = wording.str.replace(RELATIVE, "")
    is_verb = link.str.contains(r"^(?:has|lies|occurs|\w+(?:ts|ns|gs|es))\b")
    # In "100 cents equal 1 dollar in Fiji" the noun before the link is not what X is.
    after_its_kind = (
        (pl.col("depth") == 0) & (governor != "") & ~pl.col("sentence").str.contains("^[0-9]")
    )
    is_plural = governor.str.contains("[^sui]s$")
    kind = pl.format(
        "{} {}", pl.when(is_plural).then(pl.lit("are")).otherwise(pl.lit("is a")), governor
    )
    return (
        pl.when(cue == KIND)
        .then(pl.lit("X is a Y"))
        .when(cue == FIELD)
        .then(pl.lit("in Y, X"))
        .when(wording == "such as")
        .then(pl.lit("Y such as X"))
        .when(cue == LISTED)
        .then(pl.lit("X and other Y"))
        .when(is_verb)
        .then(pl.format("X {} Y", link))
        .when(link.is_in(["with", "having"]))
        .then(pl.lit("X has Y"))
        .when(link.is_in(["in", "of"]) & after_its_kind)
        .then(pl.format("X {} {} Y", kind, link).str.replace(r" a ([aeio])", " an $1"))
        .otherwise(pl.format("X is {} Y", link))
    )
