"""Labelled pairs drawn from a wordnet, to teach `relate` what the gold files leave out.

BLESS has only concrete nouns as A, EVALution has neither co-hyponyms nor unrelated pairs, and
neither has names, synset ids, or two nouns that merely go together.
"""

import numpy as np
import polars as pl

from lexgraft.apps.relate.paths import MOST_SIBLINGS, PARTS
from lexgraft.apps.word_pairs import ENDS
from lexgraft.core.edges import UPWARD
from lexgraft.core.schemas import EDGES, SENSES, SYNSETS
from lexgraft.core.vectors import cosines
from lexgraft.evidence.word_vectors import WordVectors
from lexgraft.pipeline.readers import Readers
from lexgraft.text.function_words import FUNCTION_WORDS

_WANTED = {
    "antonym": 1_200,
    "synonym": 1_500,
    "hypernym": 3_000,
    "meronym": 1_000,
    "co_hyponym": 3_000,
    "related": 4_000,
    "none": 6_000,
}
_FEWEST_PAGES = 20
_COMMON_NOUNS, _NEIGHBOURS = 5_000, 12
_MOST_COUSINS = 100
_MOST_REPEATS = 10  # of a synset at one end of one kind of pair
_AS_IDS = 10  # one pair in this many is given as synset ids
_ASSOCIATIONS = ("derivation", "pertainym", "attribute", "domain_topic", "entails", "causes")
_PIECES = ("noun.body", "noun.substance")  # what a definition names of these is often a part
_PLAIN = "^[a-z]+$"  # neither a name nor a phrase
_SIDES = ("source", "target")  # a pair's synsets, as ENDS are its words


