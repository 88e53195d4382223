"""Looking at a word or an edge."""

from pathlib import Path

from lexgraft.api.opened import Location, Opened
from lexgraft.apps.words.show import describe
from lexgraft.core.rows import Row


class Words(Opened):
    def show(self, word: str) -> list[Row]:
        """The senses of a word, synset id or sense key, the most used first, with their edges."""
        readers = self._readers
        return describe(readers.tables, readers.lookup.senses(word))

    def explain(self, edge: str, other: str | None = None) -> list[Row]:
        """The evidence for the edge with this id, or for each edge between two words or synsets."""
        from lexgraft.apps.words.explain import explain, find_edges

        readers = self._readers
        edges = find_edges(readers.tables, readers.lookup, edge, other)
        return explain(
            edges, readers.tables, readers.evidence, readers.encoder, readers.joint_threshold
        )

    def picture(self, word: str, path: Location) -> None:
        """Draw the graph of a word's senses, as SVG or PNG by the suffix of `path`."""
        from lexgraft.apps.words.picture import write_picture

        write_picture(self.show(word), Path(path))
