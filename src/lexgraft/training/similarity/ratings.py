"""Scoring similarity against rated pairs."""

import polars as pl

from lexgraft.apps.similarity.methods import SCORES
from lexgraft.training.gold import Gold
from lexgraft.training.metrics import Figures, correlation_figures
from lexgraft.training.trial import Trial

_ABLATIONS = {"text": "trust", "graph": "placed"}  # each part, and the feature that admits it
_NAMED = 6  # points in each plot


def score_ratings(gold: Gold, trial: Trial) -> Figures:
    """A file does not say which of the two it rates, so both are scored."""
    pairs = gold.rows.select(first="word1", second="word2")
    scores = trial.readers.similarity.scores(pairs)
    figures = [row for name in SCORES for row in correlation_figures(gold, scores[name], name)]
    for part, switch in _ABLATIONS.items() if trial.ablations else ():
        without = trial.readers.similarity.scores(pairs, switch)
        for name in SCORES:
            figures += correlation_figures(gold, without[name], f"{name}, without the {part}")
    if trial.plots:
        _plot(gold, gold.rows.hstack(scores).filter(pl.col("note").is_null()), trial)
    return figures


def _plot(gold: Gold, rows: pl.DataFrame, trial: Trial) -> None:
    """Each score against the ratings, naming the pairs on whose rank the two differ most."""
    from lexgraft.core.plots import OLD, WARM, new_figure

    figure = new_figure(10, 5.8)
    figure.suptitle(f"{gold.name}: {rows.height:,} of {gold.rows.height:,} pairs")
    for axes, name in zip(figure.subplots(1, 2), SCORES, strict=True):
        axes.scatter(rows["score"], rows[name], s=12, color=OLD, alpha=0.5, linewidths=0)
        axes.set(xlabel="rating", ylabel=name, ylim=(0, 1.02))
        miss = (pl.col("score").rank() - pl.col(name).rank()).abs()
        worst = rows.sort(-miss, "line").head(_NAMED)
        axes.scatter(worst["score"], worst[name], s=14, color=WARM)
        key = []
        named = worst.select("word1", "word2", "score", name).iter_rows()
        for number, (first, second, x, y) in enumerate(named, 1):
            axes.annotate(
                str(number), (x, y), (3, 2), textcoords="offset points", color=WARM, size=7
            )
            key.append(f"{number}  {first} – {second}")
        axes.text(0, -0.14, "\n".join(key), transform=axes.transAxes, va="top", color=WARM)
    trial.save(figure, f"{gold.path.stem}-scatter")
