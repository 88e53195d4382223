"""Fitting the sense models, each on what the ones before it give."""

from collections.abc import Sequence

import polars as pl

from lexgraft.core.progress import log
from lexgraft.core.schemas import FORMS
from lexgraft.evidence.index.reading import LocalIndex
from lexgraft.lexicon.inventory import Inventory
from lexgraft.pipeline.readers import Readers
from lexgraft.senses.grafting import Grafting, Wishes
from lexgraft.senses.shipped import shipped
from lexgraft.training.fitting import Fitted
from lexgraft.training.gold import Gold, Kind, of_kind
from lexgraft.training.senses.fit_judging import fit_names, fit_novelty
from lexgraft.training.senses.fit_matching import fit_matching
from lexgraft.training.senses.fit_placing import fit_placing


def fit_senses(readers: Readers, golds: Sequence[Gold], fitted: Fitted) -> None:
    wordnet, encoder = readers.wordnet, readers.encoder
    matches, placements, verdicts = (
        of_kind(golds, kind) for kind in (Kind.MATCHES, Kind.PLACEMENTS, Kind.VERDICTS)
    )
    if matches or placements or verdicts:
        inventory = Inventory(wordnet, encoder, readers.steps.get("taxonomy"))
        evidence = LocalIndex(readers.steps["index"], wordnet.read(FORMS))
        topics = Grafting(inventory, evidence, Wishes()).topics()
        is_name, probabilities = shipped("is_name"), pl.Series()
        if verdicts:
            is_name, probabilities = fit_names(topics, inventory, verdicts, fitted)
        if matches:
            log.info("Fitting the matcher")
            scored = fit_matching(topics, inventory, matches, verdicts, is_name, fitted)
            if verdicts:
                fit_novelty(topics, inventory, scored, probabilities, verdicts, fitted)
        if placements:
            log.info("Fitting the placer")
            fit_placing(topics, inventory, placements, verdicts, fitted)
