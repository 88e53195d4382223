"""All that the review page shows of one addition at once, from the tables alone."""

from lexgraft.apps.words.picture import WORDING
from lexgraft.core.edges import SYNONYM, UPWARD
from lexgraft.core.errors import InputError
from lexgraft.core.ids import is_match_id
from lexgraft.core.rows import Row
from lexgraft.core.schemas import CITATIONS, EDGES, LINKS, PROPOSALS
from lexgraft.core.tables import Tables
from lexgraft.curation.review.columns import marks_of
from lexgraft.curation.review.conflicts import Conflicts
from lexgraft.curation.review.decisions import is_synset, lemmas_in, verdict_of
from lexgraft.curation.review.grafted import pages_titled
from lexgraft.curation.review.queue import version_of
from lexgraft.senses.articles.names import bare_title
from lexgraft.server.curation.synsets import Synsets

_WORDING = WORDING | {SYNONYM: "another word for", "describes": "is the article on"}
_MOST_TWINS = 12


def wording_of(relation: str) -> str:
    return _WORDING.get(relation, relation.replace("_", " "))


def form_of(row: Row) -> str:
    """What a row is about, which decides what can be done with it."""
    if "/" in row["id"] or is_match_id(row["id"]):
        return "edge" if "/" in row["id"] else "match"
    return "synset" if is_synset(row) else "term" if row["description"] else "lemma"


def words_of(row: Row) -> list[str]:
    if form_of(row) == "match":
        return [bare_title(row["articles"] or "")]
    return lemmas_in(row["new_lemmas"] or row["subject"])


def pos_of(row: Row) -> str:
    return "n" if form_of(row) == "match" else str(row["id"].partition("/")[0][-1:])


class Cards:
    def __init__(self, tables: Tables, synsets: Synsets, conflicts: Conflicts) -> None:
        self._tables, self._synsets, self._conflicts = tables, synsets, conflicts

    def of(self, row: Row) -> Row:
        form, own = form_of(row), row["id"].partition("/")[0]
        try:
            named, fault = self._conflicts.named(row), None
        except InputError as error:
            named, fault = None, str(error)
        ends = {"source": own if form == "edge" else None, "target": row["target"], "named": named}
        described = {one["id"]: one for one in self._synsets.described(ends.values())}
        can_merge = form in ("synset", "term", "match")
        twins = self._synsets.meaning(words_of(row), pos_of(row)) if can_merge else []
        unlike = (own, None if form == "synset" else row["target"])
        doubts = self._tables.rows(PROPOSALS, "id", [own] * (form == "synset"), ["doubt"])
        return {
            **{name: row[name] for name in ("id", "subject", "object", "description", "status")},
            **{name: row[name] for name in ("confidence", "uses")},
            **{end: described.get(synset) for end, synset in ends.items()},
            **(self._quotes(row["id"]) if form == "edge" else self._pages(row)),
            "form": form,
            "pos": pos_of(row),
            "lemmas": words_of(row),
            "wording": wording_of(row["relation"] or ""),
            "doubt": doubts[0][0] if doubts else None,
            "verdict": verdict_of(row),
            "fault": fault,
            "marks": marks_of(row),
            "version": version_of(row),
            "needs_definition": row["id"] in self._conflicts.undefined,
            "can_move": form == "term" or row["relation"] in UPWARD,
            "can_merge": can_merge,
            "twins": self._synsets.described(
                [one for one in twins if one not in unlike][:_MOST_TWINS]
            ),
            "trees": self._trees(row, own, named),
        }

    def _trees(self, row: Row, own: str, named: str | None) -> list[Row]:
        if form_of(row) == "synset" and not row["same_as"]:
            return [self._synsets.tree(named or row["target"], own) | {"own": words_of(row)}]
        ends = [own] * (form_of(row) == "edge") + [named or row["target"]]
        return [
            self._synsets.tree(self._synsets.parent_of(one["id"]), one["id"])
            | {"own": one["lemmas"]}
            for one in self._synsets.described(ends)
        ]

    def _pages(self, row: Row) -> Row:
        """A lent lemma comes from the articles of its synset."""
        synset = row["target"] if form_of(row) == "lemma" else row["id"]
        pages = self._tables.having(LINKS, "synset", [synset])
        if pages.is_empty() and row["articles"]:
            pages = pages_titled([row["articles"]], self._tables)
        return {"pages": pages.select("title", "source", "url", "description").to_dicts()}

    def _quotes(self, edge: str) -> Row:
        stored = self._tables.rows(EDGES, "id", [edge], ["snippets"])
        snippets = (stored[0][0] if stored else None) or []
        pages = [one["page"] for one in snippets]
        cited = self._tables.rows(CITATIONS, "page", pages, ["page", "text", "url"])
        urls = {(page, text): url for page, text, url in cited}
        return {"quotes": [one | {"url": urls.get((one["page"], one["text"]))} for one in snippets]}
