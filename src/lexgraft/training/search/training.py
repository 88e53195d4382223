"""Fitting query expansion, and scoring each collection with models that never saw it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from lexgraft.apps.expansion.expander import Expander
from lexgraft.apps.expansion.indexing import index_passages
from lexgraft.apps.expansion.model import Models
from lexgraft.core.errors import InputError
from lexgraft.core.extras import require_extra
from lexgraft.core.progress import log
from lexgraft.pipeline.folder import open_build
from lexgraft.pipeline.readers import Readers
from lexgraft.training.fitting import Fitted
from lexgraft.training.gold import Gold
from lexgraft.training.search.collection import read_collection

if TYPE_CHECKING:
    from lexgraft.training.search.comparison import SearchTrial

_LEAST_QUERIES = 10


def fit_expansion(readers: Readers, golds: Sequence[Gold], fitted: Fitted) -> None:
    """A lone collection is held out by halves: every other query."""
    require_extra("retrieval", "Training on search collections")
    from lexgraft.training.search.comparison import OURS
    from lexgraft.training.search.tuning import DOCUMENTS, GENERAL, Judged, fit_model

    trials = [_trials(gold, readers) for gold in golds]
    step = 2 if len(golds) == 1 else 1
    parts = [
        [Judged(trial, slice(first, None, step)) for trial in pair]
        for pair in trials
        for first in range(step)
    ]

    def fit(left_out: int | None) -> Models:
        log.info("Fitting expansion, %s", "on all" if left_out is None else f"fold {left_out + 1}")
        own, general = zip(*(part for at, part in enumerate(parts) if at != left_out), strict=True)
        return Models(fit_model(own, DOCUMENTS), fit_model(general, GENERAL))

    held_out = [fit(at) for at in range(len(parts))]
    for number, (own, general) in enumerate(trials):
        models = [held_out[number + at % step] for at in range(len(own.texts))]
        results = own.baselines() | {OURS: own.ours(models)}
        results["lexgraft, without the documents"] = general.ours(models)
        fitted.figures += own.figures(results)
    fitted.models["expansion"] = fit(None)


def _trials(gold: Gold, readers: Readers) -> tuple["SearchTrial", "SearchTrial"]:
    """The collection with its documents as evidence, and with the edges of `readers` alone.

    With the documents go the edges of the collection's own build, if it has one in `build`.
    """
    from lexgraft.training.search.comparison import SearchTrial
    from lexgraft.training.search.engine import Engine, PlainWordnet

    collection = read_collection(gold.path)
    if len(collection.queries) < _LEAST_QUERIES:
        raise InputError(gold.path, f"training needs at least {_LEAST_QUERIES} judged queries")
    texts = list(collection.documents.values())
    engine, reader = Engine(texts), readers.query_reader
    if (build := gold.path / "build").is_dir():
        expander = open_build(build).readers().expander
    else:
        expander = Expander(reader, index_passages(texts, sum(map(len, texts)), readers.encoder))
    if not expander.passages:
        raise InputError(gold.path, "there are no documents in it, or none in its build")
    wordnet = PlainWordnet(readers.wordnet, readers.query_terms)
    return (
        SearchTrial(gold, collection, engine, wordnet, expander),
        SearchTrial(gold, collection, engine, wordnet, Expander(reader, None)),
    )
