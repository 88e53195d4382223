"""Scoring pairs of terms for similarity and relatedness."""

from functools import cache
from pathlib import Path

import polars as pl

from lexgraft.core.errors import NotFoundError, did_you_mean
from lexgraft.core.progress import bar
from lexgraft.senses.scorer import Scorer
from lexgraft.uses.naming import Naming
from lexgraft.uses.paper.scoring import METHODS, Paper
from lexgraft.uses.readers import Readers
from lexgraft.uses.similarity.features import discounted, measure
from lexgraft.uses.similarity.meanings import Meanings, why_unknown
from lexgraft.uses.similarity.profiles import Profiles, Rows, profile

SCORES = ("similarity", "relatedness")
ENDS = ("first", "second")
DEFAULT = "lexgraft"

_MODELS = Path(__file__).parent / "models"
_PAIRS_AT_ONCE = 4_000


class Similarity:
    """`pairs` has `first` and `second`: words in any inflection, phrases, names or synset ids."""

    def __init__(self, readers: Readers) -> None:
        self._readers = readers

    def scores(self, pairs: pl.DataFrame, method: str = DEFAULT) -> pl.DataFrame:
        """Each pair's `similarity` and `relatedness`, or else a `note`."""
        if method == DEFAULT:
            return judge(self.features(pairs))
        if method in METHODS:
            return self._by_counts(pairs, method)
        hint = did_you_mean(method, (DEFAULT, *METHODS))
        raise NotFoundError(f"there is no method {method!r}.{hint}")

    def features(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """Each pair's features and whether its terms are the `same`, or else a `note`."""
        ends = pairs.select(pl.col(ENDS).cast(pl.String).fill_null(""))
        ordered = ends.select(first=pl.min_horizontal(ENDS), second=pl.max_horizontal(ENDS))
        distinct = ordered.unique().sort(ENDS)
        batches = list(distinct.iter_slices(_PAIRS_AT_ONCE)) or [distinct]
        measured = pl.concat(map(self._measure, bar(batches, "pairs", unit="batch")))
        return ordered.join(measured, ENDS, "left", maintain_order="left").drop(ENDS)

    def profiles(self, texts: pl.Series) -> Profiles:
        """Those of the distinct texts that mean something to the build."""
        return profile(Meanings(self._readers).of(texts), self._readers)

    def _measure(self, pairs: pl.DataFrame) -> pl.DataFrame:
        profiles = self.profiles(pl.concat(pairs.get_columns()))
        known, first, second = known_pairs(pairs, profiles)
        identity = _identities(profiles)
        features = measure(profiles, first, second, self._readers).with_columns(
            same=identity[first] == identity[second]
        )
        noted = pairs.with_columns(_note(profiles.terms["text"], "is not in this build"))
        return noted.join(known.hstack(features), ENDS, "left", maintain_order="left")

    def _by_counts(self, pairs: pl.DataFrame, method: str) -> pl.DataFrame:
        """These methods have one score, which stands for both."""
        score = self._readers.one(Paper).scores(pairs, method).round(6)
        texts = pl.concat(pairs.filter(score.is_null()).select(ENDS).get_columns()).drop_nulls()
        counts = self._readers.evidence.counts(self._readers.one(Naming).words(texts))
        note = _note(texts.filter(counts["pages"] > 0), "is on no page of this build")
        return pairs.with_columns(pl.col(ENDS).fill_null("")).select(
            *(score.alias(name) for name in SCORES), pl.when(score.is_null()).then(note)
        )


def judge(features: pl.DataFrame) -> pl.DataFrame:
    """The shipped models' scores, from 0 to 1, for what `Similarity.features` gives."""
    seen = discounted(features.drop("note").fill_null(0))
    scores = features.with_columns(_shipped(name)(seen).round(4).alias(name) for name in SCORES)
    answered = pl.col("note").is_null()
    return scores.select(
        *(pl.when("same").then(1.0).when(answered).then(name).alias(name) for name in SCORES),
        "note",
    )


def known_pairs(pairs: pl.DataFrame, profiles: Profiles) -> tuple[pl.DataFrame, Rows, Rows]:
    """The pairs whose terms both have a profile, and the rows of those."""
    texts = profiles.terms["text"]
    known = pairs.filter(pl.all_horizontal(pl.col(ENDS).is_in(texts.implode())))
    first, second = (texts.search_sorted(known[end]).cast(int).to_numpy() for end in ENDS)
    return known, first, second


def _note(known: pl.Series, lack: str) -> pl.Expr:
    """Names each term of a pair that is not among the `known`."""
    notes = (
        pl.when(~pl.col(end).is_in(known.implode())).then(why_unknown(pl.col(end), lack))
        for end in ENDS
    )
    distinct = pl.concat_list(notes).list.drop_nulls().list.unique(maintain_order=True)
    return distinct.list.join("; ").replace("", None).alias("note")


def _identities(profiles: Profiles) -> pl.Series:
    """What the spellings of one term share: its base form, or the synset or article it names."""
    likeliest = profiles.senses.unique("term", keep="first", maintain_order=True)
    exact = pl.col("source").is_in(["id", "article"])
    named = pl.when(exact).then(pl.coalesce("synset", "title")).otherwise("word")
    return likeliest.select(named).to_series()


@cache
def _shipped(name: str) -> Scorer:
    return Scorer.read(_MODELS / f"{name}.json")
