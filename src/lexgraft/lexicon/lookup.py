"""From what users type to the words and synsets that it names."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import polars as pl

from lexgraft.core.errors import NotFoundError
from lexgraft.core.schemas import FORMS, SENSES, USAGE
from lexgraft.core.spelling import as_word, encodable, unaccented
from lexgraft.core.tables import Tables
from lexgraft.lexicon.guesses import spelling_guesses
from lexgraft.lexicon.identifiers import Identifiers


class Sense(NamedTuple):
    """A row of the senses table, as a text names it."""

    synset: str
    position: int
    lemma: str
    word: str
    pos: str
    rank: int
    key: str | None
    tagged: int | None
    origin: str
    usage: float | None
    inflected: bool


class Entry(NamedTuple):
    word: str  # the one to look for in text; what the build does not know stays as it is spelled
    senses: list[Sense]  # each synset once, the commonest first
    is_id: bool = False  # the text names a synset, and is no word


_MARK_OF_ID = re.compile(r"[\d%:-]")  # 02084071-n, dog%1:05:00::, dog.n.01
_STORED = [name for name in Sense._fields if name in SENSES.columns]


class Lookup:
    """A text may be a word or phrase in any case or inflection, a sense key, or any tool's id."""

    def __init__(self, tables: Tables) -> None:
        self._tables, self._identifiers = tables, Identifiers(tables)

    def senses(self, text: str) -> list[Sense]:
        """What `text` names, the most used first. It is an error if that is nothing."""
        text = encodable(text)
        if not (senses := self.terms([text])[text].senses):
            raise NotFoundError(f"{text!r} is not in this build.{self.hint(text)}")
        return sorted(senses, key=lambda s: (s.inflected, s.word, -(s.usage or 0), s.pos, s.rank))

    def synsets(self, text: str) -> list[str]:
        return [sense.synset for sense in self.senses(text)]

    def synset_id(self, text: str) -> str | None:
        """The synset that an id or a sense key names. None if `text` is neither."""
        if senses := self._by_id([text := encodable(text)], [text])[text]:
            return senses[0].synset
        if hint := self._identifiers.hint(text):
            raise NotFoundError(f"{text!r} is not in this build.{hint}")
        return None

    def terms(self, texts: Iterable[str]) -> dict[str, Entry]:
        """What each distinct text names."""
        forms = {text: as_word(text) for text in set(texts)}
        by_form = self._by_form(forms.values())
        marked = [text for text in forms if _MARK_OF_ID.search(text)]
        # Q10 and i486 are words first.
        by_id = self._by_id(marked, [text for text in marked if not by_form[forms[text]]])
        named = {text: _commonest_first(by_id.get(text) or by_form[forms[text]]) for text in forms}
        words = forms | {text: senses[0].word for text, senses in named.items() if senses}
        # Princeton's wordnet has cafe and o'clock, and no accents or curly apostrophes.
        if plain := {t: unaccented(forms[t]) for t in forms if not (named[t] or t.isascii())}:
            by_form = self._by_form(plain.values())
            named |= {text: _commonest_first(by_form[form]) for text, form in plain.items()}
        return {
            text: Entry(words[text], named[text], bool(by_id.get(text))) for text in sorted(forms)
        }

    def words(self, texts: pl.Series) -> pl.Series:
        """The word of each of `terms`."""
        words = {text: term.word for text, term in self.terms(texts.drop_nulls()).items()}
        return pl.Series(texts.name, list(map(words.get, texts)), pl.String)

    def hint(self, text: str) -> str:
        """A sentence that suggests the nearest word, or nothing if `text` is a word already."""
        if hint := self._identifiers.hint(text):
            return hint
        return next((f" Did you mean {guess!r}?" for guess in self.guesses(text)), "")

    def guesses(self, text: str) -> list[str]:
        """What `text` may be a misspelling of, the likeliest first. Nothing if it is a word."""
        word = as_word(encodable(text))
        return [] if self._by_form([word])[word] else spelling_guesses(word, self._tables)

    def _by_id(self, texts: Iterable[str], foreign: Iterable[str]) -> dict[str, list[Sense]]:
        """Those of the `texts` that are `foreign` may be other tools' ids too."""
        names = {text: text.strip() for text in texts}
        meant = {text: [name] for text, name in names.items()}
        meant |= {text: self._identifiers.synsets(text) for text in foreign}
        ids = {
            text: {*own, *(re.sub("-a$", "-s", one) for one in own)} for text, own in meant.items()
        }
        members = self._senses_by("synset", set().union(*ids.values()))
        keyed = self._senses_by("key", names.values())
        return {
            text: [members[id][0] for id in sorted(ids[text]) if id in members]
            + keyed.get(name, [])
            for text, name in names.items()
        }

    def _by_form(self, forms: Iterable[str]) -> dict[str, list[Sense]]:
        spellings = self._tables.rows(FORMS, "form", forms, ["word", "pos", "form"])
        senses = self._senses_by("word", [word for word, _, _ in spellings])
        named: dict[str, list[Sense]] = defaultdict(list)
        for word, pos, form in spellings:
            alike = [one for one in senses[word] if one.pos.replace("s", "a") == pos]
            named[form] += (
                [one._replace(inflected=True) for one in alike] if form != word else alike
            )
        return named

    def _senses_by(self, column: str, keys: Iterable[str]) -> dict[str, list[Sense]]:
        groups: dict[str, list[Sense]] = defaultdict(list)
        rows = self._tables.rows(SENSES, column, keys, _STORED)
        words = [word for _, _, _, word, *_ in rows]
        used = self._tables.rows(USAGE, "word", words, ["word", "synset", "usage"])
        usage = {(word, synset): share for word, synset, share in used}
        for row in rows:
            synset, _, _, word, *_ = row
            sense = Sense._make((*row, usage.get((word, synset)), False))
            groups[getattr(sense, column)].append(sense)
        return groups


def _commonest_first(senses: Iterable[Sense]) -> list[Sense]:
    firsts: dict[str, Sense] = {}
    for sense in sorted(senses, key=lambda s: (s.inflected, -(s.tagged or 0), s.word, s.synset)):
        firsts.setdefault(sense.synset, sense)
    return list(firsts.values())
