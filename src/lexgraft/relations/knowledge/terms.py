"""The terms that stand for a synset in the text."""

import polars as pl

from lexgraft.core.schemas import FORMS, USAGE
from lexgraft.core.tables import Tables
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.text.tokens import spelled

ENDS = {"source": "first", "target": "second"}  # a pair's synsets, and the word for each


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
