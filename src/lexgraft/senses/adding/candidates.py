"""The topics that no synset is about, as candidates for new synsets."""

import re
from dataclasses import dataclass, field

from lexgraft.senses.articles.definitions import filled_out
from lexgraft.senses.articles.names import AFTER_ACRONYM, is_capitalised
from lexgraft.senses.articles.screening import is_lemma
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.placing.terms import Term
from lexgraft.text.keys import name_key

_MOST_LEMMAS = 5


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
            if is_lemma(name, naming, self.is_name)
        )
        by_singular: dict[str, str] = {}
        for *_, name in names:
            by_singular.setdefault(name_key(name).removesuffix("s"), name)
        return list(by_singular.values())[:_MOST_LEMMAS]

    @property
    def definition(self) -> str:
        """For readers. The models judge it by the bare gloss, whose nouns all tell its kind."""
        topic = self.topic
        is_from_lead = topic.gloss == topic.lead.labelled_gloss
        return filled_out(topic.lead, topic.description) if is_from_lead else topic.gloss

    @property
    def term(self) -> Term:
        topic = self.topic
        glosses = [gloss for one in self.topics for gloss in one.glosses]
        hints = (topic.qualifier, *glosses[1:3])
        return Term(self.lemmas[0], "n", topic.gloss, hints, tuple(topic.filed_under[:4]))

    def _spelled(self, name: str, topic: Topic) -> str:
        lower_case = name[0].lower() + name[1:]
        if re.match(r"[a-z][A-Z]", lower_case) and lower_case in topic.description:
            return lower_case  # titles cannot start with a small letter, but "eBook" does
        if AFTER_ACRONYM.fullmatch(name):
            return name
        is_proper = self.is_name or is_capitalised(name, topic.description)
        return lower_case if name[1:].islower() and (topic.is_new_word or not is_proper) else name
