"""The OWL view: synsets as a class tree, in OWL 2 DL.

Hypernymy is `rdfs:subClassOf` and instance-of is `rdf:type`. Every other relation is an annotation,
since parts and members mix classes with individuals. Weights are annotations on blank-node axioms:
the OWL API silently detaches any other kind.
"""

from collections.abc import Iterator

import polars as pl

from lexgraft.core.edges import INVERSE, UPWARD
from lexgraft.core.schemas import IS_ADDED, IS_PRIVATE, Origin
from lexgraft.graph.namespaces import Iris
from lexgraft.graph.views import lexical
from lexgraft.graph.views.blocks import BLANK, Block, Terms, iri, partitions, term, text, texts
from lexgraft.graph.views.content import IS_SURE, MINED, Content
from lexgraft.graph.views.history import with_trends
from lexgraft.graph.views.vocabulary import declaration
from lexgraft.lexicon.hierarchy import Hierarchy

_GROUPS = {
    "v": "lg:VerbConcept",
    "a": "lg:AdjectiveConcept",
    "s": "lg:AdjectiveConcept",
    "r": "lg:AdverbConcept",
}
_UNPLACED = "lg:UnplacedConcept"
_NEWS = {
    Origin.WIKIPEDIA.value: "New sense, from Wikipedia.",
    Origin.USER.value: "New sense, from the build's own terms.",
    Origin.DICTIONARY.value: "New sense, from a dictionary.",
    Origin.CORPUS.value: "New sense, from the build's own documents.",
}


def class_tree(edges: pl.DataFrame) -> tuple[pl.DataFrame, pl.Series]:
    """The edges that are axioms, and the synsets that are individuals.

    Give it all of a build's edges, so that a synset is the same thing in every slice.
    """
    upward = edges.filter(pl.col("relation").is_in(UPWARD), pl.col("source_lemma").is_null())
    sure = upward.filter(IS_SURE)
    # No addition makes a class out of one of the wordnet's own individuals.
    own = _individuals(upward.filter(~IS_ADDED), sure.filter(~IS_ADDED))
    of_own = pl.col("source").is_in(own.implode()) & (pl.col("relation") == "hypernym")
    placed = sure.filter(~MINED, ~(pl.col("target").is_in(own.implode()) | of_own))
    placed = _without_loops(placed)
    individuals = _individuals(upward.filter(~MINED), placed)
    # A mined edge must fit what its ends are already, and never changes that.
    source, target = (pl.col(end).is_in(individuals.implode()) for end in ("source", "target"))
    mined = sure.filter(MINED, ~target, source == (pl.col("relation") == "instance_hypernym"))
    return _without_loops(pl.concat([placed, mined])), individuals


def _individuals(upward: pl.DataFrame, axioms: pl.DataFrame) -> pl.Series:
    """An instance that is also a kind, or has kinds or instances of its own, must be a class."""
    instances = upward.filter(relation="instance_hypernym")["source"]
    classes = pl.concat([axioms["target"], axioms.filter(relation="hypernym")["source"]])
    return instances.filter(~instances.is_in(classes.implode())).unique()


def _without_loops(axioms: pl.DataFrame) -> pl.DataFrame:
    """Open each loop at its least sure addition, mined first, or above its most general synset."""
    kinds = axioms.group_by(source="target").agg(kinds=pl.len().cast(pl.Int64))
    suspects = axioms.join(kinds, on="source").sort(
        ~MINED, ~IS_ADDED, "confidence", -pl.col("kinds"), "id"
    )
    opened: list[str] = []
    while loops := Hierarchy(suspects).loops():
        inside = [
            suspects.filter(pl.col("source").is_in(loop), pl.col("target").is_in(loop))
            for loop in loops
        ]
        opened += [edges["id"][0] for edges in inside]
        suspects = pl.concat(edges.slice(1) for edges in inside)
    return axioms.filter(~pl.col("id").is_in(opened))


