"""The terms that could be added to a query, and what speaks for each."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lexgraft.uses.expansion.model import Settings
from lexgraft.uses.expansion.neighbours import KINDS, SYNONYM
from lexgraft.uses.expansion.passages import Floats
from lexgraft.uses.expansion.query import Query
from lexgraft.uses.expansion.words import is_filler, stems_of

# Without documents to confirm it, a word needs this much. A synonym is the safer bet.
_LEAST_STRENGTH = {SYNONYM: 0.15, "other": 0.2}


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
    factors = [settings.filler if is_filler(word) else 1 for word in query.words]
    return np.asarray(query.repeats * factors * (1 + query.tagged) ** -settings.everyday)


def along_edges(query: Query, settings: Settings) -> Candidates:
    """The synonyms and near neighbours of the senses that the query means."""
    own, leads = plain_weights(query, settings), []
    taken = set(query.stems)
    for lead in query.leads:
        stems = stems_of(lead.neighbour.word)
        least = _LEAST_STRENGTH.get(lead.neighbour.kind, _LEAST_STRENGTH["other"])
        if lead.strength >= least and not stems <= taken and not is_filler(lead.neighbour.word):
            leads.append(lead)
            taken |= stems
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
