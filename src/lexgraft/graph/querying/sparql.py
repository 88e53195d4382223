"""Checking a query's text before it runs.

Oxigraph shows no syntax tree, and its grammar needs no space around a keyword (`trueSERVICE:x{}`),
so no second tokeniser could be trusted to agree with it. We ask the parser itself: a word is used
as a keyword if misspelling it breaks the query. In a string, comment, IRI or name it does not.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from pyoxigraph import Literal, Store, Variable

from lexgraft.core.errors import QueryError
from lexgraft.graph.querying.mistakes import syntax_error

MOST_CHARACTERS = 1_000_000

_NOT_CODE = re.compile(
    r"""'''(?:\\.|[^\\])*?''' | \"\"\"(?:\\.|[^\\])*?\"\"\"
      | '(?:\\.|[^\\'\n])*' | "(?:\\.|[^\\"\n])*"
      | <[^<>"{}|^`\s]*> | \\. | \#[^\n\r]*""",
    re.VERBOSE | re.DOTALL,
)
_SELECT = re.compile(r"(?<![\w?$:.-])SELECT(?![\w:-])\s*(?:(?:DISTINCT|REDUCED)\b\s*)?", re.I)
_UPDATE = re.compile(
    r"(?:\s|BASE\b|PREFIX\s+\S*?:)*(INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|ADD|MOVE|COPY|WITH)\b",
    re.I,
)


@dataclass(frozen=True)
class Checked:
    """A query that is safe to run."""

    text: str
    names_dataset: bool  # it has FROM or FROM NAMED
    hidden: frozenset[str]  # variables that are selected only so that they can be bound
    order: list[str] | None  # the order of the columns of SELECT *


def variables(query: str) -> list[str]:
    """The variables of a query, in the order of their first use.

    >>> variables('SELECT * { ?sense lg:word $word }  # and not ?this')
    ['sense', 'word']
    """
    return list(dict.fromkeys(re.findall(r"[?$](\w+)", code_of(query))))


def check(query: str, bound: Collection[str], prefixes: Mapping[str, str]) -> Checked:
    """Refuse what is no query or reaches outside, and make the `bound` variables bindable."""
    if len(query) > MOST_CHARACTERS:
        raise QueryError(f"the query is longer than {MOST_CHARACTERS:,} characters")
    # The text as given reaches the parser only once it is known to hold no SERVICE.
    if fault := _fault(_misspelt(query, "service"), prefixes):
        as_graph = re.sub(r"service(\s*silent)?", "graph", query, flags=re.I)
        if as_graph != query and not _fault(as_graph, prefixes):
            raise QueryError("SERVICE is refused: a query reads this build and makes no request")
        raise _explained(query, fault, prefixes)
    without_from = _misspelt(query, "from")
    names_dataset = without_from != query and bool(_fault(without_from, prefixes))

    selects = list(_SELECT.finditer(code_of(query)))
    starred = bool(selects) and query[selects[0].end() :].startswith("*")
    order = variables(query) if starred else None
    # Oxigraph binds a variable only where it is selected, so select it wherever it is not yet.
    hidden = set()
    for select in reversed(selects):
        before = query[: select.end()]
        for name in bound:
            for column in (f"?{name}", f"(SAMPLE(?{name}) AS ?{name})"):
                wider = f"{before} {column} {query[select.end() :]}"
                if not _fault(_misspelt(wider, "service"), prefixes):
                    query = wider
                    hidden |= {name} if select is selects[0] else set()
                    break
    return Checked(query, names_dataset, frozenset(hidden), order)


def substituted(query: str, bindings: Mapping[str, object], prefixes: Mapping[str, str]) -> str:
    """A checked query for another engine: its prefixes declared, and RDF terms for its variables.

    The protocol has no way to bind, and VALUES does not reach into a subquery.

    >>> substituted("SELECT ?w { ?s ?p ?w }", {"w": Literal('5" nail')}, {})
    'SELECT ("5\\\\" nail" AS ?w) { ?s ?p "5\\\\" nail" }'
    """
    code, selected = code_of(query), set()
    uses = re.finditer(r"\bBOUND\s*\(\s*[?$](\w+)\s*\)|[?$](\w+)", code, re.I)
    for use in reversed([use for use in uses if (use[1] or use[2]) in bindings]):
        name = use[1] or use[2]
        term = bindings[name]  # as text, it is quoted and escaped
        spellings = ["(true)"] if use[1] else [f"{term}", f"({term} AS ?{name})", f"({term})"]
        for spelling in spellings:
            changed = f"{query[: use.start()]}{spelling}{query[use.end() :]}"
            if not _fault(_misspelt(changed, "service"), prefixes):
                query = changed
                selected |= {name} if spelling.endswith(f"?{name})") else set()
                break
        else:
            if name not in selected:
                raise QueryError(f"the parameter {name} cannot be bound where the query uses it")
    used = set(re.findall(r"([\w-]+):", code)) - set(re.findall(r"(?i)PREFIX\s*([\w-]+):", code))
    return "".join(f"PREFIX {p}: <{prefixes[p]}>\n" for p in prefixes if p in used) + query


def code_of(query: str) -> str:
    """The query with its strings, IRIs and comments blanked out. Safety never rests on this."""
    return _NOT_CODE.sub(lambda found: " " * len(found[0]), query)


def _misspelt(query: str, keyword: str) -> str:
    def spoil(found: re.Match[str]) -> str:
        return found[0][:2] + ("Q" if found[0][2].isupper() else "q") + found[0][3:]

    return re.sub(keyword, spoil, query, flags=re.I)


def _fault(query: str, prefixes: Mapping[str, str]) -> str | None:
    """What the parser holds against a query."""
    try:
        # Binding a variable that the query lacks stops Oxigraph between parsing and evaluation.
        absent = {Variable("lexgraft_parse_only"): Literal("")}
        Store().query(query, prefixes=dict(prefixes), substitutions=absent)  # type: ignore[arg-type]
    except SyntaxError as error:
        return str(error)
    except RuntimeError:
        pass
    return None


def _explained(query: str, fault: str, prefixes: Mapping[str, str]) -> QueryError:
    code = code_of(query)
    if update := _UPDATE.match(code):
        return QueryError(f"{update[1].upper()} is refused: a build is read-only")
    return syntax_error(
        query, code, fault, prefixes, lambda mended: _fault(_misspelt(mended, "service"), prefixes)
    )
