"""The pairs that train the SVM: synonyms from the wordnet, and crossings of them.

The paper keeps its benchmarks' words out of training. To do that for any words at all, there are
three training sets with no word in common. Two words cannot be in all three.
"""

import numpy as np
import polars as pl

from lexgraft.apps.word_pairs import ENDS, in_order
from lexgraft.core.schemas import SENSES
from lexgraft.core.tables import Tables
from lexgraft.evidence.protocol import Evidence
from lexgraft.text.function_words import FUNCTION_WORDS

SETS = 3
_OF_EACH_CLASS = 3_000


def training_pairs(wordnet: Tables, evidence: Evidence) -> pl.DataFrame:
    """`first`, `second`, whether they are `synonymous`, and the `set` that they belong to."""
    senses = wordnet.read(SENSES).filter(~pl.col("word").is_in(FUNCTION_WORDS))
    nouns = senses.filter(pl.col("word").n_unique().over("synset") > 1, pos="n")
    # On the web every noun has pages. Here one that has none could teach nothing.
    words = nouns["word"].unique().sort()
    nouns = nouns.filter(
        pl.col("word").is_in(words.filter(evidence.counts(words)["pages"] > 0).implode())
    )
    synonyms = _synonyms(nouns).with_columns(set=pl.int_range(pl.len()) % SETS, synonymous=True)

    # (A, B) and (C, D) give (A, C) and (B, D).
    even, odd = (synonyms.filter(pl.int_range(pl.len()) // SETS % 2 == half) for half in (0, 1))
    even = even.head(odd.height)
    crossed = pl.concat(
        odd.with_columns(first=even[end], second=odd[end], synonymous=False) for end in ENDS
    )
    members = senses.select("word", "synset")
    sharing = crossed.join(members, left_on="first", right_on="word").join(
        members, left_on=["second", "synset"], right_on=["word", "synset"], how="semi"
    )
    crossed = crossed.join(sharing, ENDS, "anti", maintain_order="left")
    return in_order(pl.concat([synonyms, crossed]))


def _synonyms(nouns: pl.DataFrame) -> pl.DataFrame:
    """Random nouns, each with another word of its dominant synset. No word is used twice."""
    drawn = nouns.filter(rank=1).select("synset", first="word")
    options = (
        drawn.join(nouns.select("synset", second="word"), "synset")
        .filter(pl.col("first") != pl.col("second"))
        .select(ENDS)
        .sort(ENDS)
    )
    used: set[str] = set()
    pairs = []
    for pair in options[np.random.default_rng(0).permutation(options.height)].iter_rows():
        if used.isdisjoint(pair):
            used.update(pair)
            pairs.append(pair)
    return pl.DataFrame(pairs[: SETS * _OF_EACH_CLASS], options.schema, orient="row")
