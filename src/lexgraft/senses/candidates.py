"""The topics that no synset is about, as candidates for new synsets."""

import re
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass, field

import polars as pl

from lexgraft.core.function_words import FUNCTION_WORDS
from lexgraft.evidence.protocol import Evidence
from lexgraft.senses.keys import name_key
from lexgraft.senses.names import Naming, bare_title, is_capitalised
from lexgraft.senses.occurrences import sample_occurrences, with_signs
from lexgraft.senses.targets import Term
from lexgraft.senses.topics import AFTER_ACRONYM, Topic, may_be_common_noun

_MOST_LEMMAS = 5
_OCCURRENCES = 30
_LEMMA = re.compile(r"[\w.][\w.&'’+#!/-]*(?: [\w.&'’+#!/-]+){0,4}")


@dataclass(slots=True)
class Candidate:
    topic: Topic
    likeliest_match: tuple[float, float] = (0, 0)  # among its rivals, and alone
    is_name: bool = False  # of one thing, such as a company, and not of a kind of thing
    confidence: float = 0.0
    aliases: list[Topic] = field(default_factory=list)  # the same concept under other titles

    @property
    def topics(self) -> list[Topic]:
        return [self.topic, *self.aliases]

    @property
    def lemmas(self) -> list[str]:
        """Its names as running text has them, the title's first."""
        names = sorted(
            (naming, position, self._spelled(name, topic))
            for position, topic in enumerate(self.topics)
            for name, naming in topic.names.values()
            if naming == Naming.TITLE or (naming <= Naming.LISTED and self._is_lemma(name))
        )
        distinct = {name_key(name).removesuffix("s"): name for *_, name in reversed(names)}
        return [name for *_, name in names if distinct.pop(name_key(name).removesuffix("s"), None)][
            :_MOST_LEMMAS
        ]

    @property
    def term(self) -> Term:
        topic = self.topic
        glosses = [gloss for one in self.topics for gloss in one.glosses]
        hints = (topic.qualifier, *glosses[1:3])
        return Term(self.lemmas[0], "n", topic.gloss, hints, tuple(topic.filed_under[:4]))

    def _is_lemma(self, name: str) -> bool:
        """Whether it is a name at all, and not some words that stood beside one."""
        words = name.lower().split()
        is_fragment = not FUNCTION_WORDS.isdisjoint({words[0], *words[-2:]} - {"of"})
        return (
            bool(_LEMMA.fullmatch(name))
            and not is_fragment
            and not (self.is_name and name.islower())
        )

    def _spelled(self, name: str, topic: Topic) -> str:
        lower_case = name[0].lower() + name[1:]
        if re.match(r"[a-z][A-Z]", lower_case) and lower_case in topic.description:
            return lower_case  # titles cannot start with a small letter, but "eBook" does
        if AFTER_ACRONYM.fullmatch(name):
            return name
        is_proper = self.is_name or is_capitalised(name, topic.description)
        return lower_case if name[1:].islower() and (topic.is_new_word or not is_proper) else name


def mark_possible_senses(
    topics: Sequence[Topic], known: Container[str], evidence: Evidence, min_word_pages: int
) -> None:
    """Mark the defined topics that go by a `known` key, and the common nouns that the text uses."""
    for topic in topics:
        topic.may_be_new = bool(topic.gloss and name_key(bare_title(topic.title))) and any(
            key in known for key in topic.sure_keys
        )
    nouns = [topic for topic in topics if not topic.may_be_new and may_be_common_noun(topic)]
    in_use = _common_nouns({bare_title(topic.title) for topic in nouns}, evidence, min_word_pages)
    for topic in nouns:
        topic.may_be_new = topic.is_new_word = bare_title(topic.title) in in_use


def _common_nouns(titles: Collection[str], evidence: Evidence, min_pages: int) -> set[str]:
    """The titles that enough pages hold, besides their own, and write as common nouns."""
    words = pl.DataFrame({"title": sorted(titles)}, {"title": pl.String})
    words = words.with_columns(word=pl.col("title").str.to_lowercase())
    frequent = words.filter(evidence.counts(words["word"])["pages"] > min_pages)
    sample = sample_occurrences(evidence, frequent["word"].unique().sort(), _OCCURRENCES)
    cases = with_signs(sample).group_by("word").agg(pl.col("lower", "capital").sum())
    return {
        title
        for title, _, lower, capital in frequent.join(cases, on="word").iter_rows()
        # A phrase's first word may be one that many give a capital, as they do Internet.
        if lower * (4 if " " in title else 1) > capital or AFTER_ACRONYM.fullmatch(title)
    }