def drawn_pairs(gold: pl.DataFrame, readers: Readers) -> pl.DataFrame:
    """Rows of `first`, `second` and `label` that `gold` lacks. A pair gets its first label."""
    drawing = _Drawing(readers)
    drawn, taken = [], gold.select(_pair_key()).to_series()
    for label, kinds in drawing.candidates(gold).items():
        for pairs in kinds:
            fresh = pairs.filter(~_pair_key().is_in(taken.implode()))
            some = drawing.likeliest(fresh, _WANTED[label] // len(kinds), alike=label != "none")
            drawn.append(some.with_columns(label=pl.lit(label)))
        taken = pl.concat([taken, *(pairs.select(_pair_key()).to_series() for pairs in kinds)])
    as_ids = (pl.int_range(pl.len()) % _AS_IDS == 0) & (pl.col("source") != pl.col("target"))
    return pl.concat(drawn).select(
        first=pl.when(as_ids).then("source").otherwise("first"),
        second=pl.when(as_ids).then("target").otherwise("second"),
        label="label",
    )


def _pair_key() -> pl.Expr:
    """The same for a pair in either order and any case."""
    words = [pl.col(end).str.to_lowercase() for end in ENDS]
    return pl.concat_str(pl.min_horizontal(words), pl.max_horizontal(words), separator="\t")


class _Drawing:
    def __init__(self, readers: Readers) -> None:
        self._edges, self._synsets = readers.wordnet.read(EDGES), readers.wordnet.read(SYNSETS)
        self._senses = readers.wordnet.read(SENSES).filter(~pl.col("word").is_in(FUNCTION_WORDS))
        # Each well-known word, in the sense that it mostly has.
        main = (
            self._senses.sort(-pl.col("tagged"), "rank", pl.col("pos") != "n", "synset")
            .unique("word", keep="first", maintain_order=True)
            .filter((pl.col("tagged") > 0) | (pl.col("position") == 1))
            .join(self._synsets.select("lexfile", synset="id"), "synset", maintain_order="left")
        )
        pages = readers.evidence.counts(main["word"])["pages"]
        self._main = main.with_columns(pages).filter(pl.col("pages") >= _FEWEST_PAGES)
        self._nouns = self._main.filter(pos="n")
        self._learnt = WordVectors(readers.steps["vectors"])
        self._vectors = self._learnt(self._main["word"].to_list())

    def candidates(self, gold: pl.DataFrame) -> dict[str, list[pl.DataFrame]]:
        """For each label, some kinds of pairs that have it."""
        up = self._linked(*UPWARD)
        above = [up]
        for _ in range(5):
            above.append(_then(above[-1], up))
        nouns = self._nouns["synset"].implode()
        few = up.filter(pl.len().over("target") <= MOST_SIBLINGS, pl.col("source").is_in(nouns))
        siblings = _then(few, _reversed(few)).filter(pl.col("source") < pl.col("target"))
        near = pl.concat([few, _then(few, up)])
        cousins = _then(near, _reversed(near).filter(pl.len().over("source") <= _MOST_COUSINS))
        cousins = cousins.filter(pl.col("source") != pl.col("target"))
        parts = self._linked(*PARTS)
        places = up.join(self._linked("instance_hypernym"), "source", "semi")
        words = gold.unpivot(ENDS, index="label")
        never_unrelated = words.filter((pl.col("label") != "none").mean().over("value") > 0.9)
        one_sided = self._main.filter(pl.col("word").is_in(never_unrelated["value"].implode()))
        synsets = {
            "synonym": [self._main.select(source="synset", target="synset").unique()],
            "hypernym": [up, pl.concat(above[1:3]), pl.concat(above[1:])],
            "meronym": [parts, pl.concat([parts, _then(up, parts)]).join(places, "source", "anti")],
            "co_hyponym": [siblings, self._neighbours().join(cousins, _SIDES, "semi")],
            "related": [
                self._linked(*_ASSOCIATIONS),
                self._unlike(self._defining_nouns()),
                self._unlike(self._compounds()),
                self._unlike(self._neighbours()),
            ],
            # Else a gold word that is never unrelated would be related to everything.
            "none": [_random(self._main, 2), _random(one_sided, 8)],
        }
        antonyms = self._edges.filter(relation="antonym").select(
            *_SIDES, first="source_lemma", second="target_lemma"
        )
        known = pl.all_horizontal(pl.col(*ENDS).is_in(self._main["lemma"].implode()))
        worded = {label: list(map(self._worded, kinds)) for label, kinds in synsets.items()}
        closer = self._in_any_sense(pl.concat([*synsets["synonym"], *above[:3], parts]))
        for label in ("co_hyponym", "related", "none"):
            worded[label] = [pairs.filter(~_pair_key().is_in(closer)) for pairs in worded[label]]
        return {"antonym": [antonyms.filter(known)]} | worded

    def likeliest(self, pairs: pl.DataFrame, count: int, alike: bool) -> pl.DataFrame:
        """A sample that favours what people ask about: common words, that are `alike` if wanted."""
        pairs = pairs.select(*_SIDES, *ENDS).sort(pl.all())
        numbers = pl.int_range(self._main.height, eager=True)
        a, b = (pairs[end].replace_strict(self._main["lemma"], numbers).to_numpy() for end in ENDS)
        pages = self._main["pages"].to_numpy()
        is_plain = self._main["lemma"].str.contains(_PLAIN).to_numpy()
        odds = np.log(np.minimum(pages[a], pages[b]).clip(max=1_000)) + 2 * (
            is_plain[a] & is_plain[b]
        )
        odds += 8 * alike * cosines(self._vectors, a, self._vectors, b).clip(max=0.5)
        pairs = pairs[np.argsort(-odds - np.random.default_rng(0).gumbel(size=len(odds)))]
        spread = (pl.int_range(pl.len()).over(end) < _MOST_REPEATS for end in _SIDES)
        return pairs.filter(_pair_key().is_first_distinct(), *spread).head(count)

    def _linked(self, *relations: str) -> pl.DataFrame:
        return self._edges.filter(pl.col("relation").is_in(relations)).select(_SIDES)

    def _worded(self, synsets: pl.DataFrame) -> pl.DataFrame:
        return (
            synsets.join(self._main.select(source="synset", first="lemma"), "source")
            .join(self._main.select(target="synset", second="lemma"), "target")
            .filter(pl.col("first") != pl.col("second"))
        )

    def _in_any_sense(self, synsets: pl.DataFrame) -> pl.Series:
        """The keys of all the well-known words that these pairs of synsets have."""
        members = self._senses.join(self._main, "word", "semi")
        pairs = synsets.join(members.select(source="synset", first="word"), "source")
        pairs = pairs.join(members.select(target="synset", second="word"), "target")
        return pairs.select(_pair_key()).to_series().implode()

    def _defining_nouns(self) -> pl.DataFrame:
        """Each synset with the nouns of its definition, past where its hypernym stands."""
        words = pl.col("definition").str.extract_all(r"[a-z]+").list.slice(3)
        named = self._synsets.select(source="id", word=words).explode("word")
        return named.join(self._nouns, "word").select("source", target="synset")

    def _compounds(self) -> pl.DataFrame:
        """The two nouns of each compound, such as *tea bag*."""
        halves = self._senses["lemma"].str.extract_groups(r"^([a-z]+) ([a-z]+)$").struct.unnest()
        words, synsets = self._nouns["word"], self._nouns["synset"]
        return halves.select(
            pl.nth(at).replace_strict(words, synsets, default=None).alias(end)
            for at, end in enumerate(_SIDES)
        ).drop_nulls()

    def _neighbours(self) -> pl.DataFrame:
        """Each common noun with those that the text uses most like it."""
        nouns = self._nouns.filter(pl.col("lemma").str.contains(_PLAIN)).head(_COMMON_NOUNS)
        vectors = self._learnt(nouns["word"].to_list())
        nearest = np.argsort(-(vectors @ vectors.T).round(4), stable=True)[:, :_NEIGHBOURS]
        synsets, rows = nouns["synset"], np.indices(nearest.shape)[0]
        return pl.DataFrame({"source": synsets[rows.ravel()], "target": synsets[nearest.ravel()]})

    def _unlike(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """Those that are nouns of two different kinds, so neither kin nor part and whole."""
        wholes = self._nouns.filter(~pl.col("lexfile").is_in(_PIECES)).unique("synset")
        one, other = (
            pl.col(end).replace_strict(wholes["synset"], wholes["lexfile"], default=None)
            for end in _SIDES
        )
        return pairs.filter(one != other)


def _random(senses: pl.DataFrame, rounds: int) -> pl.DataFrame:
    synsets, random = senses["synset"], np.random.default_rng(0)
    return pl.concat(
        pl.DataFrame({"source": synsets, "target": synsets[random.permutation(len(synsets))]})
        for _ in range(rounds)
    )


def _then(one: pl.DataFrame, other: pl.DataFrame) -> pl.DataFrame:
    joined = one.join(other, left_on="target", right_on="source")
    return joined.select("source", target="target_right").unique()


def _reversed(pairs: pl.DataFrame) -> pl.DataFrame:
    return pairs.select(source="target", target="source")
