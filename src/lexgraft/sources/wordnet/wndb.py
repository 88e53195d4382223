"""Reading Princeton's database format, as wndb(5WN) and senseidx(5WN) describe it."""

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.sources.wordnet.glosses import split_glosses
from lexgraft.sources.wordnet.locate import PARTS
from lexgraft.sources.wordnet.publishers import wndb_credits
from lexgraft.sources.wordnet.stated import Stated, address, refuse
from lexgraft.sources.wordnet.wndb_files import Database
from lexgraft.sources.wordnet.wndb_senses import MARKER, irregular_forms, lexfiles, read_senses

RELATIONS = {
    "@": "hypernym",
    "~": "hyponym",
    "@i": "instance_hypernym",
    "~i": "instance_hyponym",
    "%p": "mero_part",
    "#p": "holo_part",
    "%m": "mero_member",
    "#m": "holo_member",
    "%s": "mero_substance",
    "#s": "holo_substance",
    ";c": "domain_topic",
    "-c": "has_domain_topic",
    ";r": "domain_region",
    "-r": "has_domain_region",
    ";u": "exemplifies",
    "-u": "is_exemplified_by",
    "*": "entails",
    ">": "causes",
    "&": "similar",
    "$": "similar",  # verb groups
    "^": "also",
    "=": "attribute",
    "!": "antonym",
    "+": "derivation",
    "\\": "pertainym",
    "<": "participle",
}

_HEX = "[0-9a-fA-F]"
_MEMBER = rf" [^ |]+ {_HEX}{{1,2}}"
_POINTER = rf" [^ |]{{1,2}} [0-9]{{8}} [nvasr] {_HEX}{{4}}"
_FRAMES = rf" [0-9]{{2}}(?: \+ [0-9]{{2}} {_HEX}{{2}})*"


def read_wndb(database: Database, name: str) -> Stated:
    records, members, pointers = read_data_files(database)
    edges = pointers.drop("symbol")
    lexfile = pl.col("lexfile").replace_strict(lexfiles(database), default=None)
    refuse(records.filter(lexfile.is_null()), "there is no lexicographer file {lexfile}")
    return Stated(
        synsets=records.select("id", "pos", lexfile).hstack(split_glosses(records["gloss"])),
        senses=read_senses(database, members, edges),
        edges=edges,
        irregular=irregular_forms(database),
        credits=wndb_credits(database.notice(), name),
        wndb_files=database.files_to_keep(),
    )


def read_data_files(database: Database) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """The synsets, their members and their pointers, each in the order of the files."""
    records = _records(database)
    members = _members(records)
    return records, members, _edges(records, members)


def _records(database: Database) -> pl.DataFrame:
    """A row to each synset. `address` is how pointers and indexes refer to it."""
    lines = pl.concat(
        database.records(
            f"data.{part}",
            rf"[0-9]{{8}} [0-9]{{2}} [{'as' if pos == 'a' else pos}] {_HEX}{{2}}(?:{_MEMBER})+"
            rf" [0-9]{{3,}}(?:{_POINTER})*(?:{_FRAMES})? +\|.*",
        )
        for pos, part in PARTS.items()
    )
    if lines.is_empty():
        raise InputError(database.place, "the data files hold no synsets")
    text, fields, size = pl.col("text"), pl.col("fields"), pl.col("size")
    records = (
        lines.lazy()
        .with_columns(
            text.str.splitn("|", 2).struct.rename_fields(["head", "gloss"]).struct.unnest(),
            offset=text.str.slice(0, 8),
            lexfile=text.str.slice(9, 2).cast(pl.Int64),
            pos=text.str.slice(12, 1),
            size=_hex(text.str.slice(14, 2)),
        )
        .with_columns(
            id=pl.concat_str("offset", "pos", separator="-"),
            address=address(pl.col("offset")),
            fields=pl.col("head").str.split(" "),
            pointers=pl.col("head").str.extract_all(_POINTER),
            frames=pl.when(pl.col("pos") == "v")
            .then(pl.col("head"))
            .str.extract(f"({_FRAMES}) *$"),
        )
        .with_columns(
            members=fields.list.slice(4, 2 * size),
            promised=fields.list.get(4 + 2 * size, null_on_oob=True),
        )
        .drop("text", "head", "fields")
        .collect()
    )
    found = pl.col("pointers").list.len().cast(pl.String).str.zfill(3)
    miscounted = records.filter(pl.col("promised").ne_missing(found) | (size == 0))
    refuse(miscounted, "{id} has more or fewer words or pointers than it announces")
    refuse(records.filter(~pl.col("address").is_first_distinct()), "{id} is defined twice")
    return records


def _members(records: pl.DataFrame) -> pl.DataFrame:
    fields = records["members"].explode()
    members = (
        records.select("file", "line", "address", "pos", "lexfile", "size", synset="id")
        .with_columns(position=pl.int_ranges(1, pl.col("size") + 1))
        .explode("position")
        .with_columns(spelling=fields.gather_every(2), lex_id=fields.gather_every(2, 1))
        .with_columns(marker=pl.col("spelling").str.extract(f"({MARKER})$"))
        .with_columns(pl.col("spelling").str.replace(f"{MARKER}$", ""), _hex(pl.col("lex_id")))
        .with_columns(lemma=pl.col("spelling").str.replace_all("_", " ", literal=True))
    )
    refuse(members.filter(pl.col("lex_id").is_null()), "{synset} miscounts its words")
    return members


def _edges(records: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    pointer = pl.col("pointers")  # such as " @i 09411430 n 0000"
    pointers = (
        records.select("file", "line", "pointers", source="id", source_address="address")
        .filter(pointer.list.len() > 0)
        .explode("pointers")
        .with_columns(
            symbol=pointer.str.slice(1, 2).str.strip_chars_end(),
            pos=pointer.str.slice(-6, 1),
            words=_hex(pointer.str.tail(4)),
        )
        .with_columns(
            relation=pl.col("symbol").replace_strict(RELATIONS, default=None),
            target_address=address(pointer.str.slice(-15, 8)),
        )
    )
    # Two hexadecimal digits say which of a synset's words is meant; 00 is the whole synset.
    places = members["address"] * 256 + members["position"]
    source_place = pl.col("source_address") * 256 + pl.col("words") // 256
    target_place = pl.col("target_address") * 256 + pl.col("words") % 256
    edges = pointers.with_columns(
        target=pl.col("target_address").replace_strict(
            records["address"], records["id"], default=None
        ),
        source_lemma=source_place.replace_strict(places, members["lemma"], default=None),
        target_lemma=target_place.replace_strict(places, members["lemma"], default=None),
    )

    lexical = pl.col("words") > 0
    unmatched = lexical & (pl.col("source_lemma").is_null() | pl.col("target_lemma").is_null())
    refuse(edges.filter(pl.col("relation").is_null()), "{symbol} is not a pointer symbol")
    refuse(
        edges.filter(pl.col("target").is_null()),
        "the pointer{pointers} leads to no synset; is a data file cut off, or of another version?",
    )
    refuse(edges.filter(unmatched), "the pointer{pointers} names a word that its synset lacks")
    return edges.select("source", "relation", "target", "source_lemma", "target_lemma", "symbol")


def _hex(digits: pl.Expr) -> pl.Expr:
    return digits.str.to_integer(base=16, strict=False)
