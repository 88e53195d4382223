"""How the text uses the topics' names, and so which topics may be new senses."""

from collections.abc import Collection, Container, Sequence

import polars as pl

from lexgraft.evidence.protocol import Evidence
from lexgraft.senses.articles.names import AFTER_ACRONYM, bare_title
from lexgraft.senses.articles.topics import Topic
from lexgraft.text.keys import name_key
from lexgraft.wsd.usage.occurrences import sample_occurrences, with_features

_OCCURRENCES = 30  # of a name, to tell its letter case by


def mark_possible_senses(
    topics: Sequence[Topic], known: Container[str], evidence: Evidence, min_word_pages: int
) -> None:
    """Mark the topics that go by a `known` key, and the articles whose titles the text uses."""
    unknown = [one for one in topics if one.length and name_key(bare_title(one.title)) not in known]
    words = [bare_title(topic.title).lower() for topic in unknown]
    pages = (evidence.counts(words)["pages"].clip(1) - 1).to_list()  # less its own
    asked = {
        word
        for topic, title, count in zip(unknown, words, pages, strict=True)
        if count >= min_word_pages or topic.looks_common
        for word in (title, title.partition(" ")[0])[: 1 + topic.looks_common]
    }
    uses = _letter_cases(asked, evidence)
    for topic, word, count in zip(unknown, words, pages, strict=True):
        lower, as_name = uses.get(word, (None, 0))
        if lower is None and topic.looks_common:
            lower, _ = uses.get(word.partition(" ")[0], (None, 0))
        topic.lower_share = lower
        # A phrase's first word may be one that many give a capital, as they do Internet.
        topic.is_new_word = topic.looks_common and (
            topic.lower_share is None
            or topic.lower_share > (0.2 if " " in word else 0.5)
            or bool(AFTER_ACRONYM.fullmatch(bare_title(topic.title)))
        )
        topic.title_pages = count * (1 if topic.is_new_word else as_name)
    for topic in topics:
        is_known = bool(topic.gloss) and any(key in known for key in topic.sure_keys)
        is_used = bool(topic.length) and topic.title_pages >= min_word_pages
        topic.may_be_new = bool(name_key(bare_title(topic.title))) and (is_known or is_used)


def _letter_cases(
    words: Collection[str], evidence: Evidence
) -> dict[str, tuple[float | None, float]]:
    """How often each is written as a common noun, if that shows, and as a name of its own.

    That is neither "a good day", nor the Lake of "Lake Erie".
    """
    sample = with_features(
        sample_occurrences(evidence, pl.Series(sorted(words), dtype=pl.String), _OCCURRENCES)
    )
    stands_alone = ~pl.col("in_name") | pl.col("word").str.contains(" ")
    lower = pl.col("lower")
    shares = sample.group_by("word").agg(
        lower_share=(lower.sum() / (lower | pl.col("capital")).sum()).fill_nan(None),
        name_share=(~lower & stands_alone).mean(),
    )
    return {word: (lower, as_name) for word, lower, as_name in shares.iter_rows()}
