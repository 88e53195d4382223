"""Scoring query expansion on a search collection."""

from itertools import repeat

from lexgraft.apps.expansion.model import shipped_models
from lexgraft.core.extras import require_extra
from lexgraft.core.progress import log
from lexgraft.training.gold import Gold
from lexgraft.training.metrics import Figures
from lexgraft.training.search.collection import read_collection
from lexgraft.training.trial import Trial


def score_collection(gold: Gold, trial: Trial) -> Figures:
    require_extra("retrieval", "Scoring a search collection")
    from lexgraft.training.search.comparison import OURS, SearchTrial
    from lexgraft.training.search.engine import Engine, PlainWordnet
    from lexgraft.training.search.plots import precision_by_recall, precision_by_senses

    collection, expander = read_collection(gold.path), trial.readers.expander
    if not expander.passages:
        log.info("This build has no documents to draw on. A build with --corpus gains far more.")
    engine = Engine(list(collection.documents.values()))
    wordnet = PlainWordnet(trial.readers.wordnet, trial.readers.query_terms)
    search = SearchTrial(gold, collection, engine, wordnet, expander)
    results = search.baselines() | {OURS: search.ours(repeat(shipped_models()))}
    if trial.plots:
        trial.save(precision_by_recall(gold.name, results), f"{gold.name}-precision-recall")
        by_senses = precision_by_senses(gold.name, results, search.senses())
        trial.save(by_senses, f"{gold.name}-precision-senses")
    if trial.ablations:
        results |= search.ablations(shipped_models())
    return search.figures(results)
