"""The SKOS view: synsets as the concepts of one scheme, in the same tree as the OWL view's."""

from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from functools import cache

import polars as pl

from lexgraft.core.edges import INVERSE, UPWARD
from lexgraft.graph.namespaces import Iris
from lexgraft.graph.views import lexical
from lexgraft.graph.views.blocks import Block, Terms, iri, text
from lexgraft.graph.views.content import Content
from lexgraft.graph.views.credits import TITLE
from lexgraft.graph.views.metadata import owl_metadata
from lexgraft.graph.views.owl import class_tree, with_groups
from lexgraft.graph.views.vocabulary import defined
from lexgraft.lexicon.hierarchy import Hierarchy

Ancestors = Callable[[str], Container[str]]  # of a synset, and itself

# A hypernym that is not sure enough for the tree says nothing else, nor does a usage label.
_NO_ASSOCIATION = [
    name for relation in (*UPWARD, "exemplifies") for name in (relation, INVERSE[relation])
]


def skos_view(content: Content, all_edges: pl.DataFrame, iris: Iris) -> Iterator[Block]:
    def synset(column: str) -> Terms:
        return iri(iris.of("synset"), pl.col(column))

    tree = class_tree(all_edges)[0].join(content.edges, "id", "semi", maintain_order="left")
    ancestors = cache(Hierarchy(tree).ancestors)
    tree = _without_shortcuts(tree, ancestors)
    synsets = with_groups(content.synsets, tree)
    header, *sources = owl_metadata(content, iris)
    title = {"rdfs:label": _english(pl.lit(TITLE)), "skos:prefLabel": _english(pl.lit(TITLE))}
    yield replace(header, kind="skos:ConceptScheme", properties=header.properties | title)
    yield from sources

    shared, scheme = lexical.synset_properties(), {"skos:inScheme": header.subject}
    properties = {
        "skos:prefLabel": _english(pl.col("label")),
        "skos:altLabel": _english(pl.col("other_labels")),
        "skos:notation": text(pl.col("id")),
        "skos:definition": _english(pl.when(pl.col("definition") != "").then("definition")),
        "skos:example": _english(pl.col("examples").list.unique(maintain_order=True)),
        **{name: shared[name] for name in ("skos:exactMatch", "lg:origin", "lg:confidence")},
    }
    yield Block(synsets, synset("id"), properties | scheme, "skos:Concept")
    groups = _groups(synsets["group"].drop_nulls().unique().sort(), iris)
    labelled = {name: _english(pl.col(name)) for name in ("skos:prefLabel", "skos:definition")}
    yield Block(groups, iri(pl.col("target")), labelled | scheme, "skos:Concept")

    named = synsets.select("id", "group", source=synset("id").values)
    steps = [
        tree.select(**{end: synset(end).values for end in ("source", "target")}).unique(
            maintain_order=True
        ),
        named.join(groups, "group", maintain_order="left").select("source", "target"),
    ]
    broader = pl.concat(steps)
    tops = pl.concat(
        [named.join(broader, "source", "anti", maintain_order="left")["source"], groups["target"]]
    )
    source, target = iri(pl.col("source")), iri(pl.col("target"))
    yield Block(broader, source, {"skos:broader": target})
    yield Block(broader, target, {"skos:narrower": source})
    yield Block(tops.to_frame(), source, {"skos:topConceptOf": header.subject})
    yield Block(tops.to_frame(), header.subject, {"skos:hasTopConcept": source})
    yield Block(
        _associated(content.edges, ancestors), synset("source"), {"skos:related": synset("target")}
    )
    yield lexical.dbpedia_matches(content.links, iris)
    yield lexical.wikidata_matches(content.items, iris)


def _english(column: pl.Expr) -> Terms:
    return text(column, "en")


def _groups(names: pl.Series, iris: Iris) -> pl.DataFrame:
    """Concepts of the scheme's own, since SKOS tools would not take our classes for any."""
    rows = [
        (
            name,
            iris.part(name.partition(":")[2]),
            *(defined(name, aspect) for aspect in ("rdfs:label", "rdfs:comment")),
        )
        for name in names
    ]
    columns = ("group", "target", "skos:prefLabel", "skos:definition")
    return pl.DataFrame(rows, dict.fromkeys(columns, pl.String), orient="row")


def _without_shortcuts(tree: pl.DataFrame, ancestors: Ancestors) -> pl.DataFrame:
    """In a thesaurus, `broader` does not also lead past a parent to one of its ancestors."""
    rivals = tree.select("id", "source", "target").join(
        tree.select("source", other="target"), "source"
    )
    rivals = rivals.filter(pl.col("target") != pl.col("other")).drop("source")
    shortcuts = [edge for edge, target, other in rivals.iter_rows() if target in ancestors(other)]
    return tree.remove(pl.col("id").is_in(shortcuts))


def _associated(edges: pl.DataFrame, ancestors: Ancestors) -> pl.DataFrame:
    """Both ways round. SKOS forbids `related` between a concept and any above it (S27)."""
    pairs = edges.remove(pl.col("relation").is_in(_NO_ASSOCIATION)).select("source", "target")
    is_apart = [a not in ancestors(b) and b not in ancestors(a) for a, b in pairs.iter_rows()]
    pairs = pairs.filter(pl.Series(is_apart, dtype=pl.Boolean))
    return (
        pl.concat([pairs, pairs.select(source="target", target="source")]).unique().sort(pl.all())
    )
