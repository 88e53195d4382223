"""What the ranker weighs, for each candidate sense of a word and for none of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexgraft.core.arrays import Floats, Ints, offsets_of, owners
from lexgraft.core.vectors import Vectors
from lexgraft.text.encoder.model import EncodedText
from lexgraft.text.tags import TAGS, WORD_CLASSES
from lexgraft.wsd.candidates import Candidates
from lexgraft.wsd.embeddings import SenseEmbeddings

NONE = -1  # in place of a candidate's row

_OF_CLASS = {"n": ("NOUN", "PROPN"), "v": ("VERB", "AUX"), "a": ("ADJ", "NUM"), "r": ("ADV",)}
CLASS_OF_TAG = np.array([[tag in _OF_CLASS[pos] for pos in WORD_CLASSES] for tag in TAGS], float)


class Mention(NamedTuple):
    """A word or phrase in a window: its tokens, its candidates' rows, and its `pos` if known."""

    first: int
    stop: int
    rows: Ints
    pos: str | None = None


class Window(NamedTuple):
    tokens: Sequence[str]
    encoded: EncodedText
    mentions: Sequence[Mention]


class Options(NamedTuple):
    """Each mention's candidates, and then NONE. `offsets` says where each mention's start."""

    offsets: Ints
    rows: Ints
    features: dict[str, Floats]


def word_classes(encoded: EncodedText, firsts: Ints, stops: Ints) -> Floats:
    """The probability of each of WORD_CLASSES, by the tagger or else by the head for phrases."""
    of_words = encoded.probabilities("tags", firsts, stops) @ CLASS_OF_TAG
    of_phrases = encoded.probabilities("phrases", firsts, stops)[:, :-1]
    return np.where((stops - firsts > 1)[:, None], of_phrases, of_words)


def describe(
    windows: Sequence[Window], candidates: Candidates, senses: SenseEmbeddings, static: Vectors
) -> Options:
    """`static` has the static embedding of each word piece."""
    parts = [_of_mentions(window, static) for window in windows if window.mentions]
    context, topic, classes, name, lower, has_case, length = map(
        np.concatenate, zip(*parts, strict=True)
    )
    listed = [mention.rows for window in windows for mention in window.mentions]
    offsets = offsets_of(np.array([len(rows) for rows in listed]))
    rows, at = np.concatenate(listed), owners(offsets)
    sense = {column: values[rows] for column, values in candidates.columns.items()}
    alike = at * len(WORD_CLASSES) + sense["word_class"]

    def share(values: Floats) -> Floats:
        """Among the mention's candidates of the same part of speech."""
        return np.asarray(values / np.bincount(alike, values)[alike])

    score = senses.scores(context, at, sense["number"])
    cosine = senses.topic_cosines(topic, at, sense["number"])
    mean_cosine = np.bincount(at, cosine)[at] / np.diff(offsets)[at]
    is_name, is_word = ~sense["lower_lemma"], ~sense["capital_lemma"]
    is_short = length[at] < 8  # a query or a heading, with little grammar to go by
    features = {
        "score": score,
        "score_if_short": score * is_short,
        "topic": cosine - mean_cosine,
        "topic_if_short": (cosine - mean_cosine) * is_short,
        "log_usage": np.log(share(sense["use"]) + 1e-3),
        "log_prior": np.log(share(sense["tagged"] + sense["prior"] + 0.2)),
        "log_links": np.log(share(sense["links"] + 2.0)) - np.log(share(np.ones(len(rows)))),
        "log_class": np.log(classes[at, sense["word_class"]] + 1e-4),
        "is_new": sense["is_new"],
        "is_person": sense["is_person"],  # who has many namesakes
        "word_as_name": is_word * name[at],
        "name_as_word": is_name * (1 - name[at]) * has_case[at],
        "name_in_lower_case": is_name * lower[at] * has_case[at],
        "name_without_case": is_name * ~has_case[at],
    }
    np.maximum.at(nearest := np.zeros(len(listed)), at, cosine)
    of_none = {"none": np.ones(len(listed)), "none_as_name": name, "none_on_topic": nearest}
    ends = offsets[1:]
    return Options(
        offsets + np.arange(len(offsets)),
        np.insert(rows, ends, NONE),
        {key: np.insert(values.astype(float), ends, 0) for key, values in features.items()}
        | {key: np.insert(np.zeros(len(rows)), ends, values) for key, values in of_none.items()},
    )


def _of_mentions(window: Window, static: Vectors) -> tuple[np.ndarray, ...]:
    tokens, encoded, mentions = window
    firsts, stops = np.array([mention[:2] for mention in mentions]).T
    classes = word_classes(encoded, firsts, stops)
    for row, mention in enumerate(mentions):
        if mention.pos:
            classes[row] = [pos == mention.pos for pos in WORD_CLASSES]
    ids, capitals, offsets = encoded.pieces
    topics = static[ids].cumsum(axis=0)
    own = topics[offsets[stops] - 1] - topics[offsets[firsts] - 1]  # which all its senses share
    return (
        encoded.mean("context", firsts, stops),
        topics[-1] - own,
        classes / classes.sum(axis=1, keepdims=True),
        encoded.probabilities("tags", firsts, stops)[:, TAGS.index("PROPN")],
        np.array(["".join(tokens[first:stop]).islower() for first, stop, *_ in mentions]),
        np.full(len(mentions), capitals.any()),
        np.full(len(mentions), len(tokens)),
    )
