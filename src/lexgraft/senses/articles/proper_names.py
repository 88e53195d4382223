"""Whether a topic is one thing with a name, or a kind of thing."""

import re
from collections.abc import Sequence

import polars as pl

from lexgraft.core.batching import batched
from lexgraft.core.scorer import Scorer
from lexgraft.core.vectors import DIMENSIONS
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.articles.leads import YEAR
from lexgraft.senses.articles.names import LEGAL_FORM, bare_title, is_capitalised
from lexgraft.senses.articles.topics import Topic
from lexgraft.text.keys import name_key

LIKELY_NAME = 0.5  # the chance from which a topic is taken for a name

EMBEDDING = [f"v{at}" for at in range(DIMENSIONS)]  # the features that are a vector

_TOPICS_PER_BATCH = 8_000


def name_probabilities(topics: Sequence[Topic], inventory: Inventory, scorer: Scorer) -> pl.Series:
    batches = batched(topics, _TOPICS_PER_BATCH)
    features = (name_features(batch, inventory) for batch in batches)
    probabilities = [given_letter_case(scorer(rows), rows) for rows in features]
    return pl.concat([pl.Series("score", dtype=pl.Float64), *probabilities])


def given_letter_case(chances: pl.Series, features: pl.DataFrame) -> pl.Series:
    """A word that the text writes in lower case is at most in doubt, whatever it is defined as."""
    return chances * (1 - LIKELY_NAME * features["common_in_use"])


def name_features(topics: Sequence[Topic], inventory: Inventory) -> pl.DataFrame:
    """What tells "Bass (beer)", one thing, from "Bass (voice)", a kind of thing."""
    kinds, rows = [], []
    for topic in topics:
        before, genus = next(iter(inventory.grammar.heads(topic.gloss)), ("", ""))
        kinds.append(f"{before} {genus} {topic.qualifier}")
        rows.append(_name_features(topic, genus))
    quick = inventory.encoder.static
    features, vectors = pl.DataFrame(rows), quick(kinds) + quick([topic.gloss for topic in topics])
    return features.hstack(pl.DataFrame(vectors, EMBEDDING, orient="row"))


def _name_features(topic: Topic, genus: str) -> dict[str, float]:
    name, qualifier, gloss = bare_title(topic.title), topic.qualifier, topic.gloss
    words, later_words = gloss.split(), name.split()[1:]
    return {
        "after_a": topic.lead.article == "a",
        "after_the": topic.lead.article == "the",
        "lower_subject": any(subject.islower() for subject in topic.lead.names),
        "lower_in_lead": f" {name.lower()}" in topic.description,
        "capital_in_lead": is_capitalised(name, topic.description),
        "later_capital": any(word[0].isupper() for word in later_words),
        "later_lower": bool(later_words) and LEGAL_FORM.sub("", name).split()[-1].islower(),
        "brand": bool(re.search(r"[.!&\d]|[a-z][A-Z]", name) or LEGAL_FORM.search(name)),
        "acronym": name.isupper(),
        "qualified": bool(qualifier),
        "after_comma": bool(qualifier) and not topic.title.endswith(")"),
        "qualifier_names": qualifier != qualifier.lower() or any(map(str.isdigit, qualifier)),
        "qualifier_is_kind": bool(genus) and name_key(qualifier).endswith(genus),
        "qualifier_is_field": bool(
            re.search(r"(?:ics|ogy|ing|science|theory|try|law|music)$", qualifier)
        ),
        "bare_subject": bool(topic.lead.gloss)
        and not topic.lead.article
        and " " not in name
        and not name.endswith(("s", "ism", "ing", "ion", "y")),
        "field": gloss.startswith("("),
        "year": bool(re.search(YEAR, gloss)),
        "maker": bool(re.search(r"\b(?:by|from|in|of) (?:the )?[A-Z]", gloss)),
        "capitals": sum(word[0].isupper() for word in words) / max(len(words), 1),
        "kind_of": bool(
            re.search(
                r"\b(?:any|type|kind|form|genus|species|family|genre|style|term)\b", gloss[:40]
            )
        ),
        "past": " was " in topic.lead.sentence[: len(name) + 40],
        "has_article": topic.length > 0,
        "used_in_lower_case": topic.lower_share or 0,
        "common_in_use": topic.is_new_word and not qualifier and (topic.lower_share or 0) > 0.6,
        "used_with_capital": topic.lower_share is not None and topic.lower_share < 0.1,
    }
