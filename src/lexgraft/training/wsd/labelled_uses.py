"""Uses of words whose sense is known: labelled sentences, and Wikipedia's links."""

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.core.schemas import FORMS, LINKS, SENSES, USAGE, WORD_CLASS
from lexgraft.core.tables import Tables
from lexgraft.lexicon.redirects import followed, read_redirects
from lexgraft.training.gold import Gold, Kind

_LEAST_WORDS = 5  # a link alone in a list has no context


def labelled_uses(gold: Gold, tables: Tables, most_links: int = 6_000) -> pl.DataFrame:
    """Each use's `word` and `text`, its `right` senses, and its word's `commonest`."""
    senses, form = _senses_of_forms(tables), pl.col("word").str.to_lowercase()
    if gold.kind is Kind.LINKS:
        ambiguous = senses.filter(pl.len().over("form") > 1)
        links = (
            gold.rows.filter(pl.col("text").str.count_matches(" ") >= _LEAST_WORDS)
            .with_columns(followed(read_redirects(tables)), form=form)
            .join(tables.read(LINKS).select("title", "synset"), on="title", maintain_order="left")
            .join(ambiguous, on=["form", "synset"], maintain_order="left")
            .select("word", "text", "commonest", right=pl.concat_list("synset"))
        )
        return links.gather_every(links.height // most_links + 1)
    rows = gold.rows.rename({"query": "text"}, strict=False).filter(pl.col("senses") != "none")
    rows = rows.with_columns(form=form, right=pl.col("senses").str.extract_all(r"[^|\s]+"))
    unknown = rows.explode("right").join(
        tables.read(SENSES), left_on="right", right_on="synset", how="anti"
    )
    for row in unknown.filter(gold.kind is Kind.USES).sort("line").head(1).iter_rows(named=True):
        raise InputError(gold.path, f"the build has no synset {row['right']}", row["line"])
    return rows.join(senses.unique("form"), on="form", how="left", maintain_order="left").select(
        "word", "text", "commonest", "right"
    )


def _senses_of_forms(tables: Tables) -> pl.DataFrame:
    """Each `form` with each `synset` that it can mean, and the `commonest` of them."""
    return (
        tables.read(FORMS)
        .join(tables.read(SENSES).with_columns(WORD_CLASS), on=["word", "pos"])
        .join(tables.read(USAGE), on=["word", "synset"])
        .sort("form", pl.col("form") != pl.col("word"), -pl.col("usage"), "synset")
        .unique(["form", "synset"], keep="first", maintain_order=True)
        .select("form", "synset", commonest=pl.col("synset").first().over("form"))
    )
