"""Scoring a build's senses, and the sense models that ship."""

import polars as pl

from lexgraft.core.edges import UPWARD
from lexgraft.core.schemas import ARTICLES, EDGES, LINKS, SENSES, SYNSETS, Origin
from lexgraft.core.tables import Tables
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.senses.placing.terms import term_from
from lexgraft.training.gold import Gold
from lexgraft.training.metrics import Figures
from lexgraft.training.senses import metrics
from lexgraft.training.trial import Trial


def score_matches(gold: Gold, trial: Trial) -> Figures:
    titles = trial.readers.tables.scan(ARTICLES).select("title").collect().to_series()
    return metrics.matching_figures(
        gold, titles, trial.readers.tables.read(LINKS).filter(position=1)
    )


def score_placements(gold: Gold, trial: Trial) -> Figures:
    placer = trial.readers.placer  # gold knows only the wordnet's own synsets
    terms = [term_from(*row) for row in gold.rows.select("lemma", "pos", "definition").rows()]
    places = placer.place(terms, placer.read(terms))
    operations = (places["operation"] == gold.rows["gold_operation"]).fill_null(False)
    return [
        *metrics.placing_figures(
            gold, places["target"], Hierarchy(trial.readers.wordnet.read(EDGES))
        ),
        gold.figure("right operation", operations.mean(), len(operations)),
    ]


def score_verdicts(gold: Gold, trial: Trial) -> Figures:
    edges = trial.readers.tables.read(EDGES).filter(pl.col("origin") != Origin.MINED)
    hierarchy = Hierarchy(edges)
    upward = edges.filter(pl.col("relation").is_in(UPWARD)).select(
        "relation", "target", synset="source"
    )
    added = gold.rows.join(_new_titles(trial.readers.tables), on="title").join(upward, on="synset")
    real = added.filter(verdict="new")
    placed = [
        metrics.is_acceptable(hierarchy, *row)
        for row in real.select("target", "synsets").iter_rows()
    ]
    exact = real.select(pl.col("synsets").list.contains(pl.col("target"))).to_series()
    kinds = (real["relation"] == "instance_hypernym") == (real["kind"] == "name")
    return [
        gold.figure(
            "new senses that are real and new", (added["verdict"] == "new").mean(), added.height
        ),
        gold.figure(
            "of those, under a labelled hypernym or its parent",
            pl.Series(placed, dtype=pl.Boolean).mean(),
            real.height,
        ),
        gold.figure("of those, under a labelled hypernym", exact.mean(), real.height),
        gold.figure("of those, rightly an instance or a class", kinds.mean(), real.height),
    ]


def score_wanted(gold: Gold, trial: Trial) -> Figures:
    added = _new_titles(trial.readers.tables).join(trial.readers.tables.read(SENSES), on="synset")
    found = gold.rows.with_columns(pl.col("word").str.to_lowercase()).join(
        added, on=["title", "word"], how="semi"
    )
    return [
        gold.figure(
            "wanted senses that came in", found.height / max(gold.rows.height, 1), gold.rows.height
        )
    ]


def _new_titles(tables: Tables) -> pl.DataFrame:
    new = tables.read(SYNSETS).filter(origin=Origin.WIKIPEDIA)
    return (
        tables.read(LINKS)
        .join(new, left_on="synset", right_on="id", how="semi")
        .select("title", "synset")
    )
