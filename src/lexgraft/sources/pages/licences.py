"""Whose text a source holds. It is Wikipedia's only on clear signs, and otherwise private."""

import re
from collections.abc import Collection

WIKIPEDIA_TERMS = {
    "licence": "https://creativecommons.org/licenses/by-sa/4.0/",
    "notice": "Text by Wikipedia contributors, under CC BY-SA 4.0; cleaned and shortened.",
}
SAMPLE_TERMS = {
    "licence": "https://opensource.org/license/mit",
    "notice": "Sample text written for lexgraft, under the MIT licence. It is not from Wikipedia.",
}
DATABASES = {
    "enwiki": "https://en.wikipedia.org/",
    "simplewiki": "https://simple.wikipedia.org/",
}
ELSEWHERE = "elsewhere"  # the home of a page whose address or wiki is not Wikimedia's

_PROJECTS = "wiktionary|wiki(?:pedia|books|news|quote|source|versity|voyage|data)|mediawiki"
WIKIMEDIA = re.compile(
    rf"(?i)https?://((?:[a-z0-9-]+\.)*(?:{_PROJECTS})|(?:commons|meta|species)\.wikimedia)\.org/"
)


def home_of(address: str) -> str:
    """The Wikimedia wiki that an address lies in, or `ELSEWHERE`.

    >>> home_of("http://de.wikipedia.org/wiki/Oar"), home_of("https://wikipedia.org.example/Oar")
    ('https://de.wikipedia.org/', 'elsewhere')
    """
    found = WIKIMEDIA.match(address)
    return f"https://{found[1].lower()}.org/" if found else ELSEWHERE


def home_by_name(name: str) -> str | None:
    """The wiki that a file or folder is named after.

    >>> home_by_name("simplewiki-2017"), home_by_name("devwiki-2024")
    ('https://simple.wikipedia.org/', None)
    """
    database, dash, _ = name.partition("-")
    return DATABASES.get(database) if dash else None


def is_wikipedia(homes: Collection[str | None], is_declared: bool) -> bool:
    """`homes` has the home of each page, or None for one with no address.

    A source `is_declared` if it was given as Wikipedia, or is named after it.
    """
    if any(homes):
        return None not in homes and ELSEWHERE not in homes
    return is_declared
