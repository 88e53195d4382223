"""Page titles, spelled as MediaWiki stores them."""

import html
import re
import unicodedata
from urllib.parse import quote, unquote

_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
# Only with its semicolon is a name an entity: "Rock&regret" holds no "®".
ENTITY = r"&#?[0-9A-Za-z]{1,31};"
_ILLEGAL = re.compile(r"[<>\[\]{}|\ufffc]")

# What may stand before the colon of a link that leads to no article: a namespace, a sister
# project or a language. Languages are written in lower case, which spares "CSI: Miami".
_ELSEWHERE = re.compile(
    r"(?i:(?:user|wikipedia|file|image|template|help|category|portal|draft|module|mediawiki)"
    r"(?: talk)?|talk|special|media|wp|mos|project|wikt|wiktionary|commons|meta|species|mw|doi"
    r"|wiki(?:source|quote|books|news|versity|voyage|species|data)|[bcdmnqsvw]) ?:"
    r"|(?:[a-z]{2,3}(?:-[a-z]+)*|simple):"
)


def normalise_title(text: str) -> str:
    """The title that a link or a page name means, without its `#section`.

    >>> normalise_title(" bass_%28fish%29#Habitat")
    'Bass (fish)'
    """
    return split_section(text)[0]


def unescaped(text: str) -> str:
    """The text with its HTML entities read. `html.unescape` alone fails on a very long number."""
    return re.sub(ENTITY, lambda entity: html.unescape(entity[0]), text)


def split_section(text: str) -> tuple[str, str | None]:
    """A link's title and the section that it names.

    >>> split_section("mercury&nbsp;(planet)#Orbit_and rotation")
    ('Mercury (planet)', 'Orbit and rotation')
    """
    if "%" in text:
        text = unquote(text)
    if "&" in text:
        text = unescaped(text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", _DIRECTION_MARKS.sub("", text))
    title, _, section = " ".join(text.replace("_", " ").split()).partition("#")
    title = title.lstrip(": ").rstrip()
    first = title[:1].upper()
    # The capital of ß is two letters, and MediaWiki leaves such a letter alone.
    return (first + title[1:] if len(first) == 1 else title), section.strip() or None


def article_link(target: str) -> tuple[str, str | None] | None:
    """The title and section of a link, or None if it leads to no other article.

    >>> article_link("CSI: Miami"), article_link("wikt:bass"), article_link("#History")
    (('CSI: Miami', None), None, None)
    """
    if ":" in target and _ELSEWHERE.match(target.lstrip(": ")):
        return None
    title, section = split_section(target)
    return (title, section) if title and not _ILLEGAL.search(title) else None


def split_title(text: str) -> tuple[str, str | None]:
    """Split a title into its name and the bracketed qualifier that sets it apart.

    >>> split_title("Bass (fish)"), split_title("Bass")
    (('Bass', 'fish'), ('Bass', None))
    """
    name, opened, rest = text.rpartition(" (")
    return (name, rest[:-1]) if name and opened and rest.endswith(")") else (text, None)


def page_url(prefix: str | None, title: str | None) -> str | None:
    """A page's address on the wiki whose pages lie under `prefix`.

    >>> page_url("https://en.wikipedia.org/wiki/", "C++ (language)")
    'https://en.wikipedia.org/wiki/C%2B%2B_(language)'
    """
    if not (prefix and title):
        return None
    return prefix + quote(title.replace(" ", "_"), safe=";@$!*(),/~:")
