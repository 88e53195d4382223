"""One spelling for the words that users type."""

import unicodedata


def as_word(text: str) -> str:
    """Spell `text` as the `word` columns do.

    >>> as_word(" Hot_Dog ")
    'hot dog'
    """
    return " ".join(unicodedata.normalize("NFC", text).replace("_", " ").lower().split())
