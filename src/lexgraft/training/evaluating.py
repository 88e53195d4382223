"""`lexgraft evaluate`: scoring a build, and the models that ship, against gold files."""

from collections.abc import Sequence
from pathlib import Path

from lexgraft.core.errors import InputError
from lexgraft.training.edges.scoring import score_edges
from lexgraft.training.gold import Kind, read_gold
from lexgraft.training.metrics import Figures
from lexgraft.training.relate.scoring import score_relations
from lexgraft.training.search.scoring import score_collection
from lexgraft.training.senses import scoring as senses
from lexgraft.training.similarity.groups import score_groups
from lexgraft.training.similarity.paper import score_paper
from lexgraft.training.similarity.ratings import score_ratings
from lexgraft.training.suggestion.scoring import score_queries
from lexgraft.training.trial import Trial
from lexgraft.training.wsd.scoring import score_sense_tags, score_uses

_SCORERS = {
    Kind.MATCHES: senses.score_matches,
    Kind.PLACEMENTS: senses.score_placements,
    Kind.VERDICTS: senses.score_verdicts,
    Kind.WANTED: senses.score_wanted,
    Kind.LINKS: score_uses,
    Kind.USES: score_uses,
    Kind.SENSE_TAGS: score_sense_tags,
    Kind.RATINGS: score_ratings,
    Kind.EDGES: score_edges,
    Kind.GROUPS: score_groups,
    Kind.RELATIONS: score_relations,
    Kind.COLLECTION: score_collection,
    Kind.QUERIES: score_queries,
}


def evaluate(paths: Sequence[Path], trial: Trial) -> Figures:
    figures = []
    for gold in [read_gold(path, trial.readers.wordnet) for path in paths]:
        if gold.kind is Kind.CHECKS:
            raise InputError(
                gold.path, "these labels are for `train`, which cross-validates on them"
            )
        figures += _SCORERS[gold.kind](gold, trial)
        if gold.kind is Kind.RATINGS and trial.ablations:
            figures += score_paper(gold, trial)
    return figures
