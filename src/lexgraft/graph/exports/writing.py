"""Writing a build, or a slice of it, as a file for other programs."""

from collections.abc import Iterator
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
from lexgraft.graph.views.skos import skos_view
from lexgraft.graph.views.slices import WHOLE, Slice, additions, with_old_paths
from lexgraft.graph.views.vocabulary import declarations
from lexgraft.sources.wordnet.bases import base_of

KINDS = {  # with their suffixes; the first that fits a name wins
    "owl": (".owl",),
    "skos": (".skos.ttl", ".skos.rdf", ".skos.nt", ".skos.jsonld"),
    "turtle": (".ttl",),
    "ntriples": (".nt",),
    "nquads": (".nq",),
    "rdfxml": (".rdf",),
    "jsonld": (".jsonld",),
    "lmf": (".xml", ".lmf"),
    "wndb": (".wndb",),  # a folder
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
_SKOS_SYNTAXES = {".nt": n_quads, ".jsonld": json_ld} | dict.fromkeys(
    (".rdf", ".xml", ".owl"), rdf_xml
)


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
    cut: Slice = WHOLE,
    *,
    mined_hypernyms: bool = False,
    may_extend: bool = True,
) -> Exported:
    """Write `path` as one of `KINDS`; by default, as its suffix says.

    `lmf` is an extension if the wordnet is a known lexicon, unless `may_extend` is False.
    """
    kind, iris, lexicons = kind_of(path, kind), Iris(base), None
    if kind == "wndb":
        return _export_wndb(tables, path, cut, mined_hypernyms)
    with writing(path) as file:
        whole = Content.read(tables)
        content = cut.of(with_old_paths(whole) if kind == "lmf" and not mined_hypernyms else whole)
        extended = base_of(tables) if kind == "lmf" and may_extend else None
        if extended or (cut.only_new and kind != "sssom"):  # every mapping is new
            content = additions(content, as_a_tree=not extended and kind != "edges")
        synsets, edges = content.synsets.height, content.edges.height
        if kind == "sssom":
            mappings = write_sssom(content, iris, file)
            synsets, edges = mappings["subject_id"].n_unique(), mappings.height
        elif kind == "edges":
            write_edge_table(content, "\t" if plain_name(path).endswith(".tsv") else ",", file)
        elif kind == "lmf":
            from lexgraft.graph.exports.lmf import write_lmf

            lexicons = write_lmf(content, extended, iris, file)
        elif kind == "skos":
            blocks = bar(list(skos_view(content, whole.edges, iris)), "writing skos")
            syntax = _SKOS_SYNTAXES.get(Path(plain_name(path)).suffix, turtle)
            file.writelines(
                syntax((chunk for one in blocks for chunk in one.chunks()), iris.prefixes)
            )
        else:
            file.writelines(_SYNTAXES[kind](_chunks(kind, content, whole, iris), iris.prefixes))
    return Exported(kind, synsets, edges, path.stat().st_size, lexicons)


def _export_wndb(tables: Tables, folder: Path, cut: Slice, mined_hypernyms: bool) -> Exported:
    from lexgraft.graph.exports.wndb.files import wndb_files
    from lexgraft.graph.exports.wndb.folders import check_folder, write_folder

    if cut.only_new:
        raise InputError(folder, "a WNDB database cannot hold only what is new; lmf can")
    check_folder(folder)
    whole = Content.read(tables)
    content = cut.of(whole if mined_hypernyms else with_old_paths(whole))
    files, edges = wndb_files(content, tables)
    write_folder(files, folder)
    return Exported("wndb", content.synsets.height, edges, sum(map(len, files.values())))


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
