"""Reading a term as a word with weighted senses, as an article, or as a phrase with a head."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import polars as pl

from lexgraft.apps.comparing.articles import Articles, kinds_of
from lexgraft.apps.notes import without_slips
from lexgraft.core.spelling import as_word
from lexgraft.evidence.protocol import Evidence
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.lookup import Entry, Lookup, Sense
from lexgraft.text.function_words import FUNCTION_WORDS, PREPOSITIONS

_PHRASE_LENGTHS = range(2, 7)  # in words
_AFTER_THE_HEAD = re.compile(rf" (?:{'|'.join(sorted(PREPOSITIONS))}) .+")
_UNLIKELY = 0.3  # for a sense that the text names only in another case, or by inflection
_FEWEST_PAGES = 5  # a word that the lexicon lacks, and that is rarer than this, may be a slip

Shares = dict[int, float]  # by the synset's number


class Term(NamedTuple):
    """A phrase that the lexicon lacks is a kind of what its `head` word names.

    An article with no synset has no head, but has the kind that its lead names as `head_senses`.
    """

    word: str  # to look for in text
    base: str  # what its spellings share: café and cafe, red car and red cars
    known: bool  # the lexicon or the text has it, or it is a short phrase of such words
    senses: Shares
    head: str | None
    head_senses: Shares


class TermReader:
    def __init__(
        self, lookup: Lookup, inventory: Inventory, articles: Articles, evidence: Evidence
    ) -> None:
        self._lookup, self._inventory = lookup, inventory
        self._articles, self._evidence = articles, evidence

    def __call__(self, texts: Iterable[str | None]) -> dict[str, Term]:
        entries = self._lookup.terms({text for text in texts if text is not None})
        unlisted = {text: entry.word.split() for text, entry in entries.items() if not entry.senses}
        phrases = {text: parts for text, parts in unlisted.items() if len(parts) in _PHRASE_LENGTHS}
        with_parts = entries
        if phrases:
            with_parts = entries | self._lookup.terms(set().union(*phrases.values()))
        words = self._in_lexicon_or_text(with_parts)
        ids = list({sense.synset for entry in with_parts.values() for sense in entry.senses})
        numbers = dict(
            zip(ids, self._inventory.numbers(pl.Series(ids, dtype=pl.String)), strict=True)
        )

        def read(text: str, entry: Entry) -> Term:
            known = text in words
            if text not in phrases:
                base = entry.senses[0].word if entry.senses else entry.word
                return Term(entry.word, base, known, _shares(text, entry.senses, numbers), None, {})
            parts, typed_head = phrases[text], _AFTER_THE_HEAD.sub("", entry.word).split()[-1]
            head = with_parts[typed_head]
            return Term(
                entry.word,
                " ".join(head.word if part == typed_head else part for part in parts),
                known or all(part in words or part in FUNCTION_WORDS for part in parts),
                {},
                head.word,
                _shares(typed_head, head.senses, numbers),
            )

        terms = {text: read(text, entry) for text, entry in entries.items()}
        # A phrase in lower case may redirect to its topic, which would hide that it is a kind.
        names = [text for text in unlisted if not (text.islower() and terms[text].head_senses)]
        return terms | self._of_articles(names)

    def _of_articles(self, texts: Sequence[str]) -> dict[str, Term]:
        """Those that name an article, each as the likeliest of that name."""
        if not (named := self._articles(texts) if texts else {}):
            return {}
        meanings, inventory = [one.meanings[0] for one in named.values()], self._inventory
        numbers = inventory.numbers(pl.Series([one.synset for one in meanings], dtype=pl.String))
        titles = [as_word(one.title or "") for one in meanings]  # whole, so that namesakes differ
        places = zip(named, titles, numbers, kinds_of(meanings, inventory), strict=True)
        return {
            text: Term(as_word(text), title, True, _wholly(number), None, _wholly(kind))
            for text, title, number, kind in places
        }

    def _in_lexicon_or_text(self, entries: Mapping[str, Entry]) -> set[str]:
        known = {text for text, entry in entries.items() if entry.senses}
        lettered = [text for text in entries.keys() - known if any(map(str.isalpha, text))]
        if others := without_slips(lettered, self._lookup):
            pages = self._evidence.counts([entries[text].word for text in others])["pages"]
            known.update(compress(others, pages >= _FEWEST_PAGES))
        return known


def _wholly(number: int | None) -> Shares:
    return {} if number is None else {number: 1}


def _shares(text: str, senses: Sequence[Sense], numbers: Mapping[str, int]) -> Shares:
    """The mean of each sense's share by the wordnet's counts, and by usage."""
    by_wordnet, by_usage = {}, {}
    for sense in senses:
        recased = _is_capitalised(text) != _is_capitalised(sense.lemma)
        fit, number = _UNLIKELY ** (recased + sense.inflected), numbers[sense.synset]
        by_wordnet[number] = fit * ((sense.tagged or 0) + 1 / sense.rank)
        by_usage[number] = fit * ((sense.usage or 0) + 0.001)
    counted, used = sum(by_wordnet.values()), sum(by_usage.values())
    return {one: (by_wordnet[one] / counted + by_usage[one] / used) / 2 for one in by_wordnet}


def _is_capitalised(text: str) -> bool:
    return text.lstrip()[:1].isupper()
