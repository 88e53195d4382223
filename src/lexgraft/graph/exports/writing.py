"""Writing a build, or a slice of it, as a file for other programs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lexgraft.core.errors import InputError
from lexgraft.core.outputs import plain_name, writing
from lexgraft.core.progress import bar
from lexgraft.core.tables import Tables
from lexgraft.graph.exports.edge_table import write_edge_table
from lexgraft.graph.exports.sssom import write_sssom
from lexgraft.graph.namespaces import Iris
from lexgraft.graph.syntaxes import json_ld, n_quads, rdf_xml, turtle
from lexgraft.graph.views.blocks import Chunk
from lexgraft.graph.views.content import Content
from lexgraft.graph.views.lexical import lexical_view
from lexgraft.graph.views.metadata import lexical_metadata, owl_metadata, size
from lexgraft.graph.views.owl import owl_view
from lexgraft.graph.views.vocabulary import declarations
from lexgraft.sources.wordnet.bases import base_of

KINDS = {  # with their suffixes; the first that fits a name wins
    "owl": (".owl",),
    "turtle": (".ttl",),
    "ntriples": (".nt",),
    "nquads": (".nq",),
    "rdfxml": (".rdf",),
    "jsonld": (".jsonld",),
    "lmf": (".xml", ".lmf"),
    "sssom": (".sssom.tsv",),
    "edges": (".csv", ".tsv"),
    "synonyms": (".txt",),  # written by apps.synonyms
}
_SYNTAXES = {
    "owl": rdf_xml,
    "turtle": turtle,
    "ntriples": n_quads,
    "nquads": n_quads,
    "rdfxml": rdf_xml,
    "jsonld": json_ld,
}


@dataclass(frozen=True)
class Exported:
    """What was written. An edge and its inverse count once; in `sssom` an edge is a mapping."""

    kind: str
    synsets: int
    edges: int
    bytes: int
    lexicons: str | None = None  # of `lmf`: what to give `wn.Wordnet`, the base first
    own_text_left_out: bool = False


def export(
    tables: Tables,
    base: str,
    path: Path,
    kind: str | None = None,
    *,
    under: Sequence[str] | None = None,
    around: Sequence[str] | None = None,
    min_weight: float | None = None,
    only_new: bool = False,
) -> Exported:
    """Write `path` as one of `KINDS`; by default, as its suffix says.

    `under` and `around` take exact synset ids; see `Content.slice` and `Content.additions`.
    """
    kind, iris, lexicons = kind_of(path, kind), Iris(base), None
    with writing(path) as file:
        whole = Content.read(tables)
        content = whole.slice(under, around, min_weight)
        extended = base_of(tables) if kind == "lmf" else None
        if extended or (only_new and kind != "sssom"):  # every mapping is new
            content = content.additions()
        synsets, edges = content.synsets.height, content.edges.height
        if kind == "sssom":
            mappings = write_sssom(content, iris, file)
            synsets, edges = mappings["subject_id"].n_unique(), mappings.height
        elif kind == "edges":
            write_edge_table(content, "\t" if plain_name(path).endswith(".tsv") else ",", file)
        elif kind == "lmf":
            from lexgraft.graph.exports.lmf import write_lmf

            lexicons = write_lmf(content, extended, iris, file)
        else:
            file.writelines(_SYNTAXES[kind](_chunks(kind, content, whole, iris), iris.prefixes))
    return Exported(kind, synsets, edges, path.stat().st_size, lexicons)


def _chunks(kind: str, content: Content, whole: Content, iris: Iris) -> Iterator[Chunk]:
    if kind == "owl":
        view, about = list(owl_view(content, whole.edges, iris)), owl_metadata(content, iris)
    else:
        view = list(lexical_view(content, iris))
        about = list(lexical_metadata(content, view, iris))
    about.append(declarations([*about, *view, size(0, iris)], only_annotations=kind == "owl"))
    # What a file says of itself is in no named graph, so that those equal the store's.
    blocks = [*((block, False) for block in about), *((block, kind == "nquads") for block in view)]
    triples = 1
    for block, in_graphs in bar(blocks, f"writing {kind}"):
        for chunk in block.chunks(in_graphs):
            triples += chunk.triples
            yield chunk
    yield from size(triples, iris).chunks()


def kind_of(path: Path, kind: str | None) -> str:
    by_suffix = (name for name, suffixes in KINDS.items() if plain_name(path).endswith(suffixes))
    chosen = kind.lower() if kind else next(by_suffix, None)
    if chosen is None or chosen not in KINDS:
        cause = f"{kind!r} is no kind of export" if kind else "its suffix names no kind of export"
        known = ", ".join(f"{name} ({', '.join(suffixes)})" for name, suffixes in KINDS.items())
        raise InputError(path, f"{cause}; the kinds are {known}")
    return chosen
