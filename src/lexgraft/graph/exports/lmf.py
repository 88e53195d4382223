"""The additions as a WN-LMF 1.4 extension or, with no base to extend, a whole lexicon."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, BinaryIO

import polars as pl
from wn.constants import SENSE_RELATIONS, SYNSET_RELATIONS

from lexgraft.core.errors import NotFoundError
from lexgraft.core.ids import unescape
from lexgraft.core.roles import GLOBAL_WORDNET
from lexgraft.core.rows import Row
from lexgraft.core.schemas import WORD_CLASS, Origin
from lexgraft.graph.namespaces import WIKIDATA, Iris
from lexgraft.graph.syntaxes import XML_ESCAPES
from lexgraft.graph.views.content import Content
from lexgraft.graph.views.credits import TITLE, main_licence, statement
from lexgraft.sources.wordnet.bases import Base

_ID = "lexgraft"
# `wn` asks for these first two lines to the letter.
_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
"""
_ESCAPES = XML_ESCAPES | {"'": "&apos;", "\n": "&#10;", "\t": "&#9;"}
_ESCAPED = re.compile(f"[{''.join(_ESCAPES)}]")


def write_lmf(content: Content, base: Base | None, iris: Iris, file: BinaryIO) -> str:
    """Write the file, and return the lexicons to open in `wn`. With a base, give only additions."""
    if base is None and content.senses.is_empty():
        raise NotFoundError("there is no word to write, and a WN-LMF lexicon needs one")
    elements = [f"{element}\n".encode() for element in _Lexicon(content, base).elements()]
    # `wn` skips a version that it has already, so other content must have another version.
    digest = hashlib.sha256()
    for element in elements:
        digest.update(element)
    tag, version = "LexiconExtension" if base else "Lexicon", digest.hexdigest()[:12]
    about = {
        "id": _ID,
        "label": TITLE,
        "language": "en",
        "email": "",
        "license": main_licence(content.credits) or "",
        "version": version,
        "url": iris.base,
        "dc:rights": statement(content.credits),
    }
    file.write(f"{_HEAD}<{tag}{_attributes(about)}>\n".encode())
    file.writelines(elements)
    file.write(f"</{tag}>\n</LexicalResource>\n".encode())
    return f"{base.id}:{base.version} {_ID}:{version}" if base else f"{_ID}:{version}"


