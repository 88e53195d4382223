"""Which topics go by a word that is in use, and so may be new senses."""

from collections.abc import Collection, Container, Sequence

import polars as pl

from lexgraft.evidence.protocol import Evidence
from lexgraft.senses.articles.names import AFTER_ACRONYM, bare_title
from lexgraft.senses.articles.topics import Topic
from lexgraft.text.keys import name_key
from lexgraft.wsd.usage.occurrences import letter_case, sample_occurrences

_OCCURRENCES = 30  # of a word, to tell its letter case by


def mark_possible_senses(
    topics: Sequence[Topic], known: Container[str], evidence: Evidence, min_word_pages: int
) -> None:
    """Mark the defined topics that go by a `known` key, and the common nouns that the text uses."""
    for topic in topics:
        topic.may_be_new = bool(topic.gloss and name_key(bare_title(topic.title))) and any(
            key in known for key in topic.sure_keys
        )
    nouns = [topic for topic in topics if not topic.may_be_new and topic.looks_common]
    in_use = _common_nouns({bare_title(topic.title) for topic in nouns}, evidence, min_word_pages)
    for topic in nouns:
        topic.may_be_new = topic.is_new_word = bare_title(topic.title) in in_use


def _common_nouns(titles: Collection[str], evidence: Evidence, min_pages: int) -> set[str]:
    """The titles that enough pages hold, besides their own, and write as common nouns."""
    words = pl.DataFrame({"title": sorted(titles)}, {"title": pl.String})
    words = words.with_columns(word=pl.col("title").str.to_lowercase())
    frequent = words.filter(evidence.counts(words["word"])["pages"] > min_pages)
    sample = sample_occurrences(evidence, frequent["word"].unique().sort(), _OCCURRENCES)
    cases = sample.select("word", **letter_case()).group_by("word").sum()
    return {
        title
        for title, _, lower, capital in frequent.join(cases, on="word").iter_rows()
        # A phrase's first word may be one that many give a capital, as they do Internet.
        if lower * (4 if " " in title else 1) > capital or AFTER_ACRONYM.fullmatch(title)
    }
