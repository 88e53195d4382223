"""Gold files. A file's columns say what it holds."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.core.ids import is_synset_id
from lexgraft.core.progress import log
from lexgraft.core.schemas import SENSES, SYNSETS
from lexgraft.core.tables import Tables
from lexgraft.sources.listing import Format, format_of
from lexgraft.sources.tabular import MissingHeaderError, read_table
from lexgraft.sources.terms import fault_of_term, pos_of_term
from lexgraft.sources.wikipedia.dumps import read_dump
from lexgraft.sources.wikipedia.links import linked_sentences
from lexgraft.training.wsd.corpora import tagged_uses


class Kind(Enum):
    MATCHES = auto()
    PLACEMENTS = auto()
    VERDICTS = auto()
    CHECKS = auto()
    WANTED = auto()
    LINKS = auto()  # read from a dump
    USES = auto()
    SENSE_TAGS = auto()  # read from JSON Lines
    RATINGS = auto()
    RELATIONS = auto()
    EDGES = auto()
    GROUPS = auto()
    QUERIES = auto()
    COLLECTION = auto()  # a folder, and no rows


@dataclass(frozen=True)
class Gold:
    path: Path
    kind: Kind
    rows: pl.DataFrame

    @property
    def name(self) -> str:
        return self.path.resolve().name

    def figure(
        self,
        measure: str,
        value: object,
        items: int,
        method: str = "lexgraft",
        interval: tuple[float, float] | None = None,
    ) -> dict[str, object]:
        return figure(self.path, measure, value, items, method, interval)


def figure(
    gold: Path,
    measure: str,
    value: object,
    items: int,
    method: str = "lexgraft",
    interval: tuple[float, float] | None = None,
) -> dict[str, object]:
    """A row of results. An interval is one of 95%."""
    numbers = zip(("value", "low", "high"), (value, *(interval or (None, None))), strict=True)
    rounded = {key: round(float(one), 4) if isinstance(one, float) else one for key, one in numbers}
    name = gold.resolve().name
    return {"gold": name, "method": method, "measure": measure, **rounded, "items": items}


def read_gold(path: Path, wordnet: Tables) -> Gold:
    """Read a gold file, and resolve the synsets that it names in `wordnet`."""
    if path.is_dir():
        return Gold(path, Kind.COLLECTION, pl.DataFrame())
    if format_of(path) is Format.DUMP:
        schema = dict.fromkeys(("word", "title", "text"), pl.String)
        return Gold(path, Kind.LINKS, pl.DataFrame(list(_links(path)), schema, orient="row"))
    if format_of(path) is Format.JSON_LINES:
        return Gold(path, Kind.SENSE_TAGS, _with_keys(tagged_uses(path), wordnet, path))
    formats = {
        ("ili", "title"): (Kind.MATCHES, _with_synset),
        ("synset", "title"): (Kind.MATCHES, _with_synset),
        ("lemma", "pos", "definition", "gold", "operation"): (Kind.PLACEMENTS, _with_target),
        ("title", "verdict", "kind", "synsets"): (Kind.VERDICTS, _with_synsets),
        ("title", "model", "value", "right"): (Kind.CHECKS, _with_checks),
        ("word", "title"): (Kind.WANTED, _complete),
        ("word", "text", "senses"): (Kind.USES, _with_senses),
        ("word1", "word2", "score"): (Kind.RATINGS, _with_scores),
        ("word1", "word2", "relation"): (Kind.RELATIONS, _complete),
        ("source", "relation", "target", "right"): (Kind.EDGES, _with_truths),
        ("name", "group"): (Kind.GROUPS, _complete),
        ("query", "word", "senses"): (Kind.QUERIES, _with_senses),
    }
    tables = {}
    for columns in formats:
        with suppress(MissingHeaderError):
            tables[columns] = read_table(path, columns)
    if not tables:
        cause = "a gold file is a dump, sense-tagged JSON Lines, or has one set of columns"
        raise InputError(path, f"{cause}: {_listed(formats)}")
    fullest = [columns for columns in tables if len(columns) == max(map(len, tables))]
    if len({formats[columns] for columns in fullest}) > 1:
        raise InputError(path, f"its columns fit several tests; keep one set: {_listed(fullest)}")
    (kind, resolve), rows = formats[fullest[0]], tables[fullest[0]]
    if rows.is_empty():
        raise InputError(path, "there are no rows under its header")
    return Gold(path, kind, resolve(rows, wordnet, path))


def checksums(texts: pl.Series) -> pl.Series:
    """A label names a definition by its checksum, so that it holds no text of another's."""
    return pl.Series(texts.name, [f"c{zlib.crc32(text.encode()):08x}" for text in texts], pl.String)


def _listed(formats: Iterable[Sequence[str]]) -> str:
    return "; ".join(", ".join(columns) for columns in formats)


def of_kind(golds: Sequence[Gold], kind: Kind) -> list[Gold]:
    return [gold for gold in golds if gold.kind is kind]


def _links(path: Path) -> Iterator[tuple[str, str, str]]:
    for page in read_dump(path):
        if page.in_main_namespace and not page.redirect:
            yield from linked_sentences(page.text)


def _complete(rows: pl.DataFrame, wordnet: Tables, path: Path) -> pl.DataFrame:
    for name in rows.columns:
        _refuse(rows.filter(pl.col(name).is_null()), path, f"{name} is empty")
    return rows


