"""The wikitext that stands in for templates that carry words of a sentence.

Any other template gives no words: boxes, citations, pronunciations and maintenance notes.
"""

import calendar
import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from lexgraft.sources.wikipedia.prose import LOST


class Arguments(list[str]):
    """A template's numbered arguments, and those that are `named`."""

    def __init__(self, numbered: Iterable[str], named: dict[str, str]) -> None:
        super().__init__(numbered)
        self.named = named


Renderer = Callable[[Arguments], str]  # it gives wikitext

# Footnotes, pronunciations and maintenance notes, which may stand between two words.
_WORDLESS = re.compile(
    r"(?:cit(?:e|ation)|cn|fact|ref|refn|rp?|efn|sfn|harv|note|ipa|pron|respell|audio|anchor|clarif"
    r"|when|who|which|by whom|dubious|nb|#tag:ref|clear|main|see)(?:\b|[cmnpby])"
)

_SIGNS = {
    **dict.fromkeys(["ndash", "en dash", "--"], "–"),
    **dict.fromkeys(["mdash", "em dash", "mdashb"], "—"),
    **dict.fromkeys(["snd", "snds", "spnd", "sndash", "spaced ndash", "spaced en dash"], " – "),
    **dict.fromkeys(["dash", "spaced dash"], " – "),
    **dict.fromkeys(["nbsp", "space", "spaces", "thinsp", "sp", "break", "br"], " "),
    **dict.fromkeys(["·", "dot", "middot", "•", "bull"], " · "),
    **{"'": "&#39;", "`": "&#39;", "'s": "&#39;s", "!": "&#124;", "=": "&#61;", "nbhyph": "-"},
    **{"' \"": '&#39;"', "\" '": '"&#39;', '-"': '"', "okina": "ʻ", "ayin": "ʿ", "\\": " / "},
    **{"pi": "π", "times": "×", "co2": "CO2", "h2o": "H2O", "sharp": "♯", "flat": "♭"},
}
_PREFIXES = {
    **dict.fromkeys(["circa", "c.", "ca"], "c. "),
    **dict.fromkeys(["us$", "usd"], "US$"),
    **{"floruit": "fl. ", "fl.": "fl. ", "gbp": "£", "€": "€", "sqrt": "√", "radic": "√"},
}
_FIRST_ARGUMENT = (
    "nowrap|nobr|nobreak|no wrap|small|smaller|big|larger|large|em|strong|var|mvar|math|code|tt"
    "|mono|samp|kbd|sc|smallcaps|small caps|smallcaps all|nocaps|sup|sub|u|abbr|tooltip|noitalic"
    "|nobold|not a typo|notatypo|proper name|as written|sic|iast|vanchor|visible anchor|date|vr"
    "|angbr|angle bracket|key press|flag|flagu|flagcountry|quote|blockquote|cquote|quotation|bquote"
    "|polytonic|unicode|nq|nastaliq|nihongo2|keypress|gloss|oldstyledate|railgauge|track gauge"
    "|inrconvert|nfly|nfl year|baseball year|by|taxon|citation needed span|clarify span|title case"
    "|nihongo foot"
)
_LAST_ARGUMENT = (
    "lang|langx|rtl-lang|transl|transliteration|tlit|script|color|colour|font color|resize"
    "|background color|cuegloss|glossary link|wikt-lang"
)
SIMPLE_FORMULA = re.compile(r"[A-Za-z0-9 +=.,-]{1,20}")  # TeX that reads as it is written
_SHIP_PREFIXES = "uss|hms|hmas|hmcs|hmnzs|hmt|rms|ss|mv|ms|sms|ins|usns|uscgc|usat|rfa|ps|rv"
_RANGE_WORDS = {"-", "–", "to", "and", "or", "by", "x", "×", "+/-", "±", "to(-)", "and(-)"}
_UNITS = {"C": "°C", "F": "°F", "km2": "km²", "m2": "m²", "m3": "m³", "sqmi": "sq mi"}
_MONTHS = {str(number): calendar.month_name[number] for number in range(1, 13)}


@lru_cache(maxsize=4096)
def renderer(name: str, in_capitals: bool = False) -> Renderer | None:
    """How to render the template of this name, or None if it carries no words.

    >>> renderer("uss")(["Constitution", "1797"])
    '[[USS Constitution (1797)|USS Constitution]]'
    """
    if name in _SIGNS:
        return lambda values: _SIGNS[name]
    if name in _PREFIXES:
        return lambda values: _PREFIXES[name] + _first(values)
    if name.startswith(("lang-", "script/")):
        return _first
    if name.startswith("formatnum:"):
        return lambda values: name.partition(":")[2]
    if in_capitals and len(name) <= 3 and name not in _RENDERERS and (country := _country(name)):
        return lambda values: country
    return _RENDERERS.get(name)


def carries_no_words(name: str, body: str) -> bool:
    """Whether a template with no renderer is known to take no word out of a sentence."""
    return "date=" in body or _WORDLESS.match(name) is not None


