"""Which synset, if any, each topic is about.

One model scores each pair of a topic and a synset alone. A second one sees those scores of the
pair's rivals too: a fair match is likelier when it is the only one.
"""

from collections import defaultdict

import polars as pl

from lexgraft.core.scorer import Scorer
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.articles.names import Naming
from lexgraft.senses.matching.bags import Bags
from lexgraft.senses.matching.pairs import FEATURES as PAIR_FEATURES
from lexgraft.senses.matching.shortlist import Shortlist

# Under a half, since a topic's probability is often split between near synonyms, and since a missed
# match may come back as a duplicate.
THRESHOLD = 0.4
_SURE_ALONE = 0.7

FEATURES = (
    *PAIR_FEATURES,
    "alone",
    "topic_total",
    "topic_rival",
    "synset_rival",
    "leads_topic",
    "leads_synset",
)


def score(pairs: pl.DataFrame, alone: Scorer, among_rivals: Scorer) -> pl.DataFrame:
    """Each pair of `describe_shortlist` with the chance of a match: `alone`, and as `score`."""
    contested = with_rivals(pairs.with_columns(alone=alone(pairs)))
    return contested.select(
        "topic", "number", "alone", "cosine", "instance", among_rivals(contested)
    )


def with_rivals(pairs: pl.DataFrame) -> pl.DataFrame:
    alone = pl.col("alone")

    def best_rival(side: str) -> pl.Expr:
        best, second = alone.max().over(side), alone.top_k(2).min().over(side)
        return (
            pl.when(pl.len().over(side) == 1)
            .then(0)
            .when(alone == best)
            .then(second)
            .otherwise(best)
        )

    return pairs.with_columns(
        topic_total=alone.sum().over("topic").round(5).clip(0, 1.5),
        topic_rival=best_rival("topic"),
        synset_rival=best_rival("number"),
    ).with_columns(
        leads_topic=alone > pl.col("topic_rival"), leads_synset=alone > pl.col("synset_rival")
    )


def score_by_overlap(shortlist: Shortlist, inventory: Inventory) -> pl.DataFrame:
    """The paper's scoring: one sense on each side is a match, and else shared words decide."""
    bags, parts = Bags(inventory), []
    for topics, pairs in shortlist.batches():
        named = pairs.filter(pl.col("naming") <= Naming.LISTED)
        contexts = bags.of([f"{topic.gloss} {topic.description}" for topic in topics], named).sign()
        words = pl.Series(contexts.multiply(bags.of_synsets(named).sign()).sum(axis=1))
        parts.append(
            named.select("number", "instance", topic="position", score=words / (words + 1))
        )
    is_alone = (pl.len().over("topic") == 1) & (pl.len().over("number") == 1)
    scored = pl.concat(parts).with_columns(score=pl.when(is_alone).then(1.0).otherwise("score"))
    return scored.with_columns(alone="score", cosine="score")


def assign(scored: pl.DataFrame) -> pl.DataFrame:
    """The surest pairs first, with one synset to a topic and one topic to a synset."""
    likely = scored.filter(pl.col("score") >= THRESHOLD).sort(-pl.col("score"), "topic", "number")
    topics_taken, synsets_taken, keep = set(), set(), []
    for topic, number in likely.select("topic", "number").iter_rows():
        keep.append(free := topic not in topics_taken and number not in synsets_taken)
        if free:
            topics_taken.add(topic)
            synsets_taken.add(number)
    return likely.filter(pl.Series(keep, dtype=pl.Boolean))


def runners_up(scored: pl.DataFrame, assigned: pl.DataFrame) -> pl.DataFrame:
    """The pairs that would be matches but for a rival, which may be another wiki's article."""
    free = scored.join(assigned, "topic", "anti").join(assigned, "number", "semi")
    likely = free.filter(pl.col("alone") >= _SURE_ALONE).sort(-pl.col("alone"), "topic", "number")
    return likely.unique("topic", keep="first", maintain_order=True).with_columns(score="alone")


def best_scores(scored: pl.DataFrame) -> dict[int, tuple[float, ...]]:
    """By its position, each topic's best `score`, `alone`, `cosine` and score for an instance.

    With no pair they are 0.
    """
    as_instance = (pl.col("score") * pl.col("instance")).max().alias("as_instance")
    maxima = scored.group_by("topic").agg(pl.col("score", "alone", "cosine").max(), as_instance)
    return defaultdict(lambda: (0.0,) * 4, ((row[0], row[1:]) for row in maxima.iter_rows()))
