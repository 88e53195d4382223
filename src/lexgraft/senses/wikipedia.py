"""Wikipedia as a source of senses: each topic is matched to a synset, offered, or left out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

import polars as pl

from lexgraft.core.schemas import PAGE_ITEMS
from lexgraft.evidence.protocol import Evidence
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding.additions import Addition, link
from lexgraft.senses.adding.candidates import Note, SenseCandidate
from lexgraft.senses.adding.lemmas import choose_lemmas
from lexgraft.senses.adding.merging import merge_duplicates
from lexgraft.senses.adding.notability import pages_using
from lexgraft.senses.adding.novelty import novelty_features
from lexgraft.senses.adding.proposing import unplaced
from lexgraft.senses.articles.candidates import TopicCandidate
from lexgraft.senses.articles.gathering import gather_topics
from lexgraft.senses.articles.in_use import mark_possible_senses
from lexgraft.senses.articles.proper_names import LIKELY_NAME, name_probabilities
from lexgraft.senses.articles.screening import Screen
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.matching import matcher
from lexgraft.senses.matching.items import Link, match_by_item
from lexgraft.senses.matching.pairs import describe_shortlist
from lexgraft.senses.matching.shortlist import Shortlist
from lexgraft.senses.settings import SenseSettings
from lexgraft.senses.shipped import shipped
from lexgraft.text.keys import name_key

_WORTH_PROPOSING = 0.5


class WikipediaSenses:
    """With `words`, it works on those alone. The keys of `own_terms` count as known words.

    Once it has given its candidates, it has the `matches` of the wordnet's synsets, as rows of
    LINKS, and the `loans` of lemmas from their articles.
    """

    def __init__(
        self,
        inventory: Inventory,
        evidence: Evidence,
        settings: SenseSettings | None = None,
        words: Sequence[str] | None = None,
        own_terms: frozenset[str] = frozenset(),
    ) -> None:
        self._inventory, self._evidence, self._words = inventory, evidence, words
        self._settings = settings or SenseSettings()
        self._wanted = frozenset(map(name_key, words or ()))
        self._own_terms = own_terms - inventory.keys
        self._known = inventory.keys | self._wanted | own_terms
        self.notes, self.matches, self.loans = list[Note](), list[Link](), list[Addition]()

    def candidates(self, earlier: Sequence[SenseCandidate]) -> list[SenseCandidate]:
        inventory = self._inventory
        matches, matched, candidates = self.matched_or_not()
        titles = [one.topic.title for one in (*matched, *candidates)]
        items = dict(inventory.tables.having(PAGE_ITEMS, "title", titles).iter_rows())
        self.matches, candidates = match_by_item(matches, candidates, items, inventory.tables)
        self.loans = self._loans(matched, self.matches)
        candidates = merge_duplicates(self._real_and_new(candidates), inventory.encoder, items)
        choose_lemmas(candidates, inventory, self._evidence)
        return [one.offered for one in self._notable(self._admitted(candidates), self.matches)]

    def topics(self) -> list[Topic]:
        """All of them at once, for fitting the models."""
        return list(chain.from_iterable(self._batches()))

    def _batches(self) -> Iterator[list[Topic]]:
        unnamed = set(self._wanted)
        for topics in gather_topics(self._inventory.tables, self._inventory.grammar, self._known):
            if self._words is not None:
                topics = [topic for topic in topics if self._wanted.intersection(topic.sure_keys)]
                unnamed -= {key for topic in topics for key in topic.sure_keys}
            mark_possible_senses(topics, self._known, self._evidence, self._settings.min_word_pages)
            yield topics
        self.notes.append(("Words of your list that no page is about", sorted(unnamed)))

    def matched_or_not(self) -> tuple[list[Link], list[TopicCandidate], list[TopicCandidate]]:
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
                candidates.append(TopicCandidate(topic, best[at]))
        matches, matched, sources = [], [], defaultdict[int, set[str]](set)
        for at, (number, score) in chosen.items():
            topic, synset = topics[at], synsets["id"][number]
            # A source that has two titles tells their subjects apart.
            if not sources[number] or (topic.length and sources[number].isdisjoint(topic.seen_in)):
                sources[number] |= topic.seen_in
                matches.append(link(synset, 1, topic, score))
                is_name = synsets["instance"][number]
                matched.append(
                    TopicCandidate(topic, is_name=is_name, confidence=score, synset=synset)
                )
            elif topic.may_be_new:
                candidates.append(TopicCandidate(topic, best[at]))
        candidates.sort(key=lambda one: one.topic.title)
        names = name_probabilities(
            [one.topic for one in candidates], self._inventory, shipped("is_name")
        )
        for candidate, chance in zip(candidates, names, strict=True):
            candidate.is_name = chance >= LIKELY_NAME
            candidate.kind_confidence = max(chance, 1 - chance)
        return matches, matched, candidates

    def _loans(self, matched: Sequence[TopicCandidate], matches: Sequence[Link]) -> list[Addition]:
        """The lemmas that matched articles lend to their synsets."""
        of_title = {one["title"]: one["synset"] for one in matches}
        kept = [one for one in matched if of_title[one.topic.title] == one.synset]
        choose_lemmas(kept, self._inventory, self._evidence)
        return [
            Addition(str(one.synset), "n", one.other_lemmas, None, 1.0)
            for one in kept
            if one.other_lemmas
        ]

    def _admitted(self, candidates: list[TopicCandidate]) -> list[TopicCandidate]:
        screen = Screen(self._inventory, self._known, self._settings.min_word_pages)
        verdicts = [screen.admits(one.topic, one.lemmas) for one in candidates]
        return self._keep(candidates, verdicts, "Senses left out as numbers or everyday words")

    def _notable(
        self, candidates: list[TopicCandidate], matches: Sequence[Link]
    ) -> list[TopicCandidate]:
        """Leave out the names that too few pages use: villages, album tracks and the like."""
        least = self._settings.min_pages

        names = set(self._inventory.senses.filter(pl.col("lemma") != pl.col("word"))["lemma"])

        def is_plainly_used(one: TopicCandidate) -> bool:
            """The main article of a name that is in use, or any article on a common noun."""
            is_used = one.topic.title_pages >= least or one.topic.title in names
            is_used |= name_key(one.topic.title) in self._own_terms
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
        offered = [one.offered for one in candidates]
        on_trial = unplaced(offered, [one.term.definition for one in offered], None)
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

    def _real_and_new(self, candidates: list[TopicCandidate]) -> list[TopicCandidate]:
        if candidates:
            probabilities = shipped("novelty")(novelty_features(candidates, self._inventory))
            for candidate, chance in zip(candidates, probabilities, strict=True):
                candidate.confidence = chance
        least = min(self._settings.min_confidence, _WORTH_PROPOSING)
        verdicts = [one.confidence >= least for one in candidates]
        return self._keep(candidates, verdicts, "Senses left out as doubtful or probably known")

    def _keep(
        self, candidates: list[TopicCandidate], verdicts: list[bool], note: str
    ) -> list[TopicCandidate]:
        judged = list(zip(candidates, verdicts, strict=True))
        self.notes.append((note, [one.topic.title for one, verdict in judged if not verdict]))
        return [one for one, verdict in judged if verdict]
