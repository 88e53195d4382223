"""Weighted terms as a query for a search engine. A term is always text, and never syntax."""

import json
import re
from collections.abc import Callable, Iterable

from lexgraft.core.errors import LexgraftError

Terms = Iterable[tuple[str, float]]
Written = str | dict[str, object]
Writer = Callable[[Terms], Written]


def lucene(terms: Terms, field: str | None = None) -> str:
    r"""A query for Lucene's classic parser, Solr, or a `query_string`.

    >>> print(lucene([("c++", 1.0), ('say "hi"', 0.25)], "body:en"))
    body\:en:("c++"^1.000 OR "say \"hi\""^0.250)
    """
    quoted = [(re.sub(r'["\\]', r"\\\g<0>", term), weight) for term, weight in terms]
    clauses = " OR ".join(f'"{term}"^{weight:.3f}' for term, weight in quoted)
    return re.sub(r"[^\w.]", r"\\\g<0>", field) + f":({clauses})" if field else clauses


def opensearch(terms: Terms, field: str | None = None) -> dict[str, object]:
    """The body of a `_search` request to OpenSearch or Elasticsearch.

    >>> opensearch([("hot dog", 0.5)], "text")["query"]
    {'bool': {'should': [{'match_phrase': {'text': {'query': 'hot dog', 'boost': 0.5}}}]}}
    """

    def clause(term: str, weight: float) -> dict[str, object]:
        phrase = {"query": term, "boost": weight}
        if field:
            return {"match_phrase": {field: phrase}}
        return {"multi_match": phrase | {"type": "phrase", "lenient": True}}

    return {"query": {"bool": {"should": [clause(*term) for term in terms]}}}


SYNTAXES: dict[str, Callable[[Terms, str | None], Written]] = {
    "lucene": lucene,
    "opensearch": opensearch,
}


def writer(syntax: str, field: str | None) -> Writer:
    if syntax not in SYNTAXES:
        raise LexgraftError(f"{syntax!r} is no query syntax; there are {' and '.join(SYNTAXES)}")
    return lambda terms: SYNTAXES[syntax](terms, field)


def as_text(query: Written) -> str:
    return query if isinstance(query, str) else json.dumps(query, ensure_ascii=False)
