"""What the smaller WNDB files add to the data files: sense order, keys, tag counts and forms."""

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.sources.wordnet.locate import PARTS
from lexgraft.sources.wordnet.stated import address, refuse
from lexgraft.sources.wordnet.wndb_files import Database

MARKER = r"\((?:a|p|ip)\)"  # where an adjective may stand; no part of its spelling

_TYPE_NUMBERS = {"n": "1", "v": "2", "a": "3", "r": "4", "s": "5"}
_NOUN_FILES = (
    "Tops act animal artifact attribute body cognition communication event feeling food group "
    "location motive object person phenomenon plant possession process quantity relation shape "
    "state substance time"
)
_VERB_FILES = (
    "body change cognition communication competition consumption contact creation emotion motion "
    "perception possession social stative weather"
)
_STANDARD_LEXFILES = (
    "adj.all",
    "adj.pert",
    "adv.all",
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
    "adj.ppl",
)
_COUNTS = "[0-9]{1,9} [0-9]{1,9}"


def lexfiles(database: Database) -> dict[int, str]:
    """The names of the lexicographer files, by number. Debian leaves this list out."""
    names = dict(enumerate(_STANDARD_LEXFILES))
    if "lexnames" in database:
        lines = database.records("lexnames", r"[0-9]{2}[ \t]+\S+[ \t]+[0-9]")["text"]
        names |= {int(number): name for number, name, _ in map(str.split, lines)}
    return names


def read_senses(database: Database, members: pl.DataFrame, edges: pl.DataFrame) -> pl.DataFrame:
    """Rank, key and count the members of the synsets."""
    members = members.with_columns(entry=pl.col("spelling").str.to_lowercase())
    index = _index(database)
    on = ["entry", "address"]
    senses = members.join(index.select(*on, "rank"), on, "left", maintain_order="left")
    refuse(
        senses.filter(pl.col("rank").is_null()),
        "the index does not list {lemma!r} in {synset}; is it cut off, or of another version?",
    )
    refuse(
        index.join(members, on, "anti", maintain_order="left"),
        "{entry!r} is in no synset at {offset}; is a data file cut off, or of another version?",
    )
    senses = with_keys(senses, edges)
    tagged = _tag_counts(database, index.height).unique("key", keep="first")
    return senses.join(tagged, "key", "left", maintain_order="left")


def irregular_forms(database: Database) -> pl.DataFrame:
    """The exception lists, whose lines are a form and then the words that it is a form of."""
    rows = [
        (word.replace("_", " "), pos, form.replace("_", " "))
        for pos, part in PARTS.items()
        if f"{part}.exc" in database
        for form, *words in map(str.split, database.records(f"{part}.exc", r"\S+( +\S+)+")["text"])
        for word in words
    ]
    return pl.DataFrame(rows, dict.fromkeys(["word", "pos", "form"], pl.String), orient="row")


def _index(database: Database) -> pl.DataFrame:
    lines = pl.concat(
        database.records(
            f"index.{part}",
            rf"[^ ]+ {pos} {_COUNTS}( +[^ 0-9]{{1,2}})* +{_COUNTS}( [0-9]{{8}})+",
        ).with_columns(pos=pl.lit(pos))
        for pos, part in PARTS.items()
    )
    fields, size = pl.col("fields"), pl.col("size")
    entries = lines.with_columns(fields=pl.col("text").str.split(" ")).with_columns(
        entry=fields.list.first(), size=fields.list.get(2).cast(pl.Int64)
    )
    refuse(
        entries.filter((size == 0) | (size > fields.list.len() - 6)),
        "{entry!r} has more or fewer senses than it announces",
    )
    refuse(
        entries.filter(~pl.concat_str("entry", "pos").is_first_distinct()),
        "{entry!r} is listed twice",
    )
    index = (
        entries.with_columns(offset=fields.list.tail(size), rank=pl.int_ranges(1, size + 1))
        .select("file", "line", "entry", "pos", "offset", "rank")
        .explode("offset", "rank")
        .with_columns(address=address(pl.col("offset")))
    )
    return index.filter(pl.struct("entry", "address").is_first_distinct())


def with_keys(senses: pl.DataFrame, edges: pl.DataFrame) -> pl.DataFrame:
    """Work the keys out as senseidx(5WN) defines them. A satellite's key names its head."""
    lex_id = pl.col("lex_id").cast(pl.String).str.zfill(2)
    first_members = senses.filter(position=1, pos="a").select(
        target="synset", head=pl.concat_str("entry", lex_id, separator=":")
    )
    heads = (
        edges.filter(pl.col("source").str.ends_with("s"), relation="similar")
        .join(first_members, "target", maintain_order="left")
        .unique("source", keep="first")
        .select("head", synset="source", head_synset="target")
    )
    key = pl.format(
        "{}%{}:{}:{}:{}",
        "entry",
        pl.col("pos").replace_strict(_TYPE_NUMBERS),
        pl.col("lexfile").cast(pl.String).str.zfill(2),
        lex_id,
        pl.col("head").fill_null(":"),
    )
    return senses.join(heads, "synset", "left", maintain_order="left").with_columns(key=key)


def _tag_counts(database: Database, senses: int) -> pl.DataFrame:
    shapes = {
        "index.sense": rf"[^ ]+ [0-9]{{8}} {_COUNTS}",
        "cntlist.rev": rf"[^ ]+ {_COUNTS}",
    }
    name = next((name for name in shapes if name in database), None)
    if name is None:
        return pl.DataFrame(schema={"key": pl.String, "tagged": pl.Int32})
    lines = database.records(name, shapes[name])
    if name == "index.sense" and lines.height < senses:
        cause = f"it lists {lines.height} of {senses} senses; is it cut off, or of another version?"
        raise InputError(database.place / name, cause)
    fields = pl.col("text").str.split(" ")
    return lines.filter(~pl.col("text").str.ends_with(" 0")).select(
        key=fields.list.first().str.replace(MARKER, ""), tagged=fields.list.last().cast(pl.Int32)
    )
