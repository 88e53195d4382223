"""What the decisions on new senses ask for, by today's ids."""

import polars as pl

from lexgraft.core.edges import SYNONYM
from lexgraft.curation.review.decisions import Decision, Verdict
from lexgraft.curation.review.records import Outcome
from lexgraft.curation.review.subjects import Subjects

Named = dict[str, tuple[Decision, str]]  # for each sense, a decision and the synset that it names


class Plan:
    def __init__(self, subjects: Subjects, terms: pl.DataFrame, proposals: pl.DataFrame) -> None:
        self._subjects = subjects
        self._joined = dict(terms.select("id", "merged_into").drop_nulls().iter_rows())
        self._waiting: dict[str, str] = dict(
            proposals.select(name=pl.coalesce("title", "id"), id="id").iter_rows()
        )
        self.accepted: set[str] = set()
        self.rejected: set[str] = set()
        self.hypernyms: Named = {}
        self.twins: Named = {}
        self.definitions: dict[str, str | None] = {}
        self.lemmas: dict[str, list[str]] = {}

    def take(self, decision: Decision) -> Outcome:
        subjects = self._subjects
        if accepts_synonym(decision):
            seen = subjects.named_in(decision, decision.target)
            is_kept = self._joined.get(decision.id, "") == seen
            return Outcome(decision, decision.id if is_kept else None)
        synset = subjects.today(decision.id, decision.articles) or self._proposal(decision)
        if synset is None:
            return Outcome(decision, None)
        if decision.verdict is Verdict.REJECT:
            self.rejected.add(synset)
            return Outcome(decision, synset)
        if decision.redefines:
            self.definitions[synset] = decision.description
        if decision.new_lemmas:
            self.lemmas[synset] = decision.lemmas
        if decision.verdict is Verdict.EDIT:
            return Outcome(decision, synset)
        merges = decision.verdict is Verdict.MERGE
        return self._merge(decision, synset) if merges else self._accept(decision, synset)

    def _merge(self, decision: Decision, synset: str) -> Outcome:
        twin = self._subjects.twin(decision, synset[-1], synset)
        if twin and twin != synset:
            self.twins[synset] = decision, twin
        return Outcome(decision, synset if twin else None, twin)

    def _accept(self, decision: Decision, synset: str) -> Outcome:
        """Under the hypernym that the curator named, or else the one that they saw."""
        self.accepted.add(synset)
        if decision.verdict is Verdict.MOVE:
            hypernym = named = self._subjects.hypernym(decision, pos=decision.id[-1])
        else:
            hypernym, named = self._subjects.named_in(decision, decision.target), None
        if hypernym:
            self.hypernyms[synset] = decision, hypernym
        is_applied = hypernym or not (decision.hypernym or decision.target)
        return Outcome(decision, synset if is_applied else None, named)

    def _proposal(self, decision: Decision) -> str | None:
        """The id of a proposed sense that the decision does not bring in."""
        proposal = self._waiting.get(self._subjects.title_today(decision.articles or decision.id))
        if decision.verdict in (Verdict.REJECT, Verdict.EDIT):
            return proposal
        if proposal and not decision.description and (decision.articles or proposal[-1] in "ar"):
            raise decision.fault("this sense has no definition; write one under description")
        return None


def accepts_synonym(decision: Decision) -> bool:
    return decision.verdict is Verdict.ACCEPT and decision.relation == SYNONYM
