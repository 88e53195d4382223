"""Streaming WN-LMF into flat records, each with the line that it stands on."""

import re
from typing import IO, NoReturn
from xml.parsers import expat

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.core.ids import wikidata_item

Attributes = dict[str, str]

_CHUNK_BYTES = 2**20
_DTD_ADDRESS = re.compile(rb"""(<!DOCTYPE\s+\w+\s+)SYSTEM(\s+)(?:"[^"]*"|'[^']*')""")
_MAX_DEPTH = 32
COLUMNS = {
    "entries": ("id", "lemma", "pos"),
    "forms": ("entry", "form"),
    "senses": ("id", "entry", "synset", "n", "identifier"),
    "synsets": ("id", "pos", "ili", "members", "lexfile", "item"),
    "relations": ("owner", "relation", "target", "type"),
    "texts": ("owner", "tag", "text"),
}
_LEXICONS = ("Lexicon", "LexiconExtension")
_ENTRIES = ("LexicalEntry", "ExternalLexicalEntry")
_SENSES = ("Sense", "ExternalSense")
_SYNSETS = ("Synset", "ExternalSynset")
_PARENTS = {
    **dict.fromkeys(_LEXICONS, ("LexicalResource",)),
    **dict.fromkeys(_ENTRIES + _SYNSETS, _LEXICONS),
    **dict.fromkeys(("Lemma", "Form", *_SENSES), _ENTRIES),
    **dict.fromkeys(("SenseRelation", "Count"), _SENSES),
    **dict.fromkeys(("SynsetRelation", "Definition"), _SYNSETS),
    "Example": _SENSES + _SYNSETS,
    "Extends": ("LexiconExtension",),
}


class Records:
    """The contents of some WN-LMF files. No DTD is fetched, and no entity is expanded."""

    def __init__(self) -> None:
        self.lexicons: list[Attributes] = []  # with their `file`, and the id that each `extends`
        self._rows: dict[str, list[tuple[object, ...]]] = {name: [] for name in COLUMNS}
        self._frames: dict[str, list[pl.DataFrame]] = {name: [] for name in COLUMNS}
        self._open: list[tuple[str, str | None]] = []  # each open element's tag and id
        self._text: list[str] = []
        self._file = ""
        self._parser = expat.ParserCreate()

    def take(self, name: str) -> pl.DataFrame:
        """Hand over the records of one kind, with the number of their `lexicon`."""
        files = pl.Series([lexicon["file"] for lexicon in self.lexicons])
        rows = pl.concat(self._frames.pop(name), rechunk=True)
        return rows.with_columns(file=files.gather(rows["lexicon"]))

    def parse(self, name: str, stream: IO[bytes]) -> None:
        self._file = name
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.EntityDeclHandler = lambda *_: self._fail("WN-LMF may not declare entities")
        try:
            self._feed(stream)
        except expat.ExpatError as error:
            cause = f"this is not whole, well-formed XML: {expat.ErrorString(error.code)}"
            raise InputError(name, cause, error.lineno) from error
        except (LookupError, ValueError) as error:  # how expat refuses an encoding
            self._fail(f"the file cannot be read: {error}")
        if not self.lexicons:
            self._fail("the file holds no lexicon")

    def _feed(self, stream: IO[bytes]) -> None:
        # While a DTD is named but unread, expat drops unknown entities from the text in silence.
        chunk = _DTD_ADDRESS.sub(rb"\1\2", stream.read(_CHUNK_BYTES), count=1)
        if chunk.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
            self._fail(
                "this is JSON, such as WN-LMF's JSON form, which is not read. Give WN-LMF as XML, "
                "a WNDB folder, or OntoLex as RDF"
            )
        while chunk:
            self._parser.Parse(chunk)
            self._pack()
            chunk = stream.read(_CHUNK_BYTES)
        self._parser.Parse(b"", True)
        self._pack()

    def _pack(self) -> None:
        """Move the rows into frames, where they take a fraction of the memory."""
        for name, rows in self._rows.items():
            texts = dict.fromkeys(COLUMNS[name], pl.String)
            schema = {"lexicon": pl.Int64, "line": pl.Int64} | texts
            self._frames[name].append(pl.DataFrame(rows, schema, orient="row"))
            rows.clear()

    def _start(self, tag: str, attributes: Attributes) -> None:
        if not self._open and tag != "LexicalResource":
            self._fail(f"this is not WN-LMF: it opens with <{tag}>, not <LexicalResource>")
        if len(self._open) > _MAX_DEPTH:
            self._fail(f"elements are nested more than {_MAX_DEPTH} deep")
        if tag in _PARENTS:
            parent, owner = self._open[-1]
            if parent not in _PARENTS[tag]:
                self._fail(f"<{tag}> cannot stand inside <{parent}>")
            try:
                self._record(tag, attributes, owner)
            except KeyError as missing:
                self._fail(f"<{tag}> lacks the attribute {missing}")
        self._open.append((tag, attributes.get("id")))

    def _record(self, tag: str, attributes: Attributes, owner: str | None) -> None:
        get = attributes.get
        match tag:
            case "SynsetRelation" | "SenseRelation":
                relation, target = attributes["relType"], attributes["target"]
                self._add("relations", owner, relation, target, get("dc:type"))
            case "Sense":
                id_, synset = attributes["id"], attributes["synset"]
                self._add("senses", id_, owner, synset, get("n"), get("dc:identifier"))
            case "Lemma":
                self._add("entries", owner, attributes["writtenForm"], attributes["partOfSpeech"])
            case "Definition" | "Example" | "Count":
                self._parser.CharacterDataHandler = self._text.append
            case "Synset":
                optional = get("partOfSpeech"), get("ili"), get("members"), get("lexfile")
                links = filter(None, map(get, ("wikidata", "dc:identifier", "dc:source")))
                item = next(filter(None, map(wikidata_item, links)), None)
                self._add("synsets", attributes["id"], *optional, item)
            case "Form":
                self._add("forms", owner, attributes["writtenForm"])
            case "Extends":
                self.lexicons[-1]["extends"] = get("ref") or attributes["id"]
            case _ if "id" not in attributes:
                raise KeyError("id")
            case "Lexicon" | "LexiconExtension":
                self.lexicons.append(attributes | {"file": self._file})

    def _end(self, tag: str) -> None:
        self._open.pop()
        if tag in ("Definition", "Example", "Count"):
            self._add("texts", self._open[-1][1], tag, " ".join("".join(self._text).split()))
            self._text.clear()
            self._parser.CharacterDataHandler = None

    def _add(self, kind: str, *values: str | None) -> None:
        self._rows[kind].append((len(self.lexicons) - 1, self._parser.CurrentLineNumber, *values))

    def _fail(self, cause: str) -> NoReturn:
        raise InputError(self._file, cause, self._parser.CurrentLineNumber)
