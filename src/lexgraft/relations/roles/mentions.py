"""The sentences that mention two synsets, with the tokens of each mention."""

from collections.abc import Sequence
from itertools import islice

import polars as pl

from lexgraft.evidence.glosses import is_gloss_title
from lexgraft.relations.extraction.cues import FIELD, KIND
from lexgraft.text.sentences import on_one_line
from lexgraft.text.tokens import token_spans, tokenise, tokens_of
from lexgraft.wsd.contexts import Span, every_use

MENTIONS = pl.Schema(
    {"tokens": pl.List(pl.String)}
    | dict.fromkeys(("first_start", "first_end", "second_start", "second_end"), pl.Int64())
)
_SURE_OF_SENSE = 0.5
_MOST_USES = 50  # of a word in one text
_FARTHEST = 30  # tokens from a sentence's subject


def mentions_at(texts: Sequence[str], spans: Sequence[tuple[Span, Span]]) -> pl.DataFrame:
    """Rows of MENTIONS, from the characters that the two take up in each text."""
    rows = [
        (tokens, *first, *second)
        for tokens, two in zip(tokens_of(list(map(on_one_line, texts))), spans, strict=True)
        for first, second in [token_spans(tokens, two)]
    ]
    return pl.DataFrame(rows, MENTIONS, orient="row")


def in_leads(readings: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """The readings that a lead says of its own subject, as rows of MENTIONS too.

    `names` has each `source` with its `name`, which stands in for a pronoun or a long subject.
    """
    rows = readings.filter(
        "in_lead",
        ~pl.col("cue").is_in([FIELD, KIND]).fill_null(False),
        pl.col("sure") >= _SURE_OF_SENSE,
        pl.col("end") <= _FARTHEST,
        pl.col("source") != pl.col("target"),
    ).join(names, "source", maintain_order="left")
    name, body = pl.col("name"), pl.col("body")
    opening = body.str.extract(r"^(It|They|He|She) ")
    subject = pl.when(~pl.col("defining")).then(
        pl.coalesce(
            opening,
            pl.when(body.str.to_lowercase().str.starts_with(name.str.to_lowercase() + " ")).then(
                name
            ),
        )
    )
    rows = rows.with_columns(subject=subject).filter(
        pl.col("defining") | pl.col("subject").is_not_null()
    )
    link = pl.when("defining").then(pl.lit(" is")).otherwise(pl.lit(""))
    skipped = tokenise(pl.col("subject")).list.len().fill_null(0).cast(pl.Int64)
    before = tokenise(name + link)
    shift = before.list.len().cast(pl.Int64) - skipped
    rest = tokenise(" " + body).list.slice(skipped, _FARTHEST + 8)
    return rows.filter(pl.col("start") >= skipped).with_columns(
        first=name.str.to_lowercase(),
        tokens=pl.concat_list(before, rest),
        first_start=pl.lit(0, pl.Int64),
        first_end=tokenise(name).list.len().cast(pl.Int64),
        second_start=pl.col("start") + shift,
        second_end=pl.col("end") + shift,
    )


def in_snippets(related: pl.DataFrame) -> pl.DataFrame:
    """The snippets of some `related` edges that have words between the two, as MENTIONS too."""
    rows = related.select("source", "target", "first", "second", "snippets").explode("snippets")
    rows = rows.drop_nulls("snippets").unnest("snippets").rename({"text": "sentence"})
    rows = rows.remove(is_gloss_title(pl.col("page")))
    found = [
        closest_mentions([first, f"{first}s"], [second, f"{second}s"], text)
        for text, first, second in rows["sentence", "first", "second"].iter_rows()
    ]
    rows = rows.filter(pl.Series([two is not None for two in found], dtype=pl.Boolean))
    rows = rows.hstack(mentions_at(rows["sentence"].to_list(), list(filter(None, found))))
    gap = pl.max_horizontal("first_start", "second_start") - pl.min_horizontal(
        "first_end", "second_end"
    )
    return rows.filter(gap > 0).with_columns(sure=1.0, match=1.0, in_lead=False)


def closest_mentions(
    first: Sequence[str], second: Sequence[str], text: str
) -> tuple[Span, Span] | None:
    """The two nearest places that do not overlap, given the forms of each word.

    >>> closest_mentions(["oak"], ["oak tree"], "An oak tree is an oak.")
    ((18, 21), (3, 11))
    """
    firsts, seconds = (
        list(islice(every_use(forms, text), _MOST_USES)) for forms in (first, second)
    )
    apart = [
        (one, other)
        for one in firsts
        for other in seconds
        if one[1] <= other[0] or other[1] <= one[0]
    ]
    return min(apart, key=lambda two: abs(two[0][0] - two[1][0]), default=None)
