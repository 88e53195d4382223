"""The parts of an edge's weight. `relations.weights` puts them together."""