def owl_view(content: Content, all_edges: pl.DataFrame, iris: Iris) -> Iterator[Block]:
    def synset(column: str) -> Terms:
        return iri(iris.of("synset"), pl.col(column))

    axioms, individuals = class_tree(all_edges)
    is_axiom = pl.col("id").is_in(axioms["id"].implode())
    yield from _synsets(content, axioms, individuals, synset("id"))
    yield _joined_lemmas(content.senses, synset("synset"))
    articles = {"lg:pageTitle": text(pl.col("title")), "lg:page": iri(pl.col("url"))}
    yield Block(content.links, synset("synset"), articles)
    yield lexical.dbpedia_matches(content.links, iris)
    yield lexical.wikidata_matches(content.items, iris)

    relation = pl.col("relation")
    names = {name: lexical.relation_name(name) for name in content.directions["relation"].unique()}
    predicate = (
        pl.when(~is_axiom)
        .then(relation.replace(names))
        .when(pl.col("source").is_in(individuals.implode()))
        .then(pl.lit("rdf:type"))
        .otherwise(pl.lit("rdfs:subClassOf"))
    )
    # The tree already shows an axiom from above. Edges between senses fall onto their synsets.
    stated = content.directions.filter(~(is_axiom & relation.is_in([INVERSE[r] for r in UPWARD])))
    stated = stated.select("source", "target", predicate=predicate).unique(maintain_order=True)
    for name, rows in partitions(stated, "predicate"):
        yield Block(rows, synset("source"), {name: synset("target")})

    # Between classes a role is only an annotation of the edge, since it need not hold of all.
    ends = pl.all_horizontal(pl.col("source", "target").is_in(individuals.implode()))
    yield from lexical.role_triples(content.directions.filter(ends), iris)

    edges = with_trends(_with_quotations(content), content.edge_history)
    edges = edges.with_columns(predicate=predicate)
    for name, rows in partitions(edges, "predicate"):
        annotations = {
            "owl:annotatedSource": synset("source"),
            "owl:annotatedProperty": term(name),
            "owl:annotatedTarget": synset("target"),
            "lg:sourceLemma": text(pl.col("source_lemma")),
            "lg:targetLemma": text(pl.col("target_lemma")),
            **lexical.provenance_properties(),
            **lexical.weight_properties(),
            "lg:trend": text(pl.col("trend")),
            "lg:verdict": text(pl.col("verdict")),
            "lg:text": texts(pl.col("quotations")),
            "lg:page": Terms(pl.col("pages")),
        }
        yield Block(rows, BLANK, annotations, "owl:Axiom")


def with_groups(synsets: pl.DataFrame, axioms: pl.DataFrame) -> pl.DataFrame:
    """The `group` of each synset with no parent, but for the wordnet's own top nouns.

    Without groups, some 22,000 adjectives and adverbs would crowd the top of the tree.
    """
    of_pos = pl.col("pos").replace_strict(_GROUPS, default=None, return_dtype=pl.String)
    group = pl.when(IS_ADDED).then(pl.lit(_UNPLACED)).otherwise(of_pos)
    placed = pl.col("id").is_in(axioms["source"].implode())
    return synsets.with_columns(group=pl.when(~placed).then(group))


def _synsets(
    content: Content, axioms: pl.DataFrame, individuals: pl.Series, subject: Terms
) -> Iterator[Block]:
    synsets = with_groups(content.synsets, axioms)
    yield declaration(dict.fromkeys(synsets["group"].drop_nulls().unique(), "owl:Class"))

    properties = lexical.synset_properties() | {
        "skos:altLabel": texts(pl.col("other_labels")),
        "lg:verdict": text(pl.col("verdict")),
        "rdfs:comment": text(_news(content)),
    }
    is_individual = pl.col("id").is_in(individuals.implode())
    for rows, kind, upward in (
        (synsets.filter(~is_individual), "owl:Class", "rdfs:subClassOf"),
        (synsets.filter(is_individual), "owl:NamedIndividual", "rdf:type"),
    ):
        yield Block(rows, subject, properties, kind)
        for name, tops in partitions(rows.drop_nulls("group"), "group"):
            yield Block(tops, subject, {upward: term(name)})


def _news(content: Content) -> pl.Expr:
    public = content.links["source"].is_in(content.credits.remove(IS_PRIVATE)["name"].implode())
    has_own_wiki = not content.credits.filter(IS_PRIVATE, kind="wikipedia").is_empty()
    is_own = has_own_wiki & ~pl.col("id").is_in(content.links.filter(public)["synset"].implode())
    return (
        pl.when(is_own, origin=Origin.WIKIPEDIA)
        .then(pl.lit("New sense, from the build's own wiki."))
        .otherwise(pl.col("origin").replace_strict(_NEWS, default=None))
    )


def _joined_lemmas(senses: pl.DataFrame, synset: Terms) -> Block:
    """A lemma that was added to an older synset is marked on its own axiom."""
    annotations = {
        "owl:annotatedSource": synset,
        "owl:annotatedProperty": term("skos:altLabel"),
        "owl:annotatedTarget": text(pl.col("lemma")),
        "lg:origin": text(pl.col("origin")),
    }
    return Block(senses.filter(lexical.JOINED), BLANK, annotations, "owl:Axiom")


def _with_quotations(content: Content) -> pl.DataFrame:
    quotation = pl.concat_str("text", " (" + pl.col("page") + ")", ignore_nulls=True)
    quoted = content.snippets.group_by("id").agg(
        quotations=quotation, pages=pl.col("url").drop_nulls().unique(maintain_order=True)
    )
    return content.edges.join(quoted, on="id", how="left", maintain_order="left")
