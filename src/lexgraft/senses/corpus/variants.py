"""Joining a term's inflections, spellings and abbreviations under one lemma."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import polars as pl

from lexgraft.lexicon.forms import inflect
from lexgraft.lexicon.inventory import Inventory
from lexgraft.text.abbreviations import is_abbreviation, spells_initials
from lexgraft.text.keys import name_key

_HEAD = r"^(?<before>.*?)(?<head>[^ -]+)(?<after> [Oo][Ff] .*)?$"
_BRITISH = {r"([iy])s(e[dr]?|ing|ation)\b": "${1}z${2}", r"(\w\w)our\b": "${1}or", r"tre\b": "ter"}
_ENDINGS = {
    "n": (("ies", "y"), ("es", ""), ("s", "")),
    "v": (("ies", "y"), ("ied", "y"), *((end, e) for end in ("s", "ed", "ing") for e in ("", "e"))),
}
_BRACKETED = re.compile(r"\(([^()]{2,80})\)")


def with_lemmas(found: pl.DataFrame, windows: Sequence[str], wordnet: Inventory) -> pl.DataFrame:
    """The occurrences, each with its uninflected `spelling`, and its term's `key` and `lemma`."""
    parts = pl.col("written").str.extract_groups(_HEAD).struct.unnest()
    found = found.with_columns(parts).with_columns(form=pl.col("head").str.to_lowercase())
    found = found.join(_bases(found, wordnet), ["form", "pos"], "left", maintain_order="left")
    head, base = pl.col("head"), pl.coalesce("base", "form")
    is_name = (pl.col("as_name") > 0.5) & pl.col("before").str.contains(r"^\p{Lu}")
    cased = (
        pl.when((base == pl.col("form")) | (is_name & head.str.contains(r"^\p{Lu}")))
        .then(head)
        .when(pl.col("form").str.starts_with(base))
        .then(head.str.head(base.str.len_chars()))
        .otherwise(base)
    )
    found = found.with_columns(spelling=pl.concat_str("before", cased, "after", ignore_nulls=True))
    found = found.drop("before", "head", "after", "form", "base").with_columns(key=_key("spelling"))
    long_forms = dict(_abbreviations(found.filter(pos="n"), windows))
    long_form = pl.col("spelling").replace_strict(long_forms, default=None, return_dtype=pl.String)
    found = found.with_columns(is_short=long_form.is_not_null(), key=pl.coalesce(long_form, "key"))
    return found.join(_lemmas(found, wordnet), ["key", "pos"], maintain_order="left")


def _key(column: str) -> pl.Expr:
    """The same for "free stream", "free-stream" and "freestream", and for British spellings."""
    key = pl.col(column).str.to_lowercase()
    for british, american in _BRITISH.items():
        key = key.str.replace_all(british, american)
    return key.str.replace_all("[ -]", "")


def _bases(found: pl.DataFrame, wordnet: Inventory) -> pl.DataFrame:
    """The word of each `form`: the wordnet's most used, or else one that the text has too."""
    forms = found.select("form", "pos").unique(maintain_order=True)
    known = (
        wordnet.spellings.join(forms, ["form", "pos"])
        .group_by("form", "pos", base="word")
        .agg(pl.col("weight").sum().round(6))
        .sort(-pl.col("weight"), "base")
    )
    written = set(forms["form"])
    guesses = [
        (stem, pos)
        for form, pos in forms.join(known, ["form", "pos"], "anti").iter_rows()
        for ending, plain in _ENDINGS.get(pos, ())
        if form.endswith(ending) and (stem := form.removesuffix(ending) + plain) in written
    ]
    words = pl.DataFrame(guesses, {"word": pl.String, "pos": pl.String}, orient="row")
    unknown = pl.concat([inflect(words), words.select("word", "pos", form=pl.col("word") + "s")])
    both = [known, unknown.filter(pl.col("form") != pl.col("word")).rename({"word": "base"})]
    return pl.concat(one.select("form", "pos", "base") for one in both).unique(
        ["form", "pos"], keep="first", maintain_order=True
    )


def _abbreviations(nouns: pl.DataFrame, windows: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each with its long form's key, where the text has either in brackets after the other."""
    brackets = {
        (number, len(text[: one.start()].rstrip())): one.end() - 1
        for number, text in enumerate(windows)
        for one in _BRACKETED.finditer(text)
    }
    ending: dict[tuple[int, int], list[tuple[str, str]]] = defaultdict(list)
    near = nouns.filter(pl.col("window").is_in([number for number, _ in brackets]))
    shortest_first = near.sort("start", descending=True, maintain_order=True)
    for window, end, spelling, key in shortest_first["window", "end", "spelling", "key"].rows():
        ending[window, end].append((spelling, key))
    senses: dict[str, set[str]] = defaultdict(set)
    for (window, before), inside in brackets.items():
        sides = ending[window, before], ending[window, inside]
        for shorts, longs in (sides, sides[::-1]):
            if shorts and is_abbreviation(short := shorts[0][0]):
                fitting = (key for long, key in longs if spells_initials(short, long))
                senses[short].update(list(fitting)[:1])
    return ((short, keys.pop()) for short, keys in senses.items() if len(keys) == 1)


def _lemmas(found: pl.DataFrame, wordnet: Inventory) -> pl.DataFrame:
    """The spelling that is commonest where the term stands alone in mid-sentence."""
    weight = (1 + 9 * pl.col("shows_case")) * (1 + 4 * ~pl.col("is_modifier")) * ~pl.col("is_short")
    lemmas = (
        found.group_by("key", "pos", lemma="spelling")
        .agg(pl.col("shows_case").any(), pl.col("as_name").max(), weight=weight.sum())
        .sort("key", "pos", "weight", "lemma")
        .unique(["key", "pos"], keep="last", maintain_order=True)
    )
    has_case = found["written"].str.contains(r"\p{Lu}").any()
    names = {} if has_case else _names(wordnet)
    spelled = [
        _cased(lemma, shows_case or as_name > 0.5, names)
        for lemma, shows_case, as_name in lemmas["lemma", "shows_case", "as_name"].rows()
    ]
    return lemmas.select("key", "pos", lemma=pl.Series(spelled, dtype=pl.String))


def _names(wordnet: Inventory) -> dict[str, str]:
    """The words that it only ever writes with a capital, and that are no abbreviations."""
    senses = wordnet.senses.filter((pl.col("lemma") != pl.col("word")).all().over("word"))
    titled = senses.filter(pl.col("lemma").str.contains(r"^\p{Lu}\p{Ll}{3,}$"))
    return dict(titled["word", "lemma"].iter_rows())


def _cased(lemma: str, keeps_capitals: bool, names: Mapping[str, str]) -> str:
    """A capital that only opens a sentence goes, and a text with no capitals gains the names'."""
    words = lemma.split(" ")
    if not keeps_capitals:
        words = [one if is_abbreviation(one) and len(one) < 5 else one.lower() for one in words]
    return " ".join(names.get(name_key(one), one) if "-" not in one else one for one in words)
