"""Every noun phrase of a description, with its cue if it has one."""

import polars as pl

from lexgraft.relations.extraction.cues import FIELD, IN_A_LIST, KIND, Cue, read_cues
from lexgraft.relations.knowledge.phrases import NounPhrases
from lexgraft.text.tokens import tokenise


def described(clauses: pl.DataFrame, phrases: NounPhrases) -> pl.DataFrame:
    """Each clause's columns beside those of each of its phrases, and of the phrase's `Cue`."""

    def found(part: str) -> pl.DataFrame:
        having = clauses.drop_nulls(part)
        rows = phrases.find(having.select(tokenise(pl.col(part))).to_series())
        last = pl.col("text").ne_missing(pl.col("text").shift(-1))
        rows = rows.with_columns(
            follower=pl.when(last).then(pl.lit("")).otherwise(pl.col("link").shift(-1))
        )
        return rows.hstack(having.drop("field")[rows["text"]])

    bodies = found("body").with_row_index("row")
    defining = bodies.filter("defining").group_by("text", maintain_order=True)
    readings = defining.agg(pl.col("row").first(), "spelling", "link").drop("text")
    cues = pl.DataFrame(
        [
            (first + cue.phrase, *cue[1:])
            for first, heads, links in readings.iter_rows()
            for cue in read_cues(heads, links)
        ],
        {"row": pl.UInt32} | {name: Cue.__annotations__[name] for name in Cue._fields[1:]},
        orient="row",
    )
    bodies = bodies.join(cues, "row", "left", maintain_order="left").drop("row")
    fields = found("field").filter(pl.col("link").str.contains(f"^(?:the)?$|{IN_A_LIST}"))
    bodies = bodies.with_columns(cue=pl.when(~_misread()).then("cue"))
    both = pl.concat([bodies, fields.with_columns(cue=pl.lit(FIELD))], how="diagonal")
    return both.filter("whole", pl.col("in_lead") | pl.col("cue").is_not_null())


def _misread() -> pl.Expr:
    """Whether a phrase is not what its cue takes it for."""
    cue, modifiers = pl.col("cue"), pl.col("modifiers").str
    # After a semicolon a gloss goes on with verbs: "causes paralysis" names no kind.
    afterthought = (pl.col("order") > 0) & ~pl.col("in_lead") & (pl.col("link") == "")
    runs_on = modifiers.contains(r"\w \w+ing\b")  # "a fungus causing blisters"
    is_an_act = modifiers.contains(r"^\w+ing\b") & ~modifiers.starts_with("making")
    return (
        runs_on
        | (
            (cue == KIND)
            & (afterthought | modifiers.contains(r"\b(?:false|fake|imitation|mock)\b"))
        )
        | (cue.is_in(["used in", "of"]) & is_an_act)  # "used in bleaching flour"
    )
