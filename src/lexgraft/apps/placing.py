"""Where a user's new terms belong in a finished build."""

import polars as pl

from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.placing.existing import existing_synsets
from lexgraft.senses.placing.new_classes import NewClasses, prefers_new
from lexgraft.senses.placing.placer import Placer
from lexgraft.senses.placing.terms import term_from
from lexgraft.sources.terms import fault_of_term, lemma_of_term, pos_of_term


def place(
    rows: pl.DataFrame, placer: Placer, new_classes: NewClasses, inventory: Inventory
) -> pl.DataFrame:
    """`rows` has `lemma`, `pos` and `definition`. One that cannot be placed gets a `note`."""
    numbered = rows.with_row_index("row").with_columns(note=fault_of_term())
    usable = numbered.filter(pl.col("note").is_null())
    terms = [
        term_from(*row)
        for row in usable.select(lemma_of_term(), pos_of_term(), "definition").rows()
    ]
    readings = placer.read(terms)
    places = new_classes.beside(placer.place(terms, readings), terms, readings).with_columns(
        usable["row"], existing=pl.Series(existing_synsets(terms, inventory), dtype=pl.String)
    )
    is_new = prefers_new() & pl.col("new_target").ne_missing(pl.col("existing"))
    other = pl.when(is_new).then(pl.concat_list("target", "alternatives"))
    places = places.with_columns(
        target=pl.when(is_new).then("new_target").otherwise("target"),
        confidence=pl.when(is_new).then("new_confidence").otherwise("confidence"),
        alternatives=other.otherwise("alternatives"),
    )
    places = numbered.join(places, "row", "left", maintain_order="left")
    targets = inventory.synsets.select("lemmas", "definition").select(
        pl.all().gather(inventory.numbers(places["target"]))
    )
    unplaced = pl.when(pl.col("target").is_null()).then(pl.lit("the wordnet has no place for it"))
    return places.select(
        *(*rows.columns, "operation", "instance", "target"),
        targets["lemmas"].alias("target_lemmas"),
        targets["definition"].alias("target_definition"),
        *("confidence", "alternatives", "existing"),
        note=pl.coalesce("note", unplaced),
    )
