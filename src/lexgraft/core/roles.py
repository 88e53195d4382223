"""Roles: how a mined edge's ends are related. "A *role* B" reads as a sentence."""

import polars as pl

from lexgraft.core.tables import Table, Tables

# The last two are the wordnet's own relations, and so no mined edge's role.
PAIRED_ROLES = (
    *(("causes", "caused_by"), ("produces", "produced_by"), ("uses", "used_by")),
    *(("used_for", "purpose_of"), ("located_in", "location_of"), ("contains", "contained_in")),
    *(("comes_from", "source_of"), ("about", "topic_of")),
    *(("has_part", "part_of"), ("has_member", "member_of")),
)
CONVERSE = dict(PAIRED_ROLES) | {back: forth for forth, back in PAIRED_ROLES}
MINED_ROLES = tuple(role for two in PAIRED_ROLES[:-2] for role in two)
OF_RELATION = {
    **{"mero_part": "has_part", "holo_part": "part_of"},
    **{"mero_member": "has_member", "holo_member": "member_of"},
}
GLOBAL_WORDNET = {  # the relation of its schema that says the same, where there is one
    **{"causes": "causes", "caused_by": "is_caused_by"},
    **{"produces": "co_agent_result", "produced_by": "co_result_agent"},
    **{"uses": "co_agent_instrument", "used_by": "co_instrument_agent"},
    **{"located_in": "holo_location", "location_of": "mero_location"},
}

ROLES = Table(  # of the `related` edges that have one; both directions are rows
    "roles",
    {"id": pl.String, "source": pl.String, "role": pl.String, "target": pl.String},
    order=("source", "target"),
)


def with_roles(edges: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """Rows of EDGES, each with the mined `role` that its source has to its target, if any."""
    mined = tables.having(ROLES, "source", edges["source"].unique()).drop("target")
    return edges.join(mined, ["id", "source"], "left", maintain_order="left")
