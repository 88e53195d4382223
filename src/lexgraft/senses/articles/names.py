"""The names that an article or a disambiguation entry goes by."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum

from lexgraft.senses.articles.leads import Lead
from lexgraft.sources.wikipedia.titles import split_title
from lexgraft.text.abbreviations import initials
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.text.keys import name_key

LEGAL_FORM = re.compile(
    r",? (?:Inc|Incorporated|Corp|Corporation|Co|Company|Ltd|Limited|LLC|plc|PLC|GmbH|AG|S\.A"
    r"|F\.C|Motors|Air ?[Ll]ines)\.?$"
    r"|\.com$"
)
AFTER_ACRONYM = re.compile(r"\d?[A-Z]{1,5}[ -][a-z]{3}[a-z ]*")  # DNA test, X-ray tube
_ALSO_CALLED = r"\W*(?:or|(?:also |\w+ly )?(?:known as|called)) "
_PLACE = re.compile(r"([^,]+)(?:, [A-Z][a-zé]+(?:[ -][A-Z][a-z]+)*){1,2}")
_MOST_WORDS = 6
_SHORT_FORMS = (("Saint ", "St. "), ("Mount ", "Mt. "), (" and ", " & "))


class Naming(IntEnum):
    """How a topic came by a name, the surest way first."""

    TITLE = 0  # Bass, of "Bass (fish)" or "Bass, Victoria"
    SUBJECT = 1  # what the lead's first sentence is about
    ALIAS = 2  # set in bold, or "also known as"
    LISTED = 3  # the name's disambiguation page lists it, and it goes by that name
    # The rest are good enough to find a synset by, but not to make a sense.
    ASIDE = 4  # in the lead's brackets, or a redirect, which may be a typo or a subtopic
    PARTIAL = 5  # listed, but the name is only part of its title
    VARIANT = 6  # a surname, or the title without "River" or "language"
    NONE = 7  # no name is shared, but the glosses are alike


def bare_title(title: str) -> str:
    """A title without what only sets it apart from its namesakes.

    >>> [bare_title(title) for title in ("Bass (fish)", "Bass, Victoria", "Washington, D.C.")]
    ['Bass', 'Bass', 'Washington, D.C.']
    """
    name = split_title(title)[0]
    place = _PLACE.fullmatch(name) if "," in name else None
    return place[1] if place else name


def names_of(
    title: str, lead: Lead, bold: Sequence[str], redirects: Sequence[str]
) -> Iterator[tuple[str, Naming]]:
    bare = bare_title(title)
    yield bare, Naming.TITLE
    if (trading_name := LEGAL_FORM.sub("", bare)) != bare and _trades_as(trading_name, lead):
        yield trading_name, Naming.SUBJECT
    for place, name in enumerate(lead.names):
        is_subject = place == 0 and _abbreviates(name, bare)
        yield name, Naming.SUBJECT if is_subject else Naming.ALIAS if place else Naming.ASIDE
    yield from ((name.removeprefix("the "), Naming.ALIAS) for name in bold)
    yield from ((name, Naming.ASIDE) for name in (*lead.asides, *redirects))
    for name in dict.fromkeys((bare, *lead.names[:1])):
        yield from ((variant, Naming.VARIANT) for variant in _variants(name))


def goes_by(term: str, label: str, description: str) -> bool:
    """Whether a disambiguation entry is called `term`, and does not merely have it in its title.

    >>> goes_by("Bass", "Bass (fish)", ""), goes_by("BS", "Bass saxophone", "an instrument")
    (True, True)
    >>> goes_by("Bass", "Bass Bank", "a bank"), goes_by("Bass", "Bass Strait Triangle", "an area")
    (True, False)
    """
    name, wanted = bare_title(label), name_key(term)
    key = name_key(LEGAL_FORM.sub("", name))
    if key in (wanted, f"the {wanted}") or (term.isupper() and initials(name) == wanted):
        return True
    # Compiling a pattern for each term is slow, so the description is first tried without it.
    if re.match(_ALSO_CALLED, description, re.I) and re.match(
        rf"{_ALSO_CALLED}\W?{re.escape(term)}\W*(?:,|$)", description, re.I
    ):
        return True
    # A firm goes by the first word of its name: "Bass Brewery, a brewery".
    first, _, rest = name.partition(" ")
    is_firm = re.search(r"\b(?:company|corporation|manufacturer|bank)\b", description[:60])
    return bool(is_firm) and name_key(first) == wanted and rest.istitle() and " " not in rest


def _trades_as(name: str, lead: Lead) -> bool:
    """As "Bass Ltd" trades as Bass, but "Holding company" and "The Bass Company" do not."""
    return not name.startswith("The ") and lead.article != "a"


def _abbreviates(name: str, title: str) -> bool:
    """Whether the lead's subject is the title, or the start of it, and not just some word."""
    words, title_words = name_key(name).split(), name_key(title).removeprefix("the ").split()
    rest = title_words[len(words) :]
    is_start = title_words[: len(words)] == words and " ".join(words) not in FUNCTION_WORDS
    return is_start and len(rest) <= 2 and FUNCTION_WORDS.isdisjoint(rest)


def _variants(name: str) -> Iterator[str]:
    """Other spellings, and the shorter names within it."""
    yield from (name.removesuffix("s"), f"common {name}")
    for long, short in _SHORT_FORMS:
        yield name.replace(long, short) if long in name else name.replace(short, long)
    words = name.partition(",")[0].removesuffix(" Jr.").split()[:_MOST_WORDS]
    yield from (" ".join(part) for at in range(1, len(words)) for part in (words[:at], words[at:]))
    if len(words) > 2:
        yield f"{words[0]} {words[-1]}"


def is_capitalised(name: str, text: str) -> bool:
    """Whether `text` gives `name` its capital in mid-sentence more often than not.

    >>> is_capitalised("Bass", "Bass is a firm. People like Bass."), is_capitalised("Bass", "Bass.")
    (True, False)
    """
    capital, small = (f" {first}{name[1:]}" for first in (name[0].upper(), name[0].lower()))
    return text.count(capital) - text.count(f".{capital}") > text.count(small)
