"""Users' own terms and dictionaries, and what makes a row of them unusable."""

import re
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.sources.tabular import read_table
from lexgraft.text.tags import POS_NAMES, WORD_CLASSES


@dataclass(frozen=True)
class Dictionary:
    """A table is private unless its `source` and `licence` are stated."""

    path: Path
    source: str | None = None
    licence: str | None = None  # its address

    def __post_init__(self) -> None:
        if bool(self.source) != bool(self.licence):
            raise ValueError("give both source and licence, or neither")
        if self.licence and not re.match(r"https?://\S+$", self.licence):
            raise ValueError("licence must be the address of one, starting with https://")


def read_terms(path: Path) -> pl.DataFrame:
    """A recipe's terms: `lemma`, `pos`, `definition`, `hypernym` and `line`. All must be usable.

    A list from `lexgraft terms` is told by its `frequency`. It may have adjectives, adverbs and
    undefined terms, and those that have the `id` of one of the wordnet's synsets are passed over.
    """
    terms = read_table(
        path, ["lemma", "definition"], ["pos", "hypernym", "frequency", "id", "forms"]
    )
    is_listed = pl.col("frequency").is_not_null() & pl.col("lemma").is_not_null()
    is_usable = is_listed & pos_of_term(WORD_CLASSES).is_not_null()
    faults = terms.remove(is_usable).with_columns(note=fault_of_term()).drop_nulls("note")
    if faults.height:
        raise InputError(path, faults["note"][0], faults["line"][0])
    terms = terms.remove(is_listed & pl.col("id").str.contains(r"^\d{8}-[nvasr]$"))
    forms = pl.when(is_listed).then(pl.col("forms").str.extract_all(r"[^|,\s](?:[^|,]*[^|,\s])?"))
    return terms.select("lemma", "pos", "definition", "hypernym", "line", forms)


def lemma_of_term() -> pl.Expr:
    return pl.col("lemma").str.replace_all(r"[\s_]+", " ").str.strip_chars()


def pos_of_term(allowed: Container[str] = ("n", "v")) -> pl.Expr:
    names = {"": "n"} | {name: pos for name, pos in POS_NAMES.items() if pos in allowed}
    named = pl.col("pos").fill_null("").str.to_lowercase().str.strip_chars(" .")
    return named.replace_strict(names, default=None)


def fault_of_term() -> pl.Expr:
    return (
        pl.when(~pl.col("lemma").fill_null("").str.contains(r"[^\s_]"))
        .then(pl.lit("the lemma is empty"))
        .when(~pl.col("definition").fill_null("").str.contains(r"\w"))
        .then(pl.lit("the definition is empty"))
        .when(pos_of_term().is_null())
        .then(pl.format("only nouns and verbs have hypernyms, and pos is '{}'", "pos"))
    )
