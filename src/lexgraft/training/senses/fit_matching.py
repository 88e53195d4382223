"""Fitting the two models that match topics to synsets."""

from collections.abc import Sequence
from functools import partial

import polars as pl

from lexgraft.core.schemas import ARTICLES
from lexgraft.core.scorer import Scorer
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.articles.names import bare_title
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.matching import matcher, pairs
from lexgraft.senses.matching.shortlist import Shortlist
from lexgraft.text.keys import name_key
from lexgraft.training.fitting import Fitted, fit, folds, out_of_fold
from lexgraft.training.gold import Gold
from lexgraft.training.senses.metrics import matching_figures

_VERDICT_WEIGHT = 2.0  # they are few, and they alone show the topics that match nothing
_ABSENT_WEIGHT = 0.15

_fit_alone = partial(fit, features=pairs.FEATURES, hidden=24, epochs=20, penalty=0.3, seeds=3)
_fit_among_rivals = partial(
    fit, features=matcher.FEATURES, hidden=16, epochs=12, penalty=0.5, seeds=3
)


def fit_matching(
    topics: Sequence[Topic],
    inventory: Inventory,
    matches: Sequence[Gold],
    verdicts: Sequence[Gold],
    is_name: Scorer,
    fitted: Fitted,
) -> pl.DataFrame:
    """Returns every pair, with a `score` from models that never saw its title's name."""
    shortlist = Shortlist(inventory)
    shortlist.add(topics)
    rows = pairs.describe_shortlist(shortlist, is_name, inventory)
    rows = rows.with_columns(synset=inventory.synsets["id"].gather(rows["number"]))
    rows = _labelled(topics, rows, matches, verdicts)
    is_known = pl.col("weight") > 0
    rows = rows.with_columns(alone=out_of_fold(rows, rows.filter(is_known), _fit_alone))
    contested = matcher.with_rivals(rows)
    # Gold synsets all have an article. Taking it away shows what one without looks like.
    bereft = matcher.with_rivals(rows.filter(pl.col("label") == 0)).filter("gold_synset")
    training = pl.concat(
        [contested.filter(is_known), bereft.with_columns(weight=pl.lit(_ABSENT_WEIGHT))]
    )
    scored = contested.with_columns(out_of_fold(contested, training, _fit_among_rivals))

    fitted.models["matching_alone"] = _fit_alone(rows.filter(is_known))
    fitted.models["matching"] = _fit_among_rivals(training)
    chosen = matcher.assign(scored)
    titles = inventory.tables.scan(ARTICLES).select("title").collect().to_series()
    for gold in matches:
        fitted.figures += matching_figures(gold, titles, chosen)
    return scored


def _labelled(
    topics: Sequence[Topic], rows: pl.DataFrame, matches: Sequence[Gold], verdicts: Sequence[Gold]
) -> pl.DataFrame:
    """A pair is right if gold has it, and wrong if gold settles one of its sides otherwise."""
    titles = pl.Series("title", [topic.title for topic in topics], pl.String)
    gold = pl.concat(one.rows for one in matches).filter(pl.col("title").is_in(titles.implode()))
    right = {(title, synset) for title, synset in gold.iter_rows()}
    judged = set()
    for one in verdicts:
        for title, verdict, synsets in one.rows.select("title", "verdict", "synsets").iter_rows():
            judged.add(title)
            right.update((title, synset) for synset in synsets if verdict == "known")
    rows = rows.with_columns(titles.gather(rows["topic"]))
    gold_synset = pl.col("synset").is_in(gold["synset"].implode())
    return rows.with_columns(
        folds(pl.Series([name_key(bare_title(topics[at].title)) for at in rows["topic"]])),
        label=pl.Series(
            [pair in right for pair in rows.select("title", "synset").iter_rows()], dtype=pl.Float64
        ),
        gold_synset=gold_synset,
        weight=pl.when(pl.col("title").is_in(list(judged)))
        .then(_VERDICT_WEIGHT)
        .otherwise((pl.col("title").is_in(gold["title"].implode()) | gold_synset).cast(pl.Float64)),
    )
