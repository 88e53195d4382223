"""The SVMs that say which relation a mention states, if any. There is one to each relation.

They learn from the mentions whose relation the wordnet has. No feature comes from an edge.
"""

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from sklearn.svm import LinearSVC

from lexgraft.core.arrays import Flags
from lexgraft.relations.extraction.cues import RELATIONS
from lexgraft.relations.extraction.type_constraints import meets_type_constraints
from lexgraft.relations.knowledge.closure import Closure

_FEWEST_OF_A_CLASS, _MOST_OF_A_CLASS = 10, 12_000
_PENALTY = 0.03
_LEAST_MARGIN = -0.5  # below 0, since many of the mentions taught as false are true

RATES = {  # features for the confidence: how often the relation holds of mentions alike in these
    "word_rate": ("target", "source_lexfile"),
    "wording_rate": ("cue", "wording", "governor"),
    "file_rate": ("cue", "source_lexfile", "target_lexfile", "source_named", "target_named"),
}

# A feature is one value of one of these combinations.
_CROSSES = (
    ("cue", "wording"),
    ("cue", "depth", "in_a_list", "alternative"),
    ("cue", "governor"),
    ("cue", "target"),
    ("target",),
    ("cue", "source_lexfile", "source_named"),
    ("cue", "target_lexfile", "target_named"),
    ("source_lexfile", "target_lexfile", "source_named", "target_named"),
    ("cue", "source_lexfile", "target_lexfile", "source_named", "target_named"),
    ("cue", "plural", "source_named"),
    ("cue", "then_of"),
    ("cue", "in_lead", "later"),
    ("cue", "nearness"),
    ("sureness",),
)


def with_relations(readings: pl.DataFrame, closure: Closure) -> pl.DataFrame:
    """The mentions that an SVM selects, each with its `relation` and that SVM's `margin`."""
    # Where the graph ties another sense, the one chosen is wrong, and teaches nothing of the cue.
    rows = readings.filter(pl.col("cue").is_not_null(), pl.col("tied") | ~pl.col("known"))
    rows = rows.with_columns(
        pl.col("depth", "conjunct").fill_null(0),
        pl.col("alternative", "in_lead").fill_null(False),
        in_a_list=pl.col("conjunct").fill_null(0) > 0,
        plural=pl.col("spelling").str.replace_all("-", " ")
        != pl.col("second").str.replace_all("-", " "),
        then_of=pl.col("follower").str.contains(r"^of\b"),
        later=pl.col("order").fill_null(0) > 0,
        nearness=(pl.col("closeness") * 8).floor(),
        sureness=(pl.col("sure") * 4).floor(),
    )
    features = _one_hot(rows)
    names = sorted({name for names in RELATIONS.values() for name in names})
    margins = np.full((rows.height, len(names)), -np.inf)
    ends = closure.numbered(rows)
    rates = {name: np.zeros_like(margins) for name in RATES}
    for column, relation in enumerate(names):
        cues = [cue for cue, allowed in RELATIONS.items() if relation in allowed]
        allowed = (
            rows.select(pl.col("cue").is_in(cues) & meets_type_constraints(relation))
            .to_series()
            .to_numpy()
        )
        holds = closure.holds(relation, ends)
        for name, keys in RATES.items():
            rates[name][allowed, column] = _rate(rows.filter(allowed), holds[allowed], keys)
        classes = [np.flatnonzero(holds & allowed), np.flatnonzero(~holds)]
        if min(map(len, classes)) >= _FEWEST_OF_A_CLASS:
            taught = np.concatenate([one[:: -(-len(one) // _MOST_OF_A_CLASS)] for one in classes])
            svm = LinearSVC(
                C=_PENALTY, class_weight="balanced", dual=True, tol=0.01, random_state=0
            )
            svm.fit(features[taught], holds[taught])
            margins[allowed, column] = svm.decision_function(features)[allowed].round(3)
    best = margins.argmax(axis=1)
    return rows.with_columns(
        relation=pl.Series(names).gather(best),
        margin=margins.max(axis=1),
        **{name: rate[np.arange(rows.height), best] for name, rate in rates.items()},
    ).filter(pl.col("margin") > _LEAST_MARGIN)


def _rate(rows: pl.DataFrame, holds: Flags, keys: tuple[str, ...]) -> pl.Series:
    """The log of the share of like mentions for which the wordnet has the relation."""
    share = (pl.col("holds").sum() + 0.05) / (pl.len() + 2)
    return rows.select(keys).with_columns(holds=holds).select(share.over(keys).log()).to_series()


def _one_hot(rows: pl.DataFrame) -> csr_array:
    def number(cross: tuple[str, ...]) -> pl.Expr:
        """The first row that has the same values."""
        return pl.col("row").first().over(cross).alias(" ".join(cross))

    firsts = rows.with_row_index("row").select(
        number(cross).rank("dense") - 1 for cross in _CROSSES
    )
    values = firsts.to_numpy().astype(np.int32)
    widths = values.max(axis=0, initial=0) + 1
    columns = (values + np.cumsum(widths) - widths).astype(np.int32).ravel()
    starts = np.arange(0, len(columns) + 1, len(_CROSSES), dtype=np.int32)
    return csr_array((np.ones(len(columns)), columns, starts), shape=(rows.height, widths.sum()))
