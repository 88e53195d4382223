"""The features of pairs of terms. Each is the same both ways round."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexgraft.core.vectors import Vectors, cosines
from lexgraft.relations.measures import pair_counts
from lexgraft.uses.readers import Readers
from lexgraft.uses.similarity.links import Links, shares
from lexgraft.uses.similarity.profiles import Profiles, Rows
from lexgraft.uses.word_pairs import ENDS

_FADE = 0.6  # of a synset's share, at each step up the hierarchy
_HIGHEST = 8  # steps above a synset's parents
_RARE_SENSE = 0.2  # the power of a sense's share that discounts its closeness
_HALF_TRUST = 40  # the rarer word's passages at which the text counts half
_VERB, _ADJECTIVE = 1, 2  # columns of `Links.parts_of_speech`


def measure(profiles: Profiles, first: Rows, second: Rows, readers: Readers) -> pl.DataFrame:
    """A row to each pair, with its `trust` in the text and whether it is `placed` in the graph."""
    alike = {name: cosines(rows, first, rows, second) for name, rows in profiles.vectors.items()}
    closest = closest_senses(profiles, first, second)
    return pl.DataFrame(
        alike
        | {"closest_senses": closest["closeness"]}
        | _ordered("focus", profiles.focus[first], profiles.focus[second])
        | _in_graph(profiles, first, second, readers.one(Links))
        | _in_text(profiles, first, second, readers)
    ).cast(pl.Float64)


def discounted(features: pl.DataFrame) -> pl.DataFrame:
    """Fade out what the text and the graph cannot vouch for. This is what the models see."""
    return features.with_columns(
        pl.col("^.*_in_text$") * pl.col("trust"), pl.col("^.*_in_graph$") * pl.col("placed")
    )


def closest_senses(profiles: Profiles, first: Rows, second: Rows) -> pl.DataFrame:
    """For each pair, the `sense` and `other_sense` that are nearest, the commoner preferred."""
    senses, vectors = profiles.senses, profiles.sense_vectors
    relative = senses.select(pl.col("share") / pl.col("share").max().over("term")).to_series()
    standing = relative.to_numpy() ** _RARE_SENSE
    ends = senses.select(pl.col("term").cast(pl.Int64), "sense")
    options = (
        pl.DataFrame({"term": first, "other": second})
        .with_row_index("pair")
        .join(ends, "term", maintain_order="left_right")
        .join(ends.select(other="term", other_sense="sense"), "other", maintain_order="left_right")
    )
    ones, others = options["sense"].to_numpy(), options["other_sense"].to_numpy()
    closeness = cosines(vectors, ones, vectors, others) * (standing[ones] * standing[others])
    return (
        options.with_columns(closeness=closeness)
        .filter(pl.col("closeness") == pl.col("closeness").max().over("pair"))
        .unique("pair", keep="first", maintain_order=True)
    )


def _in_graph(profiles: Profiles, first: Rows, second: Rows, links: Links) -> dict[str, Vectors]:
    def meet(left: csr_array, right: csr_array) -> Vectors:
        """The chance, both ways round, that walks from the two terms end at one synset."""
        both = _dots(left, first, right, second) + _dots(left, second, right, first)
        return np.minimum(np.sqrt(both / 2), 1)

    def overlap(walk: csr_array) -> Vectors:
        roots = shares(walk).sqrt()
        return _dots(roots, first, roots, second)

    own, located = profiles.synsets, profiles.synsets + profiles.kinds
    parents = above = step = own @ links.parents + profiles.kinds
    for _ in range(_HIGHEST):
        step = step @ links.parents * _FADE
        above = above + step
    near = located + own @ links.neighbours
    variants = own + own @ links.variants / 2
    kin = variants + parents / 2
    speech = located @ links.parts_of_speech.astype(np.float32)
    tangible = located @ links.tangible.astype(np.float32)
    features = {
        "synonyms": overlap(own),
        "siblings": meet(parents, parents),
        "ancestors": overlap(own + above),
        "kin": overlap(kin),
        "walk": overlap(near + near @ links.neighbours),
        "lexfiles": overlap(located @ links.lexfiles),
        "linked": meet(own @ links.associates + profiles.kinds, own),
        "hypernym": meet(above, own),
        "part": meet(own @ links.parts, own),
        "mined": meet(own @ links.mined, own),
        "antonyms": meet(own @ links.antonyms, own),
        "antonym_variants": meet(variants @ links.antonyms, variants),
        "antonym_kin": meet(kin @ links.antonyms, kin),
        "same_pos": cosines(speech, first, speech, second),
        "verbs": speech[first, _VERB] + speech[second, _VERB],
        "adjectives": speech[first, _ADJECTIVE] + speech[second, _ADJECTIVE],
        **_ordered("tangible", tangible[first], tangible[second]),
    }
    placed = located.sum(axis=1) > 0
    named = {f"{name}_in_graph": values for name, values in features.items()}
    return named | {"placed": placed[first] & placed[second]}


def _in_text(profiles: Profiles, first: Rows, second: Rows, readers: Readers) -> dict[str, Vectors]:
    """Ratios only, so that one model serves texts of any size."""
    terms, evidence = profiles.terms, readers.evidence
    counts = pair_counts(profiles.words(first, second), evidence).cast(pl.Float64)
    ones, others, both = (counts[f"{end}_passages"].to_numpy() for end in (*ENDS, "joint"))
    passages, fewer = max(evidence.size.passages, 1), np.minimum(ones, others)
    # Text is blind to senses, so it says nothing of a synset that is named by its id.
    usable = profiles.vectors["word_in_text"].any(axis=1) & (terms["source"] != "id").to_numpy()
    return {
        "trust": fewer / (fewer + _HALF_TRUST) * usable[first] * usable[second],
        "pmi_in_text": np.log((both + 1) / (ones * others / passages + 1)),
        "shared_in_text": np.sqrt(both / np.sqrt(ones * others + 1)),
        "imbalance_in_text": np.abs(np.log1p(ones) - np.log1p(others)),
    }


def _ordered(name: str, ones: Vectors, others: Vectors) -> dict[str, Vectors]:
    return {f"least_{name}": np.minimum(ones, others), f"most_{name}": np.maximum(ones, others)}


def _dots(left: csr_array, rows: Rows, right: csr_array, columns: Rows) -> Vectors:
    # SciPy adds in another order if any row of the batch is unsorted.
    left.sort_indices()
    right.sort_indices()
    return np.asarray(left[rows].multiply(right[columns]).sum(axis=1))
