"""Named queries, and turning a name, a file or a text and its parameters into a query to run.

A query file opens with comments that describe it, and has a comment to each parameter, such as
`# @param min_weight: number = 0`. Values are bound as RDF terms and never enter the text.
"""

import math
import os
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path

from pyoxigraph import Literal, NamedNode

from lexgraft.core.errors import InputError, NotFoundError, QueryError, did_you_mean
from lexgraft.core.ids import is_synset_id
from lexgraft.core.locations import QUERIES
from lexgraft.core.spelling import as_word
from lexgraft.graph.namespaces import Iris, is_iri
from lexgraft.graph.querying.sparql import variables
from lexgraft.graph.querying.values import Term
from lexgraft.lexicon.identifiers import own_id
from lexgraft.sources.decoding import read_text

FindSynset = Callable[[str], str | None]  # from any tool's id to ours

KINDS = ("word", "synset", "number", "date", "text", "iri")
_PARAMETER = re.compile(rf"#+\s*@param\s+(\w+)\s*:\s*({'|'.join(KINDS)})\s*(?:=\s*(.*))?")
_DATE = re.compile(r"[0-9]{4}(-[0-9]{2}){0,2}")
_NUMBER = re.compile(r"[+-]?[0-9]*\.?[0-9]+")


@dataclass(frozen=True)
class Parameter:
    kind: str  # one of KINDS
    default: str | None = None  # None if a value must be given


@dataclass(frozen=True)
class NamedQuery:
    name: str
    description: str
    parameters: Mapping[str, Parameter]
    text: str


def parse_query(name: str, text: str) -> NamedQuery:
    """Read the description and the parameters in a query's comments.

    >>> parse_query("q", "# Heavy edges.\\n# @param least: number = 0.5\\nASK {}").parameters
    {'least': Parameter(kind='number', default='0.5')}
    """
    text = text.removeprefix("\N{BYTE ORDER MARK}")
    lines = [line.strip() for line in text.splitlines()]
    parameters = {}
    for number, line in enumerate(lines, 1):
        if declared := _PARAMETER.fullmatch(line):
            parameters[declared[1]] = Parameter(declared[2], declared[3])
        elif re.match(r"#+\s*@param", line):
            cause = f"write `# @param NAME: KIND = DEFAULT`, where KIND is {', '.join(KINDS)}"
            raise InputError(name, cause, number)
    opening = takewhile(lambda line: line.startswith("#"), filter(None, lines))
    described = (line.lstrip("# ") for line in opening if not _PARAMETER.fullmatch(line))
    return NamedQuery(name, " ".join(filter(None, described)), parameters, text)


@cache
def named_queries() -> dict[str, NamedQuery]:
    """The queries that come with lexgraft, by name."""
    files = sorted(QUERIES.glob("*.rq"))
    return {file.stem: parse_query(file.stem, file.read_text("utf-8")) for file in files}


def resolve(query: str | Path) -> NamedQuery:
    """The query with this name, or in this file, or with this text."""
    if isinstance(query, str):
        if query in named_queries():
            return named_queries()[query]
        if re.search(r"[{<\n]|^\s*(SELECT|ASK|CONSTRUCT|DESCRIBE|CLEAR|DROP)\s", query, re.I):
            return parse_query("the query", query)
    if not os.path.exists(query):  # noqa: PTH110, as Path takes "" for a folder
        hint = _hint(str(query), named_queries(), "The named queries are")
        raise NotFoundError(f"there is no query or file {str(query)[:200]!r}.{hint}")
    return parse_query(str(query), read_text(Path(query)))


def bind(
    query: NamedQuery, values: Mapping[str, object], iris: Iris, find: FindSynset = own_id
) -> dict[str, Term]:
    """An RDF term for each parameter. A query that declares none has its variables as such."""
    is_declared = query.parameters or query.name in named_queries()
    known = list(query.parameters) if is_declared else variables(query.text)
    for name in values:
        if name not in known:
            hint = _hint(name, known, "It has")
            raise QueryError(f"{query.name} has no parameter {name!r}.{hint}")
    given = {name: parameter.default for name, parameter in query.parameters.items()} | dict(values)
    terms = {}
    for name, value in given.items():
        declared = query.parameters.get(name)
        kind = declared.kind if declared else _likely_kind(name, value)
        if value is None:
            raise QueryError(f"{query.name} needs a value for {name}: --set {name}={kind.upper()}")
        try:
            terms[name] = (
                value if isinstance(value, Term) else _term(kind, _as_text(value), iris, find)
            )
        except ValueError as error:
            raise QueryError(f"the parameter {name} cannot be {value!r}: {error}") from None
    return terms


def _likely_kind(name: str, value: object) -> str:
    if name in ("word", "synset"):
        return name
    if isinstance(value, int | float) or _NUMBER.fullmatch(str(value)):
        return "number"
    if is_synset_id(str(value)):
        return "synset"
    return "iri" if re.match(r"https?://", str(value)) else "text"


def _as_text(value: object) -> str:
    if isinstance(value, Collection) and not isinstance(value, str):
        raise ValueError("it takes one value")
    return str(value)


def _term(kind: str, value: str, iris: Iris, find: FindSynset) -> Term:
    if kind == "word":
        return Literal(as_word(value))
    if kind == "synset":
        if not (synset := own_id(value) or find(value)):
            raise ValueError("it takes a synset id that the build has, such as 02084071-n")
        return NamedNode(iris.of("synset", synset))
    if kind == "number":
        return _number(value)
    if kind == "date" and not _DATE.fullmatch(value):
        raise ValueError("it takes a date, such as 2015, 2015-05 or 2015-05-01")
    if kind == "iri":
        if not is_iri(value):
            raise ValueError("it takes an IRI")
        return NamedNode(value)
    return Literal(value)


def _number(value: str) -> Literal:
    try:
        number = float(value)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError("it takes a number, such as 0.5")
    return Literal(int(value) if value.lstrip("+-").isdecimal() else number)


def _hint(name: str, known: Collection[str], listing: str) -> str:
    return did_you_mean(name, known) or f" {listing} {', '.join(known) or 'none'}."
