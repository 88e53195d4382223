"""Where a user's new terms belong in the wordnet of a finished build."""

import polars as pl

from lexgraft.senses.placing.placer import Placer


def place(terms: pl.DataFrame, placer: Placer) -> pl.DataFrame:
    """`terms` has `lemma`, `pos` and `definition`. Targets are the wordnet's own synsets."""
    places, wordnet = placer.place_rows(terms), placer.inventory
    numbers = wordnet.numbers(places["target"])
    return places.select(
        *(*terms.columns, "operation", "instance", "target"),
        wordnet.synsets["lemmas"].gather(numbers).alias("target_lemmas"),
        wordnet.synsets["definition"].gather(numbers).alias("target_definition"),
        *("confidence", "note"),
    )
