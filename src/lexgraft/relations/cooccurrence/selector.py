"""Having the SVM judge the candidates for `related` edges."""

import polars as pl
from sklearn.metrics import roc_auc_score

from lexgraft.core.edges import RELATED
from lexgraft.relations.cooccurrence.classifier import margins, pair_features
from lexgraft.relations.cooccurrence.observations import Observed
from lexgraft.relations.cooccurrence.training import can_teach
from lexgraft.relations.cooccurrence.wording import pattern_scores, worded
from lexgraft.relations.knowledge.known import Knowledge
from lexgraft.relations.patterns import find_patterns
from lexgraft.relations.settings import RelationSettings

Note = tuple[str, int, str | None]

_LEAST_MARGIN = -0.75  # below 0, since many of the pairs taught as unrelated are related


def related_candidates(
    gathered: Observed, known: Knowledge, settings: RelationSettings
) -> tuple[pl.DataFrame | None, list[Note]]:
    """The pairs that the SVM selects, with `margin`, `pattern` and `snippets`, if it can learn."""
    concepts, meanings, _, evidence = known
    pairs, snippets = gathered
    if not can_teach(pairs):
        note = "pairs to learn from, too few for the SVM, so no related edges were mined"
        return None, [(note, pairs.height, None)]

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
