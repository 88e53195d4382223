"""What the confidence of a typed edge is reckoned from."""

import polars as pl

from lexgraft.core.edges import UPWARD
from lexgraft.relations.extraction.cues import FIELD, RELATIONS
from lexgraft.relations.extraction.selector import RATES
from lexgraft.relations.knowledge.meanings import STUFFS, filed

TYPES = sorted({*UPWARD, *(name for names in RELATIONS.values() for name in names)})

_CONCRETE = ("animal", "plant", "body", "person", *STUFFS)
_USUAL_KINSHIP = 0.7  # of two synsets in one file, for a source with no parent to tell by


def typed_features(candidates: pl.DataFrame) -> pl.DataFrame:
    relation, cue = pl.col("relation"), pl.col("cue")
    sure = pl.col("sure").clip(0, 0.995)
    return candidates.select(
        *((relation == name).alias(name) for name in TYPES),
        *("margin", "closeness", "listed", "later", "in_lead", "target_new", *RATES),
        pl.col("depth").clip(0, 2),
        sure=(sure / (1 - sure)).log(),
        usage=pl.col("usage").sqrt(),
        pages=pl.col("pages").log(),
        match=pl.col("match").fill_null(1),
        loose_cue=cue.is_in(["of", "with"]),
        plain_cue=cue.is_in(["made of", "member of", "used to make", FIELD]),
        then_of=pl.col("then_of"),
        concrete=filed("target", *_CONCRETE),
        **{f"kind_{name}": sign * relation.is_in(UPWARD) for name, sign in _of_kinds().items()},
        **_of_other_relations(),
    )


def _of_kinds() -> dict[str, pl.Expr]:
    of_a_class = pl.col("relation") == "hypernym"
    same_file = pl.col("source_lexfile") == pl.col("target_lexfile")
    kinship = pl.when("has_parent").then(pl.col("kinship").clip(0, 1))
    features = {
        "kinship": kinship.otherwise(same_file * _USUAL_KINSHIP),
        "generality": pl.col("generality"),
        "then_of": pl.col("then_of") & ~of_a_class,  # "the ruler of the winds"
        "of_person": filed("source", "person") & ~of_a_class,
        "of_group": pl.col("has_members"),  # a genus is no tree, whatever its gloss says
        "of_dish": filed("source", "food") & pl.col("follower").str.contains("with|in|and"),
        "abstract": of_a_class & ~filed("target", *_CONCRETE),
    }
    return {name: sign.cast(pl.Float64) for name, sign in features.items()}


def _of_other_relations() -> dict[str, pl.Expr]:
    def of(relation: str, sign: pl.Expr) -> pl.Expr:
        return sign.cast(pl.Float64) * (pl.col("relation") == relation)

    return {
        "topic_known": of("domain_topic", pl.col("topic_of").log1p()),
        "topic_like": of("domain_topic", pl.col("under_topics").log1p()),
        "topic_again": of("domain_topic", pl.col("has_domain") & ~pl.col("in_lead")),
        "region_field": of("domain_region", pl.col("cue") == FIELD),
        "whole_place": of("holo_part", filed("source", "location")),
        "stuff": of("holo_substance", filed("source", *STUFFS))
        + of("mero_substance", filed("target", *STUFFS)),
        "person_in_group": of("holo_member", filed("source", "person") & filed("target", "group"))
        + of("mero_member", filed("target", "person") & filed("source", "group")),
    }
