"""Writing the RDF store from the tables."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pyoxigraph as ox

from lexgraft.core.progress import bar
from lexgraft.core.tables import Tables
from lexgraft.core.workers import in_order
from lexgraft.graph.namespaces import Iris
from lexgraft.graph.syntaxes import n_quads
from lexgraft.graph.views.content import Content
from lexgraft.graph.views.lexical import lexical_view
from lexgraft.graph.views.vocabulary import vocabulary

_BYTES_AT_ONCE = 20_000_000  # of N-Quads; loading them takes five times as much memory
# While loads arrive, a thread of RocksDB's merges all their files over and over, and only its last
# pass counts. More loaders than cores leave it little time to waste.
_LOADERS = 8


def write_store(tables: Tables, base: str, folder: Path) -> None:
    """Write the lexical view into a new store in `folder`."""
    iris, store = Iris(base), ox.Store(folder)
    blocks = bar(list(lexical_view(Content.read(tables), iris)), "loading the store")
    chunks = (chunk for block in blocks for chunk in block.chunks(in_graphs=True))
    with ThreadPoolExecutor(_LOADERS) as pool:
        load = partial(store.bulk_load, format=ox.RdfFormat.N_QUADS, lenient=True)
        batches = _batches(n_quads(chunks, iris.prefixes))
        list(in_order(lambda batch: pool.submit(load, batch).result, batches, ahead=_LOADERS))
    store.extend(vocabulary(iris))
    store.optimize()  # each load left files of its own, and a look-up would search them all
    store.flush()


def _batches(texts: Iterable[bytes]) -> Iterator[bytes]:
    batch: list[bytes] = []
    for text in texts:
        batch.append(text)
        if sum(map(len, batch)) >= _BYTES_AT_ONCE:
            yield b"".join(batch)
            batch = []
    yield b"".join(batch)
