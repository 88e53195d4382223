"""Fitting the models that judge lemmas, definitions, and new synsets as hypernyms."""

from collections.abc import Sequence
from functools import partial

import polars as pl

from lexgraft.evidence.protocol import Evidence
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding import defining, lemmas
from lexgraft.senses.articles.candidates import TopicCandidate
from lexgraft.senses.placing import new_classes
from lexgraft.senses.placing.new_classes import NewClass, NewClasses
from lexgraft.senses.placing.placer import Placer
from lexgraft.training.fitting import Fitted, fit, fit_and_score, folds
from lexgraft.training.gold import Gold, checksums

_PENALTY, _LIKELY = 1.5, 0.75


class Checks:
    """Each method gives the `title`, `value` and features of what can be judged of some topics."""

    def __init__(self, inventory: Inventory, evidence: Evidence) -> None:
        self._inventory, self._evidence = inventory, evidence
        self._placer = Placer(inventory)

    def lemmas(self, candidates: Sequence[TopicCandidate]) -> pl.DataFrame:
        """A lent lemma is labelled for one synset, whose id comes before it."""
        rows = lemmas.lemma_rows(candidates, self._inventory, self._evidence)
        synsets = pl.Series([one.synset for one in candidates], dtype=pl.String).gather(
            rows["candidate"]
        )
        value = pl.concat_str(
            synsets, pl.col("lemma").str.to_lowercase(), separator=" ", ignore_nulls=True
        )
        return _titled(rows, candidates, "candidate").with_columns(value=value)

    def definitions(self, candidates: Sequence[TopicCandidate]) -> pl.DataFrame:
        offered = [one.offered for one in candidates]
        rows, terms, _ = defining.definition_rows(offered, self._placer.read)
        sums = checksums(pl.Series("value", [term.definition for term in terms], pl.String))
        return _titled(rows, candidates, "candidate").with_columns(sums)

    def new_hypernyms(self, candidates: Sequence[TopicCandidate]) -> pl.DataFrame:
        lemmas.choose_lemmas(candidates, self._inventory, self._evidence)
        readings = self._placer.read(terms := [one.term for one in candidates])
        places = self._placer.place(terms, readings)
        classes = [
            NewClass(one.topic.title, "n", one.lemmas, term.definition, target)
            for one, term, target in zip(candidates, terms, places["target"], strict=True)
            if target and not one.is_name
        ]
        rows = NewClasses(classes, self._inventory).pairs(places, terms, readings)
        titles = pl.Series([classes[at].id for at in rows["class"]], dtype=pl.String)
        return _titled(rows, candidates, "term").with_columns(value=titles)


def _titled(rows: pl.DataFrame, candidates: Sequence[TopicCandidate], column: str) -> pl.DataFrame:
    titles = pl.Series("title", [one.topic.title for one in candidates], pl.String)
    return rows.with_columns(titles.gather(rows[column]))


def fit_checks(
    checks: Checks, topics: Sequence[TopicCandidate], golds: Sequence[Gold], fitted: Fitted
) -> None:
    """`topics` are the matched ones and the others."""
    labels = pl.concat(gold.rows for gold in golds)
    models = {
        "lemmas": (
            checks.lemmas,
            partial(fit, features=lemmas.FEATURES, hidden=16, epochs=60, penalty=0.5, seeds=5),
        ),
        "definitions": (
            checks.definitions,
            partial(fit, features=defining.FEATURES, penalty=_PENALTY),
        ),
        "new_hypernyms": (
            checks.new_hypernyms,
            partial(fit, features=new_classes.FEATURES, penalty=_PENALTY),
        ),
    }
    for name, (describe, fitter) in models.items():
        if (own := labels.filter(model=name)).is_empty():
            continue
        titles = {*own["title"], *own["value"]}
        rows = describe([one for one in topics if one.topic.title in titles])
        rows = rows.join(
            own.select("title", "value", label="right"), ["title", "value"], maintain_order="left"
        )
        rows = rows.with_columns(folds(rows["title"]))
        fit_and_score(name, rows, fitter, _LIKELY, golds[0].path, fitted)
