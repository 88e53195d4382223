"""Where labelled definitions with the same opening words were placed.

The wordnet's own glosses seldom show which *album* or *band* an encyclopedia means, and never that
"a single" is a song. These counts do.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from lexgraft.core.models import load_model, write_model
from lexgraft.senses.placing.reader import Reading
from lexgraft.senses.placing.terms import Term
from lexgraft.senses.shipped import MODELS
from lexgraft.text.definitions import Grammar, definition_tokens
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.text.keys import name_key

CUES = ("head", "phrase", "after", "hint", "ending")
_ANY = "any"
_RAREST = 12  # a hypernym is a habit if more than one in so many of a cue's examples have it
_SHARES = pl.Schema(
    {"term": pl.UInt32, "ili": pl.String, "habit": pl.Float32}
    | {f"habit_{cue}": pl.Float32 for cue in CUES}
)


@dataclass(frozen=True)
class HypernymPriors:
    counts: Mapping[str, Mapping[str, float]]  # by cue, then by the hypernym's interlingual id

    @classmethod
    def learn(cls, examples: Iterable[tuple[Sequence[str], Sequence[str]]]) -> "HypernymPriors":
        """Each example has its cues and its right hypernyms, the best first."""
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for cues, hypernyms in examples:
            for cue in (_ANY, *cues):
                counts[cue].update(["", *hypernyms])  # "" counts the examples
        return cls(counts)

    @classmethod
    def shipped(cls) -> "HypernymPriors":
        return load_model(MODELS / "habits.json", cls.read)

    @classmethod
    def read(cls, path: Path) -> "HypernymPriors":
        return cls(json.loads(path.read_bytes()))

    def write(self, path: Path) -> None:
        in_order = {cue: dict(sorted(own.items())) for cue, own in sorted(self.counts.items())}
        write_model(path, in_order)

    def popularity(self, ilis: pl.Series) -> pl.Series:
        """The log of how often each synset was a hypernym at all."""
        counts = self.counts.get(_ANY, {})
        return pl.Series([counts.get(ili, 0) for ili in ilis.to_list()], dtype=pl.Float32).log1p()

    def shares(self, cues: Sequence[Sequence[str]]) -> pl.DataFrame:
        """Each `term` and `ili` with a `habit_…` share by each kind of cue, and the best."""
        found: dict[tuple[int, str], dict[str, float]] = defaultdict(dict)
        for term, own in enumerate(cues):
            for cue in own:
                kind, counts = cue.partition(":")[0], self.counts.get(cue, {})
                for ili, count in counts.items():
                    if ili and count * _RAREST > counts[""]:
                        best = found[term, ili]
                        best[kind] = max(best.get(kind, 0), count / (counts[""] + 1))
        rows = [(*pair, max(best.values()), *map(best.get, CUES)) for pair, best in found.items()]
        return pl.DataFrame(rows, _SHARES, orient="row")


def cues_of(term: Term, reading: Reading, grammar: Grammar) -> list[str]:
    """Its genus: alone, with the word before it, and with each of the next content words."""
    if term.pos != "n":
        return []
    keys, at = [name_key(one) for one in definition_tokens(term.definition)], reading.genus.argmax()
    cues, lemma = [f"head:{genus}" for genus in keys[at : at + 1]], term.lemma
    if at and keys[at - 1] not in FUNCTION_WORDS:
        cues.append(f"phrase:{keys[at - 1]} {keys[at]}")
    after = [key for key in keys[at + 1 :] if key.isalpha() and key not in FUNCTION_WORDS]
    cues += [f"after:{keys[at]} {key}" for key in after[:2]]
    cues += [f"hint:{head}" for hint in term.hints if (head := grammar.genus(hint))]
    if lemma.islower():
        cues.append(f"ending:{lemma.rpartition(' ')[2] if ' ' in lemma else lemma[-4:]}")
    return list(dict.fromkeys(cues))
