"""Telling an abbreviation, and what it may stand for."""

from lexgraft.text.keys import name_key

_LEFT_OUT = ("of", "and", "the", "for", "in")


def is_abbreviation(name: str) -> bool:
    return " " not in name and sum(map(str.isupper, name)) > 1


def initials(name: str) -> str:
    return "".join(word[0] for word in name_key(name).split() if word not in _LEFT_OUT)


def spells_initials(short: str, long: str) -> bool:
    """Whether `short` starts as `long` does, and has its other letters from it in order.

    >>> spells_initials("HAWTs", "horizontal-axis wind turbine"), spells_initials("WT", "turbine")
    (True, False)
    """
    key, letters = name_key(short.removesuffix("s")), iter(name_key(long))
    is_shorter = len(initials(long)) <= len(key) < len(long) / 2
    return is_shorter and key[:1] == long[:1].lower() and all(one in letters for one in key)
