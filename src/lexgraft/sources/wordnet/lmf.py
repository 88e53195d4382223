"""Reading WN-LMF, the Global WordNet Association's XML format, versions 1.0 to 1.4."""

from collections.abc import Callable, Mapping
from pathlib import Path

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.core.ids import escaped, new_synset_id
from lexgraft.core.schemas import WORD_CLASS
from lexgraft.sources.notes import Note as Skipped
from lexgraft.sources.streams import archived_files, opened
from lexgraft.sources.wordnet.lmf_parser import Attributes, Records
from lexgraft.sources.wordnet.locate import starts_as_lmf
from lexgraft.sources.wordnet.publishers import lmf_credits
from lexgraft.sources.wordnet.stated import Note, Stated, noted, refuse

_PARTS_OF_SPEECH = ["n", "v", "a", "s", "r"]
# WN-LMF 1.4 gave these subtypes of `other` names of their own.
_PROMOTED = (
    "agent body_part by_means_of destination event instrument location material property result "  # noqa: SIM905
    "state undergoer uses vehicle".split()
)
_LASTING_ID = pl.col("id").str.extract("(?:^lexgraft-|synset/)(w[0-9a-f]{12})-[nvasr]$")  # our own
_ESCAPED_KEY = r"__([1-5])\.([0-9]+)\.([0-9]+)\.(.*)\.([0-9]*)$"


def read_lmf(files: Mapping[str, Path]) -> Stated:
    """Read the English lexicons of some files as one wordnet; if there are none, all of them.

    The keys of `files` are what errors call them.
    """
    records = Records()
    for name, path in files.items():
        with opened(path) as stream:
            records.parse(name, stream)
    return assemble(records.lexicons, records.take)


def read_lmf_archive(path: Path) -> Stated:
    """The same for the files in a tar archive, as `wn`'s packages and collections are published."""
    records = Records()
    for name, stream in archived_files(path):
        if name.lower().endswith(".xml") and starts_as_lmf(stream):
            records.parse(f"{path}/{name}", stream)
    if not records.lexicons:
        raise InputError(path, "it holds no WN-LMF file. Unpack it, and give the wordnet inside")
    return assemble(records.lexicons, records.take)


def assemble(lexicons: list[Attributes], take: Callable[[str], pl.DataFrame]) -> Stated:
    """The wordnet that some records state. `take` hands over those of one kind."""
    whole = _with_their_bases(lexicons)
    english = [number for number in whole if _is_english(lexicons[number])]
    chosen = english or whole

    entries, texts, senses, synsets, relations = (
        take(kind).filter(pl.col("lexicon").is_in(whole))
        for kind in ("entries", "texts", "senses", "synsets", "relations")
    )
    _check_references(entries, senses, synsets, relations)
    senses = _lookup(senses, "entry", entries, "lemma", "pos")
    synsets = _with_pos(synsets, senses)

    wanted = pl.col("lexicon").is_in(chosen)
    usable = pl.col("pos").is_in(_PARTS_OF_SPEECH).fill_null(False)
    kept = _with_ids(synsets.filter(wanted, usable))
    if kept.is_empty():
        raise InputError(
            lexicons[0]["file"], "there are no noun, verb, adjective or adverb synsets"
        )
    members = _members(senses.filter(wanted).drop("pos"), kept, texts)
    if members.is_empty():
        raise InputError(lexicons[0]["file"], "none of its synsets has a word")
    edges, edge_notes = _edges(relations.filter(wanted), kept, members)
    renamed = kept.filter(pl.col("new_id").str.starts_with("w"), _LASTING_ID.is_null())
    named = pl.DataFrame({"id": [lexicon["id"] for lexicon in lexicons]}).with_row_index("lexicon")
    is_whole = pl.col("lexicon").is_in(whole)
    return Stated(
        synsets=_synsets(kept, members, texts.filter(wanted)),
        senses=members.with_columns(synset="new_id"),
        edges=edges,
        irregular=_lookup(take("forms").filter(wanted), "entry", entries, "lemma", "pos")
        .select(WORD_CLASS, pl.col("form").str.to_lowercase(), word=_word())
        .select("word", "pos", "form"),
        credits=pl.concat(
            lmf_credits(lexicons[number], keeps_ids=renamed.is_empty() and len(chosen) == 1)
            for number in chosen
        ),
        notes=[
            *edge_notes,
            *noted(renamed, "synsets given an id, for want of a free offset", "{id} is {new_id}"),
            *noted(
                synsets.filter(wanted, ~usable),
                "synsets of other parts of speech, left out",
                "{id}",
            ),
            *noted(
                named.filter(is_whole, ~wanted), "lexicons in other languages, left out", "{id}"
            ),
            *noted(named.filter(~is_whole), Skipped.EXTENSION, "{id}"),
        ],
        english=bool(english),
        lmf_ids=_lmf_ids(lexicons[chosen[0]], kept, entries.filter(wanted))
        if len(chosen) == 1
        else pl.DataFrame(),
    )


