"""The terms of the user's own documents, and those of a list of terms, as a source of senses."""

from collections.abc import Sequence

import polars as pl

from lexgraft.core.ids import term_name
from lexgraft.core.schemas import CORPUS_TERMS, Origin
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding.candidates import Note, SenseCandidate
from lexgraft.senses.adding.user_terms import OwnTerms
from lexgraft.senses.placing.terms import Term
from lexgraft.senses.settings import SenseSettings
from lexgraft.text.keys import name_key, with_keys

_WORTH_PROPOSING = 0.5
_MOST_LEMMAS = 4


class CorpusSenses:
    """`keys` has the terms that are used enough to be grafted, by whichever source defines them."""

    def __init__(
        self,
        wordnet: Inventory,
        settings: SenseSettings,
        words: Sequence[str] | None = None,
        own: OwnTerms | None = None,
    ) -> None:
        self._wordnet, self.notes = wordnet, list[Note]()
        found = wordnet.tables.read(CORPUS_TERMS).filter(pl.col("frequency") >= settings.min_uses)
        found = with_keys(found).with_columns(origin=pl.lit(Origin.CORPUS.value))
        if words is not None:
            found = found.filter(pl.col("key").is_in(list(map(name_key, words))))
        self._terms = found.filter(pl.col("confidence") >= _WORTH_PROPOSING)
        if own is not None:
            listed = with_keys(CORPUS_TERMS.conform(own.listed)).with_columns(
                origin=pl.lit(Origin.USER.value), confidence=1.0
            )
            both = pl.concat([listed, self._terms]).join(
                with_keys(own.defined), ["key", "pos"], "anti"
            )
            self._terms = both.unique(["key", "pos"], keep="first").sort("key", "pos")
        self.keys = frozenset(self._terms["key"])

    def candidates(self, earlier: Sequence[SenseCandidate]) -> list[SenseCandidate]:
        """The tagger errs, so a word that is known in any part of speech is no new one."""
        if self._terms.is_empty():
            return []
        taken = {name_key(lemma) for one in earlier if not one.is_name for lemma in one.lemmas}
        names = {name_key(lemma) for one in earlier for lemma in one.lemmas}
        known = {key.replace(" ", "") for key in (*self._wordnet.spellings["key"], *taken)}
        offered = []
        for row in self._terms.iter_rows(named=True):
            term = Term(row["lemma"], row["pos"], row["definition"] or "")
            # Look-up ignores hyphens and case, so forms that differ only in those are no lemmas.
            forms = {name_key(one): one for one in reversed(row["forms"] or ())}
            forms.pop(row["key"], None)
            lemmas = [term.lemma, *sorted(forms.values())][:_MOST_LEMMAS]
            keys = [name_key(one).replace(" ", "") for one in lemmas if not one.isupper()]
            # A name's last word seldom says what it is.
            is_lost = term.is_name and (row["key"] in names or not term.definition)
            if is_lost or not known.isdisjoint(keys or [row["key"]]):
                continue
            offered.append(
                SenseCandidate(
                    term_name(term.lemma),
                    lemmas,
                    term,
                    [term.definition] * bool(term.definition),
                    Origin(row["origin"]),
                    row["confidence"],
                    row["frequency"] or 0,
                    term.is_name,
                    source=Origin.CORPUS
                    if term.definition and row["origin"] == Origin.CORPUS
                    else None,
                    examples=[row["example"]] * bool(row["example"]),
                )
            )
        return offered