class _Lexicon:
    def __init__(self, content: Content, base: Base | None) -> None:
        self._content, self._base = content, base
        self._external = base.synsets if base else {}
        self._members = _grouped(content.senses, "synset")
        self._links = _grouped(content.links, "synset")
        self._items = dict(content.items.select("synset", WIKIDATA + pl.col("item")).iter_rows())
        edges = content.directions.join(
            content.edges.select("id", "weight"), on="id", maintain_order="left"
        )
        self._edges = _grouped(edges, "source", "source_lemma")

    def elements(self) -> Iterator[str]:
        if self._base:
            yield _element("Extends", {"ref": self._base.id, "version": self._base.version})
        senses = self._content.senses.with_columns(WORD_CLASS)
        ordered = senses.sort("lemma", "pos", "rank", "synset")
        for (lemma, pos), rows in _grouped(ordered, "lemma", "pos").items():
            yield self._entry(lemma, pos, rows)
        yield from map(self._synset, self._content.synsets.iter_rows(named=True))

    def _entry(self, lemma: str, pos: str, rows: list[Row]) -> str:
        senses = list(map(self._sense, rows))
        if self._base and (known := self._base.entries.get((lemma, pos))):
            return _element("ExternalLexicalEntry", {"id": known}, senses)
        form = _element("Lemma", {"writtenForm": lemma, "partOfSpeech": pos})
        return _element("LexicalEntry", {"id": _name(lemma, pos)}, [form, *senses])

    def _sense(self, sense: Row) -> str:
        synset, lemma = sense["synset"], sense["lemma"]
        about = {
            "id": _name(lemma, synset),
            "synset": self._synset_id(synset),
            "n": sense["rank"],
            "dc:identifier": sense["key"],
            "status": _status(sense),
        }
        counts = [_text("Count", str(sense["tagged"]))] if sense["tagged"] else []
        return _element("Sense", about, [*self._relations(synset, lemma), *counts])

    def _synset(self, synset: Row) -> str:
        id_, relations = synset["id"], self._relations(synset["id"], None)
        if id_ in self._external:
            return _element("ExternalSynset", {"id": self._external[id_]}, relations)
        members = " ".join(_name(sense["lemma"], id_) for sense in self._members[id_,])
        article = next(iter(self._links[id_,]), {})
        about = {
            "id": self._synset_id(id_),
            "ili": synset["ili"] or "",
            "partOfSpeech": synset["pos"],
            "members": members or None,
            "lexfile": synset["lexfile"],
            "dc:identifier": self._items.get(id_),
            "dc:title": article.get("title"),
            "dc:source": article.get("url"),
            "status": _status(synset),
            "confidenceScore": synset["confidence"],
        }
        definitions = [synset["definition"], *(synset["other_definitions"] or ())]
        children = [
            *(_text("Definition", definition) for definition in definitions if definition),
            *relations,
            *(_text("Example", example) for example in synset["examples"] or ()),
        ]
        return _element("Synset", about, children)

    def _relations(self, synset: str, lemma: str | None) -> list[str]:
        """Both directions of an edge are written, since `wn` infers neither from the other."""
        tag = "SynsetRelation" if lemma is None else "SenseRelation"
        types = SYNSET_RELATIONS if lemma is None else SENSE_RELATIONS
        elements = []
        for edge in self._edges.get((synset, lemma), ()):
            relation, target = edge["relation"], edge["target"]
            subtype = unescape(relation[6:]) if relation.startswith("other_") else relation
            relation = GLOBAL_WORDNET.get(edge["role"], relation)
            about = {
                "relType": relation if relation in types else "other",
                "target": _name(edge["target_lemma"], target) if lemma else self._synset_id(target),
                "dc:type": None if edge["relation"] in types else subtype,
                "dc:subject": edge["role"],
                "dc:description": edge["pattern"],
                "status": _status(edge),
                "note": None if edge["weight"] is None else f"weight {edge['weight']}",
                "confidenceScore": edge["confidence"],
            }
            elements.append(_element(tag, about))
        return elements

    def _synset_id(self, synset: str) -> str:
        return self._external.get(synset) or f"{_ID}-{synset}"


def _grouped(rows: pl.DataFrame, *keys: str) -> dict[tuple[Any, ...], list[Row]]:
    groups = defaultdict(list)
    for row in rows.iter_rows(named=True):
        groups[tuple(row[key] for key in keys)].append(row)
    return groups


def _status(row: Row) -> str | None:
    return None if row["origin"] == Origin.WORDNET else str(row["origin"])


def _name(lemma: str, ending: str) -> str:
    """An XML name for an entry or a sense, which no other lemma and no synset has.

    >>> _name("x ray", "n"), _name("x-ray", "n")
    ('lexgraft.x_ray-n', 'lexgraft.x.2d.ray-n')
    """
    spelt = re.sub("[^A-Za-z0-9 ]", lambda mark: f".{ord(mark[0]):x}.", lemma)
    return f"{_ID}.{spelt.replace(' ', '_')}-{ending}"


def _element(tag: str, about: Row, children: list[str] | None = None) -> str:
    if not children:
        return f"<{tag}{_attributes(about)}/>"
    inside = "\n".join(children).replace("\n", "\n  ")
    return f"<{tag}{_attributes(about)}>\n  {inside}\n</{tag}>"


def _text(tag: str, text: str) -> str:
    return f"<{tag}>{_escaped(text)}</{tag}>"


def _attributes(about: Row) -> str:
    return "".join(f' {k}="{_escaped(str(v))}"' for k, v in about.items() if v is not None)


def _escaped(text: str) -> str:
    return _ESCAPED.sub(lambda mark: _ESCAPES[mark[0]], text)
