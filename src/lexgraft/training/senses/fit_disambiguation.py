"""Fitting the disambiguator, on labelled uses and on the wordnet's example sentences."""

from collections.abc import Sequence
from functools import partial

import polars as pl

from lexgraft.core.schemas import SENSES, SYNSETS, WORD_CLASS
from lexgraft.core.scorer import Scorer
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.disambiguating import word_class
from lexgraft.senses.disambiguating.disambiguator import FEATURES, Disambiguator, choose
from lexgraft.training.fitting import Fitted, fit, folds, out_of_fold
from lexgraft.training.gold import Gold, Kind
from lexgraft.training.senses.labelled_uses import labelled_uses
from lexgraft.training.senses.metrics import disambiguation_figures

_EXAMPLES = 3_000  # links are nearly all nouns, so these teach the rest
_WEIGHTS = {Kind.LINKS: 0.5, Kind.USES: 5.0}  # against 1 for the wordnet's examples

_fit = partial(fit, features=FEATURES, hidden=16, epochs=12, penalty=0.1, seeds=3)
_fit_class = partial(fit, features=word_class.FEATURES, hidden=24, epochs=15, penalty=0.05, seeds=2)


def fit_disambiguation(
    tables: Tables, encoder: Encoder, golds: Sequence[Gold], fitted: Fitted
) -> None:
    labelled = [
        labelled_uses(gold, tables).with_columns(gold=at, weight=_WEIGHTS[gold.kind])
        for at, gold in enumerate(golds)
    ]
    examples = _examples(tables)
    attested = examples.filter(pl.col("tagged") > 0)
    drawn = attested.gather_every(attested.height // _EXAMPLES + 1)
    own = drawn.select("word", "text", right=pl.concat_list("synset"), weight=1.0)
    items = pl.concat([*labelled, own], how="diagonal").with_row_index("item")
    items = items.with_columns(folds(items["word"].str.to_lowercase()))

    disambiguator = Disambiguator(Inventory(tables, encoder, hidden=drawn["synset"].to_list()))
    others = examples.join(drawn, on="text", how="anti", maintain_order="left")
    fitted.models["word_class"] = classes = _fit_word_class(others, disambiguator)
    options, contexts = disambiguator.options.of(items["word"].to_list(), items["text"].to_list())
    rows = (
        disambiguator.readings(options, contexts, classes)
        .join(items.select("item", "right", "weight", "fold"), on="item", maintain_order="left")
        .with_columns(label=pl.col("right").list.contains(pl.col("synset")))
    )
    fitted.models["disambiguation"] = _fit(rows)
    chosen = choose(rows, out_of_fold(rows, rows, _fit))
    synsets = [chosen[item].synset if item in chosen else None for item in items["item"]]
    items = items.with_columns(chosen=pl.Series(synsets, dtype=pl.String))
    for at, gold in enumerate(golds):
        fitted.figures += disambiguation_figures(gold, items.filter(gold=at))


def _fit_word_class(examples: pl.DataFrame, disambiguator: Disambiguator) -> Scorer:
    senses, contexts = disambiguator.options.of(
        examples["word"].to_list(), examples["text"].to_list()
    )
    options = senses.unique(["item", "pos"], maintain_order=True).filter(pl.len().over("item") > 1)
    values = word_class.class_features(contexts, options, disambiguator.inventory.grammar)
    rows = pl.DataFrame(values, list(word_class.FEATURES), orient="row")
    return _fit_class(
        rows.with_columns(label=options["pos"] == examples["pos"].gather(options["item"]))
    )


def _examples(tables: Tables) -> pl.DataFrame:
    """The senses of ambiguous words, each with its synset's first example if that has the word."""
    sentences = tables.read(SYNSETS).select(synset="id", text=pl.col("examples").list.first())
    return (
        tables.read(SENSES)
        .filter(pl.len().over("word") > 1)
        .join(sentences, on="synset", maintain_order="left")
        .filter(pl.col("text").str.to_lowercase().str.contains(pl.col("word"), literal=True))
        .with_columns(WORD_CLASS)
    )
