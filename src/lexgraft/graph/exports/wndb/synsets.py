"""Each synset's gloss, frames and pointers: as the wordnet's files had them, or from the tables."""

from typing import NamedTuple

import polars as pl

from lexgraft.core.schemas import IS_ADDED
from lexgraft.graph.views.content import Content
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.sources.wordnet.wndb import RELATIONS, read_data_files
from lexgraft.sources.wordnet.wndb_files import Database
from lexgraft.sources.wordnet.wndb_senses import lexfiles

_SYMBOLS = {relation: symbol for symbol, relation in RELATIONS.items()} | {"similar": "&"}
_USUAL_FILES = {
    "n": "noun.Tops",
    "v": "verb.stative",
    "a": "adj.all",
    "s": "adj.all",
    "r": "adv.all",
}
# WordNet 3.0 has one loop. NLTK's copy and Debian's both mend it so.
_MENDED = {"source": "02423762-v", "wrong": "02422663-v", "right": "00612841-v"}
_POINTER = ("source", "symbol", "target", "source_lemma", "target_lemma")


class Synsets(NamedTuple):
    rows: pl.DataFrame  # `id`, `pos`, `lexfile` as a number, `frames` and `gloss`
    pointers: pl.DataFrame
    members: pl.DataFrame  # `spelling`, `marker` and `lex_id`, of those in the wordnet's files
    lexfiles: list[str]


def synsets_of(content: Content, database: Database) -> Synsets:
    """`database` has the wordnet's own files, or none if it had another format."""
    pointers, rows = _pointers(content.directions), _rows(content.synsets)
    texts = dict.fromkeys(("synset", "lemma", "spelling", "marker"), pl.String)
    members = pl.DataFrame(schema=texts | {"lex_id": pl.Int64})
    if "data.verb" in database:
        records, stated, own = read_data_files(database)
        members = stated.select(members.columns).unique(["synset", "lemma"], keep="first")
        rows = rows.update(records.select("id", "frames", "gloss"), "id", maintain_order="left")
        kept = own.join(
            content.directions, ["source", "relation", "target"], "semi", maintain_order="left"
        )
        pointers = pl.concat(
            [kept.select(_POINTER), _pointers(content.directions.filter(IS_ADDED))]
        )

    # A satellite's keys name its head, so one that a slice has parted from it is a head itself.
    heads = pointers.filter(pl.col("target").str.ends_with("-a"), symbol="&")["source"].implode()
    is_alone = (pl.col("pos") == "s") & ~pl.col("id").is_in(heads)
    names = list(lexfiles(database).values())
    names += sorted(set(rows["lexfile"]) - set(names))
    rows = rows.with_columns(
        pl.col("lexfile").cast(pl.Enum(names)).to_physical().cast(pl.Int64),
        pos=pl.when(is_alone).then(pl.lit("a")).otherwise("pos"),
    )
    return Synsets(rows, _without_loops(pointers, rows["id"]), members, names)


def _without_loops(pointers: pl.DataFrame, synsets: pl.Series) -> pl.DataFrame:
    """NLTK refuses to walk a loop of hypernyms. In each, only the steps to a lower id stay."""
    source, target = pl.col("source"), pl.col("target")
    is_upward = pl.col("symbol").str.starts_with("@")
    if _MENDED["right"] in synsets:
        is_wrong = is_upward & (source == _MENDED["source"]) & (target == _MENDED["wrong"])
        right = pl.when(is_wrong).then(pl.lit(_MENDED["right"])).otherwise(target)
        pointers = pointers.with_columns(target=right)
    upward = pointers.filter(is_upward).with_columns(relation=pl.lit("hypernym"))
    for loop in Hierarchy(upward).loops():
        is_inside = source.is_in(loop) & target.is_in(loop)
        pointers = pointers.remove(is_upward, is_inside, source <= target)
    return pointers


def _pointers(directions: pl.DataFrame) -> pl.DataFrame:
    """The format has no symbol for `related`, nor for the inverses of `causes` and `entails`."""
    is_verb_group = (pl.col("relation") == "similar") & pl.col("source").str.ends_with("-v")
    symbol = pl.col("relation").replace_strict(_SYMBOLS, default=None, return_dtype=pl.String)
    named = directions.with_columns(
        symbol=pl.when(is_verb_group).then(pl.lit("$")).otherwise(symbol)
    )
    # NLTK and `wn` take the first hypernym for the main one.
    return (
        named.drop_nulls("symbol")
        .sort(pl.col("origin") == "mined", maintain_order=True)
        .select(_POINTER)
    )


def _rows(synsets: pl.DataFrame) -> pl.DataFrame:
    def plain(text: pl.Expr) -> pl.Expr:
        """Quotation marks are for examples, and the bar starts the gloss."""
        return text.str.replace_many({'"': "'", "|": "/"}).str.replace_all(r"[\s\p{Cc}]+", " ")

    examples = pl.col("examples").list.eval('; "' + plain(pl.element()) + '"').list.join("")
    return synsets.select(
        "id",
        "pos",
        pl.col("lexfile")
        .str.replace_all(r"\s", "_")
        .fill_null(pl.col("pos").replace(_USUAL_FILES)),
        frames=pl.when(pos="v").then(pl.lit(" 00")),
        gloss=pl.concat_str(pl.lit(" "), plain(pl.col("definition")), examples, ignore_nulls=True),
    )
