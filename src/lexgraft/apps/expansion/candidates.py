"""The terms that could be added to a query, and what speaks for each."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lexgraft.apps.expansion.model import Settings
from lexgraft.apps.expansion.neighbours import KINDS
from lexgraft.apps.expansion.query import Lead, Query
from lexgraft.apps.expansion.words import FILLER, stems_of
from lexgraft.core.arrays import Floats
from lexgraft.core.edges import SYNONYM

# Without documents to confirm it, a word needs this much. Associates are often mere siblings.
_LEAST_STRENGTH = {
    SYNONYM: 0.15,
    "derived": 0.2,
    "broader": 0.2,
    "narrower": 0.2,
    "associated": 0.3,
}


@dataclass(frozen=True)
class Candidates:
    """`own` has the weights of the query's words. All else goes with `terms`."""

    own: Floats
    terms: list[str]
    weights: Floats
    features: dict[str, Floats]  # for the SVM
    path: Callable[[int], str]


def plain_weights(query: Query, settings: Settings) -> Floats:
    """What the query's words weigh by the query and the wordnet alone."""
    factors = [settings.filler if word in FILLER else 1 for word in query.words]
    return np.asarray(query.repeats * factors * (1 + query.tagged) ** -settings.everyday)


def along_edges(query: Query, settings: Settings) -> Candidates:
    """The synonyms and near neighbours of the senses that the query means."""
    own, leads = plain_weights(query, settings), _worth_adding(query)
    # An engine adds up the scores of a phrase's words, so they share its weight.
    shares = [own[lead.place] / len(stems_of(lead.neighbour.word)) for lead in leads]
    described = {
        "sense": [lead.sense for lead in leads],
        "likeness": [lead.likeness for lead in leads],
        "weight": [lead.neighbour.weight for lead in leads],
        "usage": [lead.neighbour.usage for lead in leads],
        "mined": [lead.neighbour.mined for lead in leads],
        "phrase": [" " in lead.neighbour.word for lead in leads],
        **{kind: [lead.neighbour.kind == kind for lead in leads] for kind in KINDS},
    }
    return Candidates(
        own,
        [lead.neighbour.word for lead in leads],
        settings.edges * np.array([lead.strength for lead in leads]) * shares,
        {name: np.array(values, float) for name, values in described.items()},
        lambda at: leads[at].path,
    )


def _worth_adding(query: Query) -> list[Lead]:
    """The strong leads that find something new: "sports car" does not, once there is "car"."""
    chosen: dict[frozenset[str], Lead] = {}
    for lead in query.leads:
        found = lead.neighbour
        if lead.strength >= _LEAST_STRENGTH[found.kind] and found.word not in FILLER:
            stems = stems_of(found.word)
            if not stems.issubset(query.stems) and not any(map(stems.issuperset, chosen)):
                chosen[stems] = lead
    return list(chosen.values())
