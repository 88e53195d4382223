"""The wikitext that stands in for templates that carry words of a sentence.

Any other template gives nothing: boxes, citations, pronunciations and maintenance notes.
"""

import calendar
import re
from collections.abc import Callable
from functools import lru_cache, partial

# From a template's numbered arguments to wikitext.
Renderer = Callable[[list[str]], str]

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
)
_LAST_ARGUMENT = (
    "lang|langx|rtl-lang|transl|transliteration|tlit|script|color|colour|font color|resize"
    "|background color|cuegloss|glossary link|wikt-lang"
)
_SHIP_PREFIXES = "uss|hms|hmas|hmcs|hmnzs|hmt|rms|ss|mv|ms|sms|ins|usns|uscgc|usat|rfa|ps|rv"
_RANGE_WORDS = {"-", "–", "to", "and", "or", "by", "x", "×", "+/-", "±", "to(-)", "and(-)"}
_UNITS = {"C": "°C", "F": "°F", "km2": "km²", "m2": "m²", "m3": "m³", "sqmi": "sq mi"}
_MONTHS = {str(number): calendar.month_name[number] for number in range(1, 13)}


@lru_cache(maxsize=4096)
def renderer(name: str) -> Renderer | None:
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
    return _RENDERERS.get(name)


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


def _verse(values: list[str]) -> str:
    return " ".join(value for value in values[:3] if re.match(r"\d|[A-Z][a-z]", value))


def _named(names: str, render: Renderer) -> dict[str, Renderer]:
    return dict.fromkeys(names.split("|"), render)


_RENDERERS: dict[str, Renderer] = {
    **_named(_FIRST_ARGUMENT, _first),
    **_named(_LAST_ARGUMENT, _last),
    **_named("convert|cvt", _measure),
    **_named("nihongo|nihongo3|nihongo4", _japanese),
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
    "as of": lambda values: f"As of {_date(values)}",
    "val": lambda values: " ± ".join(values[:2]),
    "e": lambda values: f"×10^{_first(values)}",
}
