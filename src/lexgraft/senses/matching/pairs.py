"""What speaks for each pair of a topic and a noun synset that it may be about."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Lock

import polars as pl

from lexgraft.core.progress import bar
from lexgraft.core.scorer import Scorer
from lexgraft.core.workers import cores, in_order
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.articles.names import Naming, bare_title
from lexgraft.senses.articles.proper_names import name_probabilities
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.matching.shortlist import Batch, Shortlist
from lexgraft.senses.matching.wording import Wording, shared_spelling
from lexgraft.senses.placing.supersenses import compare

_BATCHES_AT_ONCE = 2

# None of these grows with the size of the sources. A margin is how far a pair falls behind the best
# of its topic's pairs.
FEATURES = (
    *(f"named_{naming.name.lower()}" for naming in Naming),
    *("names_shared", "name_words", "inflected", "same_case", "polysemy", "rank", "dominance"),
    *("first_sense", "tagged", "edges", "lead_cosine", "lead_cosine_margin", "edges_margin"),
    *("name_cosine", "title_covered", "lemma_covered"),
    *("instance", "capital_lemma", "proper", "has_article", "qualified", "has_gloss"),
    *("cosine", "quick_cosine", "gloss_cosine", "overlap", "kind_overlap", "qualifier_overlap"),
    *("kind_fits", "is_its_kind", "kind_cosine", "same_lexfile", "has_kind"),
    *("years_agree", "years_clash", "dated", "proper_instance"),
    *("is_name", "name_as_common", "kind_as_instance", "same_supersense"),
    *("cosine_margin", "overlap_margin", "gloss_cosine_margin", "kind_cosine_margin"),
)


def describe_shortlist(shortlist: Shortlist, is_name: Scorer, inventory: Inventory) -> pl.DataFrame:
    """Each pair's `topic` (its position among all that were shown), `number` and FEATURES."""
    wording = Wording(inventory, shortlist.glosses)
    # While one batch gets its sentence vectors, another's words are compared. Batches share many
    # synsets, so they take turns at the sentence model, and the later finds those in the cache.
    turn = Lock()

    def describe(batch: Batch) -> pl.DataFrame:
        topics, pairs = batch
        about = _about_topics(topics).with_columns(
            is_name=name_probabilities(topics, inventory, is_name)
        )
        pairs = pairs.hstack(about[pairs["topic"]])
        with turn:
            glosses = inventory.synsets["text"].gather(pairs["number"])
            likeness = compare(pairs["text"], glosses, inventory.encoder)
        shared = wording.shared(topics, pairs) | shared_spelling(pairs, inventory)
        return _features(pairs.with_columns(topic="position", **likeness, **shared))

    with ThreadPoolExecutor(min(cores(), _BATCHES_AT_ONCE)) as pool:
        described = in_order(
            lambda batch: pool.submit(describe, batch).result, shortlist.batches(), _BATCHES_AT_ONCE
        )
        return pl.concat(bar(described, "matching", shortlist.batch_count, "batch"))


def _features(pairs: pl.DataFrame) -> pl.DataFrame:
    return (
        pairs.with_columns(
            *(
                (pl.col("naming") == naming).alias(f"named_{naming.name.lower()}")
                for naming in Naming
            ),
            pl.col("polysemy", "rank").log(),
            pl.col("names_shared", "tagged").log1p(),
            first_sense=pl.col("rank") == 1,
            name_words=pl.col("key").str.count_matches(" ").clip(0, 2),
            same_case=pl.col("name").str.slice(1) == pl.col("lemma").str.slice(1),
            capital_lemma=pl.col("lemma") != pl.col("word"),
            name_as_common=pl.col("is_name") * (pl.col("lemma") == pl.col("word")),
            kind_as_instance=(1 - pl.col("is_name")) * pl.col("instance"),
            proper_instance=pl.col("proper") & pl.col("instance"),
        )
        .pipe(with_margins)
        .select("topic", "number", *FEATURES)
    )


def with_margins(pairs: pl.DataFrame) -> pl.DataFrame:
    names = (name.removesuffix("_margin") for name in FEATURES if name.endswith("_margin"))
    return pairs.with_columns(
        (pl.col(name) - pl.col(name).max().over("topic")).alias(f"{name}_margin") for name in names
    )


def _about_topics(topics: Sequence[Topic]) -> pl.DataFrame:
    rows = [
        (
            topic.text,
            bare_title(topic.title),
            any(word[0].isupper() for word in bare_title(topic.title).split()[1:]),
            topic.length > 0,
            bool(topic.qualifier),
            bool(topic.gloss),
        )
        for topic in topics
    ]
    flags = dict.fromkeys(("proper", "has_article", "qualified", "has_gloss"), pl.Boolean)
    return pl.DataFrame(rows, {"text": pl.String, "bare_title": pl.String, **flags}, orient="row")
