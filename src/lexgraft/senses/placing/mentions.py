"""The synsets that a term's own words name."""

from collections.abc import Iterator, Sequence

import polars as pl

from lexgraft.core.keyed import join_sorted
from lexgraft.senses.placing.reader import Reading
from lexgraft.senses.placing.taxonomy import Taxonomy
from lexgraft.senses.placing.terms import Term
from lexgraft.text.definitions import Grammar, Mention
from lexgraft.text.keys import name_key

_MENTIONS = {
    "term": pl.UInt32,
    "pos": str,
    "where": str,
    "is_term": bool,
    "genus": float,
} | Mention.__annotations__
_PAIR = ("term", "number")
_IN_DEFINITION = pl.col("where") == "definition"
_FEATURES = {
    "mentioned": _IN_DEFINITION,
    "mentions": _IN_DEFINITION.sum().over(_PAIR).log1p(),
    "in_hint": (pl.col("where") == "hint").any().over(_PAIR),
    "in_filing": (pl.col("where") == "filing").any().over(_PAIR),
    "ends_term": (pl.col("where") == "term").any().over(_PAIR),
    "head": (pl.col("head") & _IN_DEFINITION).cast(pl.Float32),
    "genus": pl.col("genus").max().over(_PAIR),
    "first_lemma": pl.col("member") == 1,
    **{name: pl.col(name).log1p() for name in ("position", "stops", "rank", "polysemy")},
}


def mentioned_senses(
    terms: Sequence[Term], readings: Sequence[Reading], taxonomy: Taxonomy
) -> pl.DataFrame:
    """Each `term` with the `number` of each sense of its words, as its foremost mention has it."""
    rows = [
        (number, term.pos, where, mention.key == name_key(term.lemma), genus, *mention)
        for number, (term, reading) in enumerate(zip(terms, readings, strict=True))
        for where, mention in _mentions(term, taxonomy.inventory.grammar)
        for genus in [reading.genus[mention.anchor(term.pos)] if where == "definition" else 0.0]
    ]
    mentions = pl.DataFrame(rows, schema=_MENTIONS, orient="row")
    keys = mentions["key"].unique().to_frame()
    senses = (
        join_sorted(keys, taxonomy.inventory.spellings, "key")
        .lazy()
        .select(
            "key", "pos", "number", "inflected", "rank", "polysemy", "dominance", member="position"
        )
    )
    return (
        mentions.lazy()
        .join(senses, on=["key", "pos"])
        .join(join_sorted(keys, taxonomy.genus_habits, "key").lazy(), ["key", "number"], "left")
        .sort(*_PAIR, ~_IN_DEFINITION, ~pl.col("head"), "position", "key", "where")
        .with_columns(**_FEATURES)
        .unique(_PAIR, keep="first", maintain_order=True)
        .collect(engine="in-memory")
    )


def _mentions(term: Term, grammar: Grammar) -> Iterator[tuple[str, Mention]]:
    """All of its definition's, and the heads of its name, hints and headings."""
    for mention in grammar.mentions(term.definition, term.pos):
        yield "definition", mention
    for mention in filter(term.ends_with, grammar.mentions(term.lemma, term.pos)):
        yield "term", mention
    for where, texts in (("hint", term.hints), ("filing", term.filed_under)):
        for text in texts:
            yield from ((where, one) for one in grammar.mentions(text, term.pos) if one.head)
