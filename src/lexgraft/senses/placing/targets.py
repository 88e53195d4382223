"""The synsets that a newly defined term might belong under, and what speaks for each.

They are the senses of the definition's words, the classes that the reader finds likeliest, the
synsets at and above the nearest glosses, and those that labelled definitions like it went under.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexgraft.core.keyed import join_sorted
from lexgraft.core.matrices import cosines_with, entries, matrix
from lexgraft.core.vectors import Vectors
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.placing.classes import ClassEmbeddings
from lexgraft.senses.placing.hypernym_priors import CUES, HypernymPriors, cues_of
from lexgraft.senses.placing.mentions import mentioned_senses
from lexgraft.senses.placing.reader import Reading
from lexgraft.senses.placing.taxonomy import Taxonomy
from lexgraft.senses.placing.terms import Term

_NEIGHBOURS = 20
_VOTED_CANDIDATES, _CLASSES, _CLASS_CANDIDATES = 8, 50, 8
_PAIR = ("term", "number")
_SHARPNESS = 15  # how much more a nearer gloss's vote counts

# A *vote* for a synset comes from a near gloss that it is the hypernym of. A feature that ends in
# `_below` adds up what falls on the synset and on all under it.
QUICK_FEATURES = (
    *("mentioned", "head", "other_head", "inside", "words", "position", "stops", "capital"),
    *("share", "inflected", "rank", "polysemy", "dominance", "first_lemma", "mentions"),
    *("in_hint", "in_filing", "ends_term", "is_term", "as_genus", "genus_share"),
    *("quick_cosine", "family_cosine", "parent_cosine", "neighbour", "votes", "votes_below"),
    *("above_head", "below_head", "children", "instances", "descendants", "depth"),
    *("verb", "capital_term", "quick_margin", "family_margin", "votes_margin", "lexfile_votes"),
    *("has_head", "popularity", "head_polysemy", "head_depth", "best_habit", "habits_below"),
    *("genus", "log_genus", "no_genus", "best_genus", "above_genus", "below_genus"),
    *(
        "class_score",
        "class_margin",
        "class_lead",
        "classes_below",
        "whole",
        "has_whole",
        "head_ends_term",
        "is_unfamiliar",
    ),
    *(f"habit_{cue}" for cue in CUES),
)


# These rest on what was learnt of Princeton's synsets, and on a wordnet of its size.
_LEARNT = (
    r"^(?:.*(?:class|habit|votes|depth).*"
    r"|popularity|neighbour|children|instances|descendants|as_genus|genus_share)$"
)


def as_unfamiliar(pairs: pl.DataFrame, is_so: pl.Expr) -> pl.DataFrame:
    """The rows as they are in a wordnet unlike Princeton's. The models are trained on some too."""
    return pairs.with_columns(pl.col(_LEARNT) * ~is_so, is_unfamiliar=is_so.cast(pl.Float32))


def behind_namesakes(feature: str) -> pl.Expr:
    """How far a sense falls behind the best sense of the same word."""
    return pl.col(feature) - pl.col(feature).max().over("term", "key")


_AMONG_RIVALS = {
    "has_head": pl.col("head").max().over("term"),
    "head_polysemy": (pl.col("head") * pl.col("polysemy")).max().over("term"),
    "head_depth": (pl.col("head") * pl.col("depth")).max().over("term"),
    "best_habit": pl.col("habit").max().over("term"),
    "has_whole": pl.col("whole").any().over("term"),
    "head_ends_term": ((pl.col("head") > 0) & pl.col("ends_term")).any().over("term"),
    "log_genus": (pl.col("genus").fill_null(0) + 0.005).log(),
    "best_genus": pl.col("genus").max().over("term"),
    "class_margin": behind_namesakes("class_score"),
    "class_lead": pl.col("class_score") - pl.col("class_score").max().over("term"),
    "quick_margin": behind_namesakes("quick_cosine"),
    "family_margin": behind_namesakes("family_cosine"),
    "votes_margin": behind_namesakes("votes_below"),
}


