"""The senses step: each topic is matched to a synset, becomes a new one, or is left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import polars as pl

from lexgraft.core.schemas import LINKS, NOTES, PAGE_ITEMS, TERMS
from lexgraft.evidence.protocol import Evidence
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding.additions import Addition, Rows, link, rows_of
from lexgraft.senses.adding.candidates import Candidate
from lexgraft.senses.adding.ids import DORMANT_IDS, dormant_ids, lasting_ids
from lexgraft.senses.adding.merging import merge_duplicates
from lexgraft.senses.adding.notability import pages_using
from lexgraft.senses.adding.novelty import novelty_features
from lexgraft.senses.adding.user_terms import addition_of, placed_terms, twins_among
from lexgraft.senses.articles.gathering import gather_topics
from lexgraft.senses.articles.in_use import mark_possible_senses
from lexgraft.senses.articles.proper_names import LIKELY_NAME, name_probabilities
from lexgraft.senses.articles.screening import Screen
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.matching import matcher
from lexgraft.senses.matching.items import match_by_item
from lexgraft.senses.matching.pairs import describe_shortlist
from lexgraft.senses.matching.shortlist import Shortlist
from lexgraft.senses.placing.placer import Placer
from lexgraft.senses.settings import SenseSettings
from lexgraft.senses.shipped import shipped
from lexgraft.text.keys import name_key


@dataclass(frozen=True)
class Wishes:
    """What the recipe asks of this step."""

    settings: SenseSettings = field(default_factory=SenseSettings)
    words: Sequence[str] | None = None  # work on these alone
    terms: pl.DataFrame | None = None  # the user's own, to graft in
    earlier_links: pl.DataFrame | None = None  # of the build whose ids to keep
    earlier_terms: pl.DataFrame | None = None  # likewise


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
        matches, candidates = self._matched_or_not()
        tables = self._inventory.tables
        titles = [*(str(one["title"]) for one in matches), *(one.topic.title for one in candidates)]
        items = dict(tables.having(PAGE_ITEMS, "title", titles).iter_rows())
        matches, candidates = match_by_item(matches, candidates, items, tables)
        candidates = self._real_and_new(self._admitted(candidates))
        candidates = merge_duplicates(candidates, self._inventory.encoder, items)
        candidates = self._notable(candidates, matches)

        placer = Placer(self._inventory)
        additions = self._placed(candidates, placer)
        terms = self._own_terms(additions, placer)
        additions += map(addition_of, terms.to_dicts())
        notes = pl.DataFrame(self._notes, schema=list(NOTES.columns), orient="row")
        rows = rows_of(additions, matches, self._inventory)
        dormant = dormant_ids(self._wishes.earlier_links, rows[LINKS])
        return rows | {TERMS: terms, DORMANT_IDS: dormant, NOTES: notes}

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

    def _matched_or_not(self) -> tuple[list[dict[str, object]], list[Candidate]]:
        """The rows of LINKS for the wordnet's synsets, and the topics that may be new ones."""
        shortlist = Shortlist(self._inventory)
        for batch in self._batches():
            shortlist.add(batch)
        scored, ids = self._score(shortlist), self._inventory.synsets["id"]
        assigned = matcher.assign(scored).select("topic", "number", "score").iter_rows()
        matched = {at: (ids[number], score) for at, number, score in assigned}
        best = matcher.best_scores(scored)
        matches, candidates = [], []
        for at, topic in shortlist.topics():
            if at in matched:
                synset, score = matched[at]
                matches.append(link(synset, 1, topic, score))
            elif topic.may_be_new:
                candidates.append(Candidate(topic, best[at]))
        names = name_probabilities(
            [one.topic for one in candidates], self._inventory, shipped("is_name")
        )
        for candidate, chance in zip(candidates, names, strict=True):
            candidate.is_name = chance >= LIKELY_NAME
        return matches, candidates

    def _admitted(self, candidates: list[Candidate]) -> list[Candidate]:
        screen = Screen(self._inventory, self._known)
        verdicts = [screen.admits(one.topic, one.is_name) for one in candidates]
        return self._keep(candidates, verdicts, "Senses left out as numbers or everyday words")

    def _notable(
        self, candidates: list[Candidate], matches: Sequence[dict[str, object]]
    ) -> list[Candidate]:
        """Leave out the names that too few pages use: villages, album tracks and the like."""
        least = self._settings.min_pages
        if not (least and candidates):
            return candidates
        on_trial = self._unplaced(candidates)
        pages = pages_using(on_trial, matches, self._known, self._inventory, self._evidence)
        verdicts = [
            # Nobody writes an article on a common noun that nobody uses.
            pages.get(addition.synset, 0) >= least or bool(one.topic.length and not one.is_name)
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
        verdicts = [one.confidence >= self._settings.min_confidence for one in candidates]
        return self._keep(candidates, verdicts, "Senses left out as doubtful or probably known")

    def _unplaced(self, candidates: Sequence[Candidate]) -> list[Addition]:
        topics, definitions = (
            [one.topics for one in candidates],
            [one.definition for one in candidates],
        )
        ids = lasting_ids(topics, self._wishes.earlier_links, definitions)
        return [
            Addition(
                synset,
                "n",
                one.lemmas,
                one.topic.gloss,
                one.confidence,
                is_instance=one.is_name,
                topics=one.topics,
            )
            for synset, one in zip(ids, candidates, strict=True)
        ]

    def _placed(self, candidates: Sequence[Candidate], placer: Placer) -> list[Addition]:
        places = placer.place([one.term for one in candidates]).select("target", "confidence")
        additions = [
            replace(addition, definition=one.definition, hypernym=target, hypernym_confidence=sure)
            for one, addition, (target, sure) in zip(
                candidates, self._unplaced(candidates), places.rows(), strict=True
            )
        ]
        homeless = [one.topics[0].title for one in additions if not one.hypernym]
        self._note("Senses left out because the wordnet has no place for them", homeless)
        return [one for one in additions if one.hypernym]

    def _own_terms(self, added: Sequence[Addition], placer: Placer) -> pl.DataFrame:
        if self._wishes.terms is None:
            return TERMS.empty()
        terms = placed_terms(self._wishes.terms, self._wishes.earlier_terms, placer)
        twins = twins_among(terms, added, self._inventory.encoder)
        came_in = terms["lemma"].filter(twins.is_not_null()).to_list()
        self._note("Your terms that came in from Wikipedia", came_in)
        return terms.with_columns(pl.col("merged_into").fill_null(twins))

    def _keep(
        self, candidates: list[Candidate], verdicts: list[bool], note: str
    ) -> list[Candidate]:
        judged = list(zip(candidates, verdicts, strict=True))
        self._note(note, [one.topic.title for one, verdict in judged if not verdict])
        return [one for one, verdict in judged if verdict]

    def _note(self, note: str, cases: Sequence[str]) -> None:
        if cases:
            self._notes.append((note, len(cases), cases[len(cases) // 2]))
