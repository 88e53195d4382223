"""The ways to read an occurrence of a word: as each of its senses, or as another word."""

import numpy as np
import polars as pl

from lexgraft.core.schemas import FORMS
from lexgraft.core.vectors import Vectors, cosines
from lexgraft.lexicon.inventory import Inventory
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.wsd.usage.background import Background
from lexgraft.wsd.usage.mixture import form_fit
from lexgraft.wsd.usage.occurrences import plain, with_features, with_phrase

_UNTAGGED_USES, _NEW_SENSE_USES = 0.5, 0.1  # beside the wordnet's own counts


class Readings:
    """`senses` has the rows of `Profiles.senses`.

    A word's *rivals* are the words that share a form with it: "limits" is seldom the sense that
    Wikipedia lists under that name, and nearly always the plural of *limit*.
    """

    def __init__(self, inventory: Inventory, senses: pl.DataFrame) -> None:
        forms = inventory.tables.read(FORMS).with_columns(form=plain(pl.col("form")))
        self._forms = forms.unique(maintain_order=True)
        self._senses = senses.select(
            *("word", "synset", "number", "pos", "capital_lemma", "lower_lemma", "is_new"),
            known_name=pl.col("capital_lemma") & (~pl.col("is_new") | (pl.col("links") > 1)),
            uses=pl.col("tagged")
            + pl.when("is_new").then(_NEW_SENSE_USES).otherwise(_UNTAGGED_USES),
        )
        self._rivals = self._find_rivals()
        # "The Game" is a name, but "the game" is nearly always a game.
        self._phrases = (
            self._forms.filter(pl.col("form").str.contains(" "), pos="n")
            .filter(~pl.col("form").str.extract(r"^(\S+)").is_in(FUNCTION_WORDS))
            .join(self._senses, on=["word", "pos"])
            .select("number", phrase=pl.col("form").str.strip_suffix("."), named=True)
            .unique()
        )

    def parts(self, groups: pl.DataFrame, starts: pl.DataFrame) -> pl.DataFrame:
        """Each `group` with each `part` of its `word`'s mixture: the senses, and then the rivals.

        `starts` has the `start` of each `word` and `synset`, and the `most_odds` of its rivals.
        """
        own = self._senses.join(starts, on=["word", "synset"], maintain_order="left")
        totals = own.group_by("word").agg(
            pl.col("start").sum().round(6), pl.col("most_odds").first()
        )
        rivals = self._rivals.join(totals, on="word", maintain_order="left").with_columns(
            start=pl.col("start") * pl.min_horizontal("odds", "most_odds")
        )
        is_old, is_word = ~pl.col("is_new"), pl.col("lower_lemma")
        parts = pl.concat(
            [own.with_columns(owner="word", is_rival=False), rivals], how="diagonal_relaxed"
        ).select(
            *("word", "owner", "synset", "number", "pos", "start"),
            *("capital_lemma", "lower_lemma", "is_new", "is_rival"),
            has_word=is_word.any().over("word"),
            has_old_word=(is_word & is_old).any().over("word"),
            known_name=pl.col("known_name").fill_null(False),
            has_known_name=pl.col("known_name").any().over("word"),
        )
        return groups.join(parts, on="word", maintain_order="left_right").with_row_index("part")

    def of(self, sample: pl.DataFrame, parts: pl.DataFrame) -> pl.DataFrame:
        """Each `occurrence` (a row of `sample`) with each `part` of its `group` that it can be.

        Within a longer noun ("hot dog") it can be none, unless that is `named` for one of the
        word's own senses ("computer mouse"). Within a longer name it can only be a well-known
        name: "Toyota Prius", but not "World Bank".
        """
        pos = pl.col("pos")
        ways = (
            parts.join(self._forms.rename({"word": "owner"}), on=["owner", "pos"])
            .with_columns(
                form_fit=form_fit(pl.col("owner")),
                is_noun=pos == "n",
                never_noun=(pos == "r") | ((pos == "v") & ~pl.col("form").str.ends_with("ing")),
            )
            .drop("word", "owner", "synset", "pos")
        )
        uses = (
            with_phrase(with_features(sample), self._phrases["phrase"])
            .with_row_index("occurrence")
            .filter(~pl.col("before").str.contains(r"\w['’]$"))  # the end of "I've"
            .select(
                *("occurrence", "group", "lower", "capital", "like_noun", "in_name", "phrase"),
                form=plain(pl.col("written")),
                after_subject=pl.col("like_verb") & (pl.col("previous") != "to"),
            )
        )
        alone = uses.filter(pl.col("phrase").is_null()).drop("phrase")
        named = (
            uses.join(self._phrases, on="phrase")
            .drop("phrase")
            .join(ways, on=["group", "form", "number"])
            .filter(pl.col("lower_lemma") | ~pl.col("lower"))
        )
        plainly = (
            alone.with_columns(named=False)
            .join(ways, on=["group", "form"])
            .filter(~pl.col("in_name") | pl.col("known_name"))
        )
        return pl.concat([plainly, named], how="diagonal").drop("form").sort("occurrence", "part")

    def _find_rivals(self) -> pl.DataFrame:
        """Each `word` with each rival `owner` and `pos`, and the `odds` on it."""
        entries = self._senses.group_by("word", "pos").agg(
            pl.col("capital_lemma", "lower_lemma").any(),
            pl.col("is_new").all(),
            pl.col("uses").sum().round(1),
        )
        own = entries.group_by("word").agg(own_uses=pl.col("uses").sum().round(1))
        return (
            self._forms.select("word", "form")
            .join(self._forms.rename({"word": "owner"}), on="form")
            .filter(pl.col("word") != pl.col("owner"))
            .unique(["word", "owner", "pos"])
            .join(entries.rename({"word": "owner"}), on=["owner", "pos"])
            .join(own, on="word")
            .with_columns(odds=pl.col("uses") / pl.col("own_uses"), is_rival=True)
            .sort("word", "owner", "pos")
        )


def nearness(
    readings: pl.DataFrame, contexts: Vectors, profiles: Vectors, background: Background
) -> pl.Series:
    """How near each reading's context is to its sense's profile, in standard deviations.

    0 is as near as any context at all.
    """
    numbers, rows = np.unique(readings["number"].fill_null(0).to_numpy(), return_inverse=True)
    senses = background.whitened(profiles[numbers] - background.mean)
    usual = np.einsum("ij,j->i", senses, background.mean)
    return pl.Series(cosines(contexts, readings["context"], senses, rows) - usual[rows])
