"""Why a query has no rows, as far as its text and the build can tell."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from pyoxigraph import Literal

from lexgraft.core.errors import QueryError
from lexgraft.core.rows import Row
from lexgraft.core.spelling import as_word
from lexgraft.graph.querying.limits import Limits, TooSlowError
from lexgraft.graph.querying.queries import NamedQuery
from lexgraft.graph.querying.sparql import code_of
from lexgraft.graph.store import Graph
from lexgraft.lexicon.lookup import Lookup
from lexgraft.server.terms import known_terms

_GUESSES, _MOST_CHECKED = 4, 30
_NAME = re.compile(r"(?<![\w?$:.-])(?!xsd:|_:)(?:[^\W\d][\w-]*)?:\w++(?:[.-]+\w+)*+(?!\()")
_IRI = re.compile(r"(?<!\^\^)<[^<>\"{}|^`\s]+>(?!\()")
_DECLARATION = re.compile(r"(?i)\b(?:PREFIX\s+[\w.-]*:|BASE)\s*<[^<>\s]*>")
_LABEL = re.compile(
    r"""(lg:word|rdfs:label|skos:altLabel|ontolex:writtenRep)\s+(["'])([^"\\\n]*?)\2(@[\w-]+)?"""
)
_OPTIONAL_PARTS = {  # a term that shows a query to need the part, a sign of it, and its absence
    r"lg:(reading|date|trend|Snapshot)|graph:history": (
        "?any a lg:Snapshot",
        "This build has no history: its recipe names no snapshots.",
    ),
    r"lg:(subject|verdict|Decision)|graph:review": (
        "?any a lg:Decision",
        "This build has no curator's decisions: its recipe names no review sheet that has any.",
    ),
}


@dataclass(frozen=True)
class EmptyAnswer:
    query: NamedQuery
    given: Mapping[str, object]
    lookup: Lookup
    graph: Graph
    limits: Limits

    def reasons(self) -> list[Row]:
        """Each has a `text`, and perhaps other `values` to try for a `parameter`."""
        searches = (
            self._absent_parts,
            self._unknown_words,
            self._unknown_labels,
            self._narrowing_values,
            self._unknown_names,
            self._known_values,
            self._unused_terms,
        )
        for search in searches:
            try:
                if found := list(search()):
                    return found
            except TooSlowError:
                raise  # it starts again in a slower lane
            except QueryError:
                continue  # a guess at the cause must not fail the answer
        return []

    def _absent_parts(self) -> Iterator[Row]:
        for terms, (sign, text) in _OPTIONAL_PARTS.items():
            if re.search(terms, code_of(self.query.text)) and not self._holds(sign):
                yield {"text": text}

    def _unknown_words(self) -> Iterator[Row]:
        for name, value in self._values("word").items():
            if lack := self._lack(as_word(value)):
                yield {"text": lack[0], "parameter": name, "values": lack[1]}

    def _unknown_labels(self) -> Iterator[Row]:
        code = code_of(self.query.text)
        labels = [one for one in _LABEL.finditer(self.query.text) if code[one.start()] != " "]
        for name, _, text, tag in (label.groups("") for label in labels[:_MOST_CHECKED]):
            wanted = "@en" if name == "ontolex:writtenRep" else ""
            if tag.lower() != wanted:
                has = "the language tag @en" if wanted else "no language tag"
                yield {"text": f"{name} has {has}. Write {Literal(text)}{wanted}."}
            elif self._holds(f"?any {name} {Literal(text)}{wanted}"):
                continue
            elif lack := self._lack(as_word(text)):
                tries = " or ".join(str(Literal(word)) for word in lack[1])
                yield {"text": f"{lack[0]} Try {tries}." if tries else lack[0]}
            else:
                advice = f"lg:word {Literal(as_word(text))} finds any lemma, in lower case."
                yield {"text": f"Nothing has the {name} {Literal(text)}. {advice}"}

    def _narrowing_values(self) -> Iterator[Row]:
        for name, value in self._values("number", "date").items():
            default = self.query.parameters[name].default
            if default not in (None, value):
                wider = self.graph.run(self.query, {**self.given, name: default}, self.limits)
                if wider.height:
                    text = f"No row is left when {name} is {value}."
                    yield {"text": text, "parameter": name, "values": [default]}

    def _unknown_names(self) -> Iterator[Row]:
        """Not the terms that a build may have, since a query may well allow for their absence."""
        declarations = " ".join(_DECLARATION.findall(self.query.text))
        for name in self._names():
            if self._uses(name, declarations):
                continue
            if name not in known_terms():
                close = get_close_matches(name, known_terms(), n=1, cutoff=0.8)
                hint = f" Did you mean {close[0]}?" if close else ""
                yield {"text": f"Nothing in this build uses {name}.{hint}"}
            elif self._uses(name):
                yield {"text": f"The query's PREFIX makes {name} another IRI. Leave it out."}

    def _unused_terms(self) -> Iterator[Row]:
        for name in self._names():
            if name in known_terms() and not self._uses(name):
                yield {"text": f"Nothing in this build uses {name}."}

    def _known_values(self) -> Iterator[Row]:
        if values := " and ".join(f"“{one}”" for one in self._values("word", "synset").values()):
            yield {"text": f"This build has {values}, but nothing that fits the rest of the query."}

    def _lack(self, word: str) -> tuple[str, list[str]] | None:
        """Why no sense has this `lg:word`, and the words that may have been meant."""
        if word in (words := self._words_of(word)):
            return None
        if words:
            return f"“{word}” stands for “{words[0]}”, and queries take the word itself.", words
        guesses = self.lookup.guesses(word)[:_GUESSES]
        words = list(dict.fromkeys(self._words_of(guess)[0] for guess in guesses))
        return f"“{word}” is not in this build.", words

    def _words_of(self, form: str) -> list[str]:
        return list(dict.fromkeys(one.word for one in self.lookup.terms([form])[form].senses))

    def _values(self, *kinds: str) -> dict[str, str]:
        return {
            name: str(self.given.get(name, parameter.default))
            for name, parameter in self.query.parameters.items()
            if parameter.kind in kinds
        }

    def _names(self) -> list[str]:
        """The prefixed names and the IRIs in the query's patterns."""
        text = _DECLARATION.sub("", self.query.text)
        # `code_of` would blank out the IRIs along with the comments and the strings.
        code = code_of(_IRI.sub(lambda iri: "\0" * len(iri[0]), text))
        iris = [iri[0] for iri in _IRI.finditer(text) if code[iri.start()] == "\0"]
        return list(dict.fromkeys([*_NAME.findall(code), *iris]))[:_MOST_CHECKED]

    def _uses(self, name: str, declarations: str = "") -> bool:
        places = (f"{name} ?p ?o", f"?s {name} ?o", f"?s ?p {name}", f"GRAPH {name} {{}}")
        return self._holds(" UNION ".join(f"{{ {one} }}" for one in places), declarations)

    def _holds(self, pattern: str, declarations: str = "") -> bool:
        asked = f"{declarations} ASK {{ {pattern} }}"
        return bool(self.graph.query(asked, timeout=self.limits).item())
