"""Whether a candidate is a real sense that the wordnet lacks."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.articles.candidates import TopicCandidate
from lexgraft.senses.articles.names import Naming, bare_title
from lexgraft.text.keys import name_key

_WORDS_FOR_WORDS = ("term", "phrase", "word", "name", "pronoun", "abbreviation", "expression")


def novelty_features(candidates: Sequence[TopicCandidate], inventory: Inventory) -> pl.DataFrame:
    """What tells a new sense from a duplicate, or from a page that is no sense at all."""
    return pl.DataFrame(_novelty_features(one, inventory) for one in candidates)


def _novelty_features(candidate: TopicCandidate, inventory: Inventory) -> dict[str, float]:
    topic, nouns = candidate.topic, inventory.grammar.shares["n"]
    title = name_key(bare_title(topic.title))
    title_is_known = title in nouns
    known_namings = [topic.names[key][1] for key in topic.sure_keys if key in nouns]
    return {
        "likeliest_match": float(np.log(candidate.likeliest_match[0] + 0.005)),
        "likeliest_alone": float(np.log(candidate.likeliest_match[1] + 0.005)),
        "nearest_cosine": max(candidate.likeliest_match[2] - 0.5, 0),
        "likeliest_instance": float(np.log(candidate.likeliest_match[3] + 0.005)),
        "name_without_twin": candidate.is_name
        and title_is_known
        and not candidate.likeliest_match[3],
        "is_name": candidate.is_name,
        "is_new_word": not known_namings,
        "has_article": topic.length > 0,
        "qualified": bool(topic.qualifier),
        "main_article": title_is_known and not topic.qualifier,
        "common_main_article": title_is_known and not topic.qualifier and not candidate.is_name,
        "known_by_alias": not title_is_known and Naming.ALIAS in known_namings,
        "known_by_listing": not title_is_known and Naming.LISTED in known_namings,
        "phrase": bool(re.search(r" (?:of|in|and|by|for|on|to) ", bare_title(topic.title))),
        "opens_with_article": bool(re.match(r"(?:\(.*?\) )?(?:an?|the) ", topic.gloss)),
        "about_a_word": inventory.grammar.genus(topic.gloss) in _WORDS_FOR_WORDS
        or '"' in topic.gloss[:25],
        "seldom_noun": not candidate.is_name
        and title in inventory.keys
        and not inventory.grammar.is_mostly_noun(title),
        "has_gloss": bool(topic.gloss),
        "plural": topic.title.endswith("s") and not candidate.is_name,
        "title_words": min(len(title.split()), 4) * (not candidate.is_name),
        "known_parts": " " in title
        and all(word in inventory.keys for word in title.split())
        and not candidate.is_name,
        "gloss_words": float(np.log1p(len(topic.gloss.split()))),
    }
