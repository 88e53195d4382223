"""Users' own terms: reading them, and finding where they belong."""

from pathlib import Path

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.core.ids import new_synset_id
from lexgraft.core.schemas import Origin
from lexgraft.senses.additions import Addition
from lexgraft.senses.leads import predicate
from lexgraft.senses.placing import Placer
from lexgraft.senses.targets import Term
from lexgraft.sources.tabular import read_table

_PARTS_OF_SPEECH = {"n": "n", "noun": "n", "v": "v", "verb": "v"}


def read_terms(path: Path, complete: bool = False) -> pl.DataFrame:
    """A file's `lemma`, `pos` and `definition`. With `complete`, every row must be usable."""
    terms = read_table(path, ["lemma", "definition"], ["pos"])
    faults = terms.with_columns(note=_fault()).drop_nulls("note")
    if complete and faults.height:
        raise InputError(path, faults["note"][0], faults["line"][0])
    return terms.select("lemma", "pos", "definition")


def term_from(lemma: str, pos: str, definition: str) -> Term:
    return Term(lemma, pos, predicate(lemma, definition))


def place_terms(terms: pl.DataFrame, placer: Placer) -> pl.DataFrame:
    """Each term with its `target`, `operation` and `confidence`, or else a `note` on why not."""
    rows = terms.with_row_index("row").with_columns(note=_fault())
    usable = rows.filter(pl.col("note").is_null())
    places = placer.place(
        [term_from(*row) for row in usable.select(_lemma(), _pos(), "definition").iter_rows()]
    )
    unplaced = pl.when(pl.col("target").is_null()).then(pl.lit("the wordnet has no place for it"))
    return (
        rows.join(places.with_columns(usable["row"]), on="row", how="left", maintain_order="left")
        .with_columns(note=pl.coalesce("note", unplaced))
        .select(*terms.columns, *places.columns, "note")
    )


def additions_from_terms(terms: pl.DataFrame, placer: Placer) -> list[Addition]:
    terms = terms.select(_lemma(), _pos(), "definition").unique(maintain_order=True)
    additions = []
    repeats = pl.int_range(pl.len()).over("lemma", "pos").alias("repeat")
    for term in place_terms(terms, placer).with_columns(repeats).iter_rows(named=True):
        lemma, pos, target = term["lemma"], term["pos"], term["target"]
        if term["operation"] == "merge":
            additions.append(Addition(target, pos, [lemma], None, 1.0, origin=Origin.USER))
        else:
            # No article's title holds a #, so these ids are apart from Wikipedia's.
            synset = new_synset_id(f"{lemma}#{term['repeat']}", pos)
            place = (target, term["confidence"], term["instance"])
            additions.append(
                Addition(synset, pos, [lemma], term["definition"], 1.0, *place, origin=Origin.USER)
            )
    return additions


def _lemma() -> pl.Expr:
    return pl.col("lemma").str.replace_all(r"[\s_]+", " ").str.strip_chars()


def _pos() -> pl.Expr:
    named = pl.col("pos").fill_null("noun").str.to_lowercase().str.strip_suffix(".")
    return named.replace_strict(_PARTS_OF_SPEECH, default=None)


def _fault() -> pl.Expr:
    return (
        pl.when(~pl.col("lemma").fill_null("").str.contains(r"[^\s_]"))
        .then(pl.lit("the lemma is empty"))
        .when(~pl.col("definition").fill_null("").str.contains(r"\w"))
        .then(pl.lit("the definition is empty"))
        .when(_pos().is_null())
        .then(pl.format("only nouns and verbs have hypernyms, and pos is '{}'", "pos"))
    )
