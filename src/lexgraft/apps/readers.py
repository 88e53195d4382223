"""A finished build's readers, each made when it is first needed and then kept."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from lexgraft.core.schemas import FORMS
from lexgraft.core.tables import Tables
from lexgraft.lexicon.lookup import Lookup

if TYPE_CHECKING:
    from lexgraft.core.vectors import Encoder
    from lexgraft.evidence.index.reading import LocalIndex
    from lexgraft.graph.store import Graph
    from lexgraft.lexicon.inventory import Inventory
    from lexgraft.wsd.disambiguator import Disambiguator

T = TypeVar("T")


class Readers:
    """`steps` has each step's folder, and `settings` the recipe as the manifest records it.

    By default the tables and the store are those in the folders.
    """

    def __init__(
        self,
        steps: Mapping[str, Path],
        settings: Mapping[str, Any],
        tables: Tables | None = None,
        store: Callable[[], Path] | None = None,
    ) -> None:
        self.steps, self.settings = steps, settings
        self.tables = tables or Tables(list(steps.values()))
        self._store = store or (lambda: steps["store"])
        self.wordnet = Tables([steps["lexicon"], steps["pages"]])  # with nothing grafted on
        self.lookup = Lookup(self.tables)
        self._made: dict[object, object] = {}

    def one(self, make: Callable[["Readers"], T]) -> T:
        """What `make` makes of these readers, made only once."""
        if make not in self._made:
            self._made[make] = make(self)
        return cast(T, self._made[make])

    @cached_property
    def encoder(self) -> "Encoder":
        from lexgraft.core.sentence_model import sentence_model
        from lexgraft.core.vectors import Encoder

        return Encoder(sentence_model())

    @cached_property
    def inventory(self) -> "Inventory":
        from lexgraft.lexicon.inventory import Inventory

        return Inventory(self.tables, self.encoder, self.steps.get("inventory"))

    @cached_property
    def wsd(self) -> "Disambiguator":
        from lexgraft.wsd.disambiguator import Disambiguator

        return Disambiguator(self.inventory)

    @cached_property
    def evidence(self) -> "LocalIndex":
        from lexgraft.evidence.index.reading import LocalIndex

        return LocalIndex(self.steps["index"], self.tables.read(FORMS))

    @cached_property
    def graph(self) -> "Graph":
        from lexgraft.graph.store import Graph

        return Graph(self._store(), self.settings["base"])

    def close(self) -> None:
        if "graph" in vars(self):
            self.graph.close()
