"""The WN-LMF lexicon that a wordnet is, with the ids by which an extension must name its parts."""

from dataclasses import dataclass

import polars as pl

from lexgraft.core.schemas import CREDITS, SENSES, WORD_CLASS, Origin
from lexgraft.core.tables import Table, Tables
from lexgraft.lexicon.identifiers import PRINCETON_30, PRINCETON_31

LMF_IDS = Table(  # has rows only if the wordnet was read from a single WN-LMF lexicon
    "lmf_ids",
    {
        "lexicon": pl.String,
        "version": pl.String,
        "synset": pl.String,  # a row is a synset, or else the entry of a lemma and a pos
        "lemma": pl.String,
        "pos": pl.String,
        "lmf_id": pl.String,
    },
    order=("synset", "lemma", "pos", "lmf_id"),
)

# The Open Multilingual Wordnet's conversions of Princeton's editions, which `wn` can download.
_CONVERSIONS = {PRINCETON_30: "omw-en", PRINCETON_31: "omw-en31"}
_CONVERSIONS_VERSION = "1.4"


@dataclass(frozen=True)
class Base:
    id: str
    version: str
    synsets: dict[str, str]
    entries: dict[tuple[str, str], str]  # by lemma and part of speech; some may be missing


def base_of(tables: Tables) -> Base | None:
    """None if no one lexicon is known to hold a build's wordnet."""
    ids = tables.read(LMF_IDS)
    if ids.is_empty():
        ids = _converted(tables)
    if ids.is_empty():
        return None
    entries = ids.drop_nulls("lemma").select("lemma", "pos", "lmf_id")
    return Base(
        id=ids["lexicon"][0],
        version=ids["version"][0],
        synsets=dict(ids.drop_nulls("synset").select("synset", "lmf_id").iter_rows()),
        entries={(lemma, pos): lmf_id for lemma, pos, lmf_id in entries.iter_rows()},
    )


def _converted(tables: Tables) -> pl.DataFrame:
    prefix = tables.read(CREDITS)["synset_prefix"].drop_nulls().first()
    own = tables.read(SENSES).filter(origin=Origin.WORDNET)
    lexicon = _CONVERSIONS.get(str(prefix))
    if lexicon is None or own["synset"].str.starts_with("w").any():  # an export, read back
        return LMF_IDS.empty()
    synsets = own.select("synset", name="synset").unique()
    # How punctuation is escaped in an entry's id has changed between releases.
    plain = own.filter(pl.col("lemma").str.contains("^[A-Za-z0-9 ]+$"))
    entries = plain.select("lemma", WORD_CLASS).unique()
    entries = entries.with_columns(
        name=pl.col("lemma").str.replace_all(" ", "_") + "-" + pl.col("pos")
    )
    return pl.concat([synsets, entries], how="diagonal").with_columns(
        lexicon=pl.lit(lexicon),
        version=pl.lit(_CONVERSIONS_VERSION),
        lmf_id=f"{lexicon}-" + pl.col("name"),
    )
