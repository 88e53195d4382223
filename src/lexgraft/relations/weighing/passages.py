"""Reading a sample of the passages that hold two words, to learn which senses they mean there."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import polars as pl

from lexgraft.core.progress import bar
from lexgraft.core.schemas import USAGE
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.core.workers import cores
from lexgraft.evidence.protocol import Evidence
from lexgraft.evidence.snippets import tokens_after, tokens_before, tokens_between
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.profiles import Profiles
from lexgraft.relations.knowledge.terms import ENDS
from lexgraft.wsd.usage.background import Background
from lexgraft.wsd.usage.candidates import Readings, nearness
from lexgraft.wsd.usage.mixture import probabilities

_GAP = 30  # tokens between the two words of a snippet, at most
_SNIPPETS = {3: 6, 20: 12, 200: 24}  # to read, from this many joint passages up
_LEAST_IN_GLOSSES = 10  # joint passages; a gloss is too short to tell much on its own
_SNIPPETS_PER_BATCH, _BATCHES_AT_ONCE = 50_000, 3
_IMAGINED_USES = 30.0  # what a word's shares in the whole text are worth within one pair's sample
_NEXT_TOKENS = 3  # that show whether a word is part of a longer name or noun


class PassageReader:
    """Tells senses apart by their own descriptions. It never sees the graph's edges.

    `stored` is where a build has the inventory of these tables.
    """

    def __init__(
        self, tables: Tables, evidence: Evidence, encoder: Encoder, stored: Path | None = None
    ) -> None:
        self._evidence, self._encoder = evidence, encoder
        inventory = Inventory(tables, encoder, stored)
        profiles = Profiles(inventory)
        self._profiles = profiles.own_vectors()
        self._readings = Readings(inventory, profiles.senses)
        self._background = Background(evidence, encoder)
        explained = pl.col("share").sum().over("word").round(6).clip(0.01, 1)
        self._starts = tables.read(USAGE).select(
            "word", "synset", start=pl.col("usage") * _IMAGINED_USES, most_odds=1 / explained - 1
        )

    def summarise(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """For each of `pairs`, how many snippets were `read` and how many `meant` its senses.

        `same_page` is the chance that two of them come from one page.
        """
        numbered = pairs.with_row_index("row")
        least = _LEAST_IN_GLOSSES if self._background.is_mostly_glosses else min(_SNIPPETS)
        batches = _batches(numbered.filter(pl.col("joint_passages") >= least))
        with ThreadPoolExecutor(min(cores(), _BATCHES_AT_ONCE)) as pool:
            found = list(bar(pool.map(self._summary, batches), "passages", len(batches), "batch"))
        nothing = numbered.select("row", read=pl.lit(0, pl.Int64), meant=0.0, same=0.0)
        rows = pl.concat([*found, nothing]).unique("row", keep="first").sort("row")
        read = pl.col("read")
        same_page = (pl.col("same") - read) / (read * (read - 1)).clip(1)
        return rows.select("read", "meant", same_page=same_page)

    def read(self, pairs: pl.DataFrame, limit: int) -> tuple[pl.DataFrame, pl.Series]:
        """The snippets of each `row` of `pairs`, and the tokens of each `context` among them.

        A snippet has its `page`, and the chance that it `meant` the row's senses.
        """
        words = pairs.select("first", "second").unique(maintain_order=True).with_row_index("pair")
        snippets = self._evidence.snippets(words, limit, _GAP)
        snippets = snippets.with_columns(pl.col("pair").cast(pl.UInt32)).with_row_index("context")
        senses = self._senses(words, snippets)
        rows = (
            pairs.select("first", "second", *ENDS)
            .with_row_index("row")
            .join(words, ["first", "second"], maintain_order="left")
            .join(snippets.select("pair", "context", "page"), "pair", maintain_order="left_right")
        )
        barred = pairs.select(page="without").with_row_index("row").explode("page")
        rows = rows.join(barred, ["row", "page"], "anti", maintain_order="left")
        for side, end in enumerate(ENDS):
            chance = senses.filter(side=side).select(
                "context", pl.col("synset").alias(end), pl.col("chance").alias(f"{end}_chance")
            )
            rows = rows.join(chance, ["context", end], "left", maintain_order="left")
        meant = (pl.col("source_chance") * pl.col("target_chance")).fill_null(0)
        return rows.select("row", "context", "page", meant=meant), snippets["tokens"]

    def _summary(self, pairs: pl.DataFrame) -> pl.DataFrame:
        snippets, _ = self.read(pairs, pairs["limit"][0])
        snippets = snippets.with_columns(same=pl.len().over("row", "page"))
        row = snippets["row"].to_numpy()
        sums = {
            name: np.bincount(row, snippets[name], pairs.height).astype(np.float64)
            for name in ("meant", "same")
        }
        return pairs.select("row", read=np.bincount(row, minlength=pairs.height), **sums)

    def _senses(self, words: pl.DataFrame, snippets: pl.DataFrame) -> pl.DataFrame:
        """The `chance` of each `synset` on each `side` of each `context`, a row of `snippets`."""
        sides = list(enumerate(ENDS.values()))
        group = pl.col("pair") * 2
        groups = pl.concat(words.select(word=name, group=group + side) for side, name in sides)
        sample = pl.concat(
            snippets.select("context", group=group + side, **_occurrence(name))
            for side, name in sides
        )
        parts = self._readings.parts(groups, self._starts.join(groups, "word", "semi"))
        readings = self._readings.of(sample, parts)
        readings = readings.with_columns(context=sample["context"].gather(readings["occurrence"]))
        contexts = self._encoder.static(snippets.select(_other_words()).to_series().to_list())
        readings = readings.with_columns(
            nearness=nearness(readings, contexts, self._profiles, self._background)
        )
        return readings.select(
            "context",
            side=pl.col("group") % 2,
            synset=parts["synset"].gather(readings["part"]),
            chance=probabilities(readings),
        )


def _batches(pairs: pl.DataFrame) -> list[pl.DataFrame]:
    """The pairs with the `limit` of their samples. Those of the same two words stay together."""
    words = pairs.group_by("first", "second", maintain_order=True).agg(
        joint=pl.col("joint_passages").max(),
        most=pl.max_horizontal("first_passages", "second_passages").max(),
    )
    words = words.sort("most", maintain_order=True)  # so that few batches seek each common word
    tier = np.searchsorted(list(_SNIPPETS), words["joint"].to_numpy(), "right") - 1
    words = words.with_columns(limit=np.array(list(_SNIPPETS.values()))[tier])
    size = pl.min_horizontal("limit", "joint").cum_sum().over("limit")
    words = words.with_columns(batch=size // _SNIPPETS_PER_BATCH)
    return pairs.join(words, ["first", "second"], maintain_order="left").partition_by(
        "limit", "batch"
    )


def _occurrence(name: str) -> dict[str, pl.Expr]:
    tokens, start, end = pl.col("tokens").list, pl.col(f"{name}_start"), pl.col(f"{name}_end")
    first = (start - _NEXT_TOKENS).clip(0)
    return {
        "before": tokens.slice(first, start - first).list.join(""),
        "written": tokens.slice(start, end - start).list.join("").str.strip_chars(" -\n"),
        "after": tokens.slice(end, _NEXT_TOKENS).list.join(""),
    }


def _other_words() -> pl.Expr:
    """A snippet without its two terms. A gloss names its hypernym, and must not profit by that."""
    pieces = tokens_before(), tokens_between(), tokens_after()
    return pl.concat_str((piece.list.join("") for piece in pieces), separator=" ")
