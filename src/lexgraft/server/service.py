"""The build that is being served, and the turns that requests take at it."""

import asyncio
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Protocol, TypeVar

import pyoxigraph as ox
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request

from lexgraft.apps.words.show import describe
from lexgraft.apps.words.walking import placed_hierarchy
from lexgraft.core.errors import LexgraftError
from lexgraft.core.rows import Row
from lexgraft.core.workers import cores
from lexgraft.graph.namespaces import Iris
from lexgraft.graph.querying.limits import Limits, TooSlowError
from lexgraft.graph.store import Graph
from lexgraft.graph.syntaxes import n_quads
from lexgraft.graph.views.content import Content
from lexgraft.graph.views.lexical import lexical_view
from lexgraft.graph.views.metadata import lexical_metadata
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.lexicon.lookup import Lookup
from lexgraft.pipeline.folder import Build, open_build, published
from lexgraft.pipeline.summary import Summary
from lexgraft.server.access import Access
from lexgraft.server.words import Words

T = TypeVar("T")


class Ontology(Protocol):
    """What is served. It also has the methods that `answers.py` lists."""

    folder: Path

    @property
    def summary(self) -> Summary: ...

    def explain(self, edge: str) -> list[Row]: ...

    def annotate(self, text: str) -> list[Row]: ...


@dataclass(frozen=True)
class Lane:
    workers: int
    cpu_seconds: float | None
    niceness: int


# Nobody can tell a runaway from its text. So every query starts in the first lane, and one that
# outlasts a lane starts again in the next, where it holds up only its like.
_CORES = min(cores(), 16)
LANES = (
    Lane(workers=_CORES + 1, cpu_seconds=0.25, niceness=0),
    Lane(workers=_CORES // 2 + 1, cpu_seconds=2, niceness=3),
    Lane(workers=_CORES // 4 + 1, cpu_seconds=None, niceness=10),
)
_TABLE_READERS = 4


class Edition:
    """One build's readers, each made when first needed."""

    def __init__(self, ontology: Ontology, build: Build, quote_own_text: bool) -> None:
        self.ontology, self.build, self.iris = ontology, build, Iris(build.base)
        self.tables, store = build.published_tables(quote_own_text), build.store(quote_own_text)
        self.lookup = Lookup(self.tables)
        self.graphs = {
            lane: Graph(store, build.base, lane.niceness, self.lookup.synset_id) for lane in LANES
        }

    def show(self, word: str) -> list[Row]:
        return describe(self.tables, self.lookup.senses(word))

    def ask(self, method: str, /, *arguments: object, **options: str) -> object:
        """What a method of the ontology answers, less what this server does not quote."""
        answer = getattr(self if method == "show" else self.ontology, method)(*arguments, **options)
        if isinstance(answer, str):
            return answer
        rows = [answer] if isinstance(answer, dict) else list(answer)
        if self.withholds:
            rows = self.build.own_text.left_out_of(rows)
        return rows[0] if isinstance(answer, dict) else rows

    @property
    def withholds(self) -> bool:
        """Whether the build has private text that `tables` lacks, and no answer may quote."""
        return self.tables is not self.build.tables

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return placed_hierarchy(self.tables)

    @cached_property
    def words(self) -> Words:
        return Words(self.tables)

    @cached_property
    def metadata(self) -> list[ox.Triple]:
        """What an export says about itself. The store does not hold it."""
        content = Content.read(self.tables)
        blocks = lexical_metadata(content, list(lexical_view(content, self.iris)), self.iris)
        text = b"".join(n_quads((chunk for block in blocks for chunk in block.chunks()), {}))
        return [quad.triple for quad in ox.parse(text, ox.RdfFormat.N_TRIPLES)]

    def close(self) -> None:
        for graph in self.graphs.values():
            graph.close()


class Service:
    """Follows an ontology from one build to the next, as `latest_build` gives them."""

    def __init__(
        self,
        ontology: Ontology,
        latest_build: Callable[[], Build],
        limits: Limits,
        access: Access,
    ) -> None:
        self._ontology, self._latest_build, self._limits = ontology, latest_build, limits
        self.access = access
        self._edition, self._switching = self._edition_of(latest_build()), threading.Lock()
        self._turns = {lane: asyncio.Semaphore(lane.workers) for lane in LANES}
        self._table_turns = asyncio.Semaphore(_TABLE_READERS)
        self._model_turn = asyncio.Lock()

    async def read(self, work: Callable[[Edition], T]) -> T:
        """Do work that reads only the tables."""
        async with self._table_turns:
            return await run_in_threadpool(self._on_latest, work)

    async def answer(self, work: Callable[[Edition], T]) -> T:
        """Do work that uses the models. They keep caches, so they answer one request at a time."""
        async with self._model_turn:
            return await run_in_threadpool(self._on_latest, work)

    async def ask(self, request: Request, work: Callable[[Edition, Graph, Limits], T]) -> T:
        """Do work that queries the store. It ends if the client leaves; read the body first."""
        abandoned = threading.Event()
        watcher = asyncio.create_task(_notice_leaving(request, abandoned))
        try:
            for lane in LANES[:-1]:
                try:
                    return await self._in_lane(lane, work, abandoned)
                except TooSlowError:
                    continue
            return await self._in_lane(LANES[-1], work, abandoned)
        except asyncio.CancelledError:
            raise HTTPException(503, "the server is stopping") from None
        finally:
            abandoned.set()
            watcher.cancel()

    def close(self) -> None:
        self._edition.close()

    async def _in_lane(
        self, lane: Lane, work: Callable[[Edition, Graph, Limits], T], abandoned: threading.Event
    ) -> T:
        limits = replace(self._limits, cpu_seconds=lane.cpu_seconds, abandoned=abandoned)
        try:  # Turns in the first lane are short, so nobody is turned away there.
            async with asyncio.timeout(None if lane is LANES[0] else limits.seconds):
                await self._turns[lane].acquire()
        except TimeoutError:
            cause = "timeout: this query is slow, and other slow ones are running; try again later"
            raise HTTPException(503, cause, {"Retry-After": "30"}) from None
        try:
            if abandoned.is_set():
                raise HTTPException(503, "the client has left")
            return await run_in_threadpool(
                self._on_latest, lambda edition: work(edition, edition.graphs[lane], limits)
            )
        finally:
            self._turns[lane].release()

    def _on_latest(self, work: Callable[[Edition], T]) -> T:
        """Work that a rebuild interrupts may fail in any way, or mix two builds. It is redone."""
        while True:
            stamp = published(self._ontology.folder)
            try:
                result = work(self._latest())
            except Exception as error:
                if published(self._ontology.folder) == stamp:
                    if not isinstance(error, LexgraftError | HTTPException):
                        open_build(self._ontology.folder)  # names a file that was damaged since
                    raise
            else:
                if published(self._ontology.folder) == stamp:
                    return result

    def _latest(self) -> Edition:
        with self._switching:
            if not self._edition.build.is_current():
                earlier, self._edition = self._edition, self._edition_of(self._latest_build())
                earlier.close()
            return self._edition

    def _edition_of(self, build: Build) -> Edition:
        return Edition(self._ontology, build, self.access.quotes(build))


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def _notice_leaving(request: Request, abandoned: threading.Event) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    abandoned.set()
