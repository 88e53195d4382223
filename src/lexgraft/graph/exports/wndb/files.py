"""The lines of the database's files. A synset's offset is the byte at which its line starts."""

from collections.abc import Iterable, Iterator

import polars as pl

from lexgraft.core.schemas import CREDITS, IS_ADDED, WORD_CLASS
from lexgraft.core.tables import Tables
from lexgraft.graph.exports.wndb.members import members_of
from lexgraft.graph.exports.wndb.morphology import Exceptions, princeton_exceptions
from lexgraft.graph.exports.wndb.synsets import Synsets, synsets_of
from lexgraft.graph.views.content import Content
from lexgraft.graph.views.credits import statement
from lexgraft.lexicon.identifiers import PRINCETON_30
from lexgraft.sources.wordnet.locate import PARTS
from lexgraft.sources.wordnet.wndb_files import Database

OFFSETS = "offsets.tsv"

_CATEGORIES = {"noun": 1, "verb": 2, "adj": 3, "adv": 4}
_UNSET = "0" * 8


def wndb_files(content: Content, tables: Tables) -> tuple[dict[str, bytes], int]:
    """Each file by its name, and how many edges are in them."""
    database = Database.kept_in(tables)
    if "noun.exc" not in database and PRINCETON_30 in tables.read(CREDITS)["synset_prefix"]:
        database.contents.update(princeton_exceptions())
    synsets, exceptions = synsets_of(content, database), Exceptions.of(database)
    members = members_of(content, synsets.rows, synsets.members, exceptions, tables)
    notice = statement(content.credits)
    header = [f"  {number} {line}  " for number, line in enumerate(notice.splitlines(), 1)]
    pointers = _with_positions(synsets, members)
    data = _data_lines(synsets.rows, members, pointers, len(_joined(header)))
    senses = _ranked(members.join(data.select("offset", synset="id"), "synset"))
    index = _index_lines(senses, pointers)
    files: dict[str, Iterable[str]] = {
        **{
            f"{kind}.{name}": [*header, *lines.filter(part=pos)["line"]]
            for kind, lines in (("data", data), ("index", index))
            for pos, name in PARTS.items()
        },
        **exceptions.files(),
        **_sense_lines(senses, members),
        "lexnames": _lexnames(synsets.lexfiles),
        "LICENSE": [notice],
        OFFSETS: [
            "id\tpos\toffset",
            *data.select(_spaced("id", "pos", "offset", by="\t")).to_series(),
        ],
        **dict.fromkeys(("sents.vrb", "sentidx.vrb"), ()),  # `wn` complains without them
    }
    written = content.directions.join(pointers, ["source", "target"], "semi")
    return {name: _joined(lines) for name, lines in files.items()}, written["id"].n_unique()


def _with_positions(synsets: Synsets, members: pl.DataFrame) -> pl.DataFrame:
    """`words` says which of each end's words a pointer is about. 00 is all of them."""
    pointers = synsets.pointers
    for end in ("source", "target"):
        named = members.select(
            pl.col("synset").alias(end),
            pl.col("lemma").alias(f"{end}_lemma"),
            _hex("position", 2).alias(f"{end}_word"),
        )
        pointers = pointers.join(named, [end, f"{end}_lemma"], "left", maintain_order="left")
    kinds = synsets.rows.select(WORD_CLASS, target="id")
    words = (pl.col("source_word") + pl.col("target_word")).fill_null("0000")
    return pointers.join(kinds, "target", maintain_order="left").with_columns(words=words)


