"""What the models add to a card: the likeliest other parents, and uses in the text."""

import numpy as np
import polars as pl

from lexgraft.apps.placing import place
from lexgraft.core.edges import UPWARD
from lexgraft.core.rows import Row
from lexgraft.core.schemas import PROPOSALS
from lexgraft.curation.review.columns import marks_of
from lexgraft.pipeline.readers import Readers
from lexgraft.server.curation.cards import form_of, pos_of, words_of
from lexgraft.server.curation.synsets import Synsets

_MOST_PARENTS, _MOST_USES = 6, 4
_USES_TO_CHOOSE_FROM, _WORDS_ASKED, _WIDTH = 30, 3, 14


class Adviser:
    def __init__(self, readers: Readers, synsets: Synsets) -> None:
        self._readers, self._synsets = readers, synsets

    def on(self, row: Row) -> Row:
        uses = [] if form_of(row) == "edge" else self._uses(row)
        return {"parents": self._synsets.described(self._parents(row)), "uses": uses}

    def _parents(self, row: Row) -> list[str]:
        """The model's choices and the next class up; without a model, the parent's namesakes."""
        if not (form_of(row) == "term" or row["relation"] in UPWARD):
            return []
        synsets, own, target = self._synsets, row["id"].partition("/")[0], row["target"]
        ranked, word = self._ranked(row, own), (row["object"] or "").split(", ")[0]
        namesakes = [] if ranked else synsets.meaning([word], pos_of(row))
        found = [*ranked, synsets.parent_of(target), *namesakes]
        unfit = {None, *synsets.hierarchy.descendants(own), *[target] * (form_of(row) != "term")}
        fit = (one for one in dict.fromkeys(found) if one and one not in unfit)
        return [one for one in fit if one not in synsets.instances][:_MOST_PARENTS]

    def _ranked(self, row: Row, own: str) -> list[str]:
        readers, definition, words = self._readers, row["description"], words_of(row)
        if form_of(row) == "edge":
            return []
        stored = readers.tables.rows(PROPOSALS, "id", [own], ["alternatives"])
        if stored and not marks_of(row)["description"]:
            return list(stored[0][0])
        # A build of format 1 has no index of its glosses, and making one takes minutes.
        if not (definition and words and "taxonomy" in readers.steps):
            return []
        term = pl.DataFrame({"lemma": words[0], "pos": pos_of(row), "definition": definition})
        (placed,) = place(term, readers.placer, readers.new_classes, readers.inventory).to_dicts()
        return [placed["target"], *(placed["alternatives"] or ())]

    def _uses(self, row: Row) -> list[Row]:
        """Passages with one of its words, those most like its definition first."""
        words = [word.lower() for word in words_of(row)[:_WORDS_ASKED] if word]
        contexts = self._readers.evidence.contexts(words, _USES_TO_CHOOSE_FROM, _WIDTH)
        tokens = pl.col("tokens").list
        uses = (
            contexts.filter(pl.col("page").ne_missing(row["articles"]))
            .unique("page", keep="first", maintain_order=True)
            .select(
                "page",
                before=tokens.head("start").list.join(""),
                word=tokens.slice("start", pl.col("end") - pl.col("start")).list.join(""),
                after=tokens.slice("end").list.join(""),
            )
        )
        if uses.is_empty():
            return []
        is_own = form_of(row) in ("synset", "term")
        meaning = (row["description"] if is_own else row["meanings"]) or ""
        around = uses.select(pl.concat_str("before", "after")).to_series().to_list()
        vectors = self._readers.encoder.static([meaning, *around])
        return uses[np.argsort(-vectors[1:] @ vectors[0], stable=True)[:_MOST_USES]].to_dicts()
