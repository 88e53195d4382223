"""Which words of a text are nouns, and which describe one."""

import polars as pl

from lexgraft.text.tokens import BREAK

SENTENCE_ENDS = (".", "!", "?", BREAK)

_NEITHER, _NOUN, _MODIFIER = range(3)
_JOINS = (",", "and", "or")


def tagged(words: pl.DataFrame) -> pl.DataFrame:
    """Say which words are a `noun`, and which a `modifier` that a noun may follow.

    `n`, `v`, `a` and `r` are the shares of a word's use as noun, verb, adjective and adverb.
    """
    n, v, a, r, word, capital = map(pl.col, (*"nvar", "word", "capital"))
    participle, grammatical = pl.col("participle"), pl.col("grammatical")
    opening = word.shift(fill_value=BREAK).is_in(SENTENCE_ENDS)
    name = capital & ~opening
    adjective = (a > n) & ~participle & ~grammatical
    expected = (pl.col("before_noun") | adjective).shift(fill_value=False) | opening
    goes_on = ~(grammatical | (participle & (n < 0.4)) | (r > 0.5)).shift(-1, fill_value=True)
    listed = word.shift(-1).is_in(_JOINS) & (a > 0).shift(-2)  # "an English and French writer"
    takes_object = pl.col("article").shift(-1) & ~expected
    verbal = (v > 0) & (pl.col("before_verb").shift() | takes_object)
    verbal |= (word.shift() == "to") & (v > 0.3)
    noun, modifier, neither = map(pl.lit, (_NOUN, _MODIFIER, _NEITHER))
    tag = (
        pl.when(pl.col("inside") | pl.col("hyphened").shift(-1) | (word == "'s"))
        .then(modifier)
        .when(pl.col("length") > 1)
        .then(noun)
        .when(grammatical)
        .then(neither)
        .when(pl.col("number") | ((a > 0.2) & listed & ~participle))
        .then(modifier)
        .when(pl.col("unknown") | (name & ~goes_on))
        .then(noun)
        .when(verbal & ~name)
        .then(neither)
        .when(participle & (n < 0.4) & ~name)
        .then(pl.when(goes_on & (expected | pl.col("hyphened"))).then(modifier).otherwise(neither))
        .when((n > 0.5) | ((n > 0) & expected & ~goes_on & ~participle) | (participle & expected))
        .then(noun)
        .when((n > 0.15) & (v > a) & ~participle & word.shift().is_in(_JOINS) & ~goes_on)
        .then(noun)
        .when((a > 0) | name | expected)
        .then(modifier)
        .otherwise(neither)
    )
    words = words.with_columns(tag=tag, opening=opening)
    describes = pl.col("tag") == _MODIFIER
    between_modifiers = word.is_in(_JOINS) & describes.shift() & ~grammatical.shift(-1)
    return words.with_columns(
        noun=pl.col("tag") == _NOUN, modifier=describes | between_modifiers.fill_null(False)
    )
