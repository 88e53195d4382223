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
from lexgraft.senses.placing.hypernym_priors import HypernymPriors
from lexgraft.senses.placing.targets import QUICK_FEATURES, Targets, behind_namesakes
from lexgraft.senses.placing.terms import Term, term_from
from lexgraft.senses.shipped import shipped
from lexgraft.sources.terms import fault_of_term, lemma_of_term, pos_of_term
from lexgraft.text.keys import name_key

_SHORTLIST = 8
_TERMS_PER_BATCH = 4096
_SAME_MEANING = 0.85
_PLACES = pl.Schema(
    {"target": pl.String, "operation": pl.String, "instance": pl.Boolean, "confidence": pl.Float64}
)
FEATURES = (*QUICK_FEATURES, "quick_score", "cosine", "cosine_margin", "cosine_lead", "company")


class Placer:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory, self.targets = inventory, Targets(inventory)

    def place(self, terms: Sequence[Term]) -> pl.DataFrame:
        """A row to a term: `target`, `operation`, `instance` (or class) and `confidence`."""
        batches = list(batched(terms, _TERMS_PER_BATCH))
        return pl.concat(
            [pl.DataFrame(schema=_PLACES), *map(self._place, bar(batches, "placing", unit="batch"))]
        )

    def place_rows(self, terms: pl.DataFrame) -> pl.DataFrame:
        """The same beside a user's `lemma`, `pos` and `definition`, or a `note` on why not."""
        rows = terms.with_row_index("row").with_columns(note=fault_of_term())
        usable = rows.filter(pl.col("note").is_null())
        places = self.place(
            [
                term_from(*row)
                for row in usable.select(lemma_of_term(), pos_of_term(), "definition").iter_rows()
            ]
        )
        unplaced = pl.when(pl.col("target").is_null()).then(
            pl.lit("the wordnet has no place for it")
        )
        return (
            rows.join(
                places.with_columns(usable["row"]), on="row", how="left", maintain_order="left"
            )
            .with_columns(note=pl.coalesce("note", unplaced))
            .select(*terms.columns, *places.columns, "note")
        )

    def _place(self, terms: Sequence[Term]) -> pl.DataFrame:
        shortlist = self.shortlist(
            terms,
            self.targets.candidates(terms, HypernymPriors.shipped()),
            shipped("placing_quick"),
        )
        chosen = best(shortlist, shipped("placing"))
        chosen = chosen.with_columns(confidence=shipped("placing_confidence")(chosen))
        found = {row["term"]: row for row in chosen.iter_rows(named=True)}
        rows = [
            self._decide(term, found[at]) if at in found else (None,) * 4
            for at, term in enumerate(terms)
        ]
        return pl.DataFrame(rows, schema=_PLACES, orient="row")

    def _decide(self, term: Term, chosen: Mapping[str, Any]) -> tuple[str, str, bool, float]:
        """A term joins its target if its definition is the target's, or only a word for a leaf."""
        target = self.inventory.synsets.row(chosen["number"], named=True)
        clause = re.split(r"[;:]", re.sub(r"\(.*?\)", "", term.definition))[0]
        is_other_word = re.sub(r"^(?:an?|the|to) ", "", name_key(clause)) == chosen["key"]
        # A word for a class is far more often a term's genus than its synonym.
        is_kind = not target["instance"] and (term.is_name or chosen["children"] > 0)
        merges = (is_other_word and not is_kind) or chosen["cosine"] >= _SAME_MEANING
        is_instance = term.is_name and not merges
        return target["id"], "merge" if merges else "attach", is_instance, chosen["confidence"]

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
            cosine=inventory.closeness(texts, pairs["number"]),
            company=belief[pairs["term"].to_numpy()].multiply(branches).sum(axis=1),
        ).with_columns(
            cosine_margin=behind_namesakes("cosine"),
            cosine_lead=pl.col("cosine") - pl.col("cosine").mean().over("term"),
        )


def best(shortlist: pl.DataFrame, scorer: Scorer) -> pl.DataFrame:
    """Each term's best candidate, with its `score` and its `lead` over the next."""
    # When the name and the definition agree, as in "tower crane: a tall crane", only the sense is
    # in doubt.
    is_agreed = ((pl.col("head") > 0) & (pl.col("ends_term") > 0)).any().over("term")
    open_to = shortlist.filter(~is_agreed | (pl.col("below_head") > 0))
    ranked = open_to.with_columns(scorer(open_to)).sort("term", -pl.col("score"), "number")
    runner_up = pl.col("score").shift(-1, fill_value=0).over("term")
    return ranked.with_columns(lead=pl.col("score") - runner_up).unique(
        "term", keep="first", maintain_order=True
    )
