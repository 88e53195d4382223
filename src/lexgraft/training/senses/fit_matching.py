"""Fitting the two models that match topics to synsets."""

from collections.abc import Sequence
from functools import partial

import polars as pl

from lexgraft.core.schemas import ARTICLES, EDGES
from lexgraft.core.scorer import Scorer
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.articles.candidates import TopicCandidate
from lexgraft.senses.articles.names import bare_title
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.matching import matcher, pairs
from lexgraft.senses.matching.shortlist import Shortlist
from lexgraft.senses.placing import existing
from lexgraft.text.keys import name_key
from lexgraft.training.fitting import Fitted, fit, folds, out_of_fold
from lexgraft.training.gold import Gold
from lexgraft.training.senses.examples import regrowth_rows
from lexgraft.training.senses.metrics import matching_figures

_VERDICT_WEIGHT = 2.0  # they are few, and they alone show the topics that match nothing
_ABSENT_WEIGHT, _HIDDEN_WEIGHT = 0.15, 0.6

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
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Returns every pair, and those of the gold articles when their synsets are hidden.

    Each has a `score` from models that never saw its title's name.
    """
    shortlist = Shortlist(inventory)
    shortlist.add(topics)
    rows = pairs.describe_shortlist(shortlist, is_name, inventory)
    rows = rows.with_columns(synset=inventory.synsets["id"].gather(rows["number"]))
    rows = _labelled(topics, rows, matches, verdicts)
    # Gold has only articles with a synset. Hiding that shows what one without looks like.
    hidden = pairs.with_margins(rows.filter(~pl.col("gold_synset")))
    hidden = hidden.with_columns(weight=pl.col("gold_title") * _HIDDEN_WEIGHT)
    cut = pl.concat(
        regrowth_rows(gold, inventory, Hierarchy(inventory.tables.read(EDGES))) for gold in matches
    )
    is_cut = pl.col("title").is_in(cut["title"].implode()) | pl.col("synset").is_in(
        cut["synset"].implode()
    )
    is_known = (pl.col("weight") > 0) & ~is_cut
    both = pl.concat([rows, hidden])
    alone = out_of_fold(both, both.filter(is_known), _fit_alone)
    contested = matcher.with_rivals(rows.with_columns(alone=alone[: rows.height]))
    hidden = matcher.with_rivals(hidden.with_columns(alone=alone[rows.height :]))
    # Likewise, gold synsets all have an article.
    bereft = matcher.with_rivals(contested.filter(pl.col("label") == 0)).filter("gold_synset")
    bereft = bereft.with_columns(weight=pl.lit(_ABSENT_WEIGHT))
    training = pl.concat([contested, hidden, bereft]).filter(is_known)
    scores = out_of_fold(pl.concat([contested, hidden]), training, _fit_among_rivals)
    scored = contested.with_columns(scores[: rows.height])
    hidden = hidden.with_columns(scores[rows.height :])
    mistaken = matcher.assign(hidden)["title"].implode()

    fitted.models["matching_alone"] = _fit_alone(both.filter(is_known))
    fitted.models["matching"] = _fit_among_rivals(training)
    chosen = matcher.assign(scored)
    titles = inventory.tables.scan(ARTICLES).select("title").collect().to_series()
    for gold in matches:
        fitted.figures += matching_figures(gold, titles, chosen)
        present = gold.rows["title"].filter(gold.rows["title"].is_in(titles.implode())).unique()
        measure = "matched to something else, with the right synset hidden"
        fitted.figures.append(gold.figure(measure, present.is_in(mistaken).mean(), len(present)))
    return scored, hidden.filter("gold_title", ~is_cut)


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
    gold_title = pl.col("title").is_in(gold["title"].implode())
    return rows.with_columns(
        folds(pl.Series([name_key(bare_title(topics[at].title)) for at in rows["topic"]])),
        label=pl.Series(
            [pair in right for pair in rows.select("title", "synset").iter_rows()], dtype=pl.Float64
        ),
        gold_synset=gold_synset,
        gold_title=gold_title,
        weight=pl.when(pl.col("title").is_in(list(judged)))
        .then(_VERDICT_WEIGHT)
        .otherwise((gold_title | gold_synset).cast(pl.Float64)),
    )


def fit_existing(
    topics: Sequence[Topic], inventory: Inventory, scored: pl.DataFrame, fitted: Fitted
) -> None:
    """A light matcher for users' terms, fitted on the pairs that `fit_matching` has labels for."""
    known = scored.filter(pl.col("weight") > 0)
    asked = [at for at in known["topic"].unique().sort() if topics[at].gloss]
    rows = existing.namesakes([TopicCandidate(topics[at]).term for at in asked], inventory)
    rows = rows.with_columns(topic=pl.Series(asked, dtype=pl.UInt32).gather(rows["term"]))
    rows = rows.join(
        known.select("topic", "synset", "label"), ["topic", "synset"], maintain_order="left"
    )
    margin = pl.col("cosine") - pl.col("cosine").max().over("term")
    hidden = rows.filter(label=0).with_columns(margin=margin)
    fitted.models["existing"] = fit(pl.concat([rows, hidden]), existing.FEATURES, penalty=0.3)
