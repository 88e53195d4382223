"""Whether a synset has a term already, with the same meaning."""

from collections.abc import Sequence

import polars as pl

from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.placing.supersenses import compare
from lexgraft.senses.placing.terms import Term
from lexgraft.senses.shipped import shipped
from lexgraft.text.keys import name_key

FEATURES = ("cosine", "same_supersense", "margin", "definition_cosine")


def existing_synsets(terms: Sequence[Term], inventory: Inventory) -> list[str | None]:
    pairs = namesakes(terms, inventory)
    likely = pairs.with_columns(shipped("existing")(pairs)).filter(pl.col("score") >= 0.5)
    found = dict(likely.sort("score", "synset").select("term", "synset").iter_rows())
    return [found.get(at) for at in range(len(terms))]


def namesakes(terms: Sequence[Term], inventory: Inventory) -> pl.DataFrame:
    """Each `term` with the FEATURES of each `synset` that has its lemma."""
    asked = pl.DataFrame(
        [(name_key(one.lemma), one.pos, one.text, one.definition) for one in terms],
        dict.fromkeys(("key", "pos", "text", "definition"), pl.String),
        orient="row",
    )
    pairs = inventory.spelled(asked.with_row_index("term"))
    synsets, encoder = inventory.synsets[pairs["number"]], inventory.encoder
    bare = compare(pairs["definition"], synsets["definition"].fill_null(""), encoder)
    return pairs.select(
        "term",
        "synset",
        **compare(pairs["text"], synsets["text"], encoder),
        definition_cosine=bare["cosine"],
    ).with_columns(margin=pl.col("cosine") - pl.col("cosine").max().over("term"))