def _lmf_ids(lexicon: Attributes, synsets: pl.DataFrame, entries: pl.DataFrame) -> pl.DataFrame:
    if "extends" in lexicon or "version" not in lexicon:
        return pl.DataFrame()
    words = entries.select("lemma", WORD_CLASS, lmf_id="id").unique(["lemma", "pos"], keep="first")
    ids = pl.concat([synsets.select(synset="new_id", lmf_id="id"), words], how="diagonal")
    return ids.with_columns(lexicon=pl.lit(lexicon["id"]), version=pl.lit(lexicon["version"]))


def _is_english(lexicon: Attributes) -> bool:
    return lexicon.get("language", "en").lower().partition("-")[0] in ("en", "eng")


def _with_their_bases(lexicons: list[Attributes]) -> list[int]:
    """The numbers of the lexicons, less the extensions of one that is absent or left out."""
    kept = dict(enumerate(lexicons))
    while True:
        present = {None, *(lexicon["id"] for lexicon in kept.values())}
        whole = {number: one for number, one in kept.items() if one.get("extends") in present}
        if not whole:
            lexicon = next(iter(kept.values()))
            raise InputError(
                lexicon["file"],
                f"{lexicon['id']} only extends {lexicon['extends']}, which is not in the file; add "
                f"both to wn and give the name {lexicon['id']}:{lexicon.get('version')}",
            )
        if len(whole) == len(kept):
            return list(whole)
        kept = whole


def _check_references(
    entries: pl.DataFrame, senses: pl.DataFrame, synsets: pl.DataFrame, relations: pl.DataFrame
) -> None:
    def among(column: str, rows: pl.DataFrame) -> pl.Expr:
        return pl.col(column).is_in(rows["id"].implode())

    ends = pl.concat(rows.select("file", "line", "id") for rows in (senses, synsets))
    for rows in (entries, ends):
        refuse(rows.filter(~pl.col("id").is_first_distinct()), "the id {id} is used twice")
    refuse(entries.filter(pl.col("lemma").str.strip_chars() == ""), "the lemma of {id} is empty")
    refuse(senses.filter(~among("entry", entries)), "the entry {entry} has no lemma")
    refuse(senses.filter(~among("synset", synsets)), "the synset {synset} is not defined")
    refuse(relations.filter(~among("owner", ends)), "{owner} is not defined")
    refuse(relations.filter(~among("target", ends)), "the target {target} is not defined")
    refuse(
        relations.filter(~pl.col("relation").str.contains("^[a-z_]+$")),
        "{relation!r} is not a type of relation",
    )


def _lookup(rows: pl.DataFrame, key: str, table: pl.DataFrame, *columns: str) -> pl.DataFrame:
    """The rows whose `key` is an id in `table`, with these columns from there."""
    found = table.select(*columns, pl.col("id").alias(key))
    return rows.join(found, key, maintain_order="left")


