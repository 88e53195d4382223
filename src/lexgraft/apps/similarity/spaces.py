"""The vector spaces in which words and senses are compared."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import polars as pl

from lexgraft.apps.comparing.articles import kinds_of
from lexgraft.apps.comparing.terms import Meaning
from lexgraft.apps.comparing.vectors import CORPUS, QUICK, GlossVectors
from lexgraft.apps.comparing.weights import Weights
from lexgraft.apps.similarity.links import Links
from lexgraft.core.schemas import SENSES, Origin
from lexgraft.core.vectors import Vectors, unit
from lexgraft.lexicon.inventory import Inventory

# The sentence model reads a word in a sentence far better than a word alone.
FRAMES = {"pictured": "a photo of {}", "defined": 'The word "{}" means'}

_EVERYDAY = 20_000  # senses
_SAMPLE = 200  # of them; their mean is the origin of each of the model's spaces


class Spaces:
    """Gives unit vectors: the sentence model's, its quick ones, and the `corpus`'s own."""

    def __init__(self, inventory: Inventory, links: Links, vectors: GlossVectors) -> None:
        self._encoder, self._inventory = inventory.encoder, inventory
        self._neighbours, self._vectors, self.corpus = links.neighbours, vectors, vectors.corpus

    def read(self, glosses: Sequence[str], words: Sequence[str] = ()) -> dict[str, Vectors]:
        """The sentence model's vectors of the `glosses`, and of the words in each of the frames."""
        read = self._encode(glosses, words)
        return {space: unit(vectors - self._origins[space]) for space, vectors in read.items()}

    def at_synsets(self, numbers: Sequence[int | None]) -> Weights:
        """A row to each number, with all its weight on that synset."""
        rows = [{} if number is None else {number: 1.0} for number in numbers]
        return Weights.of(rows, self._inventory.synsets.height)

    def at_kinds(self, meanings: Sequence[Meaning]) -> Weights:
        """The same for the hypernym that each would have, if it is an article and no synset."""
        return self.at_synsets(kinds_of(meanings, self._inventory))

    def surroundings(self, meanings: Sequence[Meaning]) -> tuple[Vectors, Vectors]:
        """Each one's neighbours as a static embedding, and itself with them as the corpus's vector.

        Where there is no synset, the description stands in for the neighbours.
        """
        synsets, vectors = self.at_synsets([one.number for one in meanings]), self._vectors
        near, own = vectors.sums(synsets @ self._neighbours), vectors.sums(synsets)
        if unplaced := [at for at, one in enumerate(meanings) if one.number is None]:
            own[unplaced] = vectors.of_texts([meanings[at].gloss for at in unplaced])
            near[unplaced] = vectors.of_texts([meanings[at].description or "" for at in unplaced])
        return unit(near[:, QUICK]), unit(own[:, CORPUS] + unit(near[:, CORPUS]))

    def _encode(self, glosses: Sequence[str], words: Sequence[str]) -> dict[str, Vectors]:
        framed = [frame.format(word) for frame in FRAMES.values() for word in words]
        of_glosses, of_words = np.split(self._encoder([*glosses, *framed]), [len(glosses)])
        in_frames = zip(FRAMES, np.split(of_words, len(FRAMES)), strict=True)
        return {"glosses": of_glosses, **dict(in_frames)}

    @cached_property
    def _origins(self) -> dict[str, Vectors]:
        """What all texts of a kind share would make any two look alike."""
        senses = self._inventory.tables.scan(SENSES).filter(origin=Origin.WORDNET)
        ranked = senses.sort(-pl.col("tagged"), "rank", "synset", "word")
        common = ranked.head(_EVERYDAY).select("synset", "word").collect()
        sample = common.gather_every(max(common.height // _SAMPLE, 1))
        glosses = self._inventory.synsets["text"].gather(self._inventory.numbers(sample["synset"]))
        spaces = self._encode(glosses.to_list(), sample["word"].to_list())
        return {name: vectors.mean(axis=0) for name, vectors in spaces.items()}