def _with_scores(rows: pl.DataFrame, wordnet: Tables, path: Path) -> pl.DataFrame:
    score = pl.col("score").str.replace(",", ".").cast(pl.Float64, strict=False)
    rows = _complete(rows, wordnet, path).with_columns(score)
    _refuse(rows.filter(~pl.col("score").is_finite().fill_null(False)), path, "score is no number")
    return rows


def _with_senses(rows: pl.DataFrame, wordnet: Tables, path: Path) -> pl.DataFrame:
    rows = _complete(rows, wordnet, path)
    named = rows.filter(pl.col("senses") != "none").with_columns(_ids("senses")).explode("senses")
    _check_ids(named, "senses", path)
    return rows.with_columns(_ids("senses").list.join("|"))


def _with_keys(rows: pl.DataFrame, wordnet: Tables, path: Path) -> pl.DataFrame:
    """Add the `right` synsets, and whether one of them is its word's `first` sense."""
    senses = wordnet.read(SENSES).select("synset", "rank", keys="key")
    found = (
        rows.with_row_index()
        .select("index", "keys")
        .explode("keys")
        .join(senses, "keys")
        .group_by("index")
        .agg(right="synset", first=(pl.col("rank") == 1).any())
    )
    if found.is_empty():
        raise InputError(path, "the build's wordnet has none of these sense keys")
    rows = rows.with_row_index().join(found, "index", "left", maintain_order="left")
    return rows.with_columns(pl.col("right").fill_null([]), pl.col("first").fill_null(False))


def _with_truths(rows: pl.DataFrame, wordnet: Tables, path: Path) -> pl.DataFrame:
    rows = _one_of(_complete(rows, wordnet, path), "right", ("true", "false"), path)
    for end in ("source", "target"):
        _check_ids(rows, end, path)
    return rows.with_columns(pl.col("relation").str.to_lowercase(), pl.col("right") == "true")


def _with_synset(rows: pl.DataFrame, wordnet: Tables, path: Path) -> pl.DataFrame:
    synsets = wordnet.read(SYNSETS).select("ili", synset="id")
    key = "ili" if "ili" in rows.columns else "synset"
    found = rows.join(synsets, on=key, maintain_order="left")
    if found.is_empty():
        raise InputError(path, "the build's wordnet has none of these synsets")
    if lines := rows.join(synsets, on=key, how="anti")["line"].to_list():
        message = "%s: left out %d rows whose synset the wordnet lacks, such as line %d"
        log.warning(message, path, len(lines), min(lines))
    return found.select("title", "synset")


def _with_target(rows: pl.DataFrame, wordnet: Tables, path: Path) -> pl.DataFrame:
    rows = _one_of(rows, "operation", ("attach", "merge"), path)
    senses = wordnet.read(SENSES).select(
        key=pl.format("{}#{}#{}", "word", "pos", "rank"), synset="synset"
    )
    key = pl.col("gold").str.to_lowercase().str.replace_all("_", " ")
    found = rows.join(
        senses.unique(), left_on=key, right_on="key", how="left", maintain_order="left"
    )
    _refuse(
        found.filter(pl.col("synset").is_null()), path, "gold is no sense of the build's wordnet"
    )
    faults = found.with_columns(note=fault_of_term()).drop_nulls("note")
    _refuse(faults, path, faults["note"][0] if faults.height else "")
    return found.select("lemma", pos_of_term(), "definition", "synset", gold_operation="operation")


def _with_synsets(rows: pl.DataFrame, wordnet: Tables, path: Path) -> pl.DataFrame:
    rows = _one_of(rows, "verdict", ("new", "known", "no"), path)
    rows = rows.with_columns(_ids("synsets").fill_null([]), pl.col("kind").str.to_lowercase())
    lacking = rows.filter(pl.col("verdict") != "no", pl.col("synsets").list.len() == 0)
    _refuse(lacking, path, "new and known need synsets")
    named = rows.explode("synsets").drop_nulls("synsets")
    unknown = named.join(wordnet.read(SYNSETS), left_on="synsets", right_on="id", how="anti")
    _refuse(unknown, path, "the build's wordnet has no such synset")
    return rows


def _with_checks(rows: pl.DataFrame, wordnet: Tables, path: Path) -> pl.DataFrame:
    models = ("lemmas", "definitions", "new_hypernyms")
    rows = _one_of(
        _one_of(_complete(rows, wordnet, path), "model", models, path), "right", ("1", "0"), path
    )
    return rows.with_columns(pl.col("right") == "1")


def _one_of(rows: pl.DataFrame, name: str, values: Sequence[str], path: Path) -> pl.DataFrame:
    """The rows with this column in lower case."""
    rows = rows.with_columns(pl.col(name).fill_null("").str.to_lowercase())
    cause = f"{name} is {', '.join(values[:-1])} or {values[-1]}"
    _refuse(rows.filter(~pl.col(name).is_in(values)), path, cause)
    return rows


def _ids(name: str) -> pl.Expr:
    return pl.col(name).str.extract_all(r"[^|,;\s]+")


def _check_ids(rows: pl.DataFrame, name: str, path: Path) -> None:
    is_id = pl.Series([is_synset_id(text or "") for text in rows[name]], dtype=pl.Boolean)
    _refuse(rows.filter(~is_id), path, f"{name} takes synset ids, such as 02084071-n")


def _refuse(faulty: pl.DataFrame, path: Path, cause: str) -> None:
    if faulty.height:
        raise InputError(path, cause, faulty["line"].sort()[0])
