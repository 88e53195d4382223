"""What each way of writing a word or phrase may stand for."""

import polars as pl

from lexgraft.apps.queries.tokens import key_of
from lexgraft.core.schemas import FORMS, SENSES, USAGE, WORD_CLASS
from lexgraft.core.tables import Table, Tables

READINGS = Table(  # a key's most used synset comes first
    "readings",
    {
        "key": pl.String,  # a form's tokens
        "word": pl.String,
        "synset": pl.String,
        "usage": pl.Float64,  # among all that the key stands for
    },
    order=("key",),
)


def find_readings(tables: Tables) -> pl.DataFrame:
    senses = tables.scan(SENSES).select("word", "synset", WORD_CLASS)
    # A form of two words, as "leaves" is, goes mostly to the word that more pages use.
    use = pl.col("pages") + pl.col("usage") + 1e-9
    return (
        tables.scan(FORMS)
        .with_columns(key=key_of(pl.col("form")))
        .join(senses, on=["word", "pos"])
        .join(tables.scan(USAGE), on=["word", "synset"])
        .select("key", "word", "synset", use=use)
        .sort("key", -pl.col("use"), "synset", "word")
        .unique(["key", "synset"], keep="first", maintain_order=True)
        .with_columns(usage=(pl.col("use") / pl.col("use").sum().over("key")).round(6))
        .select(*READINGS.columns)
        .collect()
    )
