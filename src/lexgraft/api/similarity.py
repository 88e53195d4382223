"""How alike and how related words are, and which belong together."""

from pathlib import Path

from lexgraft.api.opened import Batch, Location, Opened, Row, batch
from lexgraft.core.errors import NotFoundError, did_you_mean
from lexgraft.core.schemas import SENSES
from lexgraft.core.spelling import as_word


class Similarities(Opened):
    def similarity(
        self, word1: str, word2: str, *, method: str = "lexgraft", explain: bool = False
    ) -> Row:
        """How alike and how related two words, phrases, names or synsets are.

        `explain` adds the senses chosen, and the text's counts, patterns and snippets.
        """
        pair = {"word1": word1, "word2": word2}
        (row,) = self.similarity_all([pair], method=method, explain=explain)
        if row["note"]:
            words = self._readers.tables.read(SENSES)["word"].unique().sort()
            hints = (
                did_you_mean(word, words.filter(words.str.starts_with(word[:1])))
                for word in dict.fromkeys(map(as_word, pair.values()))
                if word not in words and f"'{word}'" in as_word(row["note"])
            )
            raise NotFoundError(f"{row['note']}.{''.join(hints)}")
        return row

    def similarity_all(
        self, pairs: Batch, *, method: str = "lexgraft", explain: bool = False
    ) -> list[Row]:
        """The same for a file or rows of `word1` and `word2`."""
        from lexgraft.uses.similarity import explanation
        from lexgraft.uses.similarity.scoring import Similarity

        readers, rows = self._readers, batch(pairs, ["word1", "word2"])
        ends = rows.select(first="word1", second="word2")
        scores = readers.one(Similarity).scores(ends, method)
        rows = rows.hstack(scores.drop("note"))
        if explain:
            rows = rows.hstack(explanation.explain(ends, readers))
        return rows.with_columns(scores["note"]).to_dicts()

    def communities(
        self, names: Batch, *, groups: int | None = None, dendrogram: Location | None = None
    ) -> list[Row]:
        """Put a file or rows of `name` into groups: as many as asked for, or as many as fit best.

        `dendrogram` is an SVG or PNG file to draw the merges into.
        """
        from lexgraft.uses.communities.grouping import find_communities

        found = find_communities(batch(names, ["name"])["name"], self._readers, groups)
        if dendrogram:
            from lexgraft.core.plots import save_figure
            from lexgraft.uses.communities.dendrogram import draw_dendrogram

            save_figure(draw_dendrogram(found), Path(dendrogram))
        return found.rows.to_dicts()
