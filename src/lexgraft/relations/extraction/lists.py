"""Lists in the text that name a kind: Hearst's "Y such as X" and "X and other Y"."""

import polars as pl

from lexgraft.evidence.protocol import Evidence
from lexgraft.relations.extraction.cues import IN_A_LIST, LISTED
from lexgraft.relations.knowledge.concepts import Concepts

_LISTS, _LIST_WIDTH = 30_000, 12  # places to each phrase below, and tokens either side
_KIND_FIRST, _KIND_LAST = "such as", "and other"


def listed(concepts: Concepts, evidence: Evidence) -> pl.DataFrame:
    """A mention of each list's Y, for each of its X as `source`."""
    places = evidence.contexts([_KIND_FIRST, _KIND_LAST], _LISTS, _LIST_WIDTH)
    rows = concepts.phrases.find(places["tokens"])
    around = places.select(
        "page",
        sentence=pl.col("tokens").list.join("").str.strip_chars(),
        size=pl.col("tokens").list.len(),
        cue_start="start",
        cue_end="end",
    )
    link, text = pl.col("link"), pl.col("text")
    rows = rows.hstack(around[rows["text"]]).with_columns(
        follower=pl.when(text == text.shift(-1)).then(link.shift(-1)).fill_null(""),
        after=pl.col("start") >= pl.col("cue_end"),
    )
    run = (~link.str.contains(IN_A_LIST) | (text != text.shift())).fill_null(True).cum_sum()
    opens = pl.col("after") & ~pl.col("after").shift(fill_value=True) & (text == text.shift())
    such_as = opens & link.str.contains(f"^(?:, )?{_KIND_FIRST}(?: an?| the)?$")
    and_other = opens & link.is_in(["and", ", and"]) & pl.col("modifiers").str.starts_with("other")
    rows = rows.with_row_index("row").with_columns(run=run, such_as=such_as, and_other=and_other)
    row = pl.col("row")
    items = rows.with_columns(
        kind=pl.when(pl.col("such_as").first().over("run"))
        .then(row.first().over("run") - 1)
        .when(pl.col("and_other").shift(-1))
        .then(row + 1),
        conjunct=(row - row.first().over("run")).cast(pl.Int64) * pl.col("after"),
    ).filter(
        pl.col("kind").is_not_null(),
        pl.col("modifiers") == "",
        pl.col("end") < pl.col("size"),
        ~pl.col("follower").str.starts_with("of"),
    )
    items = concepts.resolved(items).select("kind", "conjunct", source="target")
    kinds = rows[items["kind"]].hstack(items.drop("kind")).filter("whole")
    return kinds.with_columns(
        cue=pl.lit(LISTED),
        wording=pl.when("after").then(pl.lit(_KIND_LAST)).otherwise(pl.lit(_KIND_FIRST)),
        # In "uses of metals such as tin" the kind may be either noun.
        depth=(~pl.col("after") & link.str.contains(r"\b(?:of|in|for|from|with)\b")).cast(pl.Int64),
    ).select(
        *("source", "page", "sentence", "spelling", "modifiers", "capitalised", "follower"),
        *("cue", "wording", "depth", "conjunct"),
    )
