"""Scoring pairs of terms for similarity and relatedness."""

from functools import cache
from pathlib import Path

import polars as pl

from lexgraft.core.errors import NotFoundError, did_you_mean
from lexgraft.senses.scorer import Scorer
from lexgraft.uses.notes import pair_notes
from lexgraft.uses.paper.scoring import Paper
from lexgraft.uses.readers import Readers
from lexgraft.uses.similarity.features import discounted, measure
from lexgraft.uses.similarity.methods import DEFAULT, METHODS
from lexgraft.uses.similarity.profiles import Profiles, profile
from lexgraft.uses.word_pairs import ENDS, distinct_batches, in_order, spread, terms_of

SCORES = ("similarity", "relatedness")

_MODELS = Path(__file__).parent / "models"
_PAIRS_AT_ONCE = 4_000


def score_pairs(pairs: pl.DataFrame, method: str, readers: Readers) -> pl.DataFrame:
    """The `similarity` and `relatedness` of each `first` and `second`, or else a `note`."""
    if method not in METHODS:
        raise NotFoundError(f"there is no method {method!r}.{did_you_mean(method, METHODS)}")
    if method == DEFAULT:
        return judge(pair_features(pairs, readers))
    return _by_the_papers(pairs, method, readers)


def pair_features(pairs: pl.DataFrame, readers: Readers) -> pl.DataFrame:
    """Each pair's features and whether its terms are the `same`, or else a `note`."""
    ordered = in_order(pairs.select(pl.col(ENDS).fill_null("")))
    measured, terms = [], []
    for batch in distinct_batches(ordered, _PAIRS_AT_ONCE):
        profiles = profile(terms_of(batch), readers)
        known, first, second = profiles.known(batch)
        identity = _identities(profiles)
        features = known.hstack(measure(profiles, first, second, readers))
        measured.append(features.with_columns(same=identity[first] == identity[second]))
        terms.append(profiles.terms["text"])
    return spread(pl.concat(measured), ordered).with_columns(pair_notes(pairs, pl.concat(terms)))


def judge(features: pl.DataFrame) -> pl.DataFrame:
    """The shipped models' scores, from 0 to 1, for what `pair_features` gives."""
    seen = discounted(features.drop("note").fill_null(0))
    scores = features.with_columns(_shipped(name)(seen).round(4).alias(name) for name in SCORES)
    answered = pl.col("note").is_null()
    return scores.select(
        *(pl.when("same").then(1.0).when(answered).then(name).alias(name) for name in SCORES),
        "note",
    )


def _by_the_papers(pairs: pl.DataFrame, method: str, readers: Readers) -> pl.DataFrame:
    """These methods have one score, which stands for both."""
    paper = readers.one(Paper)
    score = paper.scores(pairs, method).round(6)
    note = pair_notes(pairs, paper.on_some_page(terms_of(pairs)), "is on no page of this build")
    return pl.DataFrame(dict.fromkeys(SCORES, score) | {"note": note})


def _identities(profiles: Profiles) -> pl.Series:
    """What the spellings of one term share: its base form, or the synset or article it names."""
    likeliest = profiles.senses.unique("term", keep="first", maintain_order=True)
    exact = pl.col("source").is_in(["id", "article"])
    named = pl.when(exact).then(pl.coalesce("synset", "title")).otherwise("word")
    return likeliest.select(named).to_series()


@cache
def _shipped(name: str) -> Scorer:
    return Scorer.read(_MODELS / f"{name}.json")
