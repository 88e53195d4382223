"""Each term of a batch as a mixture of its senses, and as vectors."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexgraft.core.vectors import Vectors, cosines, unit
from lexgraft.senses.inventory import matrix
from lexgraft.uses.readers import Readers
from lexgraft.uses.similarity.meanings import find_meanings
from lexgraft.uses.similarity.spaces import FRAMES, Spaces
from lexgraft.uses.word_pairs import ENDS, with_both_in

Rows = NDArray[np.int64]  # of a batch's terms, one to each pair

_BARE_NAME = 0.25  # the weight of a name itself, beside its gloss
_FIT = 4  # how strongly a sense is favoured for being what the bare word suggests


@dataclass(frozen=True)
class Profiles:
    """`terms` has `text`, `word` and `source`. Its rows are those of `synsets` and `vectors`."""

    terms: pl.DataFrame
    senses: pl.DataFrame  # the terms' meanings, each with its `term` and `share`
    sense_vectors: Vectors
    synsets: csr_array  # each term's share in each synset
    kinds: csr_array  # the synsets that would be its hypernyms, if it is an article and no synset
    vectors: dict[str, Vectors]
    focus: Vectors  # 1 if all of a term's senses say the same, and less as they scatter

    def known(self, pairs: pl.DataFrame) -> tuple[pl.DataFrame, Rows, Rows]:
        """The pairs whose terms both have a profile, and the rows of those."""
        texts = self.terms["text"]
        known = with_both_in(pairs, texts)
        first, second = (texts.search_sorted(known[end]).cast(int).to_numpy() for end in ENDS)
        return known, first, second

    def words(self, first: Rows, second: Rows) -> pl.DataFrame:
        """Pairs of terms, as the evidence takes them."""
        words = self.terms["word"]
        return pl.DataFrame({"first": words[first], "second": words[second]})


def profile(texts: pl.Series, readers: Readers) -> Profiles:
    """Of the distinct texts that mean something. No profile depends on the rest of its batch."""
    spaces, inventory = readers.one(Spaces), readers.inventory
    meanings = find_meanings(texts, readers)
    terms = meanings.unique("text", keep="first", maintain_order=True)
    senses = meanings.with_columns(term=pl.col("text").rle_id()).with_row_index("sense")
    glosses = spaces.glosses(senses["gloss"])
    framed = {frame: spaces.words(terms["word"], frame) for frame in FRAMES}

    fit = cosines(framed["pictured"], senses["term"], glosses, senses["sense"])
    weights = senses["prior"].to_numpy() * np.exp(_FIT * fit)
    shares = weights / np.bincount(senses["term"], weights)[senses["term"]]
    senses = senses.with_columns(share=shares.astype(np.float32))
    mixture = matrix(
        senses["term"], senses["sense"], (terms.height, senses.height), senses["share"]
    )
    placed = senses.drop_nulls("number")
    shape = (terms.height, inventory.synsets.height)
    kinds = _kinds(senses.filter(pl.col("number").is_null(), source="article"), readers)

    neighbours, in_text = spaces.surroundings(senses)
    sense_vectors = unit(glosses + neighbours)
    mixed = mixture @ sense_vectors
    glossed = unit(mixture @ glosses)
    # A bare word would bring back senses that an id rules out, and most bare names say nothing.
    singular = terms["source"].is_in(["id", "article", "mentions"]).to_numpy()
    for frame in framed.values():
        frame[singular] = unit(glossed + frame * _BARE_NAME)[singular]
    vectors = framed | {
        "glosses": glossed,
        "neighbours": unit(mixture @ neighbours),
        "senses": unit(mixed),
        "blend": unit(2 * unit(mixed) + framed["pictured"] + framed["defined"] / 2),
        "word_in_text": spaces.corpus(terms["word"].to_list()),
        "senses_in_text": unit(mixture @ in_text),
    }
    vectors["blend_in_text"] = unit(vectors["word_in_text"] + vectors["senses_in_text"])
    return Profiles(
        terms.select("text", "word", "source"),
        senses,
        sense_vectors,
        matrix(placed["term"], placed["number"], shape, placed["share"]),
        matrix(kinds["term"], kinds["number"], shape, kinds["share"]),
        vectors,
        np.linalg.norm(mixed, axis=1),
    )


def _kinds(articles: pl.DataFrame, readers: Readers) -> pl.DataFrame:
    """For "Ann Lee: a Swiss tennis player", the sense of *tennis player* that fits it best."""
    if articles.is_empty():
        return articles
    inventory = readers.inventory

    def head(gloss: str) -> str | None:
        mentions = inventory.grammar.mentions(gloss.partition(": ")[2], "n")
        return next((one.key for one in mentions if one.head and not one.inside), None)

    nouns = inventory.spellings.filter(pos="n").select("key", "number", "dominance")
    options = (
        articles.select("term", "sense", "share", "gloss")
        .with_columns(key=pl.Series(map(head, articles["gloss"]), dtype=pl.String))
        .join(nouns, "key")
    )
    fit = inventory.closeness(options["gloss"], options["number"])
    return (
        options.with_columns(weight=pl.col("dominance").sqrt() * np.exp(2 * _FIT * fit))
        .sort("sense", -pl.col("weight"), "number")
        .unique("sense", keep="first", maintain_order=True)
    )
