"""Scoring the papers' method, and its parts, against rated pairs."""

from lexgraft.apps.paper.features import Parts
from lexgraft.training.gold import Gold
from lexgraft.training.metrics import Figures, correlation_figures
from lexgraft.training.trial import Trial

_VARIANTS = {
    "paper, counts only": Parts(snippets=False),
    "paper, snippets only": Parts(counts=False),
    "paper, no clustering": Parts(clustering=False),
    "paper, singletons removed": Parts(singletons=False),
    "paper": Parts(),
}


def score_paper(gold: Gold, trial: Trial) -> Figures:
    """The rows of the ablation table in Bollegala, Matsuo and Ishizuka (2011)."""
    paper = trial.readers.paper
    pairs = gold.rows.select(first="word1", second="word2")
    measures, probabilities = paper.measures(pairs), paper.probabilities(pairs, _VARIANTS)
    table = measures.drop("note").hstack(probabilities.drop("note"))
    return [row for scores in table for row in correlation_figures(gold, scores, scores.name)]
