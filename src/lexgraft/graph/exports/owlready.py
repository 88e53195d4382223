"""The OWL view as Owlready2 objects."""

from pathlib import Path
from tempfile import TemporaryDirectory

import owlready2

from lexgraft.core.tables import Tables
from lexgraft.graph.exports.writing import export
from lexgraft.graph.namespaces import Iris
from lexgraft.graph.views.slices import WHOLE, Slice


def to_owlready(tables: Tables, base: str, cut: Slice = WHOLE) -> owlready2.Ontology:
    """Load the OWL export, whole or a slice, into a world of its own. Nothing is fetched."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "ontology.owl")
        export(tables, base, path, cut=cut)
        ontology = owlready2.World().get_ontology(Iris(base).ontology)
        with path.open("rb") as file:
            return ontology.load(only_local=True, fileobj=file, format="rdfxml")
