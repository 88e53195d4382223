"""`lexgraft train`: fitting the shipped models again, from a build and gold files."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from lexgraft.core.errors import InputError, LexgraftError
from lexgraft.pipeline.readers import Readers
from lexgraft.training.edges.training import fit_edges
from lexgraft.training.fitting import Fitted
from lexgraft.training.gold import Gold, Kind, of_kind, read_gold
from lexgraft.training.metrics import Figures
from lexgraft.training.relate.training import fit_relate
from lexgraft.training.search.training import fit_expansion
from lexgraft.training.senses.training import fit_senses
from lexgraft.training.similarity.training import fit_similarity
from lexgraft.training.suggestion.training import fit_suggestion
from lexgraft.training.wsd.ranking import fit_ranker


def train(
    readers: Readers, paths: Sequence[Path], rated: Mapping[str, Sequence[Path]], out: Path
) -> Figures:
    """Write each model that the files allow into `out`. The figures are cross-validated."""
    fitted = fit_models(readers, paths, rated)
    fitted.write(out)
    return fitted.figures


def fit_models(
    readers: Readers, paths: Sequence[Path], rated: Mapping[str, Sequence[Path]] | None = None
) -> Fitted:
    golds = [read_gold(path, readers.wordnet) for path in paths]
    for gold in of_kind(golds, Kind.RATINGS):
        raise InputError(gold.path, "say what it rates, with --similarity or --relatedness")
    ratings = {
        role: [_ratings(path, readers) for path in given] for role, given in (rated or {}).items()
    }
    fitted = Fitted()
    fit_senses(readers, golds, fitted)
    if uses := [gold for gold in golds if gold.kind in (Kind.SENSE_TAGS, Kind.LINKS, Kind.USES)]:
        fit_ranker(readers.wsd, [*uses, *of_kind(golds, Kind.QUERIES)], fitted)
    if ratings.get("similarity") or ratings.get("relatedness"):
        fit_similarity(readers, **ratings, fitted=fitted)
    if relations := of_kind(golds, Kind.RELATIONS):
        fit_relate(readers, relations, fitted)
    if edges := of_kind(golds, Kind.EDGES):
        fit_edges([readers], edges, fitted)
    if collections := of_kind(golds, Kind.COLLECTION):
        fit_expansion(readers, collections, fitted)
    if queries := of_kind(golds, Kind.QUERIES):
        fit_suggestion(readers, queries, fitted)
    if not fitted.models:
        raise LexgraftError("there is nothing to fit: no model is trained on these files")
    return fitted


def _ratings(path: Path, readers: Readers) -> Gold:
    if (gold := read_gold(path, readers.wordnet)).kind is not Kind.RATINGS:
        raise InputError(path, "rated pairs have the columns word1, word2 and score")
    return gold
