"""A wordnet's glosses as pages of text, for builds that have little else."""

import polars as pl

from lexgraft.core.schemas import SENSES, SYNSETS, TEXTS, Origin
from lexgraft.core.tables import Tables


def gloss_title(synset: pl.Expr) -> pl.Expr:
    """The title of a synset's page.

    >>> pl.select(gloss_title(pl.lit("02084071-n"))).item()
    'Gloss of 02084071-n'
    """
    return pl.format("Gloss of {}", synset)


def is_gloss_title(title: pl.Expr) -> pl.Expr:
    return title.str.starts_with(gloss_title(pl.lit("")))


def glossed_synset(title: pl.Expr) -> pl.Expr:
    """Null for the title of any other page."""
    return pl.when(is_gloss_title(title)).then(title.str.strip_prefix(gloss_title(pl.lit(""))))


def gloss_pages(tables: Tables) -> pl.DataFrame:
    """A page to each of the wordnet's synsets: `lemma, lemma: definition`, then its examples."""
    lemmas = tables.read(SENSES).filter(origin=Origin.WORDNET).group_by("synset").agg("lemma")
    synsets = tables.read(SYNSETS).filter(origin=Origin.WORDNET)
    synsets = synsets.join(lemmas, left_on="id", right_on="synset", how="left")
    head = pl.concat_str(
        pl.col("lemma").list.join(", "), "definition", separator=": ", ignore_nulls=True
    )
    text = pl.concat_list(head, pl.col("examples").fill_null([])).list.join("\n")
    pages = synsets.select(title=gloss_title(pl.col("id")), text=text)
    return TEXTS.conform(pages).sort(TEXTS.order)
