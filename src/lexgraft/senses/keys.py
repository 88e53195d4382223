"""One spelling for names that differ only in case, accents, hyphens and stops."""

import re
import unicodedata

_DROPPED = re.compile(r"[\u0300-\u036f.'’\"“”!?]")
_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "ß": "ss"})
_SPACES = re.compile(r"[\s_/–-]+")


def name_key(name: str) -> str:
    """
    >>> name_key("São Paulo"), name_key("X-ray"), name_key("U.S."), name_key("C++")
    ('sao paulo', 'x ray', 'us', 'c++')
    """
    if name.isascii():  # most names are plain, and this is called for every one
        if name.isalnum():
            return name.lower()
        if name.replace(" ", "").isalnum():
            return " ".join(name.lower().split())
    plain = _DROPPED.sub("", unicodedata.normalize("NFKD", name).lower().translate(_LETTERS))
    return _SPACES.sub(" ", plain).strip()
