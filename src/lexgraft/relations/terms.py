"""The terms that stand for a synset in the text, and the pages that may not speak for it."""

import polars as pl

from lexgraft.core.function_words import FUNCTION_WORDS
from lexgraft.core.schemas import FORMS, LINKS, SYNSETS, USAGE, Origin
from lexgraft.core.tables import Tables
from lexgraft.evidence.glosses import gloss_title
from lexgraft.evidence.tokens import spelled


def synset_terms(tables: Tables) -> pl.DataFrame:
    """Each `synset`, `word` and `share` that can be evidence, with the word's `spelling`."""
    terms = tables.read(USAGE).filter(~pl.col("word").is_in(FUNCTION_WORDS), pl.col("share") > 0)
    return terms.select("synset", "word", "share", spelling=spelled(pl.col("word"))).sort(
        "synset", "share", "word", descending=[False, True, False]
    )


def form_spellings(tables: Tables) -> pl.DataFrame:
    """Each `word` with the `spelling` of each of its forms, and their `pos`."""
    return tables.read(FORMS).select("word", "pos", spelling=spelled(pl.col("form")))


def told_apart(pairs: pl.DataFrame, spellings: pl.DataFrame) -> pl.DataFrame:
    """The pairs whose `first` and `second` words share no form, as *build* and *building* do."""
    forms = spellings.select("word", "spelling").unique()
    alike = forms.rename({"word": "first"}).join(forms.rename({"word": "second"}), "spelling")
    different = pairs.filter(pl.col("first") != pl.col("second"))
    return different.join(alike, ["first", "second"], "anti", maintain_order="left")


def own_pages(tables: Tables) -> pl.DataFrame:
    """The `titles` of the pages that each `synset` was defined from.

    They are a wordnet synset's gloss and a new synset's article. Its edges were read from them, so
    they would testify for those edges whatever the rest of the text says.
    """
    articles = tables.read(LINKS).group_by("synset").agg("title")
    synsets = tables.scan(SYNSETS).select("origin", synset="id").collect()
    return synsets.join(articles, "synset", "left", maintain_order="left").select(
        "synset",
        titles=pl.when(origin=Origin.WORDNET)
        .then(pl.concat_list(gloss_title(pl.col("synset"))))
        .otherwise(pl.col("title").fill_null([])),
    )


def with_barred_pages(pairs: pl.DataFrame, pages: pl.DataFrame) -> pl.DataFrame:
    """Add `without`: the own pages of each row's `source` and `target`."""
    for end in ("source", "target"):
        own = pages.rename({"synset": end, "titles": f"{end}_titles"})
        pairs = pairs.join(own, end, "left", maintain_order="left")
    lists = [pl.col(f"{end}_titles").fill_null([]) for end in ("source", "target")]
    return pairs.with_columns(without=pl.concat_list(lists)).drop("source_titles", "target_titles")
