"""The class that a person names as a hypernym."""

from lexgraft.core.errors import NotFoundError
from lexgraft.core.schemas import EDGES, SYNSETS
from lexgraft.core.tables import Tables
from lexgraft.lexicon.lookup import Lookup

SENSES_OFFERED = 6


class ClassFinder:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._lookup = tables, Lookup(tables)
        instances = tables.scan(EDGES).filter(relation="instance_hypernym").select("source")
        self.instances = set(instances.collect()["source"])

    def __call__(self, text: str, pos: str) -> str:
        """The one that an id, a sense key or a word names. The error says why there is none."""
        try:
            named = [one for one in self._lookup.synsets(text) if one.endswith(f"-{pos}")]
        except NotFoundError as error:
            raise NotFoundError(f"the hypernym {error}") from None
        if not (classes := [one for one in named if one not in self.instances]):
            kind = "an instance, not a class" if named else "of another part of speech"
            raise NotFoundError(f"the hypernym {text!r} is {kind}")
        if len(classes) > 1:
            definitions = dict(self._tables.rows(SYNSETS, "id", classes, ["id", "definition"]))
            offered = (f"{one} ({definitions[one]})" for one in classes[:SENSES_OFFERED])
            cause = f"the hypernym {text!r} has {len(classes)} senses. Write the id of one"
            raise NotFoundError(f"{cause}: {'; '.join(offered)}")
        return classes[0]
