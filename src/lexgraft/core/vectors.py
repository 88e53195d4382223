"""Sentence vectors from MiniLM, cached across builds."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from tokenizers import CompiledTokenizer, Tokenizer, Truncation

from lexgraft.core.batching import batched
from lexgraft.core.errors import InputError
from lexgraft.core.files import replacing
from lexgraft.core.inference import RUNTIME_VERSION, Transformer
from lexgraft.core.locations import working_cache
from lexgraft.core.progress import bar
from lexgraft.core.sentence_model import CHECKSUM, SentenceModel
from lexgraft.core.workers import cores

Vectors = NDArray[np.float32]

DIMENSIONS = 384
_MOST_TOKENS = 96
_TEXTS_PER_COMMIT = 2_000  # what a killed build loses at most
_FEWEST_TO_CACHE = 3  # a commit takes as long as two texts do
_TOKENS_PER_CALL = 256
_ROWS_IN_CPU_CACHE = 512
_FIRST_WORD_TOKEN = 1996  # "the"; from here on the vocabulary is in order of frequency
_HALF_WEIGHT_RANK = 300
_DAMAGED = "this cache is damaged. Delete it, and it will be made again"


class Encoder:
    """Turns texts into unit vectors. A text's vector depends on that text alone."""

    def __init__(self, model: SentenceModel) -> None:
        self.model = model

    def __call__(self, texts: Sequence[str]) -> Vectors:
        """The model's own vectors: a few hundred texts a second, until they are cached."""
        keys = [hashlib.blake2b(text.encode(), digest_size=16).digest() for text in texts]
        with _opened(self._cache_file("sqlite")) as cache:
            cache.execute("BEGIN")  # or each SELECT would lock the file anew
            known = {
                key: row[0]
                for key in set(keys)
                for row in cache.execute("SELECT vector FROM vectors WHERE key = ?", (key,))
            }
            cache.commit()
            missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
            if missing:
                known |= self._encode_into(cache, missing)
        joined = b"".join(known[key] for key in keys)
        return np.frombuffer(joined, np.float16).reshape(-1, DIMENSIONS).astype(np.float32)

    def one(self, text: str) -> Vectors:
        """The same vector for a text that is seen once, such as a query. It is not cached."""
        return np.asarray(self._run([self._tokenizer.encode(text).ids])[0], np.float32)

    def static(self, texts: Sequence[str]) -> Vectors:
        """The mean of each text's token vectors: blind to word order, and 200 times as fast."""
        encodings = self._tokenizer.encode_batch(texts, add_special_tokens=False, truncation=None)
        starts = np.cumsum([0, *map(len, encodings)])
        tokens = np.fromiter(chain.from_iterable(one.ids for one in encodings), np.int32)
        counts = csr_array(
            (np.ones(len(tokens), np.float32), tokens, starts),
            shape=(len(texts), len(self.piece_vectors)),
        )
        return unit(counts @ self.piece_vectors)

    def _cache_file(self, suffix: str) -> Path:
        # Another runtime may round differently, and a warm cache must equal a cold one.
        name = f"{CHECKSUM[:16]}-{RUNTIME_VERSION}-{_MOST_TOKENS}.{suffix}"
        return working_cache("vectors") / name

    def _encode_into(
        self, cache: sqlite3.Connection, texts: dict[bytes, str]
    ) -> dict[bytes, bytes]:
        def encode(key: bytes) -> tuple[bytes, bytes]:
            # One text to a call: the int8 model scales by the whole batch, which moves cosines.
            return key, self._run([self._tokenizer.encode(texts[key]).ids]).tobytes()

        # Before the model is loaded, even one cached text may spare the next command that.
        if len(texts) < _FEWEST_TO_CACHE and "_transformer" in vars(self):
            return dict(map(encode, texts))
        encoded: dict[bytes, bytes] = {}
        keys = bar(texts, "sentence vectors", unit="text")
        with ThreadPoolExecutor(cores()) as pool:
            for batch in batched(keys, _TEXTS_PER_COMMIT):
                rows = list(pool.map(encode, batch))
                with cache:
                    cache.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
                encoded.update(rows)
        return encoded

    @cached_property
    def piece_vectors(self) -> Vectors:
        if not (path := self._cache_file("tokens.npy")).exists():
            with replacing(path) as scratch, scratch.open("wb") as file:
                np.save(file, self._encode_tokens())
        try:
            return np.asarray(np.load(path, mmap_mode="r"))
        except (ValueError, EOFError) as error:
            raise InputError(path, _DAMAGED) from error

    def _encode_tokens(self) -> Vectors:
        """What the model makes of each token alone, centred, and damped for frequent tokens."""
        opening, closing = self._tokenizer.encode("").ids
        alone = [[opening, token, closing] for token in range(self._tokenizer.get_vocab_size())]
        calls = [alone[at : at + _TOKENS_PER_CALL] for at in range(0, len(alone), _TOKENS_PER_CALL)]
        with ThreadPoolExecutor(cores()) as pool:
            vectors = np.concatenate(list(pool.map(self._run, calls)), dtype=np.float32)
        rank = np.maximum(np.arange(len(vectors), dtype=np.float32) - _FIRST_WORD_TOKEN, 0)
        centred = unit(vectors - vectors[_FIRST_WORD_TOKEN:].mean(axis=0))
        return np.asarray(centred * (rank / (rank + _HALF_WEIGHT_RANK))[:, None], np.float32)

    def _run(self, texts: list[list[int]]) -> NDArray[np.float16]:
        ids = np.array(texts, dtype=np.int64)
        return unit(self._transformer(ids, ids * 0).mean(axis=1)).astype(np.float16)

    @cached_property
    def _transformer(self) -> Transformer:
        return Transformer(self.model.weights)

    @cached_property
    def _tokenizer(self) -> CompiledTokenizer:
        tokenizer = Tokenizer.from_file(self.model.tokenizer)
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=_MOST_TOKENS)
        return tokenizer.compile()


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=600)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
            yield cache
    except sqlite3.OperationalError as error:  # a full disk, or one that may not be written to
        raise InputError(path, f"{error}. LEXGRAFT_CACHE can name another folder") from error
    except sqlite3.DatabaseError as error:
        raise InputError(path, _DAMAGED) from error


def unit(vectors: Vectors) -> Vectors:
    """Scale each row to length 1. A row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return np.asarray(vectors / np.maximum(lengths, 1e-9)[:, None], np.float32)


def cosines(left: Vectors, rows: ArrayLike, right: Vectors, columns: ArrayLike) -> Vectors:
    """The cosine of `left[rows[i]]` and `right[columns[i]]` for each i, in bounded memory."""
    rows, columns = np.asarray(rows), np.asarray(columns)
    result = np.empty(len(rows), np.float32)
    for start in range(0, len(rows), _ROWS_IN_CPU_CACHE):
        part = slice(start, start + _ROWS_IN_CPU_CACHE)
        result[part] = np.einsum("ij,ij->i", left[rows[part]], right[columns[part]])
    return result
