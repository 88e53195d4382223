"""From a query to its weighted terms."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from lexgraft.apps.expansion.candidates import Candidates, along_edges
from lexgraft.apps.expansion.feedback import corrected, from_passages, is_answered
from lexgraft.apps.expansion.model import CLASSES, LESS, LIGHT, Model, Models
from lexgraft.apps.expansion.passages import Passages
from lexgraft.apps.expansion.query import Query, QueryReader
from lexgraft.apps.expansion.ranking import best
from lexgraft.apps.expansion.words import stem
from lexgraft.apps.queries.offence import SENSITIVE
from lexgraft.core.arrays import Floats
from lexgraft.core.tables import Tables

_OWN = "query"  # the class of the query's own terms
_PHRASE_SHARE = 0.15
_MOSTLY, _OFTEN = 0.5, 0.1  # shares of a word's use
_HEAVIEST_ADDITION, _LIGHTEST = 0.8, 0.01  # the heaviest word of the query weighs 1


class Weighted(NamedTuple):
    term: str
    weight: float
    grade: str  # `_OWN`, or the SVM's class
    path: Callable[[], str | None]  # worked out only if it is shown


@dataclass(frozen=True)
class Expander:
    """`passages` holds the user's own documents, if the build has any."""

    reader: QueryReader
    passages: Passages | None
    slurs: frozenset[str] = frozenset()  # the stems of words that mostly are
    groups: frozenset[str] = frozenset()  # those of words that often name a group of people
    dated: frozenset[str] = frozenset()  # those of these that may not be offered

    @classmethod
    def of(cls, reader: QueryReader, folder: Path | None, tables: Tables) -> "Expander":
        """`folder` is where a build has stored its passages."""
        passages = Passages.read(folder) if folder else None
        stems = _sensitive_stems(tables.read(SENSITIVE)) if passages else ()
        return cls(reader, passages, *stems)

    def read(self, text: str) -> Query:
        return self.reader(text, self.passages)

    def evidence_for(self, query: Query) -> Passages | None:
        return self.passages if self.passages and is_answered(query, self.passages) else None

    def candidates(self, query: Query, models: Models) -> tuple[Candidates, Model]:
        if passages := self.evidence_for(query):
            return from_passages(query, passages, models.documents.settings), models.documents
        return along_edges(query, models.general.settings), models.general

    def expand(self, query: Query, models: Models) -> list[Weighted]:
        """The query's words in their order, its phrases, and then the additions by weight."""
        if not query.words:
            return []
        found, model = self.candidates(query, models)
        classes = model.classes(found.features)
        weights = found.weights * np.where(classes == LIGHT, model.settings.light, classes != LESS)
        # The documents' words come with no sense. Only a query about people makes one a label.
        unfit = self.slurs if self.groups.isdisjoint(query.stems) else self.slurs | self.dated
        is_fit = np.array([stem(term) not in unfit for term in found.terms], bool)
        kept = np.flatnonzero((weights > 0) & is_fit)
        own, added = found.own, weights[kept]
        if passages := self.evidence_for(query):
            words = [*query.words, *(found.terms[at] for at in kept)]
            both = corrected(query, passages, words, np.concatenate([own, added]), model.settings)
            own, added = np.split(both, [len(own)])
        terms = _own_terms(query, own)
        heaviest = max(terms.values())
        rows = [
            Weighted(term, max(round(float(weight / heaviest), 3), _LIGHTEST), _OWN, lambda: None)
            for term, weight in terms.items()
        ]
        added = np.minimum(added / heaviest, _HEAVIEST_ADDITION).round(3)
        for place in best(added * (added >= _LIGHTEST), model.settings.additions):
            at = int(kept[place])
            path = partial(found.path, at)
            rows.append(Weighted(found.terms[at], float(added[place]), CLASSES[classes[at]], path))
        return rows


def _sensitive_stems(sensitive: pl.DataFrame) -> list[frozenset[str]]:
    """The `slurs`, `groups` and `dated` of an `Expander`."""
    usage = pl.col("usage")
    shares = sensitive.group_by("word").agg(
        slurs=usage.filter("offensive").sum() >= _MOSTLY,
        groups=usage.sum() >= _OFTEN,
        dated=usage.filter(~pl.col("may_be_offered")).sum() >= _OFTEN,
    )
    return [frozenset(map(stem, shares.filter(kind)["word"])) for kind in shares.columns[1:]]


def _own_terms(query: Query, weights: Floats) -> dict[str, float]:
    """A phrase takes its weight out of its words', so an engine without phrases loses nothing."""
    left, phrases = weights.copy(), {}
    for phrase, places in query.phrases.items():
        phrases[phrase] = _PHRASE_SHARE * left[places].min()
        left[places] -= phrases[phrase]
    terms = dict(zip(query.words, left, strict=True)) | phrases
    # The rest is there too, so that the expansion finds whatever the plain query does.
    openers = {phrase.split()[0] for phrase in phrases}
    rest = {term: is_name or term in openers for term, is_name in query.typed.items()}
    return terms | {
        term: weights.min() * counts for term, counts in rest.items() if term not in terms
    }
