"""Expanding a search collection's queries, a call to each, beside the usual ways to do that.

LEXGRAFT_GRAPH names a build with no documents of its own. Each side loads by answering one query,
and has seen none of those that are timed.
"""

import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from timing import DATA, Comparison, measure

import lexgraft
from lexgraft.pipeline.folder import open_build
from lexgraft.pipeline.readers import Readers
from lexgraft.training.search.collection import read_collection

GRAPH = Path(os.environ.get("LEXGRAFT_GRAPH", "output/current"))
COLLECTIONS = ("cranfield", "cisi", "npl")
WITH_DOCUMENTS = "cranfield"  # encoding the others' would take minutes

Expand = Callable[[str], object]


def ours() -> Expand:
    return lexgraft.open(GRAPH).expand


def ours_with_documents(passages: Path) -> Expand:
    from lexgraft.apps.expansion.answering import Expansions
    from lexgraft.apps.expansion.model import shipped_models

    built = open_build(GRAPH).readers()
    readers = Readers({**built.steps, "passages": passages}, built.settings)
    expansions = Expansions(readers.expander, shipped_models())
    return lambda text: expansions.rows("1", text)


def lesk() -> Expand:
    from peers import expand

    return expand


def lesk_and_rm3() -> Expand:
    from lexgraft.training.search.engine import Engine

    engine, synonyms = Engine(_documents()), lesk()
    return lambda text: engine.rm3(" ".join([text, *synonyms(text)]))


def expanding(queries: list[str], side: Callable[..., Expand], *arguments: Path):
    expand = side(*arguments)
    expand("loading the library's wings")
    return lambda: [expand(text) for text in queries]


def run() -> Iterator[Comparison]:
    collections = {name: read_collection(DATA / "retrieval" / name) for name in COLLECTIONS}
    queries = [text for one in collections.values() for text in one.queries.values()]
    yield Comparison(
        f"expand {len(queries)} queries by edges",
        measure(expanding, queries, ours),
        "NLTK's Lesk and synonyms, with no weights",
        measure(expanding, queries, lesk),
        "2x",
    )
    queries = list(collections[WITH_DOCUMENTS].queries.values())
    with tempfile.TemporaryDirectory() as folder:
        _write_passages(Path(folder))
        yield Comparison(
            f"expand {len(queries)} queries by edges and documents",
            measure(expanding, queries, ours_with_documents, Path(folder)),
            "the same, then RM3 on bm25s, with no sentence model",
            measure(expanding, queries, lesk_and_rm3),
            "under 10 ms each",
        )


def _documents() -> list[str]:
    return list(read_collection(DATA / "retrieval" / WITH_DOCUMENTS).documents.values())


def _write_passages(folder: Path) -> None:
    from lexgraft.apps.expansion.indexing import index_passages

    texts, encoder = _documents(), open_build(GRAPH).readers().encoder
    index_passages(texts, sum(map(len, texts)), encoder).write(folder)


if __name__ == "__main__":
    print(*run(), sep="\n")
