"""What each relation asks of its ends and of the wording, whatever the wordnet does."""

import polars as pl

from lexgraft.relations.knowledge.meanings import STUFFS, filed


def meets_type_constraints(relation: str) -> pl.Expr:
    """Whether a mention can state `relation` at all."""
    cue, named = pl.col("cue"), pl.col("source_named")
    to_a_place = filed("target", "location") & pl.col("target_named")
    # A currency or a custom belongs to a region. A king or a turtle only lives there.
    lives_there = filed("source", "animal", "plant", "food", "location", "object") | (
        named & (filed("source", "person") | pl.col("source_new"))
    )
    has_no_parts = filed("source", *STUFFS) | (named & filed("source", "animal", "plant", "person"))
    demands = {
        "hypernym": ~pl.col("alternative"),  # "a cord or band" is surely neither
        "holo_member": ~to_a_place,
        "mero_member": ~named | (cue != "of"),  # "a genus of trees"
        "mero_part": ~has_no_parts & ~filed("target", *STUFFS, "object"),
        "domain_topic": ~to_a_place & ~filed("target", "time"),
        "domain_region": to_a_place & ~lives_there,
    }
    # A bare preposition belongs to the noun just before it, but "in X in Y" is in both.
    nested_places = (cue == "in") & named & pl.col("target_named")
    attached = (pl.col("depth") == 0) | ~cue.is_in(["in", "of", "with"]) | nested_places
    return attached & demands.get(relation, pl.lit(True))
