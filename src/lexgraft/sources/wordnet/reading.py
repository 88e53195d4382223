"""Reading a wordnet of any format into the tables of the lexicon."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from lexgraft.core.edges import INVERSE, identify, with_inverses
from lexgraft.core.schemas import (
    CREDITS,
    EDGES,
    FORMS,
    NOTES,
    SENSES,
    SYNSET_ITEMS,
    SYNSETS,
    WORD_CLASS,
    Origin,
)
from lexgraft.lexicon.forms import inflect
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.sources.wordnet.bases import LMF_IDS
from lexgraft.sources.wordnet.lmf import read_lmf, read_lmf_archive
from lexgraft.sources.wordnet.locate import Format, WordnetSource
from lexgraft.sources.wordnet.publishers import princeton_ilis, princeton_prefix
from lexgraft.sources.wordnet.stated import Note, Stated, noted
from lexgraft.sources.wordnet.wndb import read_wndb
from lexgraft.sources.wordnet.wndb_files import WNDB_FILES, open_database

_ORIGIN = pl.lit(Origin.WORDNET.value).alias("origin")


@dataclass(frozen=True)
class Lexicon:
    """A wordnet as the tables of these names in `core.schemas`, `bases` and `wndb_files`."""

    synsets: pl.DataFrame
    senses: pl.DataFrame
    edges: pl.DataFrame
    forms: pl.DataFrame
    credits: pl.DataFrame
    notes: pl.DataFrame
    lmf_ids: pl.DataFrame
    synset_items: pl.DataFrame
    wndb_files: pl.DataFrame

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for table in (
            SYNSETS,
            SENSES,
            EDGES,
            FORMS,
            CREDITS,
            NOTES,
            LMF_IDS,
            SYNSET_ITEMS,
            WNDB_FILES,
        ):
            table.write(getattr(self, table.name), folder)


def read_wordnet(source: WordnetSource) -> Lexicon:
    """Read all of a wordnet. A damaged one raises `InputError`, naming the file and line."""
    stated = _read(source)
    senses = SENSES.conform(
        stated.senses.with_columns(_ORIGIN, word=pl.col("lemma").str.to_lowercase())
    ).with_columns(pl.col("tagged").fill_null(0))
    synsets = _synsets(stated, senses)
    is_first = stated.edges.select(pl.struct(EDGES.order).is_first_distinct()).to_series()
    edges = _both_ways(EDGES.conform(stated.edges.filter(is_first).with_columns(_ORIGIN)))
    prefix = pl.col("synset_prefix").fill_null(
        pl.when(kind="wordnet").then(pl.lit(princeton_prefix(synsets), pl.String))
    )
    notes = [
        *stated.notes,
        *_oddities(synsets, senses, edges),
        *noted(
            stated.edges.filter(~is_first),
            "edges that the wordnet states twice, kept once",
            "{source} {relation} {target}",
        ),
    ]
    return Lexicon(
        synsets=synsets,
        senses=senses,
        edges=edges,
        forms=_forms(stated, senses, edges),
        credits=stated.credits.with_columns(prefix),
        notes=pl.DataFrame(notes, dict(NOTES.columns), orient="row"),
        lmf_ids=stated.lmf_ids,
        synset_items=SYNSET_ITEMS.conform(stated.synsets.rename({"id": "synset"})).drop_nulls(),
        wndb_files=stated.wndb_files,
    )


def _read(source: WordnetSource) -> Stated:
    if source.format is Format.LMF:
        return read_lmf({str(path): path for path in source.files})
    if source.format is Format.LMF_ARCHIVE:
        return read_lmf_archive(source.files[0])
    if source.format is Format.ONTOLEX:
        from lexgraft.sources.wordnet.ontolex import read_ontolex

        return read_ontolex(source.files[0])
    if source.format is not Format.WN:
        return read_wndb(open_database(source), source.name)

    from lexgraft.sources.wordnet.installed import export

    with TemporaryDirectory() as folder:
        paths = {name: Path(folder, f"{n}.xml") for n, name in enumerate(source.name.split())}
        for name, path in paths.items():
            export(name, path)
        return read_lmf(paths)


def _synsets(stated: Stated, senses: pl.DataFrame) -> pl.DataFrame:
    synsets = stated.synsets.with_columns(_ORIGIN)
    if "ili" not in synsets.columns:
        synsets = synsets.join(princeton_ilis(senses), "id", "left")
    lists = pl.col("other_definitions", "examples").fill_null([])
    return (
        SYNSETS.conform(synsets).with_columns(lists, pl.col("definition").fill_null("")).sort("id")
    )


def _both_ways(edges: pl.DataFrame) -> pl.DataFrame:
    """A wordnet may state a link from one end only."""
    rarer = edges.filter(~pl.col("relation").is_in(list(INVERSE)), pl.col("source_lemma").is_null())
    if rarer.height:
        from wn.constants import REVERSE_RELATIONS

        rarer = rarer.filter(pl.col("relation").is_in(list(REVERSE_RELATIONS))).with_columns(
            pl.col("relation").replace(REVERSE_RELATIONS), source="target", target="source"
        )
    both = pl.concat([with_inverses(edges), identify(rarer)])
    return both.unique(list(EDGES.order), keep="first", maintain_order=True)


def _forms(stated: Stated, senses: pl.DataFrame, edges: pl.DataFrame) -> pl.DataFrame:
    words = senses.select("word", WORD_CLASS, "synset")
    # Names have no plurals: Adams and Williams are other people than Adam and William.
    instances = edges.filter(relation="instance_hypernym").select(synset="source")
    common = words.join(instances, "synset", "anti") if stated.english else words.clear()
    rest = words.join(common, ["word", "pos"], "anti").select("word", "pos", form="word")
    listed = stated.irregular.join(rest, ["word", "pos"], "semi")
    uninflected = pl.concat([rest, listed]).unique().sort(FORMS.order)
    return pl.concat([inflect(common, stated.irregular), uninflected])


def _oddities(synsets: pl.DataFrame, senses: pl.DataFrame, edges: pl.DataFrame) -> list[Note]:
    loops = pl.DataFrame({"ids": [", ".join(loop) for loop in Hierarchy(edges).loops()]})
    wordless = synsets.join(senses, left_on="id", right_on="synset", how="anti").sort("id")
    return [
        *noted(loops, "loops among the wordnet's hypernyms", "{ids}"),
        *noted(wordless, "synsets without words", "{id}"),
        *noted(synsets.filter(definition=""), "synsets without a definition", "{id}"),
    ]
