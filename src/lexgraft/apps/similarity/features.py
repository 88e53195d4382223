"""The features of pairs of terms. Each is the same both ways round."""

import numpy as np

from lexgraft.apps.comparing.batches import Columns, as_words
from lexgraft.apps.comparing.weights import Weights, overlaps
from lexgraft.apps.similarity.links import Links
from lexgraft.apps.similarity.profiles import Profiles
from lexgraft.apps.word_pairs import ENDS
from lexgraft.core.arrays import Floats, Ints
from lexgraft.core.vectors import cosines
from lexgraft.evidence.protocol import Evidence
from lexgraft.relations.measures import pair_counts

_FADE = 0.6  # of a synset's share, at each step up the hierarchy
_HIGHEST = 8  # steps above a synset's parents
_HALF_TRUST = 40  # the rarer word's passages at which the text counts half
_VOUCHERS = {"_in_text": "trust", "_in_graph": "placed"}
_VERB, _ADJECTIVE = 1, 2  # columns of `Links.parts_of_speech`


def measure(
    profiles: Profiles, first: Ints, second: Ints, links: Links, evidence: Evidence
) -> Columns:
    """A row to each pair, with its `trust` in the text and whether it is `placed` in the graph."""
    return (
        {name: cosines(rows, first, rows, second) for name, rows in profiles.vectors.items()}
        | {"closest_senses": profiles.closest_senses(first, second)[0]}
        | _ordered("focus", profiles.focus[first], profiles.focus[second])
        | _in_graph(profiles, first, second, links)
        | _in_text(profiles, first, second, evidence)
    )


def discounted(features: Columns) -> Columns:
    """Fade out what the text and the graph cannot vouch for. This is what the models see."""
    return features | {
        name: column * features[voucher]
        for ending, voucher in _VOUCHERS.items()
        for name, column in features.items()
        if name.endswith(ending)
    }


def _in_graph(profiles: Profiles, first: Ints, second: Ints, links: Links) -> Columns:
    def meet(left: Weights, right: Weights) -> Floats:
        """The chance, both ways round, that walks from the two terms end at one synset."""
        both = overlaps(left, first, right, second) + overlaps(left, second, right, first)
        return np.minimum(np.sqrt(both / 2), 1)

    def overlap(walk: Weights) -> Floats:
        """The cosine of the square roots of the two terms' weights."""
        roots, lengths = walk.holding(np.sqrt(walk.data)), np.sqrt(np.maximum(walk.totals(), 1e-9))
        return np.asarray(overlaps(roots, first, roots, second) / lengths[first] / lengths[second])

    own, located = profiles.synsets, profiles.synsets + profiles.kinds
    parents = above = step = own @ links.parents + profiles.kinds
    for _ in range(_HIGHEST):
        step = step @ links.parents * _FADE
        above = above + step
    near = located + own @ links.neighbours
    variants = own + own @ links.variants * 0.5
    kin = variants + parents * 0.5
    speech, tangible = located.mix(links.parts_of_speech), located.mix(links.tangible)
    features = {
        "synonyms": overlap(own),
        "siblings": meet(parents, parents),
        "ancestors": overlap(own + above),
        "kin": overlap(kin),
        "walk": overlap(near + near @ links.neighbours),
        "lexfiles": overlap(located @ links.lexfiles),
        "linked": meet(own @ links.associates + profiles.kinds, own),
        "hypernym": meet(above, own),
        "part": meet(own @ links.parts, own),
        "mined": meet(own @ links.mined, own),
        "antonyms": meet(own @ links.antonyms, own),
        "antonym_variants": meet(variants @ links.antonyms, variants),
        "antonym_kin": meet(kin @ links.antonyms, kin),
        "same_pos": cosines(speech, first, speech, second),
        "verbs": speech[first, _VERB] + speech[second, _VERB],
        "adjectives": speech[first, _ADJECTIVE] + speech[second, _ADJECTIVE],
        **_ordered("tangible", tangible[first], tangible[second]),
    }
    placed = np.sign(located.totals())
    named = {f"{name}_in_graph": values for name, values in features.items()}
    return named | {"placed": placed[first] * placed[second]}


def _in_text(profiles: Profiles, first: Ints, second: Ints, evidence: Evidence) -> Columns:
    """Ratios only, so that one model serves texts of any size."""
    words = as_words([term.word for term in profiles.terms], first, second)
    counts = pair_counts(words, evidence)
    ones, others, both = (counts[f"{end}_passages"].to_numpy() for end in (*ENDS, "joint"))
    passages, fewer = max(evidence.size.passages, 1), np.minimum(ones, others)
    # Text is blind to senses, so it says nothing of a synset that is named by its id.
    is_word = np.array([term.source != "id" for term in profiles.terms], bool)
    usable = is_word & profiles.vectors["word_in_text"].any(axis=1)
    return {
        "trust": fewer / (fewer + _HALF_TRUST) * usable[first] * usable[second],
        "pmi_in_text": np.log((both + 1) / (ones * others / passages + 1)),
        "shared_in_text": np.sqrt(both / np.sqrt(ones * others + 1)),
        "imbalance_in_text": np.abs(np.log1p(ones) - np.log1p(others)),
    }


def _ordered(name: str, ones: Floats, others: Floats) -> Columns:
    return {f"least_{name}": np.minimum(ones, others), f"most_{name}": np.maximum(ones, others)}
