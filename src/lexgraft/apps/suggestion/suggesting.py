"""Rewordings of a query, grouped by the senses of its most ambiguous word."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexgraft.apps.queries.meanings import Meanings
from lexgraft.apps.queries.offence import SENSITIVE
from lexgraft.apps.suggestion.focus import Focus, Reading
from lexgraft.apps.suggestion.substitutes import Kind
from lexgraft.apps.suggestion.wordings import Wording, Wordings
from lexgraft.core.errors import LexgraftError
from lexgraft.core.models import load_model
from lexgraft.core.scorer import Scorer
from lexgraft.core.spelling import encodable
from lexgraft.core.tables import Tables

_FOCUS = Path(__file__).parent / "models/focus.json"
_LONGEST_QUERY = 1_000  # characters
_LEAST_CHANCE = 0.05  # of a sense that is offered besides the likeliest
_LIKELY = 0.15  # a sense that is less so gets one row: its label, if it has one
_MOST_OF_A_SENSE = 4


class Suggestion(NamedTuple):
    query: str
    sense: str
    score: float
    word: str
    kind: str
    definition: str | None


class Suggester:
    def __init__(
        self, focus: Focus, meanings: Meanings, wordings: Wordings, tables: Tables
    ) -> None:
        self._focus, self._meanings, self._wordings = focus, meanings, wordings
        marked = tables.read(SENSITIVE).filter("offensive")
        self._slurs = set(marked.select("word", "synset").iter_rows())

    def __call__(self, query: str, limit: int) -> list[Suggestion]:
        """The senses of one word come first, the likeliest leading, then the other words."""
        if len(query) > _LONGEST_QUERY:
            raise LexgraftError(f"a query may have {_LONGEST_QUERY:,} characters at most")
        if limit < 1:
            raise LexgraftError("the limit must be at least 1")
        query = encodable(query)
        found: dict[str, Suggestion] = {}
        ceiling = 1.0  # scores fall from row to row, so that sorting by them keeps the groups
        for one in self._all(" ".join(query.split())):
            ceiling = min(ceiling, round(one.score, 4))
            found.setdefault(one.query.lower(), one._replace(score=ceiling))
            if len(found) == limit:
                break
        return list(found.values())

    def _all(self, query: str) -> Iterator[Suggestion]:
        readings = self._focus.readings(query)
        wanted = load_model(_FOCUS, Scorer.read).log_odds(self._focus.features(query, readings))
        is_chief = True
        for at in np.argsort(-wanted, kind="stable"):
            if is_chief or not readings[at].is_idiom:
                share = float(np.exp(wanted[at] - wanted.max()))
                for one in self._of_word(query, readings[at], is_chief):
                    yield one._replace(score=one.score * share)
                    is_chief = False

    def _of_word(self, query: str, reading: Reading, is_chief: bool) -> Iterator[Suggestion]:
        """The chief word is reworded in each likely or much used sense, the others in one."""
        term, likeliest = reading.term, next(iter(reading.probabilities))
        common = {one.synset for one in term.senses if one.usage >= _LIKELY}
        for sense, chance in reading.probabilities.items():
            is_offered = is_chief and (chance >= _LEAST_CHANCE or sense in common)
            if not (sense == likeliest or (is_offered and (term.word, sense) not in self._slurs)):
                continue
            label = self._wordings.label(query, term, sense) if is_chief else None
            if sense == likeliest or chance >= _LIKELY:
                wordings = self._wordings.best(query, reading, sense, label, _MOST_OF_A_SENSE)
            elif label:
                wordings = [Wording(1, label, Kind.LABEL)]
            else:
                wordings = self._wordings.best(query, reading, sense, None, 1)
            if sense == likeliest and not wordings:
                return  # a word must not lead with a sense that it probably does not have
            definition = self._meanings.definition(sense)
            for worth, text, kind in wordings:
                score = chance * (0.8 + 0.2 * worth / wordings[0].worth)
                yield Suggestion(text, sense, score, term.text, str(kind), definition)
