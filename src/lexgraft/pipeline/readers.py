"""The one place where a finished build's features are put together from their parts.

Each is imported and made when it is first needed, so that a command loads only what it uses.
No feature sees this class: each is given the parts that it needs.
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexgraft.core.schemas import CORPUS_TERMS, FORMS
from lexgraft.core.tables import Tables
from lexgraft.lexicon.lookup import Lookup

if TYPE_CHECKING:
    import polars as pl

    from lexgraft.apps.comparing.articles import Articles
    from lexgraft.apps.comparing.edges import EdgeMatrices
    from lexgraft.apps.comparing.vectors import GlossVectors
    from lexgraft.apps.expansion.expander import Expander
    from lexgraft.apps.expansion.query import QueryReader
    from lexgraft.apps.paper.ensemble import Panel
    from lexgraft.apps.paper.scoring import Paper
    from lexgraft.apps.queries.meanings import Meanings
    from lexgraft.apps.queries.terms import QueryTerms
    from lexgraft.apps.relate.observing import Observer
    from lexgraft.apps.relate.relating import Relater
    from lexgraft.apps.relate.roles import Roles
    from lexgraft.apps.relate.terms import TermReader
    from lexgraft.apps.similarity.links import Links
    from lexgraft.apps.similarity.meanings import TermFinder
    from lexgraft.apps.similarity.scoring import Similarity
    from lexgraft.apps.similarity.spaces import Spaces
    from lexgraft.apps.suggestion.focus import Focus
    from lexgraft.apps.suggestion.suggesting import Suggester
    from lexgraft.core.vectors import Encoder
    from lexgraft.evidence.index.reading import LocalIndex
    from lexgraft.graph.store import Graph
    from lexgraft.lexicon.inventory import Inventory
    from lexgraft.relations.roles.extractor import RoleExtractor
    from lexgraft.senses.placing.new_classes import NewClasses
    from lexgraft.senses.placing.placer import Placer
    from lexgraft.wsd.disambiguator import Disambiguator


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

    def close(self) -> None:
        if "graph" in vars(self):
            self.graph.close()

    @property
    def joint_threshold(self) -> int:
        return int(self.settings["relations"]["joint_threshold"])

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

        return Graph(self._store(), self.settings["base"], find_synset=self.lookup.synset_id)

    @cached_property
    def placer(self) -> "Placer":
        from lexgraft.lexicon.inventory import Inventory
        from lexgraft.senses.placing.placer import Placer

        return Placer(Inventory(self.wordnet, self.encoder, self.steps.get("taxonomy")))

    @cached_property
    def corpus_terms(self) -> "pl.DataFrame":
        """A build of format 1 has none stored."""
        if "terms" in self.steps:
            return self.tables.read(CORPUS_TERMS)
        from lexgraft.senses.corpus.finding import find_terms
        from lexgraft.sources.pages.spans import own_texts

        return find_terms(
            lambda: own_texts(self.tables, self.steps["pages"]), self.placer.inventory
        )

    @cached_property
    def new_classes(self) -> "NewClasses":
        from lexgraft.senses.placing.new_classes import NewClasses

        return NewClasses.of_build(self.inventory, self.placer.inventory)

    @cached_property
    def edge_matrices(self) -> "EdgeMatrices":
        from lexgraft.apps.comparing.edges import EdgeMatrices

        return EdgeMatrices(self.inventory)

    @cached_property
    def gloss_vectors(self) -> "GlossVectors":
        from lexgraft.apps.comparing.vectors import GlossVectors
        from lexgraft.evidence.word_vectors import WordVectors

        return GlossVectors(self.inventory, WordVectors(self.steps["vectors"]))

    @cached_property
    def articles(self) -> "Articles":
        from lexgraft.apps.comparing.articles import Articles

        return Articles(self.tables)

    @cached_property
    def links(self) -> "Links":
        from lexgraft.apps.similarity.links import Links

        return Links(self.edge_matrices, self.inventory.synsets)

    @cached_property
    def spaces(self) -> "Spaces":
        from lexgraft.apps.similarity.spaces import Spaces

        return Spaces(self.inventory, self.links, self.gloss_vectors)

    @cached_property
    def term_finder(self) -> "TermFinder":
        from lexgraft.apps.similarity.meanings import TermFinder
        from lexgraft.apps.similarity.mentions import from_mentions

        return TermFinder(
            self.lookup,
            self.inventory,
            self.articles,
            lambda texts: from_mentions(
                texts, self.lookup, self.evidence, self.gloss_vectors.corpus
            ),
        )

    @cached_property
    def similarity(self) -> "Similarity":
        from lexgraft.apps.similarity.scoring import Similarity

        return Similarity(self.term_finder, self.spaces, self.links, self.evidence)

    @cached_property
    def paper(self) -> "Paper":
        from lexgraft.apps.paper.scoring import Paper

        return Paper(self.lookup, self.evidence, self.joint_threshold, lambda: self.panel)

    @cached_property
    def panel(self) -> "Panel":
        from lexgraft.apps.paper.ensemble import Panel
        from lexgraft.relations.settings import RelationSettings

        return Panel(
            self.wordnet,
            self.evidence,
            RelationSettings(**self.settings["relations"]),
            " ".join(self.steps[name].name for name in ("lexicon", "index", "senses")),
        )

    @cached_property
    def term_reader(self) -> "TermReader":
        from lexgraft.apps.relate.terms import TermReader

        return TermReader(self.lookup, self.inventory, self.articles, self.evidence)

    @cached_property
    def observer(self) -> "Observer":
        from lexgraft.apps.relate.observing import Observer
        from lexgraft.apps.relate.paths import Paths

        return Observer(
            self.inventory, Paths(self.edge_matrices), self.gloss_vectors, self.evidence
        )

    @cached_property
    def relater(self) -> "Relater":
        from lexgraft.apps.relate.relating import Relater

        return Relater(self.term_reader, self.observer)

    @cached_property
    def roles(self) -> "Roles":
        from lexgraft.apps.relate.roles import Roles

        return Roles(self.tables, self.lookup, lambda: self.role_extractor)

    @cached_property
    def role_extractor(self) -> "RoleExtractor":
        from lexgraft.relations.roles.extractor import RoleExtractor

        return RoleExtractor(self.encoder.model)

    @cached_property
    def query_terms(self) -> "QueryTerms":
        from lexgraft.apps.queries.terms import QueryTerms

        return QueryTerms(self.tables)

    @cached_property
    def meanings(self) -> "Meanings":
        from lexgraft.apps.queries.meanings import Meanings

        return Meanings(self.inventory)

    @cached_property
    def focus(self) -> "Focus":
        from lexgraft.apps.suggestion.focus import Focus

        return Focus(self.query_terms, self.wsd, self.meanings)

    @cached_property
    def suggester(self) -> "Suggester":
        from lexgraft.apps.suggestion.suggesting import Suggester
        from lexgraft.apps.suggestion.wordings import Wordings

        return Suggester(
            self.focus, self.meanings, Wordings(self.tables, self.encoder), self.tables
        )

    @cached_property
    def query_reader(self) -> "QueryReader":
        from lexgraft.apps.expansion.query import QueryReader

        return QueryReader(self.query_terms, self.wsd)

    @cached_property
    def expander(self) -> "Expander":
        from lexgraft.apps.expansion.expander import Expander

        return Expander.of(self.query_reader, self.steps.get("passages"), self.tables)
