"""One concept is one synset, whatever the sources call it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

from lexgraft.core.vectors import Encoder
from lexgraft.senses.articles.candidates import TopicCandidate
from lexgraft.senses.articles.topics import Topic

_SAME_CONCEPT = 0.72  # the mean of the cosines of the two glosses, with and without their titles
_PARTICULAR = re.compile(r"\b(?:[A-Z][a-z]+|\d+)\b")


def merge_duplicates(
    candidates: Sequence[TopicCandidate], encoder: Encoder, items: Mapping[str, str]
) -> list[TopicCandidate]:
    """Fold each candidate into one with its item, or a namesake from another source that agrees.

    `items` has the Wikidata items of some titles.
    """

    def may_be_one(first: Topic, second: Topic) -> bool:
        if first.title in items and second.title in items:
            return items[first.title] == items[second.title]
        return _may_be_one(first, second)

    candidates = _one_to_an_item(candidates, items)
    namesakes = defaultdict(list)
    for position, candidate in enumerate(candidates):
        for key in candidate.topic.sure_keys:
            namesakes[key].append(position)
    pairs = sorted(
        {
            (first, second)
            for group in namesakes.values()
            for first, second in combinations(group, 2)
            if may_be_one(candidates[first].topic, candidates[second].topic)
        }
    )
    topics = [candidates[position].topic for pair in pairs for position in pair]
    titled, bare = (
        encoder([topic.text for topic in topics]),
        encoder([topic.gloss for topic in topics]),
    )
    likeness = (titled[::2] * titled[1::2] + bare[::2] * bare[1::2]).sum(axis=1) / 2

    folded: set[int] = set()
    for cosine, pair in sorted(zip(likeness, pairs, strict=True), reverse=True):
        main, other = sorted(pair, key=lambda position: -candidates[position].topic.length)
        both = [*candidates[main].topics, *candidates[other].topics]
        if (
            cosine >= _SAME_CONCEPT
            and not folded & {main, other}
            and all(may_be_one(*two) for two in combinations(both, 2))
        ):
            candidates[main].aliases = both[1:]
            folded.add(other)
    return [candidate for position, candidate in enumerate(candidates) if position not in folded]


def _one_to_an_item(
    candidates: Sequence[TopicCandidate], items: Mapping[str, str]
) -> list[TopicCandidate]:
    """The fullest article speaks for the others."""
    fullest: dict[str, TopicCandidate] = {}
    for one in sorted(candidates, key=lambda one: -one.topic.length):
        if (item := items.get(one.topic.title)) and fullest.setdefault(item, one) is not one:
            fullest[item].aliases.append(one.topic)
    return [one for one in candidates if fullest.get(items.get(one.topic.title, ""), one) is one]


def _may_be_one(first: Topic, second: Topic) -> bool:
    """A source that has both titles tells them apart, and so does a year or name in a qualifier."""
    return first.seen_in.isdisjoint(second.seen_in) and all(
        word in f"{other.title} {other.description}"
        for one, other in ((first, second), (second, first))
        for word in _PARTICULAR.findall(one.qualifier)
    )