def _data_lines(
    synsets: pl.DataFrame, members: pl.DataFrame, pointers: pl.DataFrame, start: int
) -> pl.DataFrame:
    """Offsets have a fixed width, so lines with none filled in are just as long."""
    spelt = pl.concat_str("spelling", "marker", ignore_nulls=True)
    words = members.group_by(id="synset").agg(
        size=pl.len(), members=_spaced(spelt, _hex("lex_id", 1))
    )
    rows = synsets.join(words, "id", maintain_order="left").with_columns(part=WORD_CLASS)

    def lines(rows: pl.DataFrame) -> pl.DataFrame:
        targets = pointers.join(rows.select("offset", target="id"), "target", maintain_order="left")
        listed = targets.group_by(id="source").agg(
            pointers=" " + _spaced("symbol", "offset", "pos", "words")
        )
        own = pl.col("pointers").fill_null([])
        head = _spaced(
            "offset",
            _padded("lexfile", 2),
            "pos",
            _hex("size", 2),
            pl.col("members").list.join(" "),
            _padded(own.list.len(), 3),
        )
        parts = (head, own.list.join(""), "frames", pl.lit(" |"), "gloss", pl.lit("  "))
        return (
            rows.join(listed, "id", "left", maintain_order="left")
            .with_columns(line=pl.concat_str(parts, ignore_nulls=True))
            .drop("pointers")
        )

    length = pl.col("line").str.len_bytes().cast(pl.Int64) + 1
    offset = _padded(start + (length.cum_sum() - length).over("part"), 8)
    return lines(lines(rows.with_columns(offset=pl.lit(_UNSET))).with_columns(offset=offset))


def _ranked(members: pl.DataFrame) -> pl.DataFrame:
    """A word's new senses come after its old ones, so that *bank.n.02* stays what it was."""
    ordered = members.sort("entry", "part", IS_ADDED, "rank", "synset", "position")
    senses = ordered.unique(["entry", "synset"], keep="first", maintain_order=True)
    rank = pl.int_range(1, pl.len() + 1).over("entry", "part")
    return senses.with_columns(pl.col("tagged").fill_null(0), rank=rank)


def _index_lines(senses: pl.DataFrame, pointers: pl.DataFrame) -> pl.DataFrame:
    # An index has one symbol for kinds and instances, and one for all domains.
    symbol = pl.col("symbol").str.replace(r"^([@~;-]).$", "$1")
    is_own = pl.col("source_lemma").str.to_lowercase().eq(pl.col("word")).fill_null(True)
    symbols = (
        senses.select("entry", "part", "word", source="synset")
        .join(pointers.select("source", "source_lemma", symbol).unique(), "source")
        .filter(is_own)
        .group_by("entry", "part")
        .agg(symbols=pl.col("symbol").unique().sort())
    )
    own, size = pl.col("symbols").fill_null([]), pl.col("offset").list.len()
    fields = (
        "entry",
        "part",
        size,
        own.list.len(),
        pl.when(own.list.len() > 0).then(own.list.join(" ")),
        size,
        "tagged",
        pl.col("offset").list.join(" "),
    )
    return (
        senses.group_by("entry", "part")
        .agg("offset", (pl.col("tagged") > 0).sum())
        .join(symbols, ["entry", "part"], "left")
        .select("part", line=_spaced(*fields) + "  ")
        .sort("line")
    )


def _sense_lines(senses: pl.DataFrame, members: pl.DataFrame) -> dict[str, pl.Series]:
    """In the counts, a satellite's key has its head's marker too."""
    heads = members.filter(position=1, pos="a").select("marker", head_synset="synset")
    counted = senses.filter(pl.col("tagged") > 0).drop("marker").join(heads, "head_synset", "left")
    marked = pl.concat_str(
        pl.col("key").str.replace(":[0-9]*$", ""),
        "marker",
        pl.col("key").str.extract("(:[0-9]*)$"),
        ignore_nulls=True,
    )
    return {
        "index.sense": senses.select(_spaced("key", "offset", "rank", "tagged")).to_series().sort(),
        "cntlist.rev": counted.select(_spaced(marked, "rank", "tagged")).to_series().sort(),
    }


def _lexnames(names: list[str]) -> Iterator[str]:
    for number, name in enumerate(names):
        yield f"{number:02}\t{name}\t{_CATEGORIES.get(name.partition('.')[0], 1)}"


def _spaced(*fields: str | pl.Expr, by: str = " ") -> pl.Expr:
    return pl.concat_str(fields, separator=by, ignore_nulls=True)


def _padded(number: str | pl.Expr, width: int) -> pl.Expr:
    return pl.concat_str(number).str.zfill(width)


def _hex(column: str, width: int) -> pl.Expr:
    digits = {number: f"{number:0{width}x}" for number in range(256)}
    return pl.col(column).replace_strict(digits, return_dtype=pl.String)


def _joined(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
