"""The three SVMs of a build. Each pair goes to the first that never met either of its words."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl

from lexgraft.apps.paper.features import SNIPPETS, Parts, Seen, Space, see
from lexgraft.apps.paper.sampling import SETS, training_pairs
from lexgraft.apps.paper.svm import PairSvm
from lexgraft.apps.word_pairs import ENDS, in_order
from lexgraft.core.arrays import Floats
from lexgraft.core.errors import LexgraftError
from lexgraft.core.files import replacing
from lexgraft.core.locations import working_cache
from lexgraft.core.progress import log
from lexgraft.core.tables import Tables
from lexgraft.evidence.protocol import Evidence
from lexgraft.relations import groups, measures, patterns, symbols
from lexgraft.relations.settings import RelationSettings

_PAIRS_AT_ONCE = 2_000
_SNIPPETS_AT_ONCE = 10_000  # each has some 150 patterns


class Panel:
    """Fits each SVM when it is first needed, and keeps it in the cache.

    `build_key` changes whenever the wordnet, the text or their words do.
    """

    def __init__(
        self, wordnet: Tables, evidence: Evidence, settings: RelationSettings, build_key: str
    ) -> None:
        self._wordnet, self._evidence, self._settings = wordnet, evidence, settings
        self._build_key = build_key
        self._read = cache(PairSvm.read)

    def __call__(self, pairs: pl.DataFrame, variants: Sequence[Parts]) -> Floats:
        """The probability that each pair of words is synonymous, a column to a variant."""
        pairs = in_order(pairs).with_columns(set=self.judges(pairs)).with_row_index("row")
        scores = np.zeros((pairs.height, len(variants)))
        for number in pairs["set"].unique().sort():
            machines = self._machines(number, variants)
            for rows, seen in self._seen_in_parts(pairs.filter(set=number)):
                scores[rows] = np.column_stack([machine(seen) for machine in machines])
        return scores

    def judges(self, pairs: pl.DataFrame) -> pl.Series:
        """The training set whose SVM scores each pair."""
        met, every = self._set_of_word, set(range(SETS))
        free = [min(every - {met.get(one), met.get(other)}) for one, other in pairs[ENDS].rows()]
        return pl.Series(free, dtype=pl.Int64)

    @cached_property
    def training(self) -> pl.DataFrame:
        if not (path := self._folder / "pairs.parquet").exists():
            pairs = training_pairs(self._wordnet, self._evidence)
            if pairs.select("set", "synonymous").n_unique() < 2 * SETS:
                raise LexgraftError(
                    "this build's text holds too few of the wordnet's synonyms to train the "
                    "papers' method. Build with more text, or choose another method"
                )
            with replacing(path) as scratch:
                pairs.write_parquet(scratch)
        return pl.read_parquet(path, glob=False)

    @cached_property
    def _set_of_word(self) -> dict[str, int]:
        return dict(self.training.unpivot(ENDS, index="set")["value", "set"].iter_rows())

    def _machines(self, number: int, variants: Sequence[Parts]) -> list[PairSvm]:
        # A file's name ends in a flag to each of its parts.
        paths = {
            parts: self._folder / f"svm-{number}-{bytes(astuple(parts)).hex()}.npz"
            for parts in variants
        }
        if missing := [parts for parts, path in paths.items() if not path.exists()]:
            log.info("Training the papers' SVM on this build's text; later runs reuse it")
            pairs, evidence = self.training.filter(set=number), self._evidence
            seen = see(pairs, evidence.snippets(pairs, SNIPPETS), evidence, self._settings)
            for parts in missing:
                space = Space.of(seen, parts, self._settings.group_similarity)
                PairSvm.fit(space, seen, pairs["synonymous"].to_numpy()).write(paths[parts])
        return [self._read(path) for path in paths.values()]

    def _seen_in_parts(self, pairs: pl.DataFrame) -> Iterator[tuple[pl.Series, Seen]]:
        # T is for training. A new pair's patterns all count, whatever else is in its batch.
        settings, evidence = replace(self._settings, pattern_frequency=1), self._evidence
        for batch in pairs.iter_slices(_PAIRS_AT_ONCE):
            snippets = evidence.snippets(batch, SNIPPETS)
            part_of = np.bincount(snippets["pair"], minlength=batch.height).cumsum()
            part_of //= _SNIPPETS_AT_ONCE
            for start, end in pairwise([*np.unique_all(part_of).indices, batch.height]):
                own = snippets.filter(pl.col("pair").is_between(start, end, "left"))
                own = own.with_columns(pl.col("pair") - start)
                yield batch["row"][start:end], see(batch[start:end], own, evidence, settings)

    @cached_property
    def _folder(self) -> Path:
        """Named after all that decides a fit: the build's steps, its settings and the code."""
        digest = hashlib.sha256(json.dumps([self._build_key, astuple(self._settings)]).encode())
        shared = [Path(str(module.__file__)) for module in (groups, measures, patterns, symbols)]
        for source in (*sorted(Path(__file__).parent.glob("*.py")), *shared):
            digest.update(source.read_bytes())
        return working_cache(f"paper/{digest.hexdigest()[:16]}")
