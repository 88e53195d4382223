"""What the user's own documents say of a query: its best passages propose and weigh terms."""

import numpy as np

from lexgraft.apps.expansion.candidates import Candidates, plain_weights
from lexgraft.apps.expansion.model import Settings
from lexgraft.apps.expansion.passages import Passages
from lexgraft.apps.expansion.query import Lead, Query
from lexgraft.apps.expansion.ranking import best
from lexgraft.apps.expansion.words import stem, stems_of
from lexgraft.core.arrays import Floats, Ints

_PASSAGES_READ = 100
_PASSAGES_CITED = 10
_PASSAGES_COMPARED = 200
_LEAST_PASSAGES = 3  # that match the query, for them to be asked
_MOST_PROPOSED = 60
_UNRELATED, _RELATED = 0.25, 0.4  # cosines of a query and a passage
_LEAST_KEPT = 0.2  # of a query word's weight, however the correction goes


def is_answered(query: Query, passages: Passages) -> bool:
    """Whether the documents know most of the query's words, and use them in a few passages."""
    numbers = passages.find(query.stems)
    known = numbers[numbers >= 0]
    return 2 * len(known) > len(numbers) and passages.frequency[known].max() >= _LEAST_PASSAGES


def from_passages(query: Query, passages: Passages, settings: Settings) -> Candidates:
    """The words that stand out in the best passages, and those there that edges lead to."""
    numbers = passages.find(query.stems)
    is_known = numbers >= 0
    known = numbers[is_known]
    own = plain_weights(query, settings)
    own[is_known] *= passages.burstiness[known] ** settings.burstiness
    own[is_known] *= passages.rarity[known] ** settings.rarity
    own = np.minimum(own, own[is_known].max()) / own[is_known].sum()

    chosen, trust = _best_passages(query, passages, known, own[is_known], settings)
    salience, size = passages.salience[chosen], len(passages.words)
    trusts = np.repeat(trust, np.diff(salience.indptr))
    mass = np.asarray(np.bincount(salience.indices, trusts * salience.data, size), float)
    spread = np.bincount(salience.indices, trusts, size)
    holders = np.bincount(salience.indices, minlength=size)
    cited = np.bincount(salience[:_PASSAGES_CITED].indices, minlength=size)

    leads = _confirmed_leads(query, passages, mass)
    proposed = best(mass * (holders > 1) * passages.is_topical, _MOST_PROPOSED).tolist()
    new = np.array(sorted({*proposed, *leads} - {*known.tolist()}), np.int64)
    share = mass / mass[[*known, *new]].sum()
    feedback = settings.feedback * _confidence(query, passages, chosen)
    tie = np.array([leads[n].strength * own[leads[n].place] if n in leads else 0 for n in new])
    weights = feedback * share[new] + settings.edges * tie
    features = {
        "share": np.log(share[new] + 1e-4),
        "spread": spread[new],
        "cited": np.log1p(cited[new]),
        "rarity": passages.rarity[new],
        "burstiness": np.log(passages.burstiness[new]),
        "edge": np.array([leads[n].strength if n in leads else 0 for n in new]),
    }
    own[is_known] += feedback * share[known]

    def path(at: int) -> str:
        number = new[at]
        held, read = (cited, _PASSAGES_CITED) if cited[number] else (holders, _PASSAGES_READ)
        seen = f"in {held[number]} of the {min(read, len(chosen))} best passages"
        if number in leads:
            return f"{leads[number].path}, {seen}"
        return f"query > {seen} > {passages.words[number]}"

    return Candidates(own, [passages.words[number] for number in new], weights, features, path)


def corrected(
    query: Query, passages: Passages, terms: list[str], weights: Floats, settings: Settings
) -> Floats:
    """Move the weights so that BM25 ranks the best passages more as their meaning would.

    An engine sees only terms and weights. So what the sentence vectors add to the passages' scores
    is put into the weights, by a ridge regression. `terms` starts with the query's own words.
    """
    if passages.vectors is None or query.vector is None or not settings.correction:
        return weights
    numbers = passages.find([stem(term) for term in terms])
    is_known = numbers >= 0
    columns = passages.bm25[:, numbers[is_known]]
    scores = columns @ weights[is_known]
    chosen = best(scores, _PASSAGES_COMPARED)
    gain = scores[chosen[0]] * (passages.vectors[chosen] @ query.vector)
    held = columns[chosen].toarray().astype(float)
    held -= held.mean(axis=0)
    gram = held.T @ held
    ridge = (gram.diagonal().mean() / settings.correction + 1e-9) * np.eye(len(gram))
    moved = weights.copy()
    moved[is_known] += np.linalg.solve(gram + ridge, held.T @ gain)
    return np.maximum(moved, _LEAST_KEPT * weights * (np.arange(len(terms)) < len(query.words)))


def _best_passages(
    query: Query, passages: Passages, stems: Ints, weights: Floats, settings: Settings
) -> tuple[Ints, Floats]:
    """The passages that match best, the best first, and each one's share of the trust."""
    scores = passages.bm25[:, stems] @ weights
    chosen = best(scores, _PASSAGES_READ)
    merit = _standard(scores[chosen])
    if passages.vectors is not None and query.vector is not None:
        merit += settings.meaning * _standard(passages.vectors[chosen] @ query.vector)
    trust = np.exp(_standard(merit) / settings.temperature)
    order = np.argsort(-trust.round(6), kind="stable")
    return chosen[order], trust[order] / trust.sum()


def _confidence(query: Query, passages: Passages, chosen: Ints) -> float:
    """From 1, down to 0 where even the best passages are about something else."""
    if passages.vectors is None or query.vector is None:
        return 1
    nearest = (passages.vectors[chosen] @ query.vector).max()
    return float(np.interp(nearest, (_UNRELATED, _RELATED), (0, 1)))


def _confirmed_leads(query: Query, passages: Passages, mass: Floats) -> dict[int, Lead]:
    """The strongest lead to each stem that the best passages use. Phrases go word by word."""
    leads: dict[int, Lead] = {}
    for lead in query.leads:
        numbers = [passages.numbers.get(one, -1) for one in stems_of(lead.neighbour.word)]
        if lead.strength > 0 and all(number >= 0 and mass[number] for number in numbers):
            for number in filter(passages.is_topical.item, numbers):
                leads.setdefault(number, lead._replace(sense=lead.sense / len(numbers)))
    return leads


def _standard(values: Floats) -> Floats:
    return np.asarray((values - values.mean()) / (values.std() + 1e-6), float)
