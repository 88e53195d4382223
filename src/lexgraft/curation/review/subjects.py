"""Finding in today's build the synsets that a sheet speaks of."""

from collections.abc import Sequence

import polars as pl

from lexgraft.core.errors import NotFoundError
from lexgraft.core.ids import is_new_synset_id
from lexgraft.core.schemas import LINKS, REDIRECTS, SYNSETS
from lexgraft.core.tables import Tables
from lexgraft.curation.review.decisions import Decision
from lexgraft.curation.review.editions import CarriedIds
from lexgraft.lexicon.lookup import Lookup
from lexgraft.lexicon.naming import SENSES_OFFERED, ClassFinder


class Subjects:
    """`carried` has today's ids for the rows that were written for another wordnet."""

    def __init__(
        self, tables: Tables, decisions: Sequence[Decision], carried: CarriedIds | None = None
    ) -> None:
        self._carried = carried or {}
        self._find_class, self._lookup = ClassFinder(tables), Lookup(tables)
        self._definitions = dict(tables.read(SYNSETS).select("id", "definition").iter_rows())
        self._synset_of_title = dict(tables.read(LINKS).select("title", "synset").iter_rows())
        titles = [title for one in decisions for title in (one.articles or "").split("|")]
        moved = tables.scan(REDIRECTS).filter(
            pl.col("title").is_in(titles), pl.col("section").is_null()
        )
        self._moved = dict(moved.select("title", "target").collect().iter_rows())

    def title_today(self, title: str) -> str:
        """A renamed article has left a redirect behind."""
        return str(self._moved.get(title, title))

    def today(self, synset: str | None, title: str | None = None) -> str | None:
        """The id that a synset has now. A new one whose article was renamed has another."""
        if synset in self._definitions:
            return synset
        for name in (title, self.title_today(title)) if title else ():
            if is_new_synset_id(found := self._synset_of_title.get(name, "")):
                return str(found)
        return None

    def named_in(
        self, decision: Decision, synset: str | None, title: str | None = None
    ) -> str | None:
        """The same for a synset that a row names, which may be one of the wordnet's."""
        return self.today(self._carried.get((decision.id, synset or ""), synset), title)

    def hypernym(self, decision: Decision, pos: str) -> str | None:
        """The one class that the curator named, or None if that synset has gone."""
        if pos in "asr":
            raise decision.fault("an adjective or adverb has no hypernym; empty that cell")
        text = self._named_today(decision)
        is_carried = (decision.id, decision.named) in self._carried
        if text is None or (is_carried and text in self._find_class.instances):
            return None
        try:
            return self._find_class(text, pos)
        except NotFoundError as error:
            raise decision.fault(str(error)) from None

    def twin(self, decision: Decision, pos: str, own: str | None = None) -> str | None:
        """The same for `same_as`, which may be an instance. No word means the row's `own`."""
        if (text := self._named_today(decision)) is None or text == own != decision.id:
            return text  # a newer dump has made one sense of the two
        try:
            named = set(self._lookup.synsets(text))
        except NotFoundError as error:
            raise decision.fault(f"under same_as, {error}") from None
        if not (twins := sorted(one for one in named - {own} if one[-1].replace("s", "a") == pos)):
            kind = "this sense itself" if own in named else "of another part of speech"
            raise decision.fault(f"under same_as, {text!r} is {kind}")
        if len(twins) > 1:
            offered = (f"{one} ({self._definitions[one]})" for one in twins[:SENSES_OFFERED])
            cause = f"under same_as, {text!r} has {len(twins)} senses. Write the id of one"
            raise decision.fault(f"{cause}: {'; '.join(offered)}")
        return twins[0]

    def _named_today(self, decision: Decision) -> str | None:
        written = decision.named or ""
        text = self._carried.get((decision.id, written), written)
        return None if text and is_new_synset_id(text) and text not in self._definitions else text
