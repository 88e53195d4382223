"""Choosing among a word's senses, by their usage, their likeness to the text, and its grammar."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import starmap
from typing import NamedTuple

import numpy as np
import polars as pl

from lexgraft.core.matrices import cosines_with
from lexgraft.core.scorer import Scorer
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.profiles import Profiles
from lexgraft.senses.disambiguating.contexts import Context
from lexgraft.senses.disambiguating.options import Options
from lexgraft.senses.disambiguating.word_class import class_features
from lexgraft.senses.shipped import shipped
from lexgraft.wsd.usage.occurrences import letter_case

_LIKENESSES = ("cosine", "quick_cosine")
FEATURES = (
    *("usage", "log_usage", "log_prior", "log_tagged", "linked", "link_share", "is_new", "noun"),
    *("class_fit", "stray_capital", "stray_lower", "capital_name", "named_in_full"),
    *_LIKENESSES,
    *(f"{name}_margin" for name in _LIKENESSES),
)
_DERIVED = {
    "log_usage": (pl.col("usage") + 1e-4).log(),
    "log_prior": (pl.col("prior") + 1e-3).log(),
    "log_tagged": pl.col("tagged").log1p(),
    "linked": pl.col("links") > 0,
    "link_share": pl.col("links") / (pl.col("links").sum().over("item") + 1),
    "noun": pl.col("pos") == "n",
    "stray_capital": pl.col("capital") & ~pl.col("capital_lemma"),
    "stray_lower": pl.col("lower") & pl.col("has_case") & ~pl.col("lower_lemma"),
    "capital_name": ~pl.col("lower") & pl.col("capital_lemma"),
    **{f"{name}_margin": pl.col(name) - pl.col(name).max().over("item") for name in _LIKENESSES},
}


class Choice(NamedTuple):
    synset: str
    number: int
    confidence: float


class Disambiguator:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory, self._profiles = inventory, Profiles(inventory)
        self.options = Options(inventory, self._profiles)

    def __call__(self, words: Sequence[str], texts: Sequence[str]) -> dict[int, Choice]:
        """The sense of each item (by its position) whose word is known."""
        options, contexts = self.options.of(words, texts)
        has_rivals = options["item"].is_duplicated()
        scores = np.ones(options.height)  # a word with one sense needs no model
        if has_rivals.any():
            readings = self.readings(options.filter(has_rivals), contexts, shipped("word_class"))
            scores[has_rivals.to_numpy()] = shipped("disambiguation")(readings)
        return choose(options, scores)

    def readings(
        self, options: pl.DataFrame, contexts: Sequence[Context], word_class: Scorer
    ) -> pl.DataFrame:
        """The options with their FEATURES."""
        inventory, items, numbers = self.inventory, options["item"], options["number"]
        sentences = [contexts[item].sentence for item in items.to_list()]
        around = inventory.encoder.quick([one.around for one in contexts])
        class_odds = word_class.log_odds(class_features(contexts, options, inventory.grammar))
        lemmas = inventory.synsets["lemmas"].gather(numbers).to_list()
        named = map(_is_named_in_full, options["word"].to_list(), lemmas, sentences)
        measured = {
            "cosine": inventory.closeness(pl.Series(sentences, dtype=pl.String), numbers),
            "quick_cosine": cosines_with(around, items, self._profiles.vectors, numbers),
            "class_fit": -np.logaddexp(0, -class_odds).round(6),
            "named_in_full": np.fromiter(named, bool),
        }
        places = pl.DataFrame(contexts, dict.fromkeys(Context._fields, pl.String), orient="row")
        signs = places.select(**_case_signs())[items]
        return options.hstack([*signs, *starmap(pl.Series, measured.items())]).with_columns(
            **_DERIVED
        )


def choose(options: pl.DataFrame, scores: Iterable[float]) -> dict[int, Choice]:
    """Each item's likeliest option, with its share of all the options' odds."""
    rivals = defaultdict(list)
    senses = (options[name].to_list() for name in ("item", "synset", "number"))
    for item, synset, number, score in zip(*senses, scores, strict=True):
        rivals[item].append((float(score), -number, synset))

    def odds(score: float) -> float:
        return (chance := min(max(score, 1e-6), 1 - 1e-6)) / (1 - chance)

    def best(own: list[tuple[float, int, str]]) -> Choice:
        score, number, synset = max(own)
        return Choice(synset, -number, round(odds(score) / sum(odds(one[0]) for one in own), 4))

    return {item: best(own) for item, own in rivals.items()}


@cache
def _case_signs() -> dict[str, pl.Expr]:
    """A text all in one case, such as a search query or a headline, says nothing by it."""
    text, is_found = pl.col("before") + pl.col("after"), pl.col("written") != ""
    is_shouted = text.str.contains(r"\p{Lu}{2}") & ~text.str.contains(r"\p{Ll}")
    case = letter_case()
    return {
        "lower": case["lower"] | is_shouted,
        "capital": case["capital"] & ~is_shouted,
        "has_case": text.str.contains(r"\p{Lu}|\.") & is_found & ~is_shouted,
    }


def _is_named_in_full(word: str, lemmas: Sequence[str], sentence: str) -> bool:
    return any(len(lemma) > len(word) + 2 and lemma in sentence for lemma in lemmas)
