"""Features from definitions and examples: whether A's name B, and in what role."""

from collections.abc import Iterable
from itertools import product

import numpy as np
import polars as pl

from lexgraft.apps.comparing.batches import Columns
from lexgraft.apps.comparing.weights import Weights, overlaps
from lexgraft.apps.relate.pairs import Pairs, strength
from lexgraft.core.arrays import Floats, Ints
from lexgraft.core.matrices import matrix
from lexgraft.core.schemas import FORMS
from lexgraft.core.tables import Tables
from lexgraft.lexicon.inventory import Inventory

_WORD = r"[\p{L}\p{N}]+"
_HAVING = r"with|having|has|have|bearing|contain\w*|consist\w* of|made (?:of|from)"
_ROLES = {  # the stretches of a definition in which a word has each role
    "named first": r"^(?:\([^)]*\) )?(?:[^\s;]+ ?){1,4}",
    "named as had": rf"\b(?:{_HAVING}) [^;]+",
    "named as owner": r"\b(?:of|in|on) (?:an?|the) \S+(?: \S+)?",
    "named as lacking": r"\b(?:not|no|without|lack\w*|opposite|opposed)(?: [^\s;]+){1,3}",
}
_IN_OWN_GLOSSES = {
    name: pl.col("definition").str.extract_all(stretch).list.join(" ")
    for name, stretch in _ROLES.items()
} | {"in examples": pl.col("examples").list.join(" ")}
_IN_ANY_GLOSS = {"named": pl.col("definition"), "in lemmas": pl.col("lemmas").list.join(" ")}
_PLACES = [*_IN_OWN_GLOSSES, *_IN_ANY_GLOSS]


def gloss_features(
    pairs: Pairs, kin: dict[str, Weights], inventory: Inventory
) -> tuple[Columns, Columns]:
    """Features from the terms' own glosses, and from those of each kind of their `kin`."""
    synsets = inventory.synsets
    texts = [
        _texts(synsets, [pairs.senses], _IN_OWN_GLOSSES),
        _texts(synsets, [pairs.senses, *kin.values()], _IN_ANY_GLOSS),
    ]
    found = _mentions(pl.concat(texts), _spellings(pairs.words, inventory.tables))
    # A row to each term in each place, with a 1 for each synset that has it there.
    shape = (len(pairs.words) * len(_PLACES), synsets.height)
    naming = matrix(found["term"] * len(_PLACES) + found["place"], found["number"], shape).sign()

    def named(name: str, place: str, reach: Weights) -> Columns:
        def measure(starts: Ints, ends: Ints) -> Floats:
            rows = ends * len(_PLACES) + _PLACES.index(place)
            return strength(overlaps(naming, rows, reach, starts))

        return pairs.both_ways(name, measure)

    own: Columns = {}
    for place in _PLACES:
        own |= named(place, place, pairs.senses)
    inherited: Columns = {}
    for place, (name, reach) in product(_IN_ANY_GLOSS, kin.items()):
        inherited |= named(f"{place} of {name}", place, reach)
    return own, inherited


def _texts(
    synsets: pl.DataFrame, reaches: Iterable[Weights], places: dict[str, pl.Expr]
) -> pl.DataFrame:
    """The `text` in each `place` of each synset that is reached."""
    numbers = np.unique(np.concatenate([reach.indices for reach in reaches]))
    glosses = pl.DataFrame(list(map(synsets.get_column, ("definition", "examples", "lemmas"))))
    return pl.DataFrame(
        {
            "number": np.tile(numbers, len(places)),
            "place": np.array(list(map(_PLACES.index, places)), np.int32).repeat(len(numbers)),
            "text": pl.concat(glosses[numbers].select(**places)),
        }
    )


def _mentions(texts: pl.DataFrame, spellings: list[tuple[int, str]]) -> pl.DataFrame:
    """Each `term` that stands in a `place` of a synset, as one word or two."""
    word, row = pl.col("word"), pl.col("row")
    words = (
        texts.lazy()
        .select("number", "place", word=pl.col("text").str.to_lowercase().str.extract_all(_WORD))
        .with_row_index("row")
        .explode("word", empty_as_null=False)
    )
    if not all(form.isalnum() for _, form in spellings):
        two = pl.when(row == row.shift(-1)).then(word + " " + word.shift(-1))
        words = pl.concat([words, words.with_columns(word=two)])
    forms = pl.LazyFrame(spellings, {"term": pl.Int32, "word": pl.String}, orient="row")
    forms = forms.with_columns(word.str.extract_all(_WORD).list.join(" "))
    return words.join(forms, "word").select("term", "place", "number").collect(engine="in-memory")


def _spellings(words: list[str], tables: Tables) -> list[tuple[int, str]]:
    """Each term's row, with every form of it."""
    forms = {word: {word} for word in words}
    for word, form in tables.rows(FORMS, "word", words, ["word", "form"]):
        forms[word].add(form)
    return [(term, form) for term, word in enumerate(words) for form in forms[word]]
