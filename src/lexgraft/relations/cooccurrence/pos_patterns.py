"""Whether the words between two terms read as English on their own, by their word classes."""

import re
from functools import lru_cache

from lexgraft.text.function_words import FUNCTION_WORDS, PREPOSITIONS

Words = tuple[str, ...]

_CLASSES = {  # preposition, determiner, a form of be or a modal, wh-word, verb
    **dict.fromkeys(PREPOSITIONS - {"between", "than"}, "P"),
    **dict.fromkeys(("a", "an", "the", "its", "their"), "D"),
    **dict.fromkeys(("is", "are", "was", "were", "be", "can", "may"), "B"),
    **dict.fromkeys(("also", "often", "usually", "commonly", "mainly", "sometimes"), ""),
    **dict.fromkeys(("that", "which"), "W"),
    **dict.fromkeys(("has", "have"), "V"),
    **{word: word for word in ("and", "or", "other", "such", "including", "not", "'s", ",")},
}
# A pattern is shown only if the classes of its words (N and V are other nouns and verbs) have one
# of these shapes. The number is what the shape adds to its score.
_CLAUSES = {  # these need X for their subject
    r"(?:, )?(?:W )?B(?: B)? (?:V|N) P(?: V)?(?: D)?": 1.0,  # X is used for Y
    r"(?:B|,) D(?: [NV]){1,2} P(?: D)?": 1.0,  # X is a city on Y
    r"(?:, )?(?:W )?(?:B )?V(?: P)?(?: D)?": 0.0,  # X permits Y
}
_PHRASES = {  # these hold wherever X stands, if the text has them twice
    r"(?:, )?(?:such P|including)(?: D)?|(?:, )?and other": 0.0,
    r"P(?: D)?": -0.5,
}
_JOINS = {r"(?:, )?(?:and|or)(?: D)?": -2.0, r"|'s": -1.0}
_OPEN_A_PHRASE = ("a", "an", "the", "other", "as")


def shape_of(words: Words, verbs: frozenset[str]) -> str:
    """The class of each word.

    >>> shape_of(("is", "often", "used", "for", "a"), verbs=frozenset({"used"}))
    'B V P D'
    """
    return " ".join(filter(None, [_class_of(word, word in verbs) for word in words]))


@lru_cache(2**16)
def _class_of(word: str, is_verb: bool) -> str:
    if word in _CLASSES:
        return _CLASSES[word]
    return "?" if word in FUNCTION_WORDS or not word.isalpha() else "NV"[is_verb]


@lru_cache(2**16)
def shape_bonus(shape: str, governed: bool, repeated: bool) -> float | None:
    """What a shape adds to its pattern's score, or None if the pattern must not be shown."""
    # "The study of volcanoes is called volcanology" does not say "Y is called X".
    shapes = _JOINS | (_PHRASES if repeated else {}) | ({} if governed else _CLAUSES)
    return next((bonus for known, bonus in shapes.items() if re.fullmatch(known, shape)), None)


def shortenings(words: Words) -> list[Words]:
    """The patterns that still read as English: they skip only what describes the later term.

    >>> shortenings(("uses", "a", "small"))
    [('uses', 'a'), ('uses', 'a', 'small')]
    """
    end = max((at + 1 for at, word in enumerate(words) if word in FUNCTION_WORDS), default=0)
    described = 0 < end < len(words) and all(map(str.isalpha, words[end:]))
    return [words[:end], words] if described and words[end - 1] in _OPEN_A_PHRASE else [words]
