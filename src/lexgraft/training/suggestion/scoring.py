"""Scoring suggestions against queries whose sense is known."""

import numpy as np

from lexgraft.core.spelling import as_word
from lexgraft.training.gold import Gold
from lexgraft.training.metrics import Figures, share_interval
from lexgraft.training.trial import Trial

_ALL = 100  # suggestions


def score_queries(gold: Gold, trial: Trial) -> Figures:
    """A row's `senses` are the right ones of its ambiguous `word`."""
    suggest, terms = trial.readers.suggester, trial.readers.query_terms
    verdicts = []
    for query, word, senses in gold.rows.select("query", "word", "senses").iter_rows():
        right, found = senses.split("|"), suggest(query, _ALL)
        own = [one for one in found if as_word(one.word) == as_word(word)]
        commonest = [sense for term in terms(word) for sense in term.senses]
        verdicts.append(
            (
                any(one.sense in right for one in found[:1]),
                any(one.sense in right for one in own[:1]),
                any(one.synset in right for one in commonest[:1]),
            )
        )
    measures = (
        ("first suggestion is for the word, in the right sense", "lexgraft"),
        ("the word's first suggestion has the right sense", "lexgraft"),
        ("the word's first suggestion has the right sense", "most used sense"),
    )
    return [
        gold.figure(measure, hits.mean(), len(hits), method, share_interval(hits))
        for (measure, method), hits in zip(measures, np.array(verdicts).T, strict=True)
    ]
