"""Users' own terms, and what makes a row of them unusable."""

from pathlib import Path

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.sources.tabular import read_table
from lexgraft.text.tags import POS_NAMES

_PARTS_OF_SPEECH = {"": "n"} | {name: pos for name, pos in POS_NAMES.items() if pos in "nv"}


def read_terms(path: Path) -> pl.DataFrame:
    """A recipe's terms: `lemma`, `pos`, `definition`, `hypernym` and `line`. All must be usable."""
    terms = read_table(path, ["lemma", "definition"], ["pos", "hypernym"])
    faults = terms.with_columns(note=fault_of_term()).drop_nulls("note")
    if faults.height:
        raise InputError(path, faults["note"][0], faults["line"][0])
    return terms.select("lemma", "pos", "definition", "hypernym", "line")


def lemma_of_term() -> pl.Expr:
    return pl.col("lemma").str.replace_all(r"[\s_]+", " ").str.strip_chars()


def pos_of_term() -> pl.Expr:
    named = pl.col("pos").fill_null("").str.to_lowercase().str.strip_chars(" .")
    return named.replace_strict(_PARTS_OF_SPEECH, default=None)


def fault_of_term() -> pl.Expr:
    return (
        pl.when(~pl.col("lemma").fill_null("").str.contains(r"[^\s_]"))
        .then(pl.lit("the lemma is empty"))
        .when(~pl.col("definition").fill_null("").str.contains(r"\w"))
        .then(pl.lit("the definition is empty"))
        .when(pos_of_term().is_null())
        .then(pl.format("only nouns and verbs have hypernyms, and pos is '{}'", "pos"))
    )
