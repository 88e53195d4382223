"""A synonym file for Solr, OpenSearch and Elasticsearch.

A rule has no context. So it joins only the words of a synset that mostly have that sense.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from lexgraft.apps.queries.offence import SENSITIVE, without_unfit
from lexgraft.apps.queries.readings import READINGS
from lexgraft.apps.queries.tokens import key_of
from lexgraft.core.outputs import writing
from lexgraft.core.schemas import CREDITS, IS_ADDED, SENSES, USAGE
from lexgraft.core.tables import Tables
from lexgraft.graph.views.content import Content
from lexgraft.graph.views.credits import statement
from lexgraft.graph.views.slices import WHOLE, Slice
from lexgraft.text.function_words import FUNCTION_WORDS

_LEAST_USAGE = 0.7  # of the word's senses
_LEAST_SHARE = 0.5  # of all the word's occurrences, some of which mean no sense of the build
_LEAST_OF_A_VARIANT = 0.3  # of the use of a spelling that has other senses too, such as "program"
_SPELLINGS = {  # how British spelling regularly differs from American
    **{"ou([rl])": "o$1", r"([btrgvc])re(s|d|\b)": "${1}er", "([iy])s([eai])": "${1}z$2"},
    **{"([ae])nce": "${1}nse", "ogue": "og", "[ao]e": "e", "ll": "l", r"mme\b": "m", "ium": "um"},
    **{"ough": "ow", "aught": "aft", r"que\b": "ck", "ey": "ay", "y": "i", "^sc": "sk", "ph": "f"},
    **{"e(ment|ing|able|ri)": "$1", r"ise\b|ize\b|ice\b": "ize"},
}
_MOST_AS_A_SLUR = 0.1  # of a word's use; a rule would find the slur in any sense
_SURE_BOOST = 0.8  # even a sure synonym counts for less than what the user typed
# An analyser drops other signs: it would make "c" of "c++", and nothing at all of "&".
_USABLE = r"^[\p{L}\p{N}]+(?:(?:[-'.,/]|[.,]? )[\p{L}\p{N}]+)*\.?$"


@dataclass(frozen=True)
class Synonyms:
    """What was written, and how many words of synsets with several words were left out."""

    rules: int
    terms: int
    ambiguous: int
    unusable: int
    bytes: int
    kind: str = "synonyms"


def write_synonyms(
    tables: Tables, path: Path, boosts: bool = False, cut: Slice = WHOLE
) -> Synonyms:
    """`min_weight` raises the share of its use that a word must give to the rule's sense."""
    with writing(path) as file:
        members, min_weight = _members(tables), cut.min_weight
        if replace(cut, min_weight=None, only_new=False) != WHOLE:
            chosen = cut.of(Content.read(tables)).synsets["id"]
            members = members.filter(pl.col("synset").is_in(chosen.implode()))
        word, key = pl.col("word"), pl.col("key")
        is_usable = word.str.contains(_USABLE) & ~key.is_in(FUNCTION_WORDS)
        dominates = pl.col("usage") >= max(_LEAST_USAGE, min_weight or 0)
        sure = members.filter(is_usable, dominates, pl.col("share") >= _LEAST_SHARE)
        spellings = _spelling_variants(members.filter(is_usable), sure, min_weight or 0)
        sure = pl.concat([sure, spellings], how="diagonal")
        joined = sure.filter(key.n_unique().over("synset") > 1)
        if cut.only_new:
            joined = joined.filter(IS_ADDED.any().over("synset"))
        groups = joined.group_by("synset").agg(_escaped(word), "usage").sort("word", "synset")
        rules = list(_rules(groups, boosts))
        notice = [f"# {line}".rstrip() for line in statement(tables.read(CREDITS)).splitlines()]
        file.write("\n".join([*notice, "", *rules, ""]).encode())
    unusable = members.filter(~is_usable)["word"].n_unique()
    ambiguous = members["word"].n_unique() - sure["word"].n_unique() - unusable
    return Synonyms(len(rules), joined.height, ambiguous, unusable, path.stat().st_size)


def _members(tables: Tables) -> pl.DataFrame:
    """The words of each synset that has several, in its order.

    `usage` is among all that an engine would take for the word: *aids* is mostly a form of *aid*.
    """
    sensitive = tables.read(SENSITIVE)
    as_slur = sensitive.filter("offensive").group_by("word").agg(pl.col("usage").sum())
    return (
        without_unfit(tables.scan(SENSES), sensitive)
        .collect()
        .join(as_slur.filter(pl.col("usage") >= _MOST_AS_A_SLUR), "word", "anti")
        .sort(SENSES.order)
        .unique(["synset", "word"], keep="first", maintain_order=True)
        .filter(pl.len().over("synset") > 1)
        .select("synset", "word", "origin", key=key_of(pl.col("word")))
        .join(tables.read(READINGS).drop("word"), ["key", "synset"], "left", maintain_order="left")
        .join(tables.read(USAGE).drop("usage"), ["word", "synset"], "left", maintain_order="left")
    )


def _spelling_variants(members: pl.DataFrame, sure: pl.DataFrame, least: float) -> pl.DataFrame:
    """Rows like those of `sure` for spellings of one word, such as *color* and *colour*.

    No one sense need dominate: it is enough that they share the senses that they mostly have.
    """
    neutral = pl.col("word")
    for british, american in _SPELLINGS.items():
        neutral = neutral.str.replace_all(british, american)
    variants = members.with_columns(spelling=neutral).filter(
        pl.col("key").n_unique().over("synset", "spelling") > 1
    )
    words = variants.group_by("spelling", "word", maintain_order=True).agg(
        pl.col("key").first(), pl.col("origin").max(), pl.col("usage").sum().clip(0, 1)
    )
    usage = pl.col("usage")
    alike = words.filter(
        usage.max().over("spelling") >= _LEAST_USAGE, usage >= max(least, _LEAST_OF_A_VARIANT)
    )
    # Two spellings that one sense dominates have their rule already.
    ruled = variants.join(sure, ["synset", "word"], "semi")
    ruled = ruled.filter(pl.len().over("spelling", "synset") > 1)
    is_lacking = ~pl.col("word").is_in(ruled["word"].implode())
    return alike.filter(is_lacking.any().over("spelling")).rename({"spelling": "synset"})


def _rules(groups: pl.DataFrame, boosts: bool) -> Iterator[str]:
    for words, usages in groups.select("word", "usage").iter_rows():
        if not boosts:
            yield ", ".join(words)
            continue
        boosted = [f"{w}|{_SURE_BOOST * usage:.2f}" for w, usage in zip(words, usages, strict=True)]
        for at, word in enumerate(words):  # => replaces a word, so it stands on the right too
            yield f"{word} => {', '.join([word, *boosted[:at], *boosted[at + 1 :]])}"


def _escaped(word: pl.Expr) -> pl.Expr:
    """The comma is the only sign of the file's syntax that a usable word can hold."""
    return word.str.replace_all(",", r"\,", literal=True)
