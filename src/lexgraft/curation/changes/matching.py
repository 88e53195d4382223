"""Which synset of one build is which of another. Ids move with wordnets and with titles."""

from collections.abc import Iterator

import polars as pl

from lexgraft.core.edges import UPWARD
from lexgraft.core.schemas import EDGES, LINKS, REDIRECTS, SENSES, SYNSETS
from lexgraft.core.tables import Tables


def match_synsets(old: Tables, new: Tables) -> pl.DataFrame:
    """Pairs of ids, `old` and `new`, one to one. Each kind of mark matches what is still left."""
    matched = pl.DataFrame(schema={"old": pl.String, "new": pl.String})
    left = [tables.scan(SYNSETS).select("id").collect() for tables in (old, new)]
    redirects = new.scan(REDIRECTS).filter(pl.col("section").is_null())
    for marks in zip(_marks(old, redirects), _marks(new, redirects), strict=True):
        if any(side.is_empty() for side in left):
            break
        before, after = (_telling(one, side) for one, side in zip(marks, left, strict=True))
        pairs = (
            before.join(after, on="mark")
            .group_by(old="id", new="id_right")
            .len()
            .sort("len", "old", "new", descending=[True, False, False])
            .unique("old", keep="first", maintain_order=True)
            .unique("new", keep="first", maintain_order=True)
        )
        matched = pl.concat([matched, pairs.drop("len")])
        left = [
            side.join(pairs, left_on="id", right_on=name, how="anti")
            for side, name in zip(left, ("old", "new"), strict=True)
        ]
    return matched


def _telling(marks: pl.LazyFrame, left: pl.DataFrame) -> pl.DataFrame:
    """The marks that just one of the synsets has."""
    rows = marks.join(left.lazy(), on="id", how="semi").drop_nulls().unique()
    return rows.filter(pl.col("mark").is_unique()).collect()


def _marks(tables: Tables, redirects: pl.LazyFrame) -> Iterator[pl.LazyFrame]:
    """Each synset's `id` with what it can be known by, the surest kind of `mark` first."""
    synsets, senses = tables.scan(SYNSETS), tables.scan(SENSES).rename({"synset": "id"})
    # An offset alone may name another synset in another wordnet.
    yield senses.select("id", mark=pl.concat_str("id", "word"))
    yield synsets.filter(pl.col("id").str.starts_with("w")).select("id", mark="id")
    yield synsets.filter(pl.col("ili").str.contains(r"^i[0-9]+$")).select("id", mark="ili")
    yield senses.select("id", mark="key")
    titles = tables.scan(LINKS).join(redirects, on="title", how="left")
    yield titles.select(id="synset", mark=pl.coalesce("target", "title"))
    yield synsets.select("id", mark=pl.col("definition").replace("", None))
    words = senses.group_by("id").agg(mark=pl.col("word").sort().str.join("|"))
    upward = tables.scan(EDGES).filter(pl.col("relation").is_in(UPWARD))
    above = upward.select(id="source", above="target").join(words, left_on="above", right_on="id")
    yield words.join(above, on="id").select("id", mark=pl.format("{}<{}", "mark", "mark_right"))
