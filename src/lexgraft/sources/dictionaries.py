"""Reading a dictionary: Wiktextract's JSON Lines, or a table of lemma, pos and definition."""

import html
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from lexgraft.core.batching import batched
from lexgraft.core.errors import InputError
from lexgraft.core.progress import bar
from lexgraft.core.schemas import CREDITS, DICTIONARY_SENSES, Origin
from lexgraft.sources.corpora.records import json_object, numbered_lines
from lexgraft.sources.listing import Format, format_of, source_name
from lexgraft.sources.streams import opened
from lexgraft.sources.tabular import read_table
from lexgraft.sources.terms import Dictionary
from lexgraft.text.tags import POS_NAMES

Sense = tuple[str, str, str, list[str]]  # its lemma, pos, definition and labels

_WIKTIONARY = {
    "url": "https://en.wiktionary.org/",
    "licence": "https://creativecommons.org/licenses/by-sa/4.0/",
    "notice": "Definitions by Wiktionary contributors, under CC BY-SA 4.0, by way of Wiktextract.",
}
_SENSES_AT_ONCE = 100_000
_LONGEST = 400  # characters of a definition
# Wiktionary's own labels, from its appendix of them.
_OUT_OF_USE = re.compile(
    r"\b(?:obsolete|archaic|misspelling|misconstruction|nonstandard|proscribed|nonce|eye dialect)\b"
)
_OF_GRAMMAR = re.compile(
    r"(?:ambi|di|in)?transitive|countable|comparable|ergative|reflexive|attributive|plural|singular"
    r"|^(?:also|by extension|figurative\w*|literally|usually|often|chiefly|sometimes|or|and|now)$"
)
_OF_USAGE = re.compile(
    r"ethnic slur|\b(?:offensive|derogatory|pejorative|slur|vulgar|slang|informal|colloquial|rare"
    r"|dated|dialect|dialectal|poetic|humorous|uncommon)\b"
)
_POINTS_ELSEWHERE = re.compile(
    r"(?i)^(?:an? )?(?:[\w.-]+ ){0,7}?(?:plural|singular|participle|past tense|simple past|gerund"
    r"|comparative|superlative|misspelling|spelling|abbreviation|initialism|acronym|clipping"
    r"|ellipsis|contraction|synonym|(?:alternative|archaic|obsolete|dated|rare|standard|case"
    r"|\w+[ae]tive|\w+ened) form) of \S+(?: \S+){0,3}(?:$|[(:;,.“])"
    r"|^(?:short for|see|only used in) "
)
_LABELLED = re.compile(r"\(((?:[^()]|\([^()]*\))*)\) *")
_MARKUP = re.compile(r"</?[a-z][a-z0-9]*(?: [^<>]*)?/?>")
_AFTERTHOUGHT = re.compile(r"(?<=[a-z)]{3})\. +(?=[A-Z])|\n")


def read_dictionaries(given: Sequence[Dictionary]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Rows of DICTIONARY_SENSES and of CREDITS."""
    senses, credits = [], list[dict[str, str | None]]()
    schema = {
        name: DICTIONARY_SENSES.columns[name] for name in ("lemma", "pos", "definition", "labels")
    }
    for one in given:
        is_table = format_of(one.path) is not Format.JSON_LINES
        name = source_name(one.path)
        name += f" ({len(credits) + 1})" * any(credit["name"] == name for credit in credits)
        entries = _of_table(one.path) if is_table else _of_wiktextract(one.path)
        usable = filter(None, (_usable(*entry) for entry in bar(entries, name, unit="sense")))
        parts = [
            pl.DataFrame(part, schema, orient="row") for part in batched(usable, _SENSES_AT_ONCE)
        ]
        if not parts:
            raise InputError(
                one.path, "it defines no English noun, verb, adjective or adverb in use"
            )
        order = pl.int_range(pl.len()).over("lemma", "pos")
        senses.append(pl.concat(parts).with_columns(source=pl.lit(name), order=order))
        stated = {"licence": one.licence, "notice": f"Definitions from {one.source}."}
        terms = stated if one.source else {} if is_table else _WIKTIONARY
        credits.append({"name": name, "kind": Origin.DICTIONARY.value, **terms})
    return pl.concat(senses), pl.from_dicts(credits, dict(CREDITS.columns))


def _of_table(path: Path) -> Iterator[tuple[str, str, str]]:
    """Like Wiktextract's file, it may hold parts of speech that a wordnet has no place for."""
    rows = read_table(path, ["lemma", "pos", "definition"])
    for line, lemma, pos, definition in rows.iter_rows():
        if not (lemma and pos):
            raise InputError(path, f"the {'pos' if lemma else 'lemma'} is empty", line)
        yield lemma, pos.lower().strip(" ."), definition or ""


def _of_wiktextract(path: Path) -> Iterator[tuple[str, str, str]]:
    """A subsense's glosses start with its parent's, so the last is its own."""
    with opened(path) as stream:
        for line, text in numbered_lines(stream, path):
            if not text.strip():
                continue
            entry = json_object(text, path, line)
            if "redirect" in entry or entry.get("lang_code", "en") != "en":
                continue
            try:
                for sense in entry["senses"]:
                    tags = [tag.replace("-", " ") for tag in sense.get("tags", ())]
                    glosses = sense.get("raw_glosses") or sense.get("glosses")
                    if glosses and not ({"form of", "alt of"} & set(tags)):
                        kept = [
                            one for one in tags if _OUT_OF_USE.search(one) or _OF_USAGE.search(one)
                        ]
                        labels = f"({', '.join(kept)}) " * bool(kept)
                        yield entry["word"].strip(), entry["pos"].lower(), labels + glosses[-1]
            except (KeyError, TypeError, AttributeError):
                cause = 'this is no entry of Wiktextract\'s, with a "word", a "pos" and "senses"'
                raise InputError(path, cause, line) from None


def _usable(lemma: str, pos: str, text: str) -> Sense | None:
    """A sense in the wordnet's style, unless it is out of use or only points to another word.

    >>> _usable("yeet", "verb", "(transitive, sports, slang) To throw hard. See also toss.")
    ('yeet', 'v', '(sports, slang) to throw hard', ['slang'])
    >>> _usable("oars", "noun", "plural of oar"), _usable("wain", "noun", "(archaic) A cart.")
    (None, None)
    """
    if pos not in POS_NAMES:
        return None
    text, labels = html.unescape(_MARKUP.sub("", text)).strip(), list[str]()
    while found := _LABELLED.match(text):
        labels += [one.strip() for one in re.split(r"[,;]", found[1])]
        text = text[found.end() :]
    text = " ".join(_AFTERTHOUGHT.split(text, 1)[0].split()).rstrip(" .:")
    is_out = _OUT_OF_USE.search(" ".join(labels).lower()) or _POINTS_ELSEWHERE.match(text[:200])
    if is_out or not (2 < len(text) <= _LONGEST) or not lemma[:1].isalnum():
        return None
    if text[1:2].islower() or text.startswith("A "):
        text = text[0].lower() + text[1:]
    shown = dict.fromkeys(one for one in labels if one and not _OF_GRAMMAR.search(one))
    usage = dict.fromkeys(_OF_USAGE.findall(" ".join(labels).lower()))
    lemma = " ".join(lemma.replace("_", " ").split())
    return lemma, POS_NAMES[pos], f"({', '.join(shown)}) " * bool(shown) + text, list(usage)
