"""Counting the words of some edges in two texts, page by page and by the same shares of senses.

A weight's own count has the noise of its sampled senses, which would hide most changes. And a page
that both texts have was not drawn by chance: only the passages that came or went on it can be.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import polars as pl

from lexgraft.core.edges import one_per_id
from lexgraft.core.progress import log
from lexgraft.core.schemas import EDGES, FORMS
from lexgraft.core.tables import Tables
from lexgraft.evidence.index import pagewise
from lexgraft.relations.weighing.pairs import word_pairs

_LEAST_SHARED = 0.5  # of the smaller text's titles
_LEAST_SHARE = 0.1  # of the leading pair's; other words seldom mean the edge's senses
_ONE_EDIT = 16  # passages; one page, however much it changes, testifies no more than these
_FEWEST_PAGES = 20
_TOO_FEW_PAGES = (
    "The text of %s has only %d page(s), and a change must show on many. "
    "Give each document of a corpus a file or a row of its own."
)


@dataclass(frozen=True)
class Text:
    """A local index, and the graph and shares that were measured on it."""

    tables: Tables
    index: Path

    @cached_property
    def titles(self) -> pl.DataFrame:
        """A build whose only evidence is a service has none."""
        return pagewise.titles(self.index)


def warn_of_few_pages(named: Mapping[str, Text]) -> None:
    for name, text in named.items():
        if 0 < (pages := text.titles.height) < _FEWEST_PAGES:
            log.warning(_TOO_FEW_PAGES, name, pages)


def recount(old: Text, new: Text, edges: pl.DataFrame) -> pl.DataFrame:
    """A sample to each of `edges`, for the test of change.

    On shared pages, passages were `kept`, `came` or `went`; on the others they were `drawn` afresh.
    Each kind adds its part of the variance, which over the passages is the `dispersion`.
    """
    pages, are_revisions = _by_page(old, new, edges), _are_revisions(old, new)
    shared = _shared_titles(old, new, pages["title"]) if are_revisions else pages["title"].clear()
    before, after = pl.col("passages_old"), pl.col("passages")
    is_shared, kept = pl.col("title").is_in(shared.implode()), pl.min_horizontal(before, after)

    def edited(passages: pl.Expr) -> pl.Expr:
        return is_shared * passages * (passages / _ONE_EDIT).clip(1)

    def damped(passages: pl.Expr) -> pl.Expr:
        """So that one page with a burst does not hide a change on many."""
        return pl.when(is_shared).then(passages).otherwise(passages.clip(None, passages.sqrt()))

    pages = pages.with_columns(damped(before), damped(after))
    lengths = pagewise.lengths(new.index).join(pagewise.lengths(old.index), "title", suffix="_old")
    grown = before * pl.col("length") / pl.col("length_old")
    by_length = after.clip(pl.min_horizontal(before, grown), pl.max_horizontal(before, grown))
    parts = pages.join(lengths, "title", "left").select(
        "edge",
        before,
        after,
        kept=is_shared * kept,
        went=edited(before - kept),
        came=edited(after - kept),
        by_length=pl.when(is_shared).then(by_length - before).otherwise(0),
        drawn=~is_shared * (before**2 + after**2),
    )
    sums = parts.group_by("edge").agg(pl.all().sort().sum())  # in one order, for the last digits
    rows = edges.select("text_passages_old", "text_passages").with_row_index("edge")
    growth = longer = pl.col("text_passages") / pl.col("text_passages_old")
    if are_revisions:  # length alone may leave a count as it was, grow it too, or anything between
        growth = (after / before).fill_nan(1).clip(longer.clip(None, 1), longer.clip(1))
    edits = pl.col("came") + growth**2 * pl.col("went") + (growth - 1) ** 2 * pl.col("kept")
    return (
        rows.join(sums, "edge", "left", maintain_order="left")
        .fill_null(0)
        .select(
            hits_old=before,
            hits=after,
            by_length="by_length",
            trials=growth * pl.col("text_passages_old"),
            dispersion=(pl.col("drawn") + edits / growth) / (before + after),
        )
    )


def _are_revisions(old: Text, new: Text) -> bool:
    before, after = old.titles, new.titles
    return before.join(after, on="title").height >= _LEAST_SHARED * min(len(before), len(after))


def _by_page(old: Text, new: Text, edges: pl.DataFrame) -> pl.DataFrame:
    """Each `edge` and `title`, with its passages in either text, by the same shares of senses."""
    shares = pl.concat([_word_pairs(old, edges["id_old"]), _word_pairs(new, edges["id"])])
    pairs = shares.group_by("edge", "first", "second").agg(pl.col("share").sum())
    pairs = pairs.with_columns(pl.col("share") / pl.col("share").max().over("edge"))
    pairs = pairs.filter(pl.col("share") >= _LEAST_SHARE).sort("edge", "first", "second")
    forms = new.tables.read(FORMS)

    def counted(text: Text) -> pl.DataFrame:
        found = pagewise.joint_by_page(text.index, forms, pairs)
        found = found.hstack(pairs.select("edge", "share")[found["pair"]])
        return found.group_by("edge", "title").agg(
            passages=(pl.col("passages") * pl.col("share")).sort().sum()
        )

    both = counted(new).join(counted(old), ["edge", "title"], "full", suffix="_old", coalesce=True)
    return both.fill_null(0)


def _word_pairs(text: Text, ids: pl.Series) -> pl.DataFrame:
    edges = ids.to_frame("id").join(
        one_per_id(text.tables.read(EDGES)), "id", maintain_order="left"
    )
    pairs = word_pairs(edges, text.tables)
    return pairs.select(
        "edge", "first", "second", share=pl.col("first_share") * pl.col("second_share")
    )


def _shared_titles(old: Text, new: Text, titles: pl.Series) -> pl.Series:
    """A title alone proves nothing: two corpora may each have a `1.txt`."""
    before, after = (pagewise.fingerprints(text.index, titles.unique()) for text in (old, new))
    return before.join(after, on=["title", "run"])["title"].unique()
