"""Fitting the sense models, each on what the ones before it give."""

from collections.abc import Sequence

import polars as pl

from lexgraft.core.progress import log
from lexgraft.core.schemas import EDGES, FORMS
from lexgraft.evidence.index.reading import LocalIndex
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.lexicon.inventory import Inventory
from lexgraft.pipeline.readers import Readers
from lexgraft.senses.matching.matcher import assign
from lexgraft.senses.shipped import shipped
from lexgraft.senses.wikipedia import WikipediaSenses
from lexgraft.training.fitting import Fitted
from lexgraft.training.gold import Gold, Kind, of_kind
from lexgraft.training.senses.examples import (
    Example,
    free_examples,
    is_for_ranking,
    regrowth_synsets,
)
from lexgraft.training.senses.fit_checks import Checks, fit_checks
from lexgraft.training.senses.fit_judging import fit_names, fit_novelty
from lexgraft.training.senses.fit_matching import fit_existing, fit_matching
from lexgraft.training.senses.fit_placing import fit_placing
from lexgraft.training.senses.fit_supersenses import fit_supersenses

_SURE_MATCH = 0.7  # from which an article's lead is taken for a definition of its synset


def fit_senses(readers: Readers, golds: Sequence[Gold], fitted: Fitted) -> None:
    matches, placements, verdicts, checks = (
        of_kind(golds, kind) for kind in (Kind.MATCHES, Kind.PLACEMENTS, Kind.VERDICTS, Kind.CHECKS)
    )
    if matches or placements or verdicts:
        inventory, evidence = _sources(readers)
        topics, articles = WikipediaSenses(inventory, evidence).topics(), {}
        is_name, probabilities = shipped("is_name"), pl.Series()
        if verdicts:
            is_name, probabilities = fit_names(topics, inventory, verdicts, matches, fitted)
        if matches:
            log.info("Fitting the matcher")
            scored, hidden = fit_matching(topics, inventory, matches, verdicts, is_name, fitted)
            fit_existing(topics, inventory, scored, fitted)
            sure = assign(scored).filter(pl.col("score") >= _SURE_MATCH)
            articles = {synset: topics[at] for synset, at in sure["synset", "topic"].rows()}
            if verdicts:
                fit_novelty(topics, inventory, scored, hidden, probabilities, verdicts, fitted)
        if placements:
            log.info("Fitting the placer")
            fit_placing(topics, inventory, articles, golds, fitted)
    if checks:
        inventory, evidence = _sources(readers)
        _, matched, candidates = WikipediaSenses(inventory, evidence).matched_or_not()
        fit_checks(Checks(inventory, evidence), [*matched, *candidates], checks, fitted)


def fit_on_glosses(readers: Readers, matches: Sequence[Gold]) -> Fitted:
    """The models that need no labels. `matches` only say which synsets they must not see."""
    from lexgraft.training.senses.fit_reader import fit_reader

    inventory, evidence = _sources(readers)
    hierarchy = Hierarchy(inventory.tables.read(EDGES))
    cut = regrowth_synsets(matches, inventory, hierarchy)
    _, matched, _ = WikipediaSenses(inventory, evidence).matched_or_not()
    articles = {
        one.synset: one.topic for one in matched if one.synset and one.confidence >= _SURE_MATCH
    }
    seen: list[Example] = []
    unseen: list[Example] = []
    for one in free_examples(inventory, hierarchy, articles):
        if one.own not in cut:
            (unseen if is_for_ranking(str(one.own), one.own in articles) else seen).append(one)
    inventory = Inventory(inventory.tables, inventory.encoder, hidden=cut)
    fitted = fit_reader(inventory, hierarchy, seen, unseen)
    fit_supersenses(inventory, fitted)
    return fitted


def _sources(readers: Readers) -> tuple[Inventory, LocalIndex]:
    inventory = Inventory(readers.wordnet, readers.encoder, readers.steps.get("taxonomy"))
    return inventory, LocalIndex(readers.steps["index"], readers.wordnet.read(FORMS))
