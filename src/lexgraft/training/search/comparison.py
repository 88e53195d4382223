"""Running a collection's queries with each method, and comparing the results."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import ir_measures
import numpy as np
import polars as pl
from ir_measures import AP, IPrec, P, R, nDCG
from scipy.stats import ttest_rel

from lexgraft.apps.expansion.expander import Expander
from lexgraft.apps.expansion.model import Model, Models
from lexgraft.apps.expansion.query import Lead, Query
from lexgraft.apps.expansion.ranking import best
from lexgraft.training.gold import Gold
from lexgraft.training.metrics import Figures, mean_interval
from lexgraft.training.search.collection import Collection
from lexgraft.training.search.engine import Engine, PlainWordnet, Weights

Results = dict[str, pl.DataFrame]  # for each method, a row to a query and a column to a measure

BM25, WORDNET, RM3, OURS = "BM25", "plain WordNet", "RM3", "lexgraft"
DEPTH = 1000
RECALLS = {f"precision at recall {tenths / 10}": tenths / 10 for tenths in range(11)}

_HEADLINES = {
    "MAP": AP,
    "nDCG@10": nDCG @ 10,
    "P@10": P @ 10,
    "recall@100": R @ 100,
    "recall@1000": R @ DEPTH,
}
_MEASURES = _HEADLINES | {name: IPrec @ recall for name, recall in RECALLS.items()}


class SearchTrial:
    """A collection's queries, as `expander` reads them and as the plain `wordnet` does."""

    def __init__(
        self,
        gold: Gold,
        collection: Collection,
        engine: Engine,
        wordnet: PlainWordnet,
        expander: Expander,
    ) -> None:
        self.gold, self.collection, self.engine, self.expander = gold, collection, engine, expander
        self.texts = list(collection.queries.values())
        self.queries = [expander.read(text) for text in self.texts]
        self._wordnet = wordnet
        self._evaluator = ir_measures.evaluator(_MEASURES.values(), collection.grades)

    def expanded(self, query: Query, models: Models) -> Weights:
        return self.engine.weights(row[:2] for row in self.expander.expand(query, models))

    def baselines(self) -> Results:
        engine, wordnet = self.engine, self._wordnet
        return {
            BM25: self.run(map(engine.plain, self.texts)),
            WORDNET: self.run(wordnet.weights(engine, text) for text in self.texts),
            RM3: self.run(map(engine.rm3, self.texts)),
        }

    def ours(self, models: Iterable[Models]) -> pl.DataFrame:
        """`models` has the models for each query."""
        return self.run(map(self.expanded, self.queries, models))

    def ablations(self, models: Models) -> Results:
        def run(
            change: Callable[[Model], Model] = lambda model: model,
            follows: Callable[[Lead], bool] = lambda lead: True,
        ) -> pl.DataFrame:
            changed = Models(change(models.documents), change(models.general))
            queries = (replace(q, leads=list(filter(follows, q.leads))) for q in self.queries)
            return self.run(self.expanded(query, changed) for query in queries)

        def setting(**values: float) -> Callable[[Model], Model]:
            return lambda model: model.with_settings(**values)

        return {
            "query weights alone": run(setting(feedback=0, edges=0, correction=0)),
            "no query weights": run(setting(filler=1, everyday=0, burstiness=0, rarity=0)),
            "no feedback": run(setting(feedback=0)),
            "no sentence vectors": run(setting(meaning=0, correction=0)),
            "no edges": run(follows=lambda lead: False),
            "no mined edges": run(follows=lambda lead: not lead.neighbour.mined),
            "no SVM": run(lambda model: replace(model, svm={})),
        }

    def run(self, queries: Iterable[Weights]) -> pl.DataFrame:
        names, found = list(self.collection.documents), {}
        for query, weights in zip(self.collection.queries, queries, strict=True):
            scores = self.engine.scores(weights)
            found[query] = {names[at]: float(scores[at]) for at in best(scores, DEPTH).tolist()}
        values = {
            (one.query_id, one.measure): one.value for one in self._evaluator.iter_calc(found)
        }
        return pl.DataFrame(
            {
                name: [float(values.get((query, measure), 0)) for query in found]
                for name, measure in _MEASURES.items()
            }
        ).fill_nan(0)

    def senses(self) -> pl.Series:
        """For each query, how many senses the wordnet gives its terms on average."""
        counts = [list(map(len, self._wordnet.synsets(text))) for text in self.texts]
        return pl.Series([np.mean(one) if one else 0.0 for one in counts], dtype=pl.Float64)

    def figures(self, results: Results) -> Figures:
        figures, size = [], len(self.texts)
        for method, result in results.items():
            interval = mean_interval(result["MAP"].to_numpy())
            figures.append(self.gold.figure("MAP", result["MAP"].mean(), size, method, interval))
            values: dict[str, object] = {}
            if method in (BM25, WORDNET, RM3, OURS):
                values |= {name: result[name].mean() for name in _HEADLINES if name != "MAP"}
                for other in {BM25: (), OURS: (BM25, RM3)}.get(method, (BM25,)):
                    values |= _paired(result["MAP"], results[other]["MAP"], other)
            if method == OURS:
                lead = result.select(*RECALLS).mean() - results[WORDNET].select(*RECALLS).mean()
                values[f"least lead in precision over {WORDNET}, at 11 recalls"] = min(lead.row(0))
            figures += [self.gold.figure(*value, size, method) for value in values.items()]
        return figures


def _paired(ours: pl.Series, theirs: pl.Series, other: str) -> dict[str, object]:
    """How two methods' average precisions compare, query by query."""
    change, total = (ours - theirs).round(9), float(theirs.sum())
    chance = float(ttest_rel(ours, theirs).pvalue) if change.n_unique() > 1 else None
    return {
        f"MAP, as a multiple of {other}'s": float(ours.sum()) / total if total else None,
        f"p of a paired t-test against {other}": chance,
        f"queries helped, against {other}": (change > 0).sum(),
        f"queries harmed, against {other}": (change < 0).sum(),
    }