def _with_pos(synsets: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """A synset need not state its part of speech, as its words do."""
    of_words = senses.unique("synset", keep="first").select(id="synset", of_words="pos")
    return synsets.join(of_words, "id", "left", maintain_order="left").with_columns(
        pos=pl.coalesce(
            pl.col("pos").replace("", None), "of_words", pl.col("id").str.extract("-([nvasr])$")
        )
    )


def _with_ids(synsets: pl.DataFrame) -> pl.DataFrame:
    """Name each synset `offset-pos`, or by a hash where its id has no offset of its own."""
    # Princeton's older IRIs have a digit for the part of speech before the offset.
    published = pl.col("id").str.extract("(?:^|[-/#]|/[1-4])([0-9]{8})-[nvasr]$")
    offset = pl.coalesce(published, _LASTING_ID)
    free = pl.concat_str(offset, WORD_CLASS).is_first_distinct()
    named = synsets.with_columns(new_id=pl.when(free).then(offset + "-" + pl.col("pos")))
    unnamed = named.filter(pl.col("new_id").is_null()).select("id", "pos").iter_rows()
    hashed = {id_: new_synset_id(f"lmf:{id_}", pos) for id_, pos in unnamed}
    return named.with_columns(pl.col("new_id").fill_null(pl.col("id").replace(hashed)))


def _members(senses: pl.DataFrame, synsets: pl.DataFrame, texts: pl.DataFrame) -> pl.DataFrame:
    counts = texts.filter(tag="Count").with_columns(
        tagged=pl.col("text").cast(pl.Int64, strict=False)
    )
    refuse(counts.filter(~pl.col("text").str.contains("^[0-9]{1,9}$")), "{text!r} is not a count")
    counts = counts.group_by(id="owner").agg(pl.col("tagged").sum().clip(0, 2**31 - 1))
    # `members` should list senses, but the Open English WordNet lists entries.
    listed = (
        synsets.select(synset="id", member=pl.col("members").str.extract_all(r"\S+"))
        .explode("member")
        .with_row_index("place")
        .unique(["synset", "member"], keep="first")
    )
    senses = _lookup(senses, "synset", synsets, "new_id", "pos").with_row_index("order")
    for column in ("id", "entry"):
        places = listed.rename({"member": column, "place": f"{column}_place"})
        senses = senses.join(places, ["synset", column], "left")
    senses = senses.join(counts, "id", "left").with_columns(word=_word(), part=WORD_CLASS)

    # Entries that differ in case are ranked together: turkey the bird, then Turkey.
    number = pl.col("n").cast(pl.Int64, strict=False).replace(0, None)
    ranks = (
        senses.sort(number, pl.col("lemma") != pl.col("word"), "order", nulls_last=True)
        .unique(["word", "synset"], keep="first", maintain_order=True)
        .select("word", "synset", rank=pl.int_range(1, pl.len() + 1).over("word", "part"))
    )
    return (
        senses.join(ranks, ["word", "synset"])
        .sort("new_id", pl.coalesce("id_place", "entry_place"), "order", nulls_last=True)
        .with_columns(position=pl.int_range(1, pl.len() + 1).over("synset"), key=_sense_key())
    )


def _word() -> pl.Expr:
    return pl.col("lemma").str.to_lowercase()


def _sense_key() -> pl.Expr:
    """The key that a sense states, or else the one that its id spells.

    Editions escape the word in an id differently, and ambiguously, so it is taken from the lemma.
    """
    stated = pl.when(pl.col("identifier").str.contains("%[1-5]:")).then("identifier")
    tail = pl.col("id").str.extract_groups(_ESCAPED_KEY).struct.unnest()
    spelled = pl.concat_str(tail, separator=":").str.replace_many({"-sp-": "_", "-ap-": "'"})
    return pl.coalesce(stated, _word().str.replace_all(" ", "_") + "%" + spelled)


def _synsets(synsets: pl.DataFrame, senses: pl.DataFrame, texts: pl.DataFrame) -> pl.DataFrame:
    """The example of a sense counts as one of its synset."""
    owners = pl.concat(rows.select("id", "new_id") for rows in (synsets, senses))
    text, tag = pl.col("text"), pl.col("tag")
    glosses = (
        _lookup(texts.filter(text != ""), "owner", owners, "new_id")
        .group_by("new_id")
        .agg(definitions=text.filter(tag == "Definition"), examples=text.filter(tag == "Example"))
    )
    return synsets.join(glosses, "new_id", "left").select(
        "pos",
        "examples",
        "item",
        id="new_id",
        definition=pl.col("definitions").list.first(),
        other_definitions=pl.col("definitions").list.slice(1),
        lexfile=pl.col("lexfile").replace("", None),
        ili=pl.col("ili").str.extract("^(i[0-9]+)$"),  # "in" only proposes a new one
    )


def _edges(
    relations: pl.DataFrame, synsets: pl.DataFrame, senses: pl.DataFrame
) -> tuple[pl.DataFrame, list[Note]]:
    ends = pl.concat(
        [synsets.select("id", "new_id"), senses.select("id", "new_id", "lemma")], how="diagonal"
    )
    sources = ends.rename({"new_id": "source", "lemma": "source_lemma"})
    targets = ends.rename({"new_id": "target", "lemma": "target_lemma"})
    edges = relations.rename({"target": "to"})
    edges = _lookup(edges, "owner", sources, "source", "source_lemma")
    edges = _lookup(edges, "to", targets, "target", "target_lemma")

    subtype = pl.col("type")
    name = (
        pl.when((pl.col("relation") != "other") | (subtype.fill_null("") == ""))
        .then("relation")
        .when(subtype.is_in(_PROMOTED))
        .then(subtype)
        .otherwise("other_" + pl.lit(escaped(edges["type"])))
    )
    mixed = pl.col("source_lemma").is_null() != pl.col("target_lemma").is_null()
    notes = noted(
        edges.filter(mixed),
        "edges between a sense and a synset, kept between the synsets",
        "{owner} {relation} {to}",
    )
    lemmas = (pl.when(~mixed).then(column) for column in ("source_lemma", "target_lemma"))
    return edges.select("source", name.alias("relation"), "target", *lemmas), notes