class Targets:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory, self._taxonomy = inventory, Taxonomy(inventory)
        self._classes = ClassEmbeddings(inventory, self._taxonomy.glosses)

    def candidates(
        self, terms: Sequence[Term], readings: Sequence[Reading], priors: HypernymPriors
    ) -> pl.DataFrame:
        """Each `term` (its position) with the `number` and QUICK_FEATURES of its candidates."""
        inventory, taxonomy, glosses = self.inventory, self._taxonomy, self._taxonomy.glosses
        vectors = inventory.encoder.static(
            [" ".join([term.definition, *term.hints, term.lemma]) for term in terms]
        )
        near = self._neighbours(vectors, [term.pos for term in terms])
        votes = near @ inventory.parents
        mentioned = mentioned_senses(terms, readings, taxonomy)

        def by_pair(frame: pl.DataFrame, values: pl.Series) -> csr_array:
            return matrix(frame["term"], frame["number"], near.shape, values)

        queries = np.array([one.query for one in readings])
        likeliest, totals = self._classes.likeliest(queries, _CLASSES)
        parts_of_speech = pl.Series([term.pos for term in terms])
        likeliest = likeliest.filter(pl.col("pos") == parts_of_speech.gather(likeliest["term"]))
        classes = by_pair(likeliest, likeliest["share"])
        cues = [cues_of(*one, inventory.grammar) for one in zip(terms, readings, strict=True)]
        habitual = join_sorted(priors.shares(cues), taxonomy.by_ili, "ili")
        pairs = (
            mentioned.lazy()
            .join(_strongest(near + votes, _VOTED_CANDIDATES), _PAIR, "full", coalesce=True)
            .join(_strongest(classes, _CLASS_CANDIDATES), _PAIR, "full", coalesce=True)
            .join(habitual.lazy(), _PAIR, "full", coalesce=True)
            .sort(_PAIR)
            .collect(engine="in-memory")
            .pipe(join_sorted, taxonomy.standing, "number")
        )
        rows, numbers = pairs["term"], pairs["number"]

        def at_or_below(weights: csr_array) -> Vectors:
            return entries(weights @ inventory.ancestry, rows, numbers)

        heads = by_pair(mentioned, mentioned["dominance"] * mentioned["head"])
        ancestors = inventory.ancestry[numbers.to_numpy()]
        genera = by_pair(mentioned, mentioned["dominance"] * mentioned["genus"])
        scores = self._classes.scores(queries, rows.to_numpy(), numbers.to_numpy())
        features = {
            "class_score": (scores - totals[rows.to_numpy()]).clip(-16, 1).round(4),
            "classes_below": at_or_below(classes),
            "no_genus": np.array([1 - one.genus.sum() for one in readings])[rows.to_numpy()],
            "above_genus": at_or_below(genera),
            "below_genus": genera[rows.to_numpy()].multiply(ancestors).sum(axis=1),
            "quick_cosine": glosses.likeness(vectors, rows, numbers),
            "family_cosine": cosines_with(vectors, rows, taxonomy.family_vectors, numbers),
            "parent_cosine": cosines_with(vectors, rows, glosses.of_parents, numbers),
            "neighbour": entries(near, rows, numbers),
            "votes": entries(votes, rows, numbers),
            "votes_below": at_or_below(near),
            "lexfile_votes": inventory.by_lexfile(near, rows, numbers),
            "popularity": priors.popularity(inventory.synsets["ili"].gather(numbers)),
            "habits_below": at_or_below(by_pair(habitual, habitual["habit"])),
            "above_head": at_or_below(heads),
            "below_head": heads[rows.to_numpy()].multiply(ancestors).sum(axis=1),
            "verb": parts_of_speech.gather(rows) == "v",
            "capital_term": np.array([not term.lemma.islower() for term in terms])[rows.to_numpy()],
        }
        return (
            pairs.hstack(pl.DataFrame(features))
            .with_columns(**_AMONG_RIVALS, is_unfamiliar=0)
            .remove(pl.col("whole").fill_null(False))  # a part of a gun is no gun
            .select("term", "number", "key", pl.col(QUICK_FEATURES).cast(pl.Float32).fill_null(0))
            .pipe(as_unfamiliar, pl.lit(self._classes.is_unfamiliar))
        )

    def _neighbours(self, vectors: Vectors, parts_of_speech: Sequence[str]) -> csr_array:
        """At [term, synset], a weight for the nearest glosses; each row adds up to 1."""
        near = csr_array((len(vectors), self.inventory.synsets.height), dtype=np.float32)
        for pos in sorted(set(parts_of_speech)):
            rows = np.flatnonzero(np.array(parts_of_speech) == pos)
            nearest = self._taxonomy.glosses.nearest(vectors[rows], pos, _NEIGHBOURS)
            places = pl.Series(rows.repeat(nearest.shape[1])), pl.Series(nearest.ravel())
            likeness = self._taxonomy.glosses.likeness(vectors, *places).reshape(nearest.shape)
            weights = np.exp(likeness * _SHARPNESS)
            weights /= weights.sum(axis=1, keepdims=True)
            near += matrix(*places, near.shape, pl.Series(weights.ravel()))
        return near


def _strongest(votes: csr_array, count: int) -> pl.LazyFrame:
    cells = votes.tocoo()
    return (
        pl.LazyFrame({"term": cells.row, "number": cells.col, "value": cells.data})
        .sort("term", -pl.col("value"), "number")
        .filter(pl.int_range(pl.len()).over("term") < count)
        .select(pl.col("term", "number").cast(pl.UInt32))
    )
