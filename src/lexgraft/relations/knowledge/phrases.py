"""Finding noun phrases and the concept that each names, with the lexicon for a grammar."""

from collections.abc import Callable, Iterable

import numpy as np
import polars as pl

from lexgraft.core.schemas import SENSES, USAGE, WORD_CLASS
from lexgraft.core.tables import Tables
from lexgraft.evidence.index.arrays import numbered
from lexgraft.relations.knowledge.tagging import tagged
from lexgraft.text.function_words import DETERMINERS, FUNCTION_WORDS, PREPOSITIONS
from lexgraft.text.tokens import BREAK, fold

_TEXTS_AT_ONCE = 50_000
_ARTICLES = DETERMINERS - {"that", "such"}
_BEFORE_A_NOUN = _ARTICLES | PREPOSITIONS - {"to"} | {"'s"}
_BEFORE_A_VERB = frozenset(
    "that which who it they he she we you can could may might must will would should not also "  # noqa: SIM905
    "often usually".split()
)
_COMPASS = r"^(?:(?:north|south)?(?:east|west)?(?:ern)?|central)$"


class NounPhrases:
    """A noun phrase is a run of modifiers and nouns. Only its head names a concept."""

    def __init__(self, tables: Tables, spellings: pl.DataFrame) -> None:
        senses = tables.read(SENSES).select("word", "synset", WORD_CLASS)
        # In thousandths, since whole numbers add up alike in any order.
        use = (pl.col("usage") * 1000).cast(pl.Int64) + 1
        inflected_verb = (pl.col("pos") == "v") & (pl.col("word") != pl.col("spelling"))
        self._lexicon = (
            senses.join(tables.read(USAGE), ["word", "synset"])
            .group_by("word", "pos")
            .agg(use=use.sum())
            .join(spellings, ["word", "pos"])
            .with_columns(
                *((pl.col("use") * (pl.col("pos") == pos)).alias(pos) for pos in "nvar"),
                participle=inflected_verb & ~pl.col("spelling").str.ends_with("s"),
            )
            .group_by("spelling")
            .agg(pl.col("use", *"nvar").sum(), pl.col("participle").any())
            .select("spelling", "participle", pl.col(*"nvar") / pl.col("use"))
            .filter(~pl.col("spelling").is_in(FUNCTION_WORDS))
        )
        self.likely_nouns = self._lexicon.filter(pl.col("n") > 0.5)["spelling"].implode()
        self.verbs = frozenset(self._lexicon.filter(pl.col("v") > 0.3)["spelling"])
        compounds = self._lexicon.filter(
            pl.col("n") > 0, pl.col("spelling").str.contains(" ")
        ).select("spelling", words=pl.col("spelling").str.split(" "))
        compounds = compounds.filter(~pl.col("words").list.first().is_in(_BEFORE_A_NOUN))
        self.compounds = compounds["spelling"].implode()
        spelt = compounds["words"].to_list()
        self.endings = _set(" ".join(words[at:]) for words in spelt for at in range(len(words) - 1))
        self.word_pairs = _set(
            " ".join(words[at : at + 2]) for words in spelt for at in range(len(words) - 1)
        )
        self._openings = _set(
            " ".join(words[:at]) for words in spelt for at in range(1, len(words))
        )

    def find(self, texts: pl.Series) -> pl.DataFrame:
        """The noun phrases in lists of tokens, in order.

        `text` is the list's position. The head is the phrase's longest known ending: `start` and
        `end` say where it is, and `spelling` is its words. `modifiers` are the words before it, and
        `link` those since the last phrase. A head is not `whole` if it only ends some longer name.
        """
        return self._in_batches(texts, lambda words: _phrases(tagged(words)))

    def nouns(self, texts: pl.Series) -> pl.DataFrame:
        """Like `find`, but quick and rough: every known noun that is not inside a longer one."""
        return self._in_batches(texts, _nouns)

    def _in_batches(
        self, texts: pl.Series, read: Callable[[pl.DataFrame], pl.DataFrame]
    ) -> pl.DataFrame:
        return pl.concat(
            read(self._words(texts.slice(at, _TEXTS_AT_ONCE))).with_columns(pl.col("text") + at)
            for at in range(0, max(len(texts), 1), _TEXTS_AT_ONCE)
        )

    def _words(self, texts: pl.Series) -> pl.DataFrame:
        """A row to a token, with the `spelling` and `length` of the longest noun that it ends."""
        rows = (
            texts.cast(pl.List(pl.String))
            .to_frame("token")
            .select(pl.col("token").list.concat(pl.lit(BREAK)))
            .with_columns(at=pl.int_ranges(pl.col("token").list.len(), dtype=pl.Int32))
            .with_row_index("text")
            .explode("token", "at")
        )
        tokens, numbers = numbered(rows["token"])
        token, word = pl.col("token"), pl.col("word")
        vocabulary = (
            tokens.to_frame("token")
            .select(
                word=fold(token),
                capital=is_capitalised(token),
                hyphened=token.str.contains(r"^-."),
            )
            .join(
                self._lexicon,
                left_on="word",
                right_on="spelling",
                how="left",
                maintain_order="left",
            )
            .with_columns(
                pl.col(*"nvar").fill_null(0).cast(pl.Float32),
                pl.col("participle").fill_null(False),
                unknown=pl.col("n").is_null(),
                number=word.str.contains(r"^[0-9]"),
                grammatical=word.is_in(FUNCTION_WORDS) | ~word.str.contains(r"^\w"),
                article=word.is_in(_ARTICLES),
                before_noun=word.is_in(_BEFORE_A_NOUN),
                before_verb=word.is_in(_BEFORE_A_VERB),
                opens=word.is_in(self._openings),
            )
        )
        return self._with_compounds(rows.select("text", "at").hstack(vocabulary[numbers]))

    def _with_compounds(self, rows: pl.DataFrame) -> pl.DataFrame:
        words, spellings = rows["word"], rows["word"].clone()
        lengths, inside = np.ones(rows.height, np.int32), np.zeros(rows.height, np.bool_)
        growing = rows.select("word", "opens").with_row_index("last").filter("opens")
        length = 1
        while growing.height:
            length, last = length + 1, growing["last"] + 1
            growing = pl.DataFrame(
                {"last": last, "word": growing["word"] + " " + words.gather(last)}
            )
            found = growing.filter(pl.col("word").is_in(self.compounds))
            spellings.scatter(found["last"], found["word"])
            ends = found["last"].to_numpy().astype(np.int64)
            lengths[ends], inside[ends[:, None] - np.arange(1, length)] = length, True
            growing = growing.filter(pl.col("word").is_in(self._openings))
        return rows.with_columns(spelling=spellings, length=lengths, inside=inside)


