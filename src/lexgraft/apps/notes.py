"""Saying why a term has no answer: a note in a batch, and an error for a single pair."""

from collections.abc import Collection, Sequence

from lexgraft.apps.word_pairs import ENDS
from lexgraft.core.errors import NotFoundError
from lexgraft.core.rows import Row
from lexgraft.lexicon.lookup import Lookup

LONGEST_TERM = 300  # characters
UNKNOWN = "is not in this build"

_PUNCTUATION = ".,;:?()[]\"'“”‘’"


def without_slips(texts: Sequence[str], lookup: Lookup) -> list[str]:
    """Leave out words that came with stray punctuation, for the text holds "dog," often enough."""
    bare = {text: text.strip().strip(_PUNCTUATION) for text in texts}
    stray = {text for text in texts if bare[text] != text.strip()}
    words = lookup.terms(bare[text] for text in stray) if stray else {}
    return [text for text in texts if not (text in stray and words[bare[text]].senses)]


def why_unknown(text: str | None, called: str, lack: str = UNKNOWN) -> str:
    """A text that is not fit to quote is `called` something instead."""
    if not text or text.isspace():
        return f"{called} is empty"
    if len(text) > LONGEST_TERM:
        return f"{called} is longer than {LONGEST_TERM} characters"
    return f"'{text}' {lack}"


def pair_note(pair: tuple[str | None, ...], known: Collection[str], lack: str = UNKNOWN) -> str:
    """Names those of a pair's terms that are not `known`.

    >>> pair_note(("oak", None), {"oak"}), pair_note(("yeww", "yeww"), {"oak"})
    ('the second word is empty', "'yeww' is not in this build")
    """
    ends = zip(pair, ENDS, strict=True)
    notes = (why_unknown(text, f"the {end} word", lack) for text, end in ends if text not in known)
    return "; ".join(dict.fromkeys(notes))


def refuse_if_noted(row: Row, lookup: Lookup) -> Row:
    """Raise the `note` of a row of `word1` and `word2`, with a word that may have been meant."""
    if note := row["note"]:
        hints = (lookup.hint(word) for word in (row["word1"], row["word2"]) if f"'{word}'" in note)
        raise NotFoundError(f"{note}.{next(filter(None, hints), '')}")
    return row
