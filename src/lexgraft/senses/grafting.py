"""The senses step: each topic is matched to a synset, becomes one, is proposed, or is left out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

import polars as pl

from lexgraft.core.schemas import LINKS, NOTES, PAGE_ITEMS, PROPOSALS, TERMS
from lexgraft.core.tables import Tables
from lexgraft.evidence.protocol import Evidence
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding.additions import Addition, Rows, link, rows_of
from lexgraft.senses.adding.candidates import Candidate
from lexgraft.senses.adding.ids import DORMANT_IDS, dormant_ids, lasting_ids
from lexgraft.senses.adding.lemmas import choose_lemmas
from lexgraft.senses.adding.merging import merge_duplicates
from lexgraft.senses.adding.notability import pages_using
from lexgraft.senses.adding.novelty import novelty_features
from lexgraft.senses.adding.proposing import assert_or_propose, best_places
from lexgraft.senses.adding.user_terms import OwnTerms, addition_of, placed_terms
from lexgraft.senses.articles.gathering import gather_topics
from lexgraft.senses.articles.in_use import mark_possible_senses
from lexgraft.senses.articles.proper_names import LIKELY_NAME, name_probabilities
from lexgraft.senses.articles.screening import Screen
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.matching import matcher
from lexgraft.senses.matching.items import Link, match_by_item
from lexgraft.senses.matching.pairs import describe_shortlist
from lexgraft.senses.matching.shortlist import Shortlist
from lexgraft.senses.placing.placer import Placer
from lexgraft.senses.settings import SenseSettings
from lexgraft.senses.shipped import shipped
from lexgraft.text.keys import name_key

_WORTH_PROPOSING = 0.5


@dataclass(frozen=True)
class Wishes:
    """What the recipe asks of this step."""

    settings: SenseSettings = field(default_factory=SenseSettings)
    words: Sequence[str] | None = None  # work on these alone
    terms: OwnTerms | None = None  # the user's own, to graft in
    earlier_links: pl.DataFrame | None = None  # of the build whose ids to keep


def graft_senses(inventory: Inventory, evidence: Evidence, wishes: Wishes) -> Rows:
    """The rows to add to each table."""
    return Grafting(inventory, evidence, wishes).rows()


class Grafting:
    def __init__(self, inventory: Inventory, evidence: Evidence, wishes: Wishes) -> None:
        self._inventory, self._evidence, self._wishes = inventory, evidence, wishes
        self._settings = wishes.settings
        self._wanted = frozenset(map(name_key, wishes.words or ()))
        self._known = inventory.keys | self._wanted
        self._notes: list[tuple[str, int, str]] = []

    def rows(self) -> Rows:
        inventory, evidence = self._inventory, self._evidence
        matches, matched, candidates = self.matched_or_not()
        titles = [one.topic.title for one in (*matched, *candidates)]
        items = dict(inventory.tables.having(PAGE_ITEMS, "title", titles).iter_rows())
        matches, candidates = match_by_item(matches, candidates, items, inventory.tables)
        candidates = merge_duplicates(self._real_and_new(candidates), inventory.encoder, items)
        choose_lemmas(candidates, inventory, evidence)
        candidates = self._notable(self._admitted(candidates), matches)

        placer = Placer(inventory, self._settings.min_hypernym_confidence)
        additions, proposals = self._placed(candidates, placer)
        loans = self._loans(matched, matches)
        rows, terms = rows_of([*additions, *loans], matches, inventory), TERMS.empty()
        if self._wishes.terms is not None:
            terms = self._own_terms(self._wishes.terms, additions, rows, placer)
            rows = rows_of(
                [*additions, *map(addition_of, terms.to_dicts()), *loans], matches, inventory
            )
        notes = pl.DataFrame(self._notes, schema=list(NOTES.columns), orient="row")
        dormant = dormant_ids(self._wishes.earlier_links, rows[LINKS])
        return rows | {TERMS: terms, PROPOSALS: proposals, DORMANT_IDS: dormant, NOTES: notes}

    def topics(self) -> list[Topic]:
        """All of them at once, for fitting the models."""
        return list(chain.from_iterable(self._batches()))

    def _batches(self) -> Iterator[list[Topic]]:
        unnamed = set(self._wanted)
        for topics in gather_topics(self._inventory.tables, self._inventory.grammar, self._known):
            if self._wishes.words is not None:
                topics = [topic for topic in topics if self._wanted.intersection(topic.sure_keys)]
                unnamed -= {key for topic in topics for key in topic.sure_keys}
            mark_possible_senses(topics, self._known, self._evidence, self._settings.min_word_pages)
            yield topics
        self._note("Words of your list that no page is about", sorted(unnamed))

    def matched_or_not(self) -> tuple[list[Link], list[Candidate], list[Candidate]]:
        """The rows of LINKS for the wordnet's synsets, their topics, and those that may be new."""
        shortlist = Shortlist(self._inventory)
        for batch in self._batches():
            shortlist.add(batch)
        scored, synsets = self._score(shortlist), self._inventory.synsets
        assigned = matcher.assign(scored)
        pairs = pl.concat([assigned, matcher.runners_up(scored, assigned)])
        chosen = {
            at: (number, score) for at, number, score in pairs["topic", "number", "score"].rows()
        }
        best, topics, candidates = matcher.best_scores(scored), {}, []
        for at, topic in shortlist.topics():
            if at in chosen:
                topics[at] = topic
            elif topic.may_be_new:
                candidates.append(Candidate(topic, best[at]))
        matches, matched, sources = [], [], defaultdict[int, set[str]](set)
        for at, (number, score) in chosen.items():
            topic, synset = topics[at], synsets["id"][number]
            # A source that has two titles tells their subjects apart.
            if not sources[number] or (topic.length and sources[number].isdisjoint(topic.seen_in)):
                sources[number] |= topic.seen_in
                matches.append(link(synset, 1, topic, score))
                is_name = synsets["instance"][number]
                matched.append(Candidate(topic, is_name=is_name, confidence=score, synset=synset))
            elif topic.may_be_new:
                candidates.append(Candidate(topic, best[at]))
        candidates.sort(key=lambda one: one.topic.title)
        names = name_probabilities(
            [one.topic for one in candidates], self._inventory, shipped("is_name")
        )
        for candidate, chance in zip(candidates, names, strict=True):
            candidate.is_name = chance >= LIKELY_NAME
            candidate.kind_confidence = max(chance, 1 - chance)
        return matches, matched, candidates

    def _loans(self, matched: Sequence[Candidate], matches: Sequence[Link]) -> list[Addition]:
        """The lemmas that matched articles lend to their synsets."""
        of_title = {one["title"]: one["synset"] for one in matches}
        kept = [one for one in matched if of_title[one.topic.title] == one.synset]
        choose_lemmas(kept, self._inventory, self._evidence)
        return [
            Addition(str(one.synset), "n", one.other_lemmas, None, 1.0)
            for one in kept
            if one.other_lemmas
        ]

    def _admitted(self, candidates: list[Candidate]) -> list[Candidate]:
        screen = Screen(self._inventory, self._known, self._settings.min_word_pages)
        verdicts = [screen.admits(one.topic, one.lemmas) for one in candidates]
        return self._keep(candidates, verdicts, "Senses left out as numbers or everyday words")

    def _notable(self, candidates: list[Candidate], matches: Sequence[Link]) -> list[Candidate]:
        """Leave out the names that too few pages use: villages, album tracks and the like."""
        least = self._settings.min_pages

        names = set(self._inventory.senses.filter(pl.col("lemma") != pl.col("word"))["lemma"])

        def is_plainly_used(one: Candidate) -> bool:
            """The main article of a name that is in use, or any article on a common noun."""
            is_used = one.topic.title_pages >= least or one.topic.title in names
            is_main = is_used and not one.topic.qualifier
            return not least or bool(one.topic.length and (is_main or not one.is_name))

        # A name that others have too must be used in this sense. It is the shared name that
        # counts: a "Jimmy" is not notable for being Jim Clark.
        shared = {
            key
            for one in candidates
            if not is_plainly_used(one)
            for at, key in enumerate(map(name_key, one.lemmas))
            if key in self._known or (at == 0 and one.topic.title_pages >= least)
        }
        on_trial = self._unplaced(candidates, [one.term.definition for one in candidates])
        pages = pages_using(on_trial, matches, shared, self._inventory, self._evidence)
        verdicts = [
            is_plainly_used(one) or pages.get(addition.synset, 0) >= least
            for one, addition in zip(candidates, on_trial, strict=True)
        ]
        return self._keep(candidates, verdicts, "Senses left out because too few pages use them")

    def _score(self, shortlist: Shortlist) -> pl.DataFrame:
        if self._settings.matcher == "overlap":
            return matcher.score_by_overlap(shortlist, self._inventory)
        pairs = describe_shortlist(shortlist, shipped("is_name"), self._inventory)
        return matcher.score(pairs, shipped("matching_alone"), shipped("matching"))

    def _real_and_new(self, candidates: list[Candidate]) -> list[Candidate]:
        if candidates:
            probabilities = shipped("novelty")(novelty_features(candidates, self._inventory))
            for candidate, chance in zip(candidates, probabilities, strict=True):
                candidate.confidence = chance
        least = min(self._settings.min_confidence, _WORTH_PROPOSING)
        verdicts = [one.confidence >= least for one in candidates]
        return self._keep(candidates, verdicts, "Senses left out as doubtful or probably known")

    def _unplaced(
        self, candidates: Sequence[Candidate], definitions: Sequence[str]
    ) -> list[Addition]:
        ids = lasting_ids(
            [one.topics for one in candidates], self._wishes.earlier_links, definitions
        )
        return [
            Addition(
                synset,
                "n",
                one.lemmas,
                definition or None,
                one.confidence,
                is_instance=one.is_name,
                topics=one.topics,
            )
            for synset, one, definition in zip(ids, candidates, definitions, strict=True)
        ]

    def _placed(
        self, candidates: Sequence[Candidate], placer: Placer
    ) -> tuple[list[Addition], pl.DataFrame]:
        places = best_places(candidates, placer, self._settings.min_confidence)
        unplaced = self._unplaced(candidates, places["definition"].fill_null("").to_list())
        additions, proposals = assert_or_propose(unplaced, places, placer.least)
        for doubt in ("definition", "novelty", "kind", "hypernym"):
            titles = proposals.filter(doubt=doubt)["title"].to_list()
            self._note(f"Senses only proposed, since their {doubt} is in doubt", titles)
        placed = {*proposals["id"], *(one.synset for one in additions)}
        homeless = [one.topics[0].title for one in unplaced if one.synset not in placed]
        self._note("Senses left out because the wordnet has no place for them", homeless)
        return additions, proposals

    def _own_terms(
        self, own: OwnTerms, added: Sequence[Addition], rows: Rows, placer: Placer
    ) -> pl.DataFrame:
        terms = placed_terms(own, added, Tables(self._inventory.tables.folders, rows), placer)
        came_in = terms.filter(pl.col("merged_into").is_in([one.synset for one in added]))
        self._note("Your terms that came in from Wikipedia", came_in["lemma"].to_list())
        return terms

    def _keep(
        self, candidates: list[Candidate], verdicts: list[bool], note: str
    ) -> list[Candidate]:
        judged = list(zip(candidates, verdicts, strict=True))
        self._note(note, [one.topic.title for one, verdict in judged if not verdict])
        return [one for one, verdict in judged if verdict]

    def _note(self, note: str, cases: Sequence[str]) -> None:
        if cases:
            self._notes.append((note, len(cases), cases[len(cases) // 2]))
