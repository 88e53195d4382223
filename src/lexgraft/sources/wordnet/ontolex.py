"""Reading a wordnet in OntoLex RDF, by restating it as the records of WN-LMF."""

import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.core.ids import unescape
from lexgraft.core.schemas import CREDITS
from lexgraft.sources.wordnet.lmf import assemble
from lexgraft.sources.wordnet.lmf_parser import COLUMNS, Attributes
from lexgraft.sources.wordnet.publishers import published_as
from lexgraft.sources.wordnet.rdf_parser import Statements
from lexgraft.sources.wordnet.stated import Note, Stated, noted

_PARTS_OF_SPEECH = {
    "noun": "n",
    "verb": "v",
    "adjective": "a",
    "adjectivesatellite": "s",
    "adverb": "r",
}
_RELATION = re.compile(  # the terms of GWA's that lead to other nodes are no relations
    "lg:related$|wn:(?!(count|definition|example|ili|iliDefinition|memberList|"
    "partOfSpeech|senseSubcat)$)"
)
_ENGLISH = pl.col("language").str.contains("^(eng?(-.*)?)?$")
_VALUE = pl.col("value")


def read_ontolex(path: Path) -> Stated:
    said = Statements(path)
    written = said.of("lemon:writtenRep")
    english = written.filter(_ENGLISH)
    spellings = (english if english.height else written).select(form="id", text="value")
    entries = _forms(said, "lemon:canonicalForm", spellings).unique(
        "id", keep="first", maintain_order=True
    )
    entries = _with(entries.rename({"text": "lemma"}), _parts_of_speech(said))
    senses, sense_notes = _senses(said, entries)
    if senses.is_empty():
        cause = "no OntoLex sense joins an entry to a concept; of lexgraft's exports, any RDF "
        raise InputError(path, cause + "but the owl kind can be read")
    synsets = _synsets(said, senses)
    ends = pl.concat([synsets["id"], senses["id"]])
    relations, relation_notes = _relations(said, ends)
    records = {
        "entries": entries,
        "forms": _forms(said, "lemon:otherForm", spellings).select(entry="id", form="text"),
        "senses": senses,
        "synsets": synsets,
        "relations": relations,
        "texts": _texts(said, only_english=english.height > 0),
    }

    def take(name: str) -> pl.DataFrame:
        rows = records.pop(name)
        absent = (pl.lit(None, pl.String).alias(c) for c in COLUMNS[name] if c not in rows.columns)
        place = {"lexicon": pl.lit(0), "file": pl.lit(str(path)), "line": pl.lit(None, pl.Int64)}
        return rows.with_columns(absent, **place).select(*COLUMNS[name], *place)

    lexicon = _lexicon(said, path, synsets["id"][0]) | {"language": "en" if english.height else ""}
    stated = assemble([lexicon], take)
    sources = _sources(said)
    return replace(
        stated,
        credits=sources if "wordnet" in sources["kind"] else stated.credits,
        notes=[*sense_notes, *relation_notes, *stated.notes],
        lmf_ids=pl.DataFrame(),  # an IRI is no id in WN-LMF
    )


def _with(rows: pl.DataFrame, *others: pl.DataFrame) -> pl.DataFrame:
    for other in others:
        rows = rows.join(other, "id", "left", maintain_order="left")
    return rows


def _forms(said: Statements, link: str, spellings: pl.DataFrame) -> pl.DataFrame:
    forms = said.of(link).select("id", form="value")
    return forms.join(spellings, "form", maintain_order="left_right").select("id", "text")


def _parts_of_speech(said: Statements) -> pl.DataFrame:
    name = pl.col("pos").str.extract(r"([A-Za-z_]+)$").str.to_lowercase().str.replace("_", "")
    return said.first("pos", "wn:partOfSpeech", "lexinfo:partOfSpeech").with_columns(
        name.replace(_PARTS_OF_SPEECH)
    )


def _both_ways(said: Statements, column: str, forth: list[str], back: list[str]) -> pl.DataFrame:
    """Each sense's one entry or synset, whichever of the two names the other."""
    backward = said.of(*back).select(pl.col("value").alias("id"), pl.col("id").alias(column))
    return pl.concat([backward, said.first(column, *forth)]).unique(
        "id", keep="first", maintain_order=True
    )


def _senses(said: Statements, entries: pl.DataFrame) -> tuple[pl.DataFrame, list[Note]]:
    of_entry = _both_ways(said, "entry", ["lemon:isSenseOf"], ["lemon:sense", "wn:sense"])
    meanings = ["lemon:isLexicalizedSenseOf", "lemon:reference"]
    of_synset = _both_ways(said, "synset", meanings, ["lemon:lexicalizedSense"])
    senses = of_entry.join(of_synset, "id", "full", coalesce=True, maintain_order="left_right")
    whole = pl.col("entry").is_in(entries["id"].implode()) & pl.col("synset").is_not_null()
    whole = whole.fill_null(False)
    numbers = said.first("n", "lg:rank", "wn:n"), said.first("position", "lg:position")
    keys = said.first("identifier", "lg:senseKey", "dc:identifier")
    note = "senses with no synset, or no word in the wordnet's language, left out"
    return _with(senses.filter(whole), *numbers, keys), noted(senses.filter(~whole), note, "{id}")


