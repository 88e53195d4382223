"""The vector spaces in which words and senses are compared."""

from functools import cached_property

import numpy as np
import polars as pl

from lexgraft.core.schemas import Origin
from lexgraft.core.vectors import DIMENSIONS, Vectors, unit
from lexgraft.evidence.word_vectors import WordVectors
from lexgraft.uses.readers import Readers
from lexgraft.uses.similarity.links import Links

# The sentence model reads a word in a sentence far better than a word alone.
FRAMES = {"pictured": "a photo of {}", "defined": 'The word "{}" means'}

_EVERYDAY = 20_000  # senses
_SAMPLE = 200  # of them; their mean is the origin of each of the model's spaces
_GLOSSES_AT_ONCE = 10_000


class Spaces:
    """Gives unit vectors: the sentence model's, its quick ones, and the `corpus`'s own."""

    def __init__(self, readers: Readers) -> None:
        self.corpus = WordVectors(readers.steps["vectors"])
        self._encoder, self._inventory = readers.encoder, readers.inventory
        self._synsets = self._inventory.synsets
        self._neighbours = readers.one(Links).neighbours
        # Filled as synsets are asked for: a quick vector, and then the text's own.
        self._quick = np.zeros((self._synsets.height, DIMENSIONS + self.corpus.width), np.float32)
        self._filled = np.zeros(self._synsets.height, bool)

    def glosses(self, texts: pl.Series) -> Vectors:
        return unit(self._encoder(texts.to_list()) - self._origins["gloss"])

    def words(self, words: pl.Series, frame: str) -> Vectors:
        return unit(self._in_frame(words, frame) - self._origins[frame])

    def surroundings(self, senses: pl.DataFrame) -> tuple[Vectors, Vectors]:
        """Each sense's neighbours as a quick vector, and the sense with them as a word vector.

        `senses` has `number`, `gloss` and `description`, which stands in where there is no synset.
        """
        placed = senses["number"].is_not_null().to_numpy()
        numbers = senses["number"].drop_nulls().to_numpy()
        links = self._neighbours[numbers]
        self._fill(np.union1d(numbers, links.indices))
        own, near = np.zeros((2, senses.height, self._quick.shape[1]), np.float32)
        own[placed], near[placed] = self._quick[numbers], links @ self._quick
        if not placed.all():
            own[~placed] = self._quickly(senses["gloss"].filter(~placed))
            near[~placed] = self._quickly(senses["description"].filter(~placed))
        in_text = own[:, DIMENSIONS:] + unit(near[:, DIMENSIONS:])
        return unit(near[:, :DIMENSIONS]), unit(in_text)

    def _fill(self, numbers: np.ndarray) -> None:
        missing = numbers[~self._filled[numbers]]
        for start in range(0, len(missing), _GLOSSES_AT_ONCE):
            part = missing[start : start + _GLOSSES_AT_ONCE]
            self._quick[part] = self._quickly(self._synsets["text"].gather(part))
            self._filled[part] = True

    def _quickly(self, texts: pl.Series) -> Vectors:
        listed = texts.to_list()
        return np.hstack([self._encoder.quick(listed), self.corpus.of_texts(listed)])

    def _in_frame(self, words: pl.Series, frame: str) -> Vectors:
        return self._encoder([FRAMES[frame].format(word) for word in words])

    @cached_property
    def _origins(self) -> dict[str, Vectors]:
        """What all texts of a kind share would make any two look alike."""
        senses = self._inventory.senses.filter(origin=Origin.WORDNET)
        common = senses.sort(-pl.col("tagged"), "rank", "synset", "word").head(_EVERYDAY)
        sample = common.gather_every(max(common.height // _SAMPLE, 1))
        spaces = {frame: self._in_frame(sample["word"], frame) for frame in FRAMES}
        glosses = self._synsets["text"].gather(self._inventory.numbers(sample["synset"]))
        spaces["gloss"] = self._encoder(glosses.to_list())
        return {name: vectors.mean(axis=0) for name, vectors in spaces.items()}
