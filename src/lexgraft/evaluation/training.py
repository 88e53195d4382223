"""`lexgraft train`: fitting the shipped models again, from a build and gold files."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from lexgraft.core.errors import LexgraftError
from lexgraft.core.progress import log
from lexgraft.core.schemas import FORMS
from lexgraft.core.sentence_model import sentence_model
from lexgraft.core.vectors import Encoder
from lexgraft.evaluation.fit_disambiguation import fit_disambiguation
from lexgraft.evaluation.fit_judging import fit_names, fit_novelty
from lexgraft.evaluation.fit_matching import fit_matching
from lexgraft.evaluation.fit_placing import fit_placing
from lexgraft.evaluation.fitting import Fitted
from lexgraft.evaluation.gold import Kind, of_kind, read_gold
from lexgraft.evaluation.metrics import Figures
from lexgraft.evidence.local import LocalIndex
from lexgraft.pipeline.folder import Build
from lexgraft.senses.grafting import Grafting, Wishes
from lexgraft.senses.inventory import Inventory
from lexgraft.senses.scorer import shipped


def train(build: Build, paths: Sequence[Path], out: Path) -> Figures:
    """Write each model that the files allow into `out`. The figures are cross-validated."""
    wordnet, encoder = build.tables_before_senses, Encoder(sentence_model())
    golds = [read_gold(path, wordnet) for path in paths]
    matches, placements, verdicts, links = (
        of_kind(golds, kind) for kind in (Kind.MATCHES, Kind.PLACEMENTS, Kind.VERDICTS, Kind.LINKS)
    )
    fitted = Fitted()
    if matches or placements or verdicts:
        inventory = Inventory(wordnet, encoder)
        evidence = LocalIndex(build.step("index"), wordnet.read(FORMS))
        topics = Grafting(inventory, evidence, Wishes()).topics()
        is_name, chances = shipped("is_name"), pl.Series()
        if verdicts:
            is_name, chances = fit_names(topics, inventory, verdicts, fitted)
        if matches:
            log.info("Fitting the matcher")
            scored = fit_matching(topics, inventory, matches, verdicts, is_name, fitted)
            if verdicts:
                fit_novelty(topics, inventory, scored, chances, verdicts, fitted)
        if placements:
            log.info("Fitting the placer")
            fit_placing(topics, inventory, placements, verdicts, fitted)
    if links:
        log.info("Fitting the disambiguator")
        fit_disambiguation(build.tables, encoder, links, fitted)
    if not fitted.models:
        raise LexgraftError("there is nothing to fit: give matches, placements or a dump")
    out.mkdir(parents=True, exist_ok=True)
    for name, model in fitted.models.items():
        model.write(out / f"{name}.json")
    log.info("Wrote %s to %s", ", ".join(fitted.models), out)
    return fitted.figures
