"""Mending the network's answers where its training sets use a label loosely, or miss an edge."""

from collections.abc import Iterable

import numpy as np

from lexgraft.apps.comparing.batches import Columns
from lexgraft.apps.relate.labels import LABELS
from lexgraft.apps.relate.observing import BY_EDGES
from lexgraft.apps.relate.pairs import strength
from lexgraft.core.arrays import Flags, Floats

_THINGS = (
    *("animal", "artifact", "body", "food", "location"),
    *("object", "phenomenon", "plant", "shape", "substance"),
)
_POLAR = ("feeling", "state")  # joy and sadness are siblings, and opposites too
_CONTENTS = ("animal", "food", "person")
_LISTED = 0.11  # of a pair's snippets, with a comma between; opposites come in twos, with "and"
_MAIN_SENSES = strength(np.array(0.2))  # a path joins this much of the two terms' use
_SIBLINGS = strength(np.array(0.04))  # a fifth of each one's use has the same parent
_VAGUE = ("related", "none")


class Features:
    """What the named features plainly say of each pair."""

    def __init__(self, features: Columns) -> None:
        self._features = features

    def share(self, end: str, lexfiles: Iterable[str]) -> Floats:
        """Of a term's use, as a noun in one of these files. Another wordnet may lack some."""
        nothing = np.zeros_like(self._features["same lexfile"])
        roots = [self._features.get(f"{end}:lexfile noun.{name}", nothing) for name in lexfiles]
        return np.asarray(np.square(roots).sum(axis=0))

    def things(self) -> Flags:
        return (self.share("a", _THINGS) > 0.5) & (self.share("b", _THINGS) > 0.5)

    def unopposed(self) -> Flags:
        return self._no_path("opposite", "indirect opposite")

    def no_part(self) -> Flags:
        return self._no_path("inherited part", "part's part", "child's part", "part's parent")

    def two_of_many(self) -> Flags:
        """Things of one kind, or nouns that the text lists or the graph has side by side."""
        features = self._features
        nouns = np.minimum(features.get("a:pos n", 0), features.get("b:pos n", 0)) > 0.5
        listed = features["a:comma"] ** 2 + features["b:comma"] ** 2 > _LISTED
        polar = np.maximum(self.share("a", _POLAR), self.share("b", _POLAR)) > 0.3
        siblings = (features[f"sibling {BY_EDGES}"] > _SIBLINGS) & ~polar
        one_kind = self.things() & (features["same lexfile"] > 0.5)
        return np.asarray(one_kind | nouns & (listed | siblings))

    def mainly(self, path: str, start: str, end: str) -> Flags:
        """Whether the path leads from a main sense to a main sense, and less so the other way."""
        forth, back = (self._features[f"{one}:{path} {BY_EDGES}"] for one in (start, end))
        return (forth > _MAIN_SENSES) & (forth > back)

    def _no_path(self, *paths: str) -> Flags:
        found = sum(self._features[f"{end}:{path} {BY_EDGES}"] for end in "ab" for path in paths)
        return np.asarray((found == 0) & (self._features[f"shown {BY_EDGES}"] > 0))


def corrected(probabilities: Floats, columns: Columns) -> Floats:
    """Pairs by labels. A label that cannot hold gives its probability to the one that does."""
    features, probabilities = Features(columns), probabilities.copy()

    def move(pairs: Flags, wrong: Iterable[str], right: str) -> None:
        for label in wrong if pairs.any() else ():
            probabilities[pairs, LABELS.index(right)] += probabilities[pairs, LABELS.index(label)]
            probabilities[pairs, LABELS.index(label)] = 0

    move(features.unopposed() & features.two_of_many(), ["antonym"], "co_hyponym")
    for start, end, part, above in (
        ("a", "b", "meronym", "hypernym"),
        ("b", "a", "holonym", "hyponym"),
    ):
        # A cup holds coffee, and a hospital doctors. Neither is made of them.
        holds = (features.share(start, ["artifact"]) > 0.4) & (features.share(end, _CONTENTS) > 0.5)
        move(holds & features.no_part(), [part], "related")
        move(features.mainly("ancestor", start, end), _VAGUE, above)
        move(features.mainly("inherited part", start, end), _VAGUE, part)
    move(columns["same use"] > 0.5, [*_VAGUE, "co_hyponym"], "synonym")
    opposed = np.maximum(*(columns[f"{end}:opposite {BY_EDGES}"] for end in "ab")) > _MAIN_SENSES
    move(opposed, [*_VAGUE, "co_hyponym", "meronym", "holonym"], "antonym")
    return probabilities
