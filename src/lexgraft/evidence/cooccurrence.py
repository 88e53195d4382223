"""Learning word vectors from the local index: co-occurrence counts, then PPMI, then an SVD."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexgraft.core.arrays import Ints, owners
from lexgraft.core.progress import bar
from lexgraft.core.workers import map_shards
from lexgraft.evidence.index.arrays import ints
from lexgraft.evidence.index.shard import Shard
from lexgraft.evidence.index.strings import as_series
from lexgraft.evidence.index.writing import SHARD_FOLDERS
from lexgraft.evidence.reduction import reduced
from lexgraft.evidence.word_vectors import write_word_vectors
from lexgraft.text.function_words import FUNCTION_WORDS

_MOST_WORDS = 60_000  # two of their numbers must fit 32 bits
_MOST_CONTEXTS = 15_000
_MOST_CANDIDATES = 1_000_000  # spellings whose uses are being counted
_MOST_CELLS = 32_000_000
_SHARDS_PER_SUM = 8  # added up apart, since each addition to a full table is slow
_FEWEST_USES = 3
_WINDOW = 5  # content words either side
_COMMON = 1e-4  # a word with a greater share of the text is sampled, as in word2vec
_MOST_DIMENSIONS = 300


def learn_word_vectors(index: Path, forms: pl.DataFrame, folder: Path) -> None:
    """Write a vector for each of the commonest words. `forms` has rows of the forms table."""
    shards = sorted(index.absolute().glob(SHARD_FOLDERS))
    spellings = _vocabulary(shards, forms)
    uses = ints(spellings.unique("row", maintain_order=True)["uses"])
    counts = _count_neighbours(shards, spellings, uses)
    # All axes count alike, so with nearly as many axes as words no two words would be close.
    dimensions = int(np.clip(min(np.sqrt(uses.sum()), len(uses)) / 8, 2, _MOST_DIMENSIONS))
    write_word_vectors(spellings, reduced(_positive_pmi(counts), dimensions), folder)


def _vocabulary(shards: Sequence[Path], forms: pl.DataFrame) -> pl.DataFrame:
    """Each `form`, with the `row` and the `uses` of its word. The commonest word is row 0."""
    word = pl.col("word")
    inflections = (
        forms.filter(~pl.col("form").is_in(word.implode()), ~word.str.contains("[ -]"))
        .unique(["form", "word"])
        .filter(pl.col("form").is_unique())  # "leaves" is neither leaf nor leave, but itself
        .select("form", "word")
    )
    counted = pl.DataFrame(schema={"word": pl.String, "uses": pl.Int64})
    parts = map_shards(_uses, shards)
    for first in parts:
        more = pl.concat([first, *islice(parts, _SHARDS_PER_SUM - 1)]).join(
            inflections, "form", "left"
        )
        both = pl.concat([counted, more.select(word.fill_null(pl.col("form")), "uses")])
        counted = both.group_by("word").sum().top_k(_MOST_CANDIDATES, by=["uses", "word"])
    words = (
        counted.filter(
            pl.col("uses") >= _FEWEST_USES,
            word.str.contains(r"^\p{L}"),
            ~word.is_in(FUNCTION_WORDS),
        )
        .sort(-pl.col("uses"), "word")
        .head(_MOST_WORDS)
        .with_row_index("row")
    )
    spellings = [words.rename({"word": "form"}), words.join(inflections, "word")]
    return pl.concat(part.select("form", "row", "uses") for part in spellings).sort("row", "form")


def _uses(folder: Path) -> pl.DataFrame:
    shard = Shard(folder)
    uses = np.diff(shard.text.first_posting).astype(np.int64)
    return pl.DataFrame({"form": as_series(shard.words), "uses": uses})


def _count_neighbours(shards: Sequence[Path], spellings: pl.DataFrame, uses: Ints) -> csr_array:
    """At [word, context], how often the two stand close together on one page."""
    shape = (len(uses), min(len(uses), _MOST_CONTEXTS))
    count = partial(_neighbours, spellings, np.sqrt(_COMMON * uses.sum() / uses), shape)
    parts = iter(bar(map_shards(count, enumerate(shards)), "neighbours", len(shards), "shard"))
    counts = csr_array(shape, dtype=np.float32)
    for first in parts:
        counts += sum(islice(parts, _SHARDS_PER_SUM - 1), first)
        if counts.nnz > _MOST_CELLS:
            _thin(counts)
    return counts


def _thin(counts: csr_array) -> None:
    """Forget the pairs that are least of their word's use. A rare word needs all that it has."""
    shares = counts.data / np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    excess = counts.nnz - _MOST_CELLS
    counts.data[shares < np.partition(shares, excess)[excess]] = 0
    counts.eliminate_zeros()


def _neighbours(
    spellings: pl.DataFrame,
    kept_share: NDArray[np.float64],
    shape: tuple[int, int],
    numbered_shard: tuple[int, Path],
) -> csr_array:
    seed, shard = numbered_shard[0], Shard(numbered_shard[1])
    known = as_series(shard.words).replace_strict(
        spellings["form"], spellings["row"].cast(int), default=-1
    )
    rows = ints(known)[shard.text.word_of_token][shard.text.tokens]
    at = np.flatnonzero(rows >= 0)
    at = at[np.random.default_rng(seed).random(len(at)) < kept_share[rows[at]]]
    words, pages = rows[at].astype(np.uint32), owners(shard.text.page_starts)[at]
    cells = []
    for gap in range(1, _WINDOW + 1):
        left, right = words[:-gap], words[gap:]
        together = (pages[:-gap] == pages[gap:]) & (left != right)
        for word, context in ((left, right), (right, left)):
            cells.append((word << 16 | context)[together & (context < shape[1])])
    distinct, counts = np.unique(np.concatenate(cells), return_counts=True)
    starts = np.searchsorted(distinct, np.arange(shape[0] + 1, dtype=np.uint32) << 16)
    columns = (distinct & 0xFFFF).astype(np.int32)
    return csr_array((counts.astype(np.float32), columns, starts.astype(np.int32)), shape=shape)


def _positive_pmi(counts: csr_array) -> csr_array:
    """Overwrites `counts`. Contexts are smoothed, as in Levy, Goldberg and Dagan (2015)."""
    contexts = counts.sum(axis=0) ** 0.75
    counts.data /= np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    counts.data *= contexts.sum() / contexts[counts.indices]
    np.log(np.maximum(counts.data, 1), out=counts.data)
    counts.eliminate_zeros()
    return counts
