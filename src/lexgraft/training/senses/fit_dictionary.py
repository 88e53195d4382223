"""Fitting the models that judge a dictionary's senses, and link its words to the wordnet's."""

from functools import partial
from pathlib import Path

import polars as pl

from lexgraft.core.schemas import DICTIONARY_SENSES, EDGES, FORMS
from lexgraft.core.tables import Tables
from lexgraft.evidence.index.reading import LocalIndex
from lexgraft.lexicon.inventory import Inventory
from lexgraft.pipeline.readers import Readers
from lexgraft.senses.adding.additions import LIKELY_LINK
from lexgraft.senses.dictionary import links, source
from lexgraft.senses.placing.terms import Term
from lexgraft.senses.settings import SenseSettings
from lexgraft.sources.dictionaries import read_dictionaries
from lexgraft.sources.tabular import read_table
from lexgraft.sources.terms import Dictionary
from lexgraft.training.fitting import Fitted, fit, fit_and_score, folds
from lexgraft.training.gold import checksums

_WORDS_OF_A_CLASS = 1_500


def fit_dictionary(readers: Readers, dictionary: Path, labels: Path) -> Fitted:
    senses, _ = read_dictionaries([Dictionary(dictionary)])
    tables = Tables(readers.wordnet.folders, {DICTIONARY_SENSES: senses})
    wordnet, fitted = Inventory(tables, readers.encoder, readers.steps["taxonomy"]), Fitted()
    evidence = LocalIndex(readers.steps["index"], tables.read(FORMS))

    judged = read_table(labels, ["lemma", "pos", "definition", "right"])
    offered = source.DictionarySenses(wordnet, evidence, SenseSettings(), judged["lemma"].to_list())
    rows = offered.described([])
    rows = rows.with_columns(checksums(rows["definition"]), folds(rows["word"]))
    rows = rows.join(judged, ["lemma", "pos", "definition"], maintain_order="left")
    rows = rows.with_columns(label=pl.col("right") == "1")
    fitter = partial(fit, features=source.FEATURES, hidden=16, epochs=80, penalty=1, seeds=5)
    fit_and_score("senses", rows, fitter, SenseSettings.min_confidence, labels, fitted)

    fitter = partial(fit, features=links.FEATURES, hidden=32, epochs=25, penalty=0.1, seeds=3)
    fit_and_score("links", _linked(senses, wordnet), fitter, LIKELY_LINK, dictionary, fitted)
    return fitted


def _linked(senses: pl.DataFrame, wordnet: Inventory) -> pl.DataFrame:
    """The possible links of words that have one sense in both, and whether the wordnet has each.

    A word counts for a relation only if it has some such link, since many simply lack theirs.
    """
    edges = wordnet.tables.read(EDGES).filter(pl.col("relation").is_in(links.RELATIONS))
    edges = edges.select("source", "relation", "target")
    # An adjective is as like the other satellites of its head as it is like the head.
    heads = edges.filter(pl.col("source").str.ends_with("s"), relation="similar")
    sisters = heads.join(heads.select("target", sister="source"), "target")
    edges = pl.concat([edges, sisters.select("source", "relation", target="sister")]).unique()
    # Any that are two such steps apart, or pertain to one noun, are worth seeing also.
    steps = edges.select("source", "target")
    further = steps.join(steps.select(target="source", further="target"), "target")
    shared = steps.join(steps.select("target", further="source"), "target")
    near = pl.concat(
        [steps, *(one.select("source", target="further") for one in (further, shared))]
    )
    near = near.filter(pl.col("source").str.contains("[asr]$")).unique()
    edges = pl.concat(
        [edges, near.select("source", relation=pl.lit("also"), target="target")]
    ).unique()
    verbs = wordnet.synsets.filter(pos="v")
    above = wordnet.ancestry[verbs["number"].to_numpy()].tocoo()
    ends = {
        "source": verbs["id"].gather(above.row),
        "target": wordnet.synsets["id"].gather(above.col),
    }
    upward = (
        pl.DataFrame(ends).remove(source=pl.col("target")).with_columns(relation=pl.lit("hypernym"))
    )
    edges = pl.concat([edges, upward.select(edges.columns)]).unique()
    known = wordnet.senses.filter(pl.len().over("word") == 1).select(
        "lemma", "pos", source="synset"
    )
    words = (
        senses.filter(pl.len().over("lemma", "pos") == 1)
        .drop("source")
        .join(known, ["lemma", "pos"])
    )
    words = words.join(edges, "source", "semi").sort("lemma", "pos")
    words = words.sort(checksums(words["lemma"]), maintain_order=True)
    words = words.filter(pl.int_range(pl.len()).over("pos") < _WORDS_OF_A_CLASS)
    pairs = links.Linker(wordnet).pairs(
        [Term(*row) for row in words["lemma", "pos", "definition"].rows()]
    )
    pairs = pairs.with_columns(words["source"].gather(pairs["term"]))
    # Of an adjective, the model must learn whether it is relational at all.
    has_any = edges.select("source", "relation").unique().with_columns(counts=True)
    pairs = pairs.join(has_any, ["source", "relation"], "left", maintain_order="left")
    pairs = pairs.filter(
        pl.col("counts") | (pl.col("own_pos") == "a") & (pl.col("relation") != "derivation")
    )
    pairs = pairs.remove(pl.col("synset") == pl.col("source"))
    pairs = pairs.join(
        edges.rename({"target": "synset"}).with_columns(label=True),
        ["source", "relation", "synset"],
        "left",
        maintain_order="left",
    )
    return pairs.with_columns(folds(pairs["own"]), pl.col("label").fill_null(False))
