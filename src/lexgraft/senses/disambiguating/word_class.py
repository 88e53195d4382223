"""What the words either side of a word say of its part of speech."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexgraft.senses.disambiguating.contexts import Context
from lexgraft.text.definitions import Grammar
from lexgraft.text.function_words import CLAUSE_OPENERS, DETERMINERS, FUNCTION_WORDS, PREPOSITIONS

_TOKEN = re.compile(r"\w+(?:-\w+)*|['’]\w+|[^\w\s]")
_WORDS_OF_KIND = {
    "determiner": " ".join(sorted(DETERMINERS)) + " 's",
    "preposition": " ".join(sorted(PREPOSITIONS)),
    "opener": " ".join(sorted(CLAUSE_OPENERS)),
    "edge": '. ! ? : ; " “ ” ( ) please',
    "join": ", and or nor",
    "to": "to",
    "of": "of",
    "particle": "up out off down away back",
    "subject": "i we he she they who",
    "pronoun": "you it",
    "object": "me us him them myself yourself himself herself itself ourselves themselves",
    "modal": "can cannot could may might must shall should will would do does did 'll 'd",
    "not": "not never 't",
    "be": "am is are was were be been being 'm 're",
    "have": "has have had having 've",
    "degree": "very too so more most less quite rather",
}
_KIND_OF = {word: kind for kind, words in _WORDS_OF_KIND.items() for word in words.split()}
_KINDS = (*_WORDS_OF_KIND, "noun", "verb", "other", "adverb", "plural")
_PLACES = ("second_before", "before", "after")
_CLASSES = "nvar"

CUES = (
    *(f"{kind}_{place}" for place in _PLACES for kind in _KINDS),
    *("in_noun_phrase", "ends_s", "ends_ing", "ends_ed"),
)
FEATURES = (*CUES, *(f"is_{pos}" for pos in _CLASSES))


def class_features(
    contexts: Sequence[Context], options: pl.DataFrame, grammar: Grammar
) -> NDArray[np.float64]:
    """The FEATURES of `options`: each is a context's `item` as one `pos`."""
    found = [_cues(context, grammar) for context in contexts]
    cues = np.array([[one.get(cue, 0) for cue in CUES] for one in found], np.float64)
    return np.column_stack(
        [
            cues.reshape(-1, len(CUES))[options["item"].to_numpy()],
            *((options["pos"] == pos).to_numpy() for pos in _CLASSES),
        ]
    )


def _cues(context: Context, grammar: Grammar) -> dict[str, float]:
    if not (written := context.written.lower()):
        return {}
    before = [".", ".", *_tokens(context.before[-60:])]
    after = [*_tokens(context.after[:30]), "."]
    cues = {
        f"{kind}_{place}": share
        for place, token in zip(_PLACES, (*before[-2:], after[0]), strict=True)
        for kind, share in _kinds(token, grammar).items()
    }
    # In "the last chip", only content words stand between the determiner and the noun.
    opener = next(
        (token for token in before[:-5:-1] if token in _KIND_OF or token in FUNCTION_WORDS), ""
    )
    cues["in_noun_phrase"] = _KIND_OF.get(opener) == "determiner"
    return cues | {f"ends_{end}": written.endswith(end) for end in ("s", "ing", "ed")}


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower().replace("’", "'"))


def _kinds(token: str, grammar: Grammar) -> dict[str, float]:
    if token in _KIND_OF:
        return {_KIND_OF[token]: 1}
    noun, verb = (grammar.shares[pos].get(token, 0) for pos in "nv")
    rest = "adverb" if token.endswith("ly") else "other"
    return {"noun": noun, "verb": verb, rest: 1 - noun - verb, "plural": noun * token.endswith("s")}
