"""The tables as RDF and OWL: the store, queries and exports."""