def _country(code: str) -> str | None:
    """{{JPN}} shows a flag and the name of the country with that ISO code."""
    from pycountry import countries

    found = countries.get(alpha_3="GBR" if code == "uk" else code)
    return str(getattr(found, "common_name", found.name)).partition(",")[0] if found else None


def _first(values: list[str]) -> str:
    return values[0] if values else ""


def _last(values: list[str]) -> str:
    return next((value for value in reversed(values) if value), "")


def _link(title: str, shown: str = "") -> str:
    if not title or "[" in title + shown:
        return shown or title
    return f"[[{title}|{shown}]]" if shown else f"[[{title}]]"


def _ship(prefix: str, values: list[str]) -> str:
    name, number = [*values, "", ""][:2]
    shown = f"{prefix} {name}".strip()
    return _link(f"{shown} ({number})" if number else shown, shown)


def _ship_class(values: list[str]) -> str:
    name, kind = [*values, "", ""][:2]
    return _link(f"{name}-class {kind}")


def _measure(values: list[str]) -> str:
    """`3|to|5|km|mi` is "3 to 5 km", and `6|ft|2|in|m` is "6 ft 2 in"."""
    words = values[:2]
    for index in range(2, len(values) - 1, 2):
        goes_on = values[index - 1] in _RANGE_WORDS or values[index + 1].isalpha()
        if not (goes_on and values[index][-1:].isdigit()):
            break
        words += values[index : index + 2]
    return " ".join(_UNITS.get(word, word.removesuffix("(-)")) for word in words)


def _japanese(values: list[str]) -> str:
    name, *others = [value for value in values[:3] if value] or [""]
    return f"{name} ({', '.join(others)})" if others else name


def _fraction(values: list[str]) -> str:
    *whole, top, bottom = values if len(values) > 1 else ["1", _first(values)]
    return " ".join([*whole, f"{top}/{bottom}"])


def _date(values: list[str]) -> str:
    year, month, day = [*values, "", "", ""][:3]
    return " ".join(filter(None, [day.lstrip("0"), _MONTHS.get(month.lstrip("0"), month), year]))


def _as_of(values: Arguments) -> str:
    named = values.named
    opening = "" if named.get("bare") else "Since" if named.get("since") else "As of"
    words = (opening.lower() if named.get("lc") else opening, named.get("pre"), _date(values))
    return named.get("alt") or " ".join(filter(None, words)) + named.get("post", "")


def _value(values: Arguments) -> str:
    """`2.5|0.1|e=3|u=m|up=s` is "2.5 ± 0.1×10^3 m/s"."""
    named = values.named
    is_range = len(values) > 2 and values[1] in _RANGE_WORDS
    number = " ".join(values[:3]) if is_range else " ± ".join(values[:2]).replace(" ± (", "(")
    power = f"×10^{named['e']}" if named.get("e") else ""
    units = (named.get("u") or named.get("ul"), named.get("up") or named.get("upl"))
    return f"{named.get('p', '')}{number}{power} {'/'.join(filter(None, units))}".strip()


def _inline_list(values: list[str]) -> str:
    """The items are the arguments, or the lines of a list in one."""
    return ", ".join(
        filter(None, (line.strip("*# ") for one in values for line in one.split("\n")))
    )


def _verse(values: list[str]) -> str:
    return " ".join(value for value in values[:3] if re.match(r"\d|[A-Z][a-z]", value))


def _named(names: str, render: Renderer) -> dict[str, Renderer]:
    return dict.fromkeys(names.split("|"), render)


_RENDERERS: dict[str, Renderer] = {
    **_named(_FIRST_ARGUMENT, _first),
    **_named(_LAST_ARGUMENT, _last),
    **_named("convert|cvt", _measure),
    **_named("nihongo|nihongo3|nihongo4", _japanese),
    **_named("hlist|flatlist|flat list|plainlist|plain list|ubl|unbulleted list", _inline_list),
    **_named(
        "columns-list|columns list|col-list|collist|cmn|div col|cols",
        lambda values: f"\n{_last(values)}\n" if "*" in _last(values) else "",
    ),
    **_named("frac|sfrac|fraction", _fraction),
    **_named("chem|chem2|gaps|linktext", "".join),
    **_named("birth date|death date|birth date and age|death date and age|start date", _date),
    **_named("bibleverse|bibleref|bibleref2", _verse),
    **_named("sclass|sclass-|sclass2|sclass2-", _ship_class),
    **_named("annotated link|anli|anl", lambda values: _link(_first(values), *values[1:2])),
    **_named(
        "ill|illm|interlanguage link|interlanguage link multi",
        # The older order puts the language first.
        lambda values: _link(_first([v for v in values if not re.fullmatch("[a-z]{2}", v)])),
    ),
    **{prefix: partial(_ship, prefix.upper()) for prefix in _SHIP_PREFIXES.split("|")},
    "ship": lambda values: _ship(_first(values), values[1:]),
    "as of": _as_of,
    "val": _value,
    "tmath": lambda values: _first(values) if SIMPLE_FORMULA.fullmatch(_first(values)) else LOST,
    "e": lambda values: f"×10^{_first(values)}",
}
