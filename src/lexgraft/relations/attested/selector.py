"""Gathering the candidates for `related` edges, and having the SVM judge them."""

from typing import NamedTuple

import polars as pl
from sklearn.metrics import roc_auc_score

from lexgraft.core.edges import RELATED
from lexgraft.evidence.protocol import Evidence
from lexgraft.relations.attested.candidates import companion_pairs, described_pairs, leading_terms
from lexgraft.relations.attested.classifier import margins, pair_features
from lexgraft.relations.attested.observations import Observed, counted, joined, observe
from lexgraft.relations.attested.training import training_pairs
from lexgraft.relations.attested.wording import pattern_scores, worded
from lexgraft.relations.concepts import Concepts
from lexgraft.relations.meanings import Meanings
from lexgraft.relations.patterns import find_patterns
from lexgraft.relations.settings import RelationSettings
from lexgraft.relations.ties import Ties

Note = tuple[str, int, str | None]

_FEWEST_OF_A_CLASS = 10  # to train, and to test
_LEAST_NPMI, _FEWEST_PASSAGES = 0.2, 3
_LEAST_MARGIN = -0.75  # below 0, since many of the pairs taught as unrelated are related
_DULL_FILES = ("noun.Tops", "noun.time", "noun.quantity")


class Knowledge(NamedTuple):
    """What is known before any edge is mined."""

    concepts: Concepts
    meanings: Meanings
    ties: Ties
    evidence: Evidence


def related_candidates(
    readings: pl.DataFrame, own_edges: pl.DataFrame, known: Knowledge, settings: RelationSettings
) -> tuple[pl.DataFrame | None, list[Note]]:
    """The pairs that the SVM selects, with `margin`, `pattern` and `snippets`, if it can learn."""
    concepts, meanings, ties, evidence = known
    leading = leading_terms(concepts, evidence)
    lessons = training_pairs(own_edges, leading, concepts, ties, evidence)
    classes = lessons.pairs.group_by("training", "related").len()["len"].to_list()
    # Related and unrelated pairs, to train and to test.
    if len(classes) < 4 or min(classes) < _FEWEST_OF_A_CLASS:
        note = "pairs to learn from, too few for the SVM, so no related edges were mined"
        return None, [(note, sum(classes), None)]

    pairs, snippets = joined([lessons, _gather(readings, leading, known)])
    pairs = meanings.with_traits(pairs)
    training, related = (
        pairs[name].fill_null(False).to_numpy() for name in ("training", "related")
    )
    patterns = find_patterns(snippets, pairs.height, settings)
    features = pair_features(pairs, patterns.frequencies, training, evidence.size, settings)
    pairs = pairs.with_columns(margin=margins(features, training, related))

    tested, judged = pairs.filter(training=False), pairs["training"].is_null()
    selected = Observed(pairs, snippets).only(judged & (pairs["margin"] > _LEAST_MARGIN))
    scores = pattern_scores(patterns, training & related, training & ~related)
    shown = worded(selected, scores, concepts.phrases.verbs).drop_nulls("pattern")
    auc = roc_auc_score(tested["related"], tested["margin"])
    commonness = (pl.col("second_passages").clip(1) / evidence.size.passages).log()
    return shown.with_columns(relation=pl.lit(RELATED), commonness=commonness), [
        ("pairs that trained the SVM", int(training.sum()), None),
        ("pairs held out to test the SVM", tested.height, f"AUC {auc:.3f}"),
        ("patterns found", len(patterns.texts), None),
        ("pairs judged", int(judged.sum()), None),
    ]


def _gather(readings: pl.DataFrame, leading: pl.DataFrame, known: Knowledge) -> Observed:
    concepts, meanings, ties, evidence = known
    both = [described_pairs(readings, leading), companion_pairs(leading, concepts, evidence)]
    pairs = pl.concat(both, how="diagonal")
    dull = meanings.synsets.filter(pl.col("lexfile").is_in(_DULL_FILES))["synset"].implode()
    pairs = pairs.filter(
        ~ties.implied(pairs) & ~ties.siblings(pairs),  # June and July: their parent says it all
        ~pl.col("source").is_in(dull) | pl.col("of_new"),
        ~pl.col("target").is_in(dull),
    )
    of_new = pl.col("of_new").fill_null(False)
    often = (pl.col("joint_passages") >= _FEWEST_PASSAGES) & (pl.col("npmi") >= _LEAST_NPMI)
    observed = observe(
        counted(pairs, concepts, evidence).filter(of_new | often), concepts, evidence
    )
    return observed.only(observed.pairs.select(of_new | (pl.col("snippet_count") > 0)).to_series())