def is_capitalised(token: pl.Expr) -> pl.Expr:
    return token.str.contains(r"^[\s-]*\p{Lu}")


def _set(texts: Iterable[str]) -> pl.Series:
    """For `is_in`."""
    return pl.Series(list(set(texts)), dtype=pl.String).implode()


def _nouns(words: pl.DataFrame) -> pl.DataFrame:
    end, length = pl.col("at") + 1, pl.col("length")
    return words.filter(~pl.col("inside"), (pl.col("n") > 0.5) | (length > 1)).select(
        "text",
        "spelling",
        capitalised=pl.when(length=1).then("capital"),
        start=end - length,
        end=end,
        whole=True,
    )


def _phrases(words: pl.DataFrame) -> pl.DataFrame:
    noun, word, row = pl.col("noun"), pl.col("word"), pl.col("row")
    nominal = noun | pl.col("modifier")
    run = (~nominal).cum_sum()
    words = words.with_row_index("row").with_columns(row.cast(pl.Int64), run=run)
    heads = (
        words.with_columns(first=pl.when(~nominal).then(row).forward_fill().fill_null(-1) + 1)
        .select("row", "run", "first", "noun", "text", "at", "length", "spelling")
        .filter(noun)
        .filter(pl.col("run").ne_missing(pl.col("run").shift(-1)))
        .with_columns(
            head=row - pl.col("length") + 1,
            since=pl.max_horizontal(row.shift() + 1, row - pl.col("at")),
        )
    )

    def joined(start: str, end: str) -> pl.Series:
        places = heads.select("row", place=pl.int_ranges(start, end)).explode(
            "place", empty_as_null=True
        )
        spelt = places.with_columns(words["word"].gather(places["place"]))
        return spelt.group_by("row", maintain_order=True).agg("word")["word"].list.join(" ")

    in_a_name = (
        pl.col("capital")
        & (pl.col("capital") & nominal).shift(fill_value=False)
        & ~word.shift().str.contains(_COMPASS)
    )
    cut_short = pl.col("hyphened") | in_a_name
    traits = words.select(
        capitalised=pl.when(~pl.col("opening")).then("capital"), whole=~cut_short
    )[heads["head"]]
    return heads.select(
        "text",
        "spelling",
        start=pl.col("at") - pl.col("length") + 1,
        end=pl.col("at") + 1,
        modifiers=joined("first", "head"),
        link=joined("since", "first"),
    ).hstack(traits)
