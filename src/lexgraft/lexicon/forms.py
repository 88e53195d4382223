"""The inflected forms of English words and phrases.

A wrong form is worse than a missing one, since text is counted by forms: *bed* must not count for
*bee*. So dictionaries come first, and a rule's guess is dropped if it spells some other word.
"""

import gzip
import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import metadata
from pathlib import Path

import polars as pl

from lexgraft.core.schemas import FORMS, WORD_CLASS
from lexgraft.text.function_words import FUNCTION_WORDS, PREPOSITIONS

_PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_AUXILIARIES = ("be", "have", "do")  # the only words whose forms may be function words
_PARTICLES = PREPOSITIONS | {"up", "down", "away", "back", "forward", "backward", "well"}
_LINKS = "|".join(sorted(PREPOSITIONS - {"like", "off", "out"} | {"de", "du"}))
_TRAILING_ADJECTIVES = "general|martial|laureate|apparent|presumptive|errant|elect|designate"
_LIGHT_VERBS = frozenset(
    "be break bring come cut do draw fall get give go have hold keep lay let lose make pay play "  # noqa: SIM905
    "put run set stand take turn".split()
)

_IRREGULAR_TAIL = re.compile(
    r"(.{3,}?)(woman|man|child|foot|tooth|goose|mouse|louse|wife|knife|leaf|wolf|shelf|fish)"
)
_PREFIXED_VERB = re.compile(r"(counter|fore|inter|mis|out|over|pre|re|un|under|up)(.{3,})")
_DOUBLES = re.compile(r"(?:[^aeiou]*|s?qu)[aeiou][bdgklmnprtv]")
_CONSONANT_Y = re.compile(r"(?:[^aeiou]|qu)y$")

Entry = tuple[str, str]  # a word and its part of speech

_SUPPLEMENT = {  # what LemmInflect's table lacks, and no rule gives
    ("be", "v"): ["am", "is", "are", "was", "were", "been", "being"],
    ("program", "v"): ["programs", "programmed", "programming", "programed", "programing"],
    ("ox", "n"): ["oxen"],
    ("ottoman", "n"): ["ottomans"],
    ("millennium", "n"): ["millennia", "millenniums"],
    ("mitochondrion", "n"): ["mitochondria"],
    ("subgenus", "n"): ["subgenera"],
    ("taxon", "n"): ["taxa"],
}


def inflect(words: pl.DataFrame, irregular: pl.DataFrame | None = None) -> pl.DataFrame:
    """Rows of the forms table for each `word` and `pos`: the word itself, and its inflections.

    `irregular` has the `word`, `pos` and `form` of a wordnet's own exceptions.

    >>> words = pl.DataFrame({"word": ["court of law", "give up"], "pos": ["n", "v"]})
    >>> inflect(words)["form"].to_list()[:4]
    ['court of law', 'courts of law', 'gave up', 'give up']
    """
    plain = (pl.col("word", "form").str.to_lowercase(), WORD_CLASS)
    itself = FORMS.conform(words.select("word", "pos", form="word")).with_columns(*plain).unique()
    own = FORMS.conform(FORMS.empty() if irregular is None else irregular).with_columns(*plain)
    phrases = _with_heads(itself.drop("form"))
    heads = _inflect_heads(phrases.select("pos", word="head").unique(), own)
    derived = phrases.join(heads.rename({"word": "head"}), ["head", "pos"]).select(
        "word", "pos", form=pl.concat_str("before", "form", "after")
    )
    inflected = pl.concat([derived, own.join(itself, ["word", "pos"], "semi")])
    return pl.concat([itself, inflected.filter(~_misleads())]).unique().sort(FORMS.order)


def usual_plural(noun: str, plurals: Sequence[str]) -> str:
    """The one of a noun's or noun phrase's plurals that the dictionary lists first.

    >>> usual_plural("web camera", ["web camerae", "web cameras"])
    'web cameras'
    """
    if len(plurals) == 1:  # and the dictionary need not be read
        return plurals[0]
    listed = _dictionary().get((re.split("[ -]", noun.lower())[-1], "n"), [])
    usual = (plural for form in listed for plural in plurals if plural.lower().endswith(form))
    return next(usual, plurals[0])


@cache
def _misleads() -> pl.Expr:
    """Whether a form is mostly some other word: *is* for I, *offer* for off, *number* for numb."""
    form, pos = pl.col("form"), pl.col("pos")
    auxiliary = pl.col("word").is_in(_AUXILIARIES) & (pos == "v")
    other_words = [word for word, part in _dictionary() if part in "nv" and word.endswith("er")]
    regular_comparative = pos.is_in(["a", "r"]) & form.str.starts_with(pl.col("word").str.head(-1))
    return (form.is_in(FUNCTION_WORDS) & ~auxiliary) | (
        regular_comparative & form.is_in(other_words)
    )


def _with_heads(words: pl.DataFrame) -> pl.DataFrame:
    """Cut each word into the `head` that inflects, and what stands `before` and `after` it."""
    word = pl.col("word")
    nouns = words.filter(pos="n").with_columns(stem=_noun_stem(word))
    verbs = pl.DataFrame(
        [(verb, "v", stem) for verb in words.filter(pos="v")["word"] for stem in _verb_stems(verb)],
        nouns.schema,
        orient="row",
    )
    others = words.filter(pl.col("pos").is_in(["a", "r"]), ~word.str.contains("[ -]"))
    stem = pl.col("stem")
    return (
        pl.concat([nouns, verbs, others.with_columns(stem=word)])
        .with_columns(head=stem.str.replace_all("-", " ").str.split(" ").list.last())
        .with_columns(
            before=stem.str.strip_suffix(pl.col("head")), after=word.str.strip_prefix(stem)
        )
    )


