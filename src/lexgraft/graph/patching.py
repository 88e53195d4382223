"""A store that differs a little from a build's own, which is never written to.

RocksDB never changes its big files. So the copy only links to them, and holds the difference.
"""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import polars as pl
import pyoxigraph as ox

from lexgraft.core.batching import batched
from lexgraft.core.tables import Tables
from lexgraft.graph.namespaces import Iris
from lexgraft.graph.syntaxes import n_quads
from lexgraft.graph.views.blocks import Block
from lexgraft.graph.views.content import Content
from lexgraft.graph.views.lexical import lexical_view
from lexgraft.graph.views.vocabulary import vocabulary

_QUADS_AT_ONCE = 20_000


def write_patched(store: Path, base: str, stored: Tables, wanted: Tables, copy: Path) -> None:
    """Make `copy` the store of the `wanted` tables, given that of the `stored` ones."""
    removed, added = _difference(stored, wanted, iris := Iris(base))
    _link(store, copy)
    _patch(copy, removed, added.union(vocabulary(iris)))  # which a store of format 1 lacks


def _link(store: Path, copy: Path) -> None:
    for file in store.iterdir():
        if file.suffix == ".sst":
            with suppress(OSError):  # Windows may not allow links
                (copy / file.name).symlink_to(file.resolve())
                continue
        shutil.copyfile(file, copy / file.name)


def _difference(stored: Tables, wanted: Tables, iris: Iris) -> tuple[set[ox.Quad], set[ox.Quad]]:
    """The quads to remove, and those to add."""
    old, new = set[ox.Quad](), set[ox.Quad]()
    views = (lexical_view(Content.read(tables), iris) for tables in (stored, wanted))
    for before, after in zip(*views, strict=True):
        if not before.rows.equals(after.rows):
            hashes = before.rows.hash_rows(), after.rows.hash_rows()
            old.update(_quads(before, ~hashes[0].is_in(hashes[1].implode()), iris))
            new.update(_quads(after, ~hashes[1].is_in(hashes[0].implode()), iris))
    return old - new, new - old


def _quads(block: Block, chosen: pl.Series, iris: Iris) -> Iterator[ox.Quad]:
    for text in n_quads(
        replace(block, rows=block.rows.filter(chosen)).chunks(in_graphs=True), iris.prefixes
    ):
        yield from ox.parse(text, ox.RdfFormat.N_QUADS, lenient=True)


def _patch(folder: Path, removed: set[ox.Quad], added: set[ox.Quad]) -> None:
    store = ox.Store(folder)
    for quads in batched(removed, _QUADS_AT_ONCE):
        listed = " ".join(f"GRAPH {quad.graph_name} {{ {quad.triple} }}" for quad in quads)
        store.update(f"DELETE DATA {{ {listed} }}")
    store.extend(added)
    store.flush()
