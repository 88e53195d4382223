"""Two questions about a candidate: is it a name, and is it a real sense that the wordnet lacks?"""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np
import polars as pl

from lexgraft.core.vectors import DIMENSIONS
from lexgraft.senses.candidates import Candidate, is_capitalised
from lexgraft.senses.inventory import Inventory
from lexgraft.senses.keys import name_key
from lexgraft.senses.names import Naming, bare_title
from lexgraft.senses.topics import Topic

_WORDS_FOR_WORDS = ("term", "phrase", "word", "name", "pronoun", "abbreviation", "expression")


def name_features(topics: Sequence[Topic], inventory: Inventory) -> pl.DataFrame:
    """What tells "Bass (beer)", one thing, from "Bass (voice)", a kind of thing."""
    kinds = [
        " ".join([*chain(*inventory.grammar.heads(topic.gloss)[:1]), topic.qualifier])
        for topic in topics
    ]
    vectors = inventory.encoder.quick(kinds) + inventory.encoder.quick(
        [topic.gloss for topic in topics]
    )
    signs = pl.DataFrame([_name_signs(topic, inventory) for topic in topics])
    return signs.hstack(pl.DataFrame(vectors, [f"v{at}" for at in range(DIMENSIONS)], orient="row"))


def _name_signs(topic: Topic, inventory: Inventory) -> dict[str, float]:
    name, qualifier, gloss = bare_title(topic.title), topic.qualifier, topic.gloss
    words, later_words = gloss.split(), name.split()[1:]
    genus = inventory.grammar.genus(gloss) or ""
    kind_words = {word for text in topic.glosses for word in name_key(text).split()[:12]}
    return {
        "after_a": topic.lead.article == "a",
        "after_the": topic.lead.article == "the",
        "lower_subject": any(subject.islower() for subject in topic.lead.names),
        "lower_in_lead": bool(re.search(rf"\b{re.escape(name.lower())}s?\b", topic.description)),
        "capital_in_lead": is_capitalised(name, topic.description),
        "later_capital": any(word[0].isupper() for word in later_words),
        "later_lower": bool(later_words) and later_words[-1].islower(),
        "brand": bool(re.search(r"[.!&\d]|[a-z][A-Z]", name)),
        "acronym": name.isupper(),
        "qualified": bool(qualifier),
        "after_comma": bool(qualifier) and not topic.title.endswith(")"),
        "qualifier_names": (bool(qualifier) and not qualifier.isascii() | qualifier.islower())
        or any(map(str.isdigit, qualifier)),
        "qualifier_is_kind": bool(qualifier)
        and name_key(qualifier).rpartition(" ")[2] in {*genus.split(), *kind_words}
        and bool(genus)
        and name_key(qualifier).endswith(genus.rpartition(" ")[2]),
        "qualifier_is_field": bool(
            re.search(r"(?:ics|ogy|ing|science|theory|try|law|music)$", qualifier)
        ),
        "field": gloss.startswith("("),
        "year": bool(re.search(r"\b(?:1\d{3}|20\d\d)\b", gloss)),
        "maker": bool(re.search(r"\b(?:by|from|in|of) (?:the )?[A-Z]", gloss)),
        "capitals": sum(word[0].isupper() for word in words) / max(len(words), 1),
        "kind_of": bool(
            re.search(
                r"\b(?:any|type|kind|form|genus|species|family|genre|style|term)\b", gloss[:40]
            )
        ),
        "past": " was " in topic.lead.sentence[: len(name) + 40],
        "has_article": topic.length > 0,
    }


def novelty_features(candidates: Sequence[Candidate], inventory: Inventory) -> pl.DataFrame:
    """What tells a new sense from a duplicate, or from a page that is no sense at all."""
    return pl.DataFrame([_novelty_signs(one, inventory) for one in candidates])


def _novelty_signs(candidate: Candidate, inventory: Inventory) -> dict[str, float]:
    topic, nouns = candidate.topic, inventory.grammar.shares["n"]
    title = name_key(bare_title(topic.title))
    title_is_known = title in nouns
    known_namings = [topic.names[key][1] for key in topic.sure_keys if key in nouns]
    return {
        "likeliest_match": float(np.log(candidate.likeliest_match[0] + 0.005)),
        "likeliest_alone": float(np.log(candidate.likeliest_match[1] + 0.005)),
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
        "gloss_words": float(np.log1p(len(topic.gloss.split()))),
    }
