"""Choosing the synset that a newly defined term belongs under.

A quick model keeps the likeliest few targets, and a second one chooses with sentence vectors.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import diags_array

from lexgraft.core.batching import batched
from lexgraft.core.matrices import matrix
from lexgraft.core.progress import bar
from lexgraft.core.scorer import Scorer
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.placing.backing_off import ancestors_of_chosen, lowest_safe
from lexgraft.senses.placing.hypernym_priors import HypernymPriors
from lexgraft.senses.placing.reader import DefinitionReader, Reading
from lexgraft.senses.placing.supersenses import compare
from lexgraft.senses.placing.targets import QUICK_FEATURES, Targets, behind_namesakes
from lexgraft.senses.placing.terms import Term
from lexgraft.senses.settings import SenseSettings
from lexgraft.senses.shipped import shipped
from lexgraft.text.keys import name_key

_SHORTLIST, _ALTERNATIVES = 10, 3
_TERMS_PER_BATCH = 2048
_SAME_MEANING = 0.85
_PLACES = pl.Schema(
    {
        "target": pl.String(),
        "operation": pl.String(),
        "instance": pl.Boolean(),
        "confidence": pl.Float64(),
        "alternatives": pl.List(pl.String),
        "safe_target": pl.String(),  # the lowest synset at or above the target that is not in doubt
        "safe_confidence": pl.Float64(),
        "is_assertable": pl.Boolean(),  # there is one, and it says something
        "is_genus": pl.Boolean(),  # the target is a sense of the definition's own head word
    }
)
FEATURES = (
    *QUICK_FEATURES,
    *("quick_score", "cosine", "cosine_margin", "cosine_lead", "same_supersense", "company"),
)


class Placer:
    """`least` is the confidence from which a hypernym may be asserted."""

    def __init__(
        self, inventory: Inventory, least: float = SenseSettings.min_hypernym_confidence
    ) -> None:
        self.inventory, self.least, self.targets = inventory, least, Targets(inventory)
        self.read = DefinitionReader(inventory)

    def place(self, terms: Sequence[Term], readings: Sequence[Reading]) -> pl.DataFrame:
        """A row to a term, with its place among the wordnet's own synsets, or with nulls."""
        batches = list(
            zip(*(batched(one, _TERMS_PER_BATCH) for one in (terms, readings)), strict=True)
        )
        places = (self._place(*batch) for batch in bar(batches, "placing", unit="batch"))
        return pl.concat([pl.DataFrame(schema=_PLACES), *places])

    def _place(self, terms: Sequence[Term], readings: Sequence[Reading]) -> pl.DataFrame:
        candidates = self.targets.candidates(terms, readings, HypernymPriors.shipped())
        ranked = rank(
            self.shortlist(terms, candidates, shipped("placing_quick")), shipped("placing")
        )
        above = ancestors_of_chosen(ranked, self.inventory, len(terms))
        above = above.with_columns(confidence=shipped("placing_confidence")(above))
        safe, ids = lowest_safe(above, self.least), self.inventory.synsets["id"]
        chosen = (
            ranked.with_columns(id=ids.gather(ranked["number"]))
            .with_columns(alternatives=pl.col("id").slice(1, _ALTERNATIVES).implode().over("term"))
            .unique("term", keep="first", maintain_order=True)
            .with_columns(
                above.filter("is_chosen")["confidence"],
                safe_target=ids.gather(safe["number"]),
                safe_confidence=safe["confidence"],
                is_assertable=safe["is_safe"] & ~safe["is_too_general"],
                is_genus=pl.col("head") > 0,
            )
        )
        found = {row["term"]: row for row in chosen.iter_rows(named=True)}
        rows = [
            found[at] | self._decide(term, found[at]) if at in found else {}
            for at, term in enumerate(terms)
        ]
        return pl.DataFrame(
            [[row.get(name) for name in _PLACES] for row in rows], _PLACES, orient="row"
        )

    def _decide(self, term: Term, chosen: Mapping[str, Any]) -> dict[str, object]:
        """A term joins its target if its definition is the target's, or only a word for a leaf."""
        target = self.inventory.synsets.row(chosen["number"], named=True)
        clause = re.split(r"[;:]", re.sub(r"\(.*?\)", "", term.definition))[0]
        is_other_word = re.sub(r"^(?:an?|the|to) ", "", name_key(clause)) == chosen["key"]
        # A word for a class is far more often a term's genus than its synonym.
        is_kind = not target["instance"] and (term.is_name or chosen["children"] > 0)
        merges = (is_other_word and not is_kind) or chosen["cosine"] >= _SAME_MEANING
        operation = "merge" if merges else "attach"
        return {
            "target": target["id"],
            "operation": operation,
            "instance": term.is_name and not merges,
        }

    def shortlist(
        self, terms: Sequence[Term], candidates: pl.DataFrame, quick: Scorer
    ) -> pl.DataFrame:
        """The likeliest of each term's candidates, with all the FEATURES."""
        inventory = self.inventory
        pairs = (
            candidates.with_columns(quick_score=quick(candidates))
            .sort("term", -pl.col("quick_score"), "number")
            .filter(pl.int_range(pl.len()).over("term") < _SHORTLIST)
        )
        texts = pl.Series([term.text for term in terms], dtype=pl.String).gather(pairs["term"])
        # A candidate gains from likely rivals in the same branch.
        branches = inventory.ancestry[pairs["number"].to_numpy()]
        branches = diags_array(1 / np.sqrt(branches.power(2).sum(axis=1))) @ branches
        shape = (len(terms), pairs.height)
        belief = (
            matrix(
                pairs["term"], pl.int_range(pairs.height, eager=True), shape, pairs["quick_score"]
            )
            @ branches
        )
        return pairs.with_columns(
            **compare(texts, inventory.synsets["text"].gather(pairs["number"]), inventory.encoder),
            company=belief[pairs["term"].to_numpy()].multiply(branches).sum(axis=1),
        ).with_columns(
            cosine_margin=behind_namesakes("cosine"),
            cosine_lead=pl.col("cosine") - pl.col("cosine").mean().over("term"),
        )


def rank(shortlist: pl.DataFrame, scorer: Scorer) -> pl.DataFrame:
    """Each term's candidates, the best first, with their `score` and their `lead` over the next."""
    ranked = shortlist.with_columns(scorer(shortlist)).sort("term", -pl.col("score"), "number")
    runner_up = pl.col("score").shift(-1, fill_value=0).over("term")
    return ranked.with_columns(lead=pl.col("score") - runner_up)
