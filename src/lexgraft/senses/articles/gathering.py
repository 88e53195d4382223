"""Gathering all that the sources say of each title into one topic."""

import re
from collections.abc import Container, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Any

from lexgraft.core.batching import batched
from lexgraft.core.progress import bar
from lexgraft.core.tables import Tables
from lexgraft.core.workers import map_shards
from lexgraft.senses.articles.definitions import article_glosses, entry_gloss, later_gloss
from lexgraft.senses.articles.leads import read_lead
from lexgraft.senses.articles.names import Naming, bare_title, goes_by, names_of
from lexgraft.senses.articles.screening import worth_keeping
from lexgraft.senses.articles.slices import Slice, read_slices
from lexgraft.senses.articles.topics import Topic
from lexgraft.text.definitions import Grammar

_SLICES_PER_BATCH = 4
_NOT_A_CONCEPT = re.compile(
    r"(?:Lists?|Outline|Index|Glossary|Timeline) of |\d+(?:s|st|nd|rd|th)?\b(?: BC| century| in |$)"
    r"|(?:January|February|March|April|May|June|July|August|(?:Sept|Nov|Dec)ember|October) \d+$"
    r"|$"  # nothing is left of a title such as "_"
)


def gather_topics(tables: Tables, grammar: Grammar, known: Container[str]) -> Iterator[list[Topic]]:
    """A batch at a time, in the order of their titles."""
    read = partial(_topics_in, grammar=grammar, known=known)
    slices = bar(map_shards(read, read_slices(tables), in_python=True), "topics", unit="slice")
    for batch in batched(slices, _SLICES_PER_BATCH):
        yield list(chain.from_iterable(batch))


def _topics_in(pages: Slice, grammar: Grammar, known: Container[str]) -> list[Topic]:
    """Names that could neither find a synset nor be a lemma are let go."""
    topics: dict[str, Topic] = {}
    for article in pages.articles.iter_rows(named=True):
        if _NOT_A_CONCEPT.match(article["title"]):
            continue
        title = article["title"]
        topic = topics.setdefault(title, Topic(title, article["source"], article["url"]))
        _add_article(topic, article, grammar)
        topic.names = worth_keeping(topic.names, known, grammar)
    for entry in pages.entries.iter_rows(named=True):
        if not _NOT_A_CONCEPT.match(title := entry["title"]):
            topic = topics.setdefault(title, Topic(title, entry["source"], entry["url"]))
            _add_entry(topic, entry, grammar)
    return [topics[title] for title in sorted(topics)]


def _add_article(topic: Topic, article: Mapping[str, Any], grammar: Grammar) -> None:
    lead, bold = read_lead(article["lead"] or ""), article["names"] or ()
    for name, naming in names_of(topic.title, lead, bold, article["aliases"] or ()):
        topic.call(name, naming)
    topic.seen_in.add(article["source"])
    topic.filed_under += (article["categories"] or [])[:3]
    glosses = article_glosses(topic.title, lead, bold, article["description"], grammar)
    glosses = glosses or later_gloss(article["lead"] or "", grammar)
    # Where two sources have the title, the fuller article speaks for it.
    if (bool(glosses), article["length"]) > (bool(topic.glosses), topic.length):
        topic.source, topic.url = article["source"], article["url"]
        topic.lead, topic.description, topic.length = lead, article["lead"] or "", article["length"]
        topic.glosses[:0] = glosses
    else:
        topic.glosses += glosses


def _add_entry(topic: Topic, entry: Mapping[str, Any], grammar: Grammar) -> None:
    label, description = entry["label"] or topic.title, entry["description"] or ""
    is_called = (
        entry["primary"]
        or goes_by(entry["term"], label, description)
        or goes_by(entry["term"], topic.title, "")
    )
    topic.call(bare_title(topic.title), Naming.TITLE)
    topic.call(entry["term"], Naming.LISTED if is_called else Naming.PARTIAL)
    topic.seen_in.add(f"{entry['source']}/{entry['page']}")
    topic.filed_under += (entry["headings"] or [])[-1:]
    topic.description = topic.description or f"{label}, {description}".strip(", ")
    if gloss := entry_gloss(topic.title, description, grammar):
        topic.glosses.append(gloss)
