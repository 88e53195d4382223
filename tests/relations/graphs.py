"""Small builds for the tests of relations."""

import polars as pl
from evidence.corpora import index_of

from lexgraft.core.edges import with_inverses
from lexgraft.core.schemas import EDGES, FORMS, LINKS, SENSES, SYNSETS, USAGE
from lexgraft.core.tables import Tables
from lexgraft.lexicon.forms import inflect


class Graph:
    """Collects synsets, edges and pages. A synset whose id starts with `w-` is a new one."""

    def __init__(self):
        self.rows = {table: [] for table in (SYNSETS, SENSES, EDGES, LINKS, USAGE)}
        self.pages = []

    def synset(self, id, *lemmas, definition="", pos="n", share=1.0, article=None, lexfile=None):
        origin = "wikipedia" if id.startswith("w-") else "wordnet"
        synset = {"id": id, "pos": pos, "definition": definition, "lexfile": lexfile}
        self.rows[SYNSETS].append(synset | {"origin": origin})
        for position, lemma in enumerate(lemmas or [id], 1):
            sense = {"synset": id, "word": lemma.lower(), "origin": origin}
            self.rows[SENSES].append(sense | {"lemma": lemma, "position": position, "pos": pos})
            self.rows[USAGE].append(sense | {"usage": share, "share": share})
        if article:
            title, description = article
            self.rows[LINKS].append({"synset": id, "title": title, "description": description})

    def edge(self, source, relation, target, lemmas=(None, None)):
        ends = {"source": source, "target": target}
        senses = dict(zip(("source_lemma", "target_lemma"), lemmas, strict=True))
        self.rows[EDGES].append(ends | senses | {"relation": relation, "origin": "wordnet"})

    def say(self, text, times=1, title=None):
        self.pages += [(title or f"Page {len(self.pages) + n}", text) for n in range(times)]

    def build(self, folder):
        """The tables, and an index of the pages."""
        folder.mkdir(exist_ok=True)
        for table, rows in self.rows.items():
            frame = table.conform(pl.DataFrame(rows, infer_schema_length=None))
            table.write(with_inverses(frame) if table is EDGES else frame, folder)
        tables = Tables([folder])
        FORMS.write(inflect(tables.read(SENSES)), folder)
        forms = dict(tables.read(FORMS).group_by("word").agg("form").iter_rows())
        return tables, index_of([self.pages], folder, forms)