def _synsets(said: Statements, senses: pl.DataFrame) -> pl.DataFrame:
    named = pl.concat([said.typed("lemon:LexicalConcept"), senses.select(id="synset")])
    ilis = said.of("wn:ili", "skos:exactMatch", "owl:sameAs").select(
        "id", ili=_VALUE.str.extract(r"(?:^|globalwordnet\.org/ili/)(i[0-9]+)$")
    )
    items = said.of("skos:exactMatch", "owl:sameAs", "skos:closeMatch").select(
        "id", item=_VALUE.str.extract(r"wikidata\.org/entity/(Q[0-9]+)$")
    )
    placed = senses.drop_nulls("position").sort(
        pl.col("position").cast(pl.Int64, strict=False), maintain_order=True
    )
    members = pl.concat([placed.select("synset", "id"), _listed_members(said)])
    return _with(
        named.unique(maintain_order=True),
        _parts_of_speech(said),
        *(links.drop_nulls().unique("id", keep="first") for links in (ilis, items)),
        members.group_by(key="synset")
        .agg(members=pl.col("id").str.join(" "))
        .rename({"key": "id"}),
        said.first("lexfile", "wn:lexfile", "dc:subject"),
    )


def _listed_members(said: Statements) -> pl.DataFrame:
    heads, tails = (dict(said.first("to", link).iter_rows()) for link in ("rdf:first", "rdf:rest"))
    members = []
    for synset, cell in said.first("list", "wn:memberList").iter_rows():
        while cell in heads:
            members.append((synset, heads.pop(cell)))  # so that a list that loops still ends
            cell = tails.get(cell)
    return pl.DataFrame(members, dict.fromkeys(("synset", "id"), pl.String), orient="row")


def _texts(said: Statements, only_english: bool) -> pl.DataFrame:
    """A text is a literal, or else a node with an `rdf:value`."""
    inner = said.of("rdf:value").select(value="id", text="value", inner="language")
    tags = {
        "Definition": ("skos:definition", "wn:definition", "lg:otherDefinition"),
        "Example": ("skos:example", "wn:example"),
        "Count": ("lg:tagCount", "wn:count"),
    }
    texts = pl.concat(said.of(*names).with_columns(tag=pl.lit(tag)) for tag, names in tags.items())
    texts = texts.join(inner, "value", "left", maintain_order="left_right").select(
        "tag",
        owner="id",
        text=pl.when(pl.col("language").is_null()).then("text").otherwise("value"),
        language=pl.coalesce("language", "inner"),
    )
    wanted = texts.drop_nulls("text").filter(_ENGLISH if only_english else True)
    return wanted.unique(["tag", "owner", "text"], keep="first", maintain_order=True)


def _relations(said: Statements, ends: pl.Series) -> tuple[pl.DataFrame, list[Note]]:
    """A relation is a triple, a `vartrans` node, or both."""
    nodes = said.first("owner", "lemon:source")
    nodes = _with(nodes, said.first("name", "lemon:category"), said.first("target", "lemon:target"))
    triples = (
        said.of(name)
        .filter(pl.col("language").is_null())
        .select(owner="id", name=pl.lit(name), target="value")
        for name in filter(_RELATION.match, said.properties)
    )
    stated = pl.concat([*triples, nodes.drop("id")]).unique(maintain_order=True)
    stated = stated.filter(pl.col("owner").is_in(ends.implode()))
    whole = (pl.col("target").is_in(ends.implode()) & pl.col("name").is_not_null()).fill_null(False)
    kinds = pl.DataFrame(
        [(name, *_relation(name)) for name in stated["name"].drop_nulls().unique()],
        dict.fromkeys(("name", "relation", "type"), pl.String),
        orient="row",
    )
    note = "edges with no type, or to what the file does not define, left out"
    notes = noted(stated.filter(~whole), note, "{owner} {name} {target}")
    return stated.filter(whole).join(kinds, "name", maintain_order="left"), notes


def _relation(name: str) -> tuple[str, str | None]:
    """A term as WN-LMF's `relType` and `dc:type`.

    >>> _relation("wn:hypernym"), _relation("wn:other_made_by"), _relation("urn:x#madeBy")
    (('hypernym', None), ('other', 'made by'), ('other', 'madeBy'))
    """
    local = re.split("[:/#]", name)[-1]
    if local.startswith("other_"):
        return "other", unescape(unquote(local.removeprefix("other_")))
    is_known = name.startswith(("wn:", "lg:")) and re.fullmatch("[a-z_]+", local)
    return (local, None) if is_known else ("other", local)


def _lexicon(said: Statements, path: Path, a_synset: str) -> Attributes:
    described = _with(
        said.typed("lemon:Lexicon"),
        said.first("label", "rdfs:label", "dc:title"),
        said.first("version", "owl:versionInfo"),
        said.first("license", "cc:license", "dc:license"),
        said.first("dc:rights", "dc:rights"),
    )
    stated = {k: v for row in described.head(1).to_dicts() for k, v in row.items() if v}
    return stated | {"id": path.name, "file": str(path)} | published_as(a_synset)


def _sources(said: Statements) -> pl.DataFrame:
    """The credits of one of our own exports. Their `rights` open with a name and a licence."""
    sources = _with(
        said.typed("lg:Source"),
        said.first("name", "rdfs:label"),
        said.first("kind", "dc:type"),
        said.first("version", "owl:versionInfo"),
        said.first("url", "lg:page"),
        said.first("rights", "dc:rights"),
    )
    parts = r"(?s)^[^\n]*(?:\nLicence: (?<licence>[^\n]*))?(?:\n(?<notice>.*))?$"
    return CREDITS.conform(
        sources.with_columns(pl.col("rights").str.extract_groups(parts)).unnest("rights")
    )
