"""Fitting the model that tells whether a sentence which says what a term is defines it."""

from functools import partial
from pathlib import Path

import polars as pl

from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.corpus import defining
from lexgraft.sources.tabular import read_table
from lexgraft.text.encoder.model import TextEncoder
from lexgraft.training.fitting import Fitted, at_threshold, fit, folds, out_of_fold
from lexgraft.training.gold import checksums

_WEIGHTS = {"wcl": 0.08, "glosses": 0.04, "labelled": 1.0}
_GLOSSES = 4_000


def fit_defining(
    wcl: Path, stated: pl.DataFrame, labels: Path, wordnet: Inventory, fitted: Fitted
) -> None:
    """Few such sentences in Word-Class Lattices are false, but most `stated` in running text are.

    Those are of a few fields, so the wordnet's glosses show that no field is a sign either way.
    """
    public, judged = _of_wcl(wcl), read_table(labels, ["term", "definition", "right"])
    own = stated.with_columns(sum=checksums(stated["definition"])).join(
        judged.rename({"definition": "sum"}), ["term", "sum"], maintain_order="left"
    )
    nouns = wordnet.synsets.filter(
        ~pl.col("instance"), pl.col("definition").str.contains("^(?:an?|the) "), pos="n"
    )
    glosses = nouns.gather_every(nouns.height // _GLOSSES + 1)
    parts = {
        "wcl": public.drop_nulls(),
        "glosses": glosses.select(
            "definition", term="id", label=True, is_definite=False, is_past=False
        ),
        "labelled": own.with_columns(label=pl.col("right") == "1").unique(
            ["term", "sum"], keep="first", maintain_order=True
        ),
    }
    rows = pl.concat(
        part.select("term", "label", *defining.STATED, part=pl.lit(name), weight=_WEIGHTS[name])
        for name, part in parts.items()
    )
    rows = defining.describe_definitions(rows, TextEncoder(wordnet.encoder.model))
    features = (*defining.OF_SENTENCE, *defining.EMBEDDED)
    fitter = partial(fit, features=features, penalty=4, damped=defining.EMBEDDED)
    fitted.models["definitions"] = fitter(rows := rows.with_columns(folds(rows["term"])))
    rows = rows.with_columns(out_of_fold(rows, rows, fitter))
    missed = public.filter("label", pl.col("definition").is_null()).height
    least = defining.LIKELY_DEFINITION
    fitted.figures += at_threshold("definitions", rows.filter(part="wcl"), least, wcl, missed)
    fitted.figures += at_threshold("definitions", rows.filter(part="labelled"), least, labels)


def _of_wcl(path: Path) -> pl.DataFrame:
    rows = read_table(path, ["term", "sentence", "definition"]).drop_nulls()
    stated = [
        defining.stated_definition(term, sentence.replace("TARGET", term)) or (None, None, None)
        for term, sentence in rows["term", "sentence"].iter_rows()
    ]
    labels = rows.select("term", label=pl.col("definition") == "yes")
    return labels.hstack(pl.DataFrame(stated, defining.STATED, orient="row"))
