"""Refusing the RDF files that Oxigraph would misread, crash on or never finish."""

import re
from functools import partial
from pathlib import Path
from xml.parsers import expat

import numpy as np

from lexgraft.core.errors import InputError
from lexgraft.sources.streams import opened

_LONGEST_ENTITY = 500  # characters; in RDF/XML they stand for namespaces
_MAX_DEPTH, _MAX_XML_DEPTH = 100, 2048  # some writers of RDF/XML nest whatever they can
_ALL_BUT_BRACES = re.compile(rb'(?s)(?:[^"{}]++|"(?:[^"\\]++|\\.)*+"?)++')
_CHUNK_BYTES = 2**20


def check_xml(path: Path) -> None:
    """Oxigraph expands entities without bound, and takes a file that is cut off for a whole one."""
    parser, lengths = expat.ParserCreate(), dict[str, int]()
    depth = 0

    def step(by: int, *_: object) -> None:
        nonlocal depth
        if (depth := depth + by) > _MAX_XML_DEPTH:
            cause = f"its elements are nested more than {_MAX_XML_DEPTH:,} deep"
            raise InputError(path, cause, parser.CurrentLineNumber)

    def declared(name: str, _: bool, value: str | None, *__: object) -> None:
        inner = re.findall("&([^;]*);", value or "")
        lengths[name] = len(value or "") + sum(lengths.get(one, 0) for one in inner)
        if lengths[name] > _LONGEST_ENTITY:
            cause = f"the XML entity {name} stands for over {_LONGEST_ENTITY} characters"
            raise InputError(path, cause, parser.CurrentLineNumber)

    parser.EntityDeclHandler = declared
    parser.StartElementHandler, parser.EndElementHandler = partial(step, 1), partial(step, -1)
    with opened(path) as stream:
        try:
            parser.ParseFile(stream)
        except expat.ExpatError as error:
            cause = f"this is not whole, well-formed RDF: {expat.ErrorString(error.code)}"
            raise InputError(path, cause, error.lineno) from None
        except (LookupError, ValueError) as error:  # how expat refuses an encoding
            raise InputError(path, f"the file cannot be read: {error}") from None


def check_json(path: Path) -> None:
    """Oxigraph's time grows with the square of the depth."""
    with opened(path) as stream:
        features = np.frombuffer(_ALL_BUT_BRACES.sub(b"", stream.read()), np.uint8)
    if np.where(features == ord("{"), 1, -1).cumsum().max(initial=0) > _MAX_DEPTH:
        raise InputError(path, f"its objects are nested more than {_MAX_DEPTH} deep")


def check_triple_terms(path: Path) -> None:
    """Oxigraph follows them by recursion, until its stack overflows."""
    depth = 0
    with opened(path) as stream:
        while lines := stream.read(_CHUNK_BYTES) + stream.readline():
            for mark in re.finditer(rb"<<\(|\)>>", lines) if depth or b"<<(" in lines else ():
                if (depth := max(depth + (1 if mark[0] == b"<<(" else -1), 0)) > _MAX_DEPTH:
                    raise InputError(path, f"its triples are nested more than {_MAX_DEPTH} deep")
