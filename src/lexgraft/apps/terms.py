"""The terms of a build's own documents, with the synsets that have them."""

import polars as pl

from lexgraft.core.schemas import SYNSETS, USAGE
from lexgraft.lexicon.inventory import Inventory
from lexgraft.text.keys import with_keys

COLUMNS = ("lemma", "forms", "pos", "score", "frequency", "example", "definition", "id")


def listed_terms(found: pl.DataFrame, inventory: Inventory) -> pl.DataFrame:
    """Rows of CORPUS_TERMS, best first. Of a word's synsets, the `id` is the most used one's."""
    tables = inventory.tables
    terms = found.sort(-pl.col("score"), -pl.col("frequency"), "lemma", "pos").with_row_index(
        "term"
    )
    names = terms.select("term", "pos", name=pl.concat_list("lemma", "forms")).explode("name")
    # An abbreviation may stand for something else in the wordnet.
    names = names.filter(
        pl.col("term").is_first_distinct() | ~pl.col("name").str.contains(r"\p{Lu}.*\p{Lu}")
    )
    names = with_keys(names, "name")
    synsets = (
        inventory.spelled(names)
        .join(tables.read(USAGE), ["word", "synset"])
        .sort("term", "inflected", -pl.col("usage"), "synset")
        .unique("term", keep="first")
        .select("term", id="synset")
        .join(tables.read(SYNSETS).select("id", gloss="definition"), "id")
    )
    listed = terms.join(synsets, "term", "left", maintain_order="left")
    definition = pl.when(pl.col("id").is_null()).then("definition").otherwise("gloss")
    return listed.with_columns(definition=definition).select(COLUMNS)
