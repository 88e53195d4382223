"""Each term of a batch as a mixture of its senses, and as vectors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexgraft.apps.comparing.terms import Term
from lexgraft.apps.comparing.vectors import crossed
from lexgraft.apps.comparing.weights import Weights
from lexgraft.apps.similarity.meanings import MOST_MEANINGS
from lexgraft.apps.similarity.spaces import Spaces
from lexgraft.core.arrays import Floats, Ints, offsets_of, owners
from lexgraft.core.vectors import DIMENSIONS, Vectors, cosines, unit

_BARE_NAME = 0.25  # the weight of a name itself, beside its gloss
_FIT = 4  # how strongly a sense is favoured for being what the bare word suggests
_RARE_SENSE = 0.2  # the power of a sense's share that discounts its closeness


@dataclass(frozen=True)
class Profiles:
    """Each has a row to a term."""

    terms: Sequence[Term]
    senses: Vectors  # by meanings, by dimensions. Rare ones are shorter, and absent ones NaN
    synsets: Weights  # its share in each synset
    kinds: Weights  # the synsets that would be its hypernyms, if it is an article and no synset
    vectors: dict[str, Vectors]
    focus: Vectors  # 1 if all of its senses say the same, and less as they scatter

    def closest_senses(self, first: Ints, second: Ints) -> tuple[Floats, Ints, Ints]:
        """How near each pair's nearest two meanings are, and their places in their terms."""
        closeness = crossed(self.senses, first, second).reshape(-1, MOST_MEANINGS**2)
        best = np.nanargmax(closeness, axis=1)
        return closeness[np.arange(len(best)), best], *np.divmod(best, MOST_MEANINGS)


def profile(terms: Sequence[Term], spaces: Spaces) -> Profiles:
    """No profile depends on the rest of its batch."""
    words = [term.word for term in terms]
    meanings = [meaning for term in terms for meaning in term.meanings]
    offsets = offsets_of(np.array([len(term.meanings) for term in terms], np.int64))
    term_of, each = owners(offsets), np.arange(len(meanings))
    framed = spaces.read([meaning.gloss for meaning in meanings], words)
    glosses = framed.pop("glosses")

    fit = cosines(framed["pictured"], term_of, glosses, each)
    weights = np.array([meaning.prior for meaning in meanings]) * np.exp(_FIT * fit)
    shares = (weights / np.bincount(term_of, weights)[term_of]).astype(np.float32)
    mixture = Weights(offsets, each, shares, len(meanings))

    neighbours, in_text = spaces.surroundings(meanings)
    sense_vectors = unit(glosses + neighbours)
    mixed = mixture.mix(sense_vectors)
    glossed = unit(mixture.mix(glosses))
    # A bare word would bring back senses that an id rules out, and most bare names say nothing.
    singular = [at for at, term in enumerate(terms) if term.source in ("id", "article", "mentions")]
    for frame in framed.values():
        frame[singular] = unit(glossed[singular] + frame[singular] * _BARE_NAME)
    vectors = framed | {
        "glosses": glossed,
        "neighbours": unit(mixture.mix(neighbours)),
        "senses": unit(mixed),
        "blend": unit(2 * unit(mixed) + framed["pictured"] + framed["defined"] / 2),
        "word_in_text": spaces.corpus(words),
        "senses_in_text": unit(mixture.mix(in_text)),
    }
    vectors["blend_in_text"] = unit(vectors["word_in_text"] + vectors["senses_in_text"])

    likeliest = np.maximum.reduceat(shares, offsets[:-1])
    sense_vectors *= (shares / likeliest[term_of])[:, None] ** _RARE_SENSE
    senses = np.full((len(terms), MOST_MEANINGS, DIMENSIONS), np.nan, np.float32)
    senses[term_of, each - offsets[term_of]] = sense_vectors
    return Profiles(
        terms,
        senses,
        mixture @ spaces.at_synsets([meaning.number for meaning in meanings]),
        mixture @ spaces.at_kinds(meanings),
        vectors,
        np.linalg.norm(mixed, axis=1),
    )
