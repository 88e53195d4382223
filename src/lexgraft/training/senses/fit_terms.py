"""Fitting the models that find a corpus's terms, define them, and place them under their heads."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

from lexgraft.core.schemas import FORMS, TEXTS, Origin
from lexgraft.core.scorer import Scorer
from lexgraft.evidence.index.reading import LocalIndex
from lexgraft.evidence.index.writing import write_index
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding.candidates import SenseCandidate
from lexgraft.senses.corpus import defining, heads, termhood
from lexgraft.senses.corpus.finding import LIKELY_TERM, describe_candidates
from lexgraft.senses.placing.terms import Term
from lexgraft.sources.tabular import read_table
from lexgraft.text.encoder.model import TextEncoder
from lexgraft.text.keys import name_key
from lexgraft.training.fitting import (
    FOLDS,
    Fitted,
    PackedModel,
    fit,
    fit_and_score,
    folds,
    out_of_fold,
)
from lexgraft.training.senses.fit_defining import fit_defining

Corpora = Mapping[str, Sequence[str]]

_COMMON_WORDS = slice(2_000, 12_000)  # of the model's vocabulary
_OF_TERMS = (*termhood.FEATURES, *termhood.EMBEDDED)
_ASSERTED = 0.8


def fit_terms(wordnet: Inventory, corpora: Corpora, wcl: Path, labels: Sequence[Path]) -> Fitted:
    """The folds of the terms are whole corpora, so that each is scored as a new field."""
    fitted, encoder = Fitted(), TextEncoder(wordnet.encoder.model)
    terms, concepts, definitions = labels
    described = {
        name: describe_candidates(partial(list, texts), wordnet, encoder)
        for name, texts in corpora.items()
    }
    stated = pl.concat(defining.stated_definitions(*one[1:]) for one in described.values())
    fit_defining(wcl, stated, definitions, wordnet, fitted)

    common = wordnet.encoder.piece_vectors[_COMMON_WORDS].astype(np.float64)
    axes = np.linalg.svd(common, full_matrices=False)[2][: termhood.AXES].T.astype(np.float32)
    fitted.models["axes.npz"] = PackedModel({"axes": axes})
    found = pl.concat(
        one.terms.with_columns(corpus=pl.lit(name), fold=at % FOLDS)
        for at, (name, one) in enumerate(described.items())
    )
    found = termhood.with_embeddings(found, wordnet, axes)
    rows = found.join(_labels(terms, "right"), ["corpus", "lemma", "pos"], maintain_order="left")
    rows = rows.with_columns(label=pl.col("right") == "1")
    fitter: Callable[[pl.DataFrame], Scorer] = partial(
        fit, features=_OF_TERMS, hidden=24, epochs=40, penalty=1, seeds=5, damped=termhood.EMBEDDED
    )
    fit_and_score("termhood", rows, fitter, LIKELY_TERM, terms, fitted)

    judged = found.join(
        _labels(concepts, "heads"), ["corpus", "lemma", "pos"], maintain_order="left"
    )
    judged = judged.with_columns(out_of_fold(judged, rows, fitter))
    _fit_concepts(judged, corpora, wordnet, concepts, fitted)
    return fitted


def _labels(path: Path, column: str) -> pl.DataFrame:
    return read_table(path, ["corpus", "lemma", "pos", column]).drop("line")


def _fit_concepts(
    judged: pl.DataFrame, corpora: Corpora, wordnet: Inventory, path: Path, fitted: Fitted
) -> None:
    """`heads` has the senses that a term is a kind of, or `none`, or `no` if it is no concept."""
    rows = termhood.with_log_odds(judged).with_columns(label=pl.col("heads") != "no")
    fit_and_score(
        "concepts",
        rows,
        partial(fit, features=("log_odds", *_OF_TERMS), penalty=20, damped=termhood.EMBEDDED),
        _ASSERTED,
        path,
        fitted,
    )
    senses = pl.concat(
        senses_of_heads(own, corpora[name], wordnet)
        for (name,), own in rows.filter("label", pos="n").group_by("corpus", maintain_order=True)
    )
    senses = senses.with_columns(
        folds(senses["key"]), label=pl.col("heads").str.contains(pl.col("synset"), literal=True)
    )
    fit_and_score(
        "heads", senses, partial(fit, features=heads.FEATURES, penalty=3), _ASSERTED, path, fitted
    )


def senses_of_heads(terms: pl.DataFrame, texts: Sequence[str], wordnet: Inventory) -> pl.DataFrame:
    """The rows of `head_senses` for some terms of these texts, each with its term's `heads`."""
    candidates = [
        SenseCandidate(lemma, [lemma], Term(lemma, "n", ""), (), Origin.CORPUS, 1)
        for lemma in terms["lemma"]
    ]
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        TEXTS.write(pl.DataFrame({"text": texts}).with_row_index("title"), folder)
        write_index([TEXTS.path(folder)], folder)
        evidence = LocalIndex(folder, wordnet.tables.read(FORMS))
        keys = set(map(name_key, terms["lemma"]))
        senses = heads.head_senses(candidates, keys, wordnet, evidence)
    return senses.remove("is_new").with_columns(
        terms["heads"].gather(senses.remove("is_new")["candidate"])
    )
