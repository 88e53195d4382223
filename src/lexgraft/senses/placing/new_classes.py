"""New synsets as hypernyms: ransomware is malware, which the wordnet may lack too."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from lexgraft.core.edges import UPWARD
from lexgraft.core.schemas import EDGES, IS_ADDED, Origin
from lexgraft.lexicon.forms import inflect
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.placing.reader import Reading
from lexgraft.senses.placing.supersenses import compare
from lexgraft.senses.placing.terms import Term
from lexgraft.senses.shipped import shipped_check
from lexgraft.text.definitions import definition_tokens
from lexgraft.text.keys import name_key

FEATURES = (
    *("genus", "words", "inside", "is_known", "ends_term", "is_best_genus", "capital_term"),
    *("cosine", "same_supersense", "cosine_gain", "contradicted", "rival", "unknown_genus"),
)
_LEAST_GENUS, _LONGEST_LEMMA = 0.05, 4
_MENTIONS = {"term": pl.UInt32, "class": pl.UInt32} | dict.fromkeys(FEATURES[:7], pl.Float64)


@dataclass(frozen=True)
class NewClass:
    id: str
    pos: str
    lemmas: Sequence[str]
    definition: str
    under: str  # the nearest of the wordnet's own synsets above it


class NewClasses:
    """`wordnet` is the inventory without them."""

    def __init__(self, classes: Sequence[NewClass], wordnet: Inventory) -> None:
        self.classes, self._wordnet = classes, wordnet
        senses = pl.DataFrame(
            [
                (at, lemma.lower(), one.pos)
                for at, one in enumerate(classes)
                for lemma in one.lemmas
            ],
            {"class": pl.UInt32, "word": pl.String, "pos": pl.String},
            orient="row",
        )
        self._named: dict[tuple[str, str], set[int]] = defaultdict(set)
        for at, pos, form in senses.join(inflect(senses), ["word", "pos"])[
            "class", "pos", "form"
        ].rows():
            self._named[name_key(form), pos].add(at)

    @classmethod
    def of_build(cls, inventory: Inventory, wordnet: Inventory) -> "NewClasses":
        new = inventory.synsets.filter(IS_ADDED, ~pl.col("instance")).drop_nulls("definition")
        placed = inventory.tables.scan(EDGES).filter(
            IS_ADDED, pl.col("origin") != Origin.MINED, pl.col("relation").is_in(UPWARD)
        )
        hierarchy = Hierarchy(placed.collect())
        classes = [
            NewClass(synset, pos, lemmas, definition, list(hierarchy.ancestors(synset))[-1])
            for synset, pos, lemmas, definition in new["id", "pos", "lemmas", "definition"].rows()
            if synset in hierarchy.parents
        ]
        return cls(classes, wordnet)

    def beside(
        self, places: pl.DataFrame, terms: Sequence[Term], readings: Sequence[Reading]
    ) -> pl.DataFrame:
        """The placer's rows, each with its likeliest `new_target` and that one's `new_confidence`.

        It `is_rival` of the old target if it is another sense of a word of the wordnet.
        """
        pairs = self.pairs(places, terms, readings)
        ids = pl.Series([one.id for one in self.classes], dtype=pl.String)
        likeliest = pairs.select(
            "term",
            new_target=ids.gather(pairs["class"]),
            new_confidence=shipped_check("new_hypernyms")(pairs),
            is_rival=(pl.col("is_known") > 0) & (pl.col("kinship") < 0.5),
        ).sort("term", -pl.col("new_confidence"), "new_target")
        found = likeliest.unique("term", keep="first")
        return (
            places.with_row_index("term")
            .join(found, "term", "left", maintain_order="left")
            .drop("term")
        )

    def pairs(
        self, places: pl.DataFrame, terms: Sequence[Term], readings: Sequence[Reading]
    ) -> pl.DataFrame:
        """Each `term` with the FEATURES of each `class` that may be its genus."""
        wordnet = self._wordnet
        mentions = [
            (at, *mention)
            for at, target in enumerate(places["target"])
            if target
            for mention in self._mentions(terms[at], readings[at])
        ]
        pairs = pl.DataFrame(mentions, _MENTIONS, orient="row")
        pairs = pairs.group_by("term", "class").max().sort("term", "class")
        classes = [self.classes[at] for at in pairs["class"]]
        texts = pl.Series([terms[at].text for at in pairs["term"]], dtype=pl.String)
        glosses = [f"{', '.join(one.lemmas[:3])}: {one.definition}" for one in classes]
        likeness = compare(texts, pl.Series(glosses, dtype=pl.String), wordnet.encoder)
        old = places[pairs["term"]]
        targets = wordnet.numbers(old["target"])
        to_target = compare(texts, wordnet.synsets["text"].gather(targets), wordnet.encoder)
        under = wordnet.numbers(pl.Series([one.under for one in classes], dtype=pl.String))
        first, second = (wordnet.ancestry[one.to_numpy()] for one in (targets, under))
        lengths = np.sqrt(first.power(2).sum(axis=1) * second.power(2).sum(axis=1))
        return pairs.with_columns(
            **likeness,
            cosine_gain=likeness["cosine"] - to_target["cosine"],
            kinship=(first.multiply(second).sum(axis=1) / lengths).round(4),
            rival=old["confidence"] * pairs["is_known"],
            unknown_genus=pl.col("is_best_genus") * (1 - pl.col("is_known")),
        ).with_columns(contradicted=(1 - pl.col("kinship")) * old["confidence"])

    def _mentions(self, term: Term, reading: Reading) -> Iterator[tuple[float, ...]]:
        keys = [name_key(token) for token in definition_tokens(term.definition)]
        own, known = name_key(term.lemma), self._wordnet.grammar.shares[term.pos]
        # A name ends with a word for its class far less often than a compound does.
        texts = [(own.split(), 0.0)] * (term.pos == "n" and not term.is_name)
        for end in np.flatnonzero(reading.genus[: len(keys)] >= _LEAST_GENUS):
            texts.append((keys[: end + 1], reading.genus[end]))
        for words, genus in texts:
            is_inside = False
            for length in range(min(_LONGEST_LEMMA, len(words) - (not genus)), 0, -1):
                key = " ".join(words[-length:])
                for at in self._named.get((key, term.pos), ()):
                    first = name_key(self.classes[at].lemmas[0])
                    if first != own and _is_written(self.classes[at], key, term):
                        ends_term, is_best = own.endswith(f" {key}"), genus == reading.genus.max()
                        yield (
                            at,
                            genus,
                            min(length, 2),
                            is_inside,
                            key in known,
                            ends_term,
                            is_best,
                            term.is_name,
                        )
                is_inside |= key in known or (key, term.pos) in self._named


def _is_written(one: NewClass, key: str, term: Term) -> bool:
    """Keys ignore capitals and accents, but an acid is no ACID."""
    marked = [
        lemma
        for lemma in one.lemmas
        if name_key(lemma) == key and (lemma.isupper() or not lemma.isascii())
    ]
    return all(lemma in term.text for lemma in marked)


def prefers_new() -> pl.Expr:
    """Of a row of `NewClasses.beside`: whether the new class is the better hypernym."""
    beaten = pl.when("is_rival").then(pl.col("confidence").clip(0.5)).otherwise(0.5)
    return ((pl.col("new_confidence") >= beaten) & (pl.col("operation") == "attach")).fill_null(
        False
    )
