"""Rewordings of a query, grouped by the senses of its most ambiguous word."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexgraft.core.errors import LexgraftError
from lexgraft.senses.keys import name_key
from lexgraft.senses.scorer import Scorer
from lexgraft.uses.readers import Readers
from lexgraft.uses.suggestion.focus import Focus, Reading
from lexgraft.uses.suggestion.substitutes import Kind, Substitute, Substitutes
from lexgraft.uses.suggestion.wording import inflected_like, is_modified, reworded

_FOCUS = Path(__file__).parent / "models/focus.json"
_LONGEST_QUERY = 1_000  # characters
_LEAST_CHANCE = 0.05  # of a sense that is offered besides the likeliest
_LIKELY = 0.15  # a sense that is less so gets only its label
_TRIED, _OF_A_SENSE = 12, 4  # substitutes
_WORTH = {Kind.WORK: 1.5, Kind.SYNONYM: 1.0, Kind.NARROWER: 0.7}
_LEAST_COSINE = {Kind.WORK: 0.6, Kind.SYNONYM: 0.6, Kind.NARROWER: 0.7}  # with the query
_USES_OF_HALF_WORTH = 4


class Suggestion(NamedTuple):
    query: str
    sense: str
    score: float
    word: str
    kind: str
    definition: str | None


class _Wording(NamedTuple):
    worth: float
    query: str
    kind: Kind


class Suggester:
    def __init__(self, readers: Readers) -> None:
        self._focus, self._substitutes = readers.one(Focus), Substitutes(readers.tables)
        self._definitions = dict(readers.inventory.synsets.select("id", "definition").iter_rows())
        self._encoder, self._focus_scorer = readers.encoder, Scorer.read(_FOCUS)

    def __call__(self, query: str, limit: int) -> list[Suggestion]:
        """The senses of one word come first, the likeliest leading, then the other words."""
        if len(query) > _LONGEST_QUERY:
            raise LexgraftError(f"a query may have {_LONGEST_QUERY:,} characters at most")
        found: dict[str, Suggestion] = {}
        ceiling = 1.0  # scores fall from row to row, so that sorting by them keeps the groups
        for one in self._all(" ".join(query.split())):
            if len(found) >= limit:
                break
            ceiling = min(ceiling, round(one.score, 4))
            found.setdefault(one.query.lower(), one._replace(score=ceiling))
        return list(found.values())

    def _all(self, query: str) -> Iterator[Suggestion]:
        readings = self._focus.readings(query)
        wanted = self._focus_scorer.log_odds(self._focus.features(query, readings))
        is_chief = True
        for at in np.argsort(-wanted, kind="stable"):
            if is_chief or not readings[at].is_idiom:
                share = float(np.exp(wanted[at] - wanted.max()))
                found = self._of_word(query, readings[at], is_chief)
                yield from (one._replace(score=one.score * share) for one in found)
                is_chief &= not found

    def _of_word(self, query: str, reading: Reading, is_chief: bool) -> list[Suggestion]:
        """The chief word is reworded in each likely or much used sense, the others in one."""
        found: list[Suggestion] = []
        common = {one.synset for one in reading.term.senses if one.usage >= _LIKELY}
        for sense, chance in reading.chances.items():
            if found and not (is_chief and (chance >= _LEAST_CHANCE or sense in common)):
                continue
            label = self._labelled(query, reading, sense) if is_chief else None
            wordings = self._wordings(query, reading, sense, label)
            if not (found or wordings):
                break  # a word must not lead with a sense that it probably does not have
            best = wordings[-1:] if found and chance < _LIKELY else wordings[:_OF_A_SENSE]
            for worth, text, kind in best:
                score = chance * (0.8 + 0.2 * worth / best[0].worth)
                word, definition = reading.term.text, self._definitions[sense]
                found.append(Suggestion(text, sense, score, word, str(kind), definition))
        return found

    def _wordings(
        self, query: str, reading: Reading, sense: str, label: str | None
    ) -> list[_Wording]:
        """The best first, and the `label` last."""
        term, meaning = reading.term, sense
        if reading.phrase and reading.is_head:
            term, meaning = reading.phrase, reading.phrase.senses[0].synset
        pos = sense[-1].replace("s", "a")
        allowed = [Kind.WORK, Kind.SYNONYM]
        allowed += [Kind.NARROWER] if pos == "n" and not is_modified(query, term) else []
        substitutes = [one for one in self._substitutes(meaning) if one.kind in allowed]
        tried = [
            _Wording(_worth(one), text, one.kind)
            for one in sorted(substitutes, key=_worth, reverse=True)[:_TRIED]
            if (phrase := inflected_like(term, one.lemma, pos))
            if (text := reworded(query, term, phrase)) and name_key(text) != name_key(query)
        ]
        originals = [query, label] if label else [query]
        cosines = self._cosines([one.query for one in tried], originals)
        # A word alone has no meaning to keep but its sense, which every substitute keeps.
        natural = [
            one._replace(worth=one.worth * cosine**3)
            for one, cosine in zip(tried, cosines, strict=True)
            if cosine >= _LEAST_COSINE[one.kind] or term.text == query
        ]
        distinct = {one.query.lower(): one for one in sorted(natural)}
        ranked = sorted(distinct.values(), reverse=True)
        least = min((one.worth for one in ranked), default=1.0)
        return [*ranked, *([_Wording(least, label, Kind.LABEL)] if label else [])]

    def _cosines(self, texts: Sequence[str], originals: Sequence[str]) -> list[float]:
        """Each text's with the nearest original. What searchers type stays out of the cache."""
        if not texts:
            return []
        anchors = np.array([self._encoder.one(text) for text in originals])
        return [float((anchors @ self._encoder.one(text)).max()) for text in texts]

    def _labelled(self, query: str, reading: Reading, sense: str) -> str | None:
        """Even a noun with no other name can be told from its namesakes."""
        term, said = reading.term, set(query.lower().split())
        lemmas = [one.lemma for one in self._substitutes(sense) if one.kind is Kind.LABEL]
        if not (lemmas and sense.endswith("n")):
            return None
        label = min(lemmas, key=lambda lemma: not said.isdisjoint(lemma.lower().split()))
        return f"{query[: term.end]} ({label}){query[term.end :]}"


def _worth(substitute: Substitute) -> float:
    """What the text hardly uses is no natural thing to search for."""
    uses = substitute.uses + 0.5
    currency = uses / (uses + _USES_OF_HALF_WORTH) * (1 + np.log1p(uses) / 10)
    return float(_WORTH[substitute.kind] * currency * (1 + substitute.weight) / 2)
