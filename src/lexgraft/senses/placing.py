"""Choosing the synset that a newly defined term belongs under.

The candidates are the senses of the definition's words, and the synsets at and above the nearest
glosses. A quick model keeps the likeliest few, and a second one chooses with sentence vectors.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array, diags_array

from lexgraft.core.progress import bar
from lexgraft.core.vectors import Vectors, cosines, unit
from lexgraft.senses.genus import Mention
from lexgraft.senses.habits import CUES, Habits, cues_of
from lexgraft.senses.inventory import Inventory, entries, matrix
from lexgraft.senses.keys import name_key
from lexgraft.senses.scorer import Scorer, shipped

_NEIGHBOURS = 20
_VOTED_CANDIDATES = 12
_SHORTLIST = 8
_TERMS_PER_BATCH = 4096
_SAME_MEANING = 0.85
_PLACES = pl.Schema(
    {"target": pl.String, "operation": pl.String, "instance": pl.Boolean, "confidence": pl.Float64}
)
_SHARPNESS = 15  # how much more a nearer gloss's vote counts

QUICK_FEATURES = (
    *("mentioned", "head", "other_head", "inside", "words", "position", "stops", "capital"),
    *("share", "inflected", "rank", "polysemy", "dominance", "first_lemma", "mentions"),
    *("in_hint", "ends_term", "is_term", "as_genus", "genus_share"),
    *("quick_cosine", "family_cosine", "parent_cosine", "neighbour", "votes", "votes_below"),
    *("above_head", "below_head", "children", "instances", "descendants", "depth"),
    *("verb", "capital_term", "quick_margin", "family_margin", "votes_margin", "lexfile_votes"),
    *("has_head", "popularity", "head_polysemy", "head_depth", "best_habit", "habits_below"),
    *(f"habit_{cue}" for cue in CUES),
)
FEATURES = (*QUICK_FEATURES, "quick_score", "cosine", "cosine_margin", "cosine_lead", "company")


@dataclass(frozen=True, slots=True)
class Term:
    lemma: str
    pos: str  # n or v
    definition: str
    hints: tuple[str, ...] = ()  # a title's qualifier, other definitions

    @property
    def text(self) -> str:
        return f"{self.lemma}: {self.definition}"


class Placer:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory

    def cues(self, term: Term) -> list[str]:
        nominal = term.pos == "n"
        return (
            cues_of(term.lemma, term.definition, term.hints, self.inventory.grammar)
            if nominal
            else []
        )

    def place(self, terms: Sequence[Term]) -> pl.DataFrame:
        """A row to a term: `target`, `operation`, `instance` (or class) and `confidence`."""
        batches = [
            terms[at : at + _TERMS_PER_BATCH] for at in range(0, len(terms), _TERMS_PER_BATCH)
        ]
        return pl.concat(
            [pl.DataFrame(schema=_PLACES), *map(self._place, bar(batches, "placing", unit="batch"))]
        )

    def _place(self, terms: Sequence[Term]) -> pl.DataFrame:
        shortlist = self.shortlist(
            terms, self.candidates(terms, Habits.shipped()), shipped("placing_quick")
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
        """A term joins its target if its definition is the target's, or only a word for it."""
        target = self.inventory.synsets.row(chosen["number"], named=True)
        clause = re.split(r"[;:]", re.sub(r"\(.*?\)", "", term.definition))[0]
        is_other_word = re.sub(r"^(?:an?|the|to) ", "", name_key(clause)) == chosen["key"]
        is_kind = re.match(r"\W*an? ", clause, re.IGNORECASE) and chosen["children"] > 0
        merges = (is_other_word and not is_kind) or chosen["cosine"] >= _SAME_MEANING
        is_instance = term.pos == "n" and term.lemma.istitle() and not merges
        return target["id"], "merge" if merges else "attach", is_instance, chosen["confidence"]

    def candidates(self, terms: Sequence[Term], habits: Habits) -> pl.DataFrame:
        """Each `term` (its position) with the `number` and QUICK_FEATURES of its candidates."""
        inventory = self.inventory
        vectors = inventory.encoder.quick(
            [" ".join([term.definition, *term.hints, term.lemma]) for term in terms]
        )
        near = self._neighbours(vectors, [term.pos for term in terms])
        votes, votes_below = near @ inventory.parents, near @ inventory.ancestry
        mentioned = self._mentioned(terms)
        voted = _strongest(near + votes, _VOTED_CANDIDATES)
        habitual = (
            habits.shares([self.cues(term) for term in terms])
            .join(inventory.synsets.select("ili", "number"), on="ili")
            .sort("term", "number")
        )
        habit = pl.max_horizontal(f"habit_{cue}" for cue in CUES)
        usual = matrix(
            habitual["term"], habitual["number"], near.shape, habitual.select(habit).to_series()
        )
        pairs = (
            mentioned.join(voted, on=["term", "number"], how="full", coalesce=True)
            .join(habitual, on=["term", "number"], how="full", coalesce=True)
            .sort("term", "number")
            .join(self._standing, on="number", maintain_order="left")
        )
        rows, numbers = pairs["term"], pairs["number"]
        ilis = inventory.synsets["ili"].gather(numbers)
        heads = matrix(
            mentioned["term"],
            mentioned["number"],
            near.shape,
            mentioned["dominance"] * mentioned["head"],
        )

        def likeness(synset_vectors: Vectors) -> Vectors:
            return cosines(vectors, rows, synset_vectors, numbers)

        pairs = pairs.with_columns(
            quick_cosine=likeness(inventory.vectors),
            family_cosine=likeness(self._family_vectors),
            parent_cosine=likeness(inventory.parent_vectors),
            neighbour=entries(near, rows, numbers),
            votes=entries(votes, rows, numbers),
            votes_below=entries(votes_below, rows, numbers),
            popularity=habits.popularity(ilis),
            habits_below=entries(usual @ inventory.ancestry, rows, numbers),
            lexfile_votes=inventory.by_lexfile(near, rows, numbers),
            above_head=entries(heads @ inventory.ancestry, rows, numbers),
            below_head=heads[rows.to_numpy()]
            .multiply(inventory.ancestry[numbers.to_numpy()])
            .sum(axis=1),
            verb=pl.Series([term.pos == "v" for term in terms], dtype=pl.Boolean).gather(rows),
            capital_term=pl.Series(
                [not term.lemma.islower() for term in terms], dtype=pl.Boolean
            ).gather(rows),
        )
        return pairs.with_columns(
            has_head=pl.col("head").max().over("term"),
            head_polysemy=(pl.col("head") * pl.col("polysemy")).max().over("term"),
            head_depth=(pl.col("head") * pl.col("depth")).max().over("term"),
            best_habit=habit.max().over("term"),
            quick_margin=_behind_namesakes("quick_cosine"),
            family_margin=_behind_namesakes("family_cosine"),
            votes_margin=_behind_namesakes("votes_below"),
        ).select("term", "number", "key", pl.col(QUICK_FEATURES).cast(pl.Float32).fill_null(0))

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
            cosine_margin=_behind_namesakes("cosine"),
            cosine_lead=pl.col("cosine") - pl.col("cosine").mean().over("term"),
        )

    def _mentioned(self, terms: Sequence[Term]) -> pl.DataFrame:
        """The senses of the words in each term's definition, hints and own name."""
        grammar = self.inventory.grammar
        rows = [
            (number, term.pos, where, *mention)
            for number, term in enumerate(terms)
            for where, text in (
                ("definition", term.definition),
                ("term", term.lemma),
                *(("hint", hint) for hint in term.hints),
            )
            for mention in grammar.mentions(text, term.pos)
            if where == "definition" or mention.head
        ]
        kinds = {"term": int, "pos": str, "where": str, **Mention.__annotations__}
        mentions = pl.DataFrame(rows, schema=kinds, orient="row").cast({"term": pl.UInt32})
        own_key = pl.Series([name_key(term.lemma) for term in terms], dtype=pl.String)
        in_definition = pl.col("where") == "definition"
        both = ("term", "number")
        return (
            mentions.with_columns(is_term=pl.col("key") == own_key.gather(mentions["term"]))
            .join(self.inventory.spellings.rename({"position": "member"}), on=["key", "pos"])
            .join(self._genus_habits, on=["key", "number"], how="left")
            .sort(*both, ~in_definition, ~pl.col("head"), "position", "key", "where")
            .with_columns(
                mentioned=in_definition,
                mentions=in_definition.sum().over(both).log1p(),
                in_hint=(pl.col("where") == "hint").any().over(both),
                ends_term=(pl.col("where") == "term").any().over(both),
                head=(pl.col("head") & in_definition).cast(pl.Float32),
                first_lemma=pl.col("member") == 1,
                **{
                    name: pl.col(name).log1p() for name in ("position", "stops", "rank", "polysemy")
                },
            )
            .unique(both, keep="first", maintain_order=True)
            .drop("pos", "where", "word", "form", "lemma", "synset")
        )

    def _neighbours(self, vectors: Vectors, parts_of_speech: Sequence[str]) -> csr_array:
        """At [term, synset], a weight for the nearest glosses; each row adds up to 1."""
        near = csr_array((len(vectors), self.inventory.synsets.height), dtype=np.float32)
        for pos in sorted(set(parts_of_speech)):
            rows = np.flatnonzero(np.array(parts_of_speech) == pos)
            nearest, likeness = self.inventory.nearest(vectors[rows], pos, _NEIGHBOURS)
            weights = np.exp(likeness * _SHARPNESS)
            weights /= weights.sum(axis=1, keepdims=True)
            places = (rows.repeat(nearest.shape[1]), nearest.ravel())
            near += csr_array((weights.ravel(), places), shape=near.shape)
        return near

    @cached_property
    def _children(self) -> csr_array:
        visible = (~self.inventory.synsets["hidden"]).cast(pl.Float32).to_numpy()
        return csr_array((diags_array(visible) @ self.inventory.parents).T)

    @cached_property
    def _family_vectors(self) -> Vectors:
        return unit(self._children @ self.inventory.vectors + self.inventory.vectors)

    @cached_property
    def _standing(self) -> pl.DataFrame:
        synsets, ancestry = self.inventory.synsets, self.inventory.ancestry.sign()
        standing = synsets.select(
            "number",
            "instance",
            children=np.log1p(self._children.sum(axis=1)),
            instances=np.log1p(self._children @ synsets["instance"].cast(pl.Float32).to_numpy()),
            descendants=np.log1p((~synsets["hidden"]).cast(pl.Float32).to_numpy() @ ancestry),
            depth=np.log1p(ancestry.sum(axis=1)),
        )
        return standing.filter(~pl.col("instance"))  # nothing is a kind of Paris

    @cached_property
    def _genus_habits(self) -> pl.DataFrame:
        """Which sense the wordnet's own glosses mean when they open with a word."""
        inventory = self.inventory
        glosses = inventory.synsets.filter(~pl.col("hidden"), pl.col("pos").is_in(["n", "v"]))
        openings = glosses.select(
            "pos",
            child="number",
            key=pl.col("definition").str.to_lowercase().str.extract_all(r"\w+").list.head(6),
        ).explode("key")
        uses = openings.join(inventory.spellings.select("key", "pos", "number"), on=["key", "pos"])
        below = uses.filter(
            entries(inventory.ancestry, uses["child"], uses["number"]) > 0,
            pl.col("child") != pl.col("number"),
        )
        counted = below.group_by("key", "pos", "number").len()
        return counted.select(
            "key",
            "number",
            as_genus=pl.col("len").log1p(),
            genus_share=pl.col("len") / (pl.col("len").sum().over("key", "pos") + 1),
        )


def best(shortlist: pl.DataFrame, scorer: Scorer) -> pl.DataFrame:
    """Each term's best candidate, with its `score` and its `lead` over the next."""
    ranked = shortlist.with_columns(scorer(shortlist)).sort("term", -pl.col("score"), "number")
    runner_up = pl.col("score").shift(-1, fill_value=0).over("term")
    return ranked.with_columns(lead=pl.col("score") - runner_up).unique(
        "term", keep="first", maintain_order=True
    )


def _behind_namesakes(feature: str) -> pl.Expr:
    """How far a sense falls behind the best sense of the same word."""
    return pl.col(feature) - pl.col(feature).max().over("term", "key")


def _strongest(matrix: csr_array, count: int) -> pl.DataFrame:
    cells = matrix.tocoo()
    frame = pl.DataFrame({"term": cells.row, "number": cells.col, "value": cells.data})
    ranked = frame.cast({"term": pl.UInt32, "number": pl.UInt32}).sort(
        "term", -pl.col("value"), "number"
    )
    return ranked.filter(pl.int_range(pl.len()).over("term") < count).drop("value")