def _noun_stem(noun: pl.Expr) -> pl.Expr:
    """A noun phrase up to the end of the word that takes the plural."""
    tails = (
        rf" (?:{_LINKS}) .+",  # courts of law
        rf"-(?:{_LINKS})-[^ ]+",  # mothers-in-law
        rf"[ -](?:{_TRAILING_ADJECTIVES})",  # attorneys general
    )
    return (
        pl.when(noun.str.contains(r"^(?:major|lieutenant|brigadier|field)[ -]general$"))
        .then(noun)
        .otherwise(
            noun.str.replace(f"(?:{'|'.join(tails)})$", "").str.replace(
                r"er[ -](?:by|on|up|in)$",  # passers-by, but check-ins
                "er",
            )
        )
    )


def _verb_stems(verb: str) -> list[str]:
    """A verb phrase up to the end of the word that inflects; both ways if that is unclear."""
    first, *rest = verb.split(" ")
    if not rest:
        opening, _, last = verb.rpartition("-")
        return [opening if opening and last in _PARTICLES else verb]
    if len(rest) > 1 or first in _LIGHT_VERBS or rest[0] in _PARTICLES:
        return [first]
    candidates = {first: first, verb: rest[0]}  # change shape, but tap dance
    return [stem for stem, head in candidates.items() if (head, "v") in _dictionary()] or [first]


def _inflect_heads(heads: pl.DataFrame, own: pl.DataFrame) -> pl.DataFrame:
    exceptions: dict[Entry, list[str]] = {}
    for word, pos, form in own.iter_rows():
        exceptions.setdefault((word, pos), []).append(form)
    dictionary = _dictionary()
    rows = []
    for pos, word in heads.iter_rows():
        listed = exceptions.get((word, pos), [])
        known = dictionary.get((word, pos))
        forms = _guess(word, pos, listed) if known is None else known
        rows.append("\n".join([*listed, *forms]))
    return (
        heads.with_columns(form=pl.Series(rows, dtype=pl.String).str.split("\n"))
        .explode("form")
        .filter(pl.col("form") != "")
    )


def _guess(word: str, pos: str, listed: list[str]) -> list[str]:
    """The forms that rules give for a word that the dictionary lacks, beyond those `listed`."""
    if len(word) < 3 or not word.isalpha() or word in FUNCTION_WORDS:
        return []
    guesses: Iterable[str] = ()  # an adjective that no dictionary compares takes "more"
    if pos == "n" and not listed:
        guesses = _plurals(word)
    elif pos == "v":
        guesses = _conjugation(word, listed)
    return [form for form in guesses if _spellings().get(form, word) == word]


def _plurals(noun: str) -> list[str]:
    compound = _IRREGULAR_TAIL.fullmatch(noun)
    if compound and (compound[2] != "man" or compound[1] in _spellings()):  # oarsman, not caiman
        return [compound[1] + form for form in _dictionary()[compound[2], "n"]]
    if noun.endswith("sis"):
        return [noun[:-2] + "es"]
    already_plural = noun.endswith("s") and not noun.endswith(("ss", "us"))
    if already_plural or noun.endswith("ae") or _spellings().get(noun, noun) != noun:
        return []
    return [_with_s(noun)]


def _conjugation(verb: str, listed: list[str]) -> list[str]:
    prefixed = _PREFIXED_VERB.fullmatch(verb)
    if prefixed and (forms := _dictionary().get((prefixed[2], "v"))):
        return [prefixed[1] + form for form in forms]
    stem = verb + verb[-1] if _DOUBLES.fullmatch(verb) else verb
    forms = [_with_s(verb)]
    if not any(form.endswith("ing") for form in listed):
        forms.append(re.sub(r"(?<![eoy])e$", "", re.sub(r"ie$", "y", stem)) + "ing")
    if all(form.endswith(("ing", "s")) for form in listed):
        forms.append(
            (stem[:-1] + "i" if _CONSONANT_Y.search(stem) else stem.removesuffix("e")) + "ed"
        )
    return forms


def _with_s(word: str) -> str:
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    return word[:-1] + "ies" if word[-1] == "y" and _CONSONANT_Y.search(word) else word + "s"


@cache
def _dictionary() -> dict[Entry, list[str]]:
    """LemmInflect's table. Its functions would copy each answer, and guess at unknown words."""
    path = metadata.distribution("lemminflect").locate_file("lemminflect/resources/infl_lu.csv.gz")
    text = gzip.decompress(Path(str(path)).read_bytes()).decode()
    rows = (line.replace("/", ",").split(",") for line in text.splitlines())
    return {
        (word, _PARTS[part]): [form for form in forms if form.isalpha()]  # not "off set" for offset
        for word, part, *forms in rows
    } | _SUPPLEMENT


@cache
def _spellings() -> dict[str, str]:
    """Each spelling in the dictionary, and the word that it belongs to."""
    owners = {form: word for (word, _), forms in _dictionary().items() for form in forms}
    return owners | {word.lower(): word.lower() for word, _ in _dictionary()}
