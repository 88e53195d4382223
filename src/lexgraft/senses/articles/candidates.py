"""The topics that no synset is about, as candidates for new synsets."""

import re
from dataclasses import dataclass, field

from lexgraft.core.schemas import Origin
from lexgraft.senses.adding.candidates import SenseCandidate
from lexgraft.senses.articles.definitions import filled_out
from lexgraft.senses.articles.names import AFTER_ACRONYM, bare_title, is_capitalised
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.placing.terms import Term

_MOST_DEFINITIONS = 4


@dataclass(slots=True)
class TopicCandidate:
    topic: Topic
    likeliest_match: tuple[float, ...] = (0, 0, 0, 0)  # as `best_scores` gives it
    is_name: bool = False  # of one thing, such as a company, and not of a kind of thing
    kind_confidence: float = 1.0  # that `is_name` is right
    confidence: float = 0.0
    aliases: list[Topic] = field(default_factory=list)  # the same concept under other titles
    other_lemmas: list[str] = field(default_factory=list)
    synset: str | None = None  # if it is matched after all; `confidence` is then the match's

    @property
    def topics(self) -> list[Topic]:
        return [self.topic, *self.aliases]

    @property
    def lemmas(self) -> list[str]:
        """Its names as running text has them, the title's first."""
        return [self.spelled(bare_title(self.topic.title)), *self.other_lemmas]

    @property
    def definitions(self) -> list[str]:
        """All that its sources offer, the fullest article's first."""
        offered = []
        for topic in self.topics:
            if topic.gloss and topic.gloss == topic.lead.labelled_gloss:
                offered.append(filled_out(topic.lead, topic.description))
            offered += topic.glosses
        return list(dict.fromkeys(offered))[:_MOST_DEFINITIONS]

    @property
    def term(self) -> Term:
        """With its first definition, or else with whatever its lead says."""
        topic = self.topic
        glosses = [gloss for one in self.topics for gloss in one.glosses]
        definition = next(iter(self.definitions), topic.lead.gloss or topic.lead.sentence[:200])
        hints = (topic.qualifier, *glosses[1:3])
        return Term(self.lemmas[0], "n", definition, hints, tuple(topic.filed_under[:4]))

    @property
    def offered(self) -> SenseCandidate:
        return SenseCandidate(
            self.topic.title,
            self.lemmas,
            self.term,
            self.definitions,
            Origin.WIKIPEDIA,
            self.confidence,
            self.topic.title_pages,
            self.is_name,
            self.kind_confidence,
            self.topics,
        )

    def spelled(self, name: str) -> str:
        """A title starts with a capital whether or not the word does."""
        topic, lower_case = self.topic, name[0].lower() + name[1:]
        if re.match(r"[a-z][A-Z]", lower_case) and lower_case in topic.description:
            return lower_case  # eBook
        if AFTER_ACRONYM.fullmatch(name) or not name[1:].islower():
            return name
        title = bare_title(topic.title)
        if topic.lower_share is not None and name.split()[0] == title.split()[0]:
            return lower_case if topic.is_new_word else name
        return name if self.is_name or is_capitalised(name, topic.description) else lower_case
