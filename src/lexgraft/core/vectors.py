"""Sentence vectors from MiniLM, cached across builds."""

import hashlib
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer, Tokenizer, Truncation

from lexgraft.core.locations import cache_folder
from lexgraft.core.progress import bar, cores
from lexgraft.core.sentence_model import SentenceModel

Vectors = NDArray[np.float32]

DIMENSIONS = 384
_MOST_TOKENS = 96
_TEXTS_PER_COMMIT = 2_000  # what a killed build loses at most


class Encoder:
    """Turns texts into unit vectors. A text's vector depends on that text alone."""

    def __init__(self, model: SentenceModel) -> None:
        self._model = model

    def __call__(self, texts: Sequence[str]) -> Vectors:
        keys = [hashlib.blake2b(text.encode(), digest_size=16).digest() for text in texts]
        with closing(sqlite3.connect(self._cache_file(), timeout=600)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
            known = {
                key: row[0]
                for key in set(keys)
                for row in cache.execute("SELECT vector FROM vectors WHERE key = ?", (key,))
            }
            missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
            if missing:
                known |= self._encode_into(cache, missing)
        joined = b"".join(known[key] for key in keys)
        return np.frombuffer(joined, np.float16).reshape(-1, DIMENSIONS).astype(np.float32)

    def _cache_file(self) -> Path:
        # Another runtime may round differently, and a warm cache must equal a cold one.
        name = f"{self._model.checksum[:16]}-{onnxruntime.__version__}-{_MOST_TOKENS}.sqlite"
        return cache_folder("vectors") / name

    def _encode_into(
        self, cache: sqlite3.Connection, texts: dict[bytes, str]
    ) -> dict[bytes, bytes]:
        session, tokenizer = self._runtime

        def encode(key: bytes) -> tuple[bytes, bytes]:
            # One text to a call: the int8 model scales by the whole batch, which moves cosines.
            ids = np.array([tokenizer.encode(texts[key]).ids], dtype=np.int64)
            inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            mean = session.run(None, inputs)[0][0].mean(axis=0)
            return key, (mean / np.linalg.norm(mean)).astype(np.float16).tobytes()

        encoded: dict[bytes, bytes] = {}
        keys = iter(bar(texts, "sentence vectors", unit="text"))
        with ThreadPoolExecutor(cores()) as pool:
            while rows := list(pool.map(encode, islice(keys, _TEXTS_PER_COMMIT))):
                with cache:
                    cache.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
                encoded.update(rows)
        return encoded

    @cached_property
    def _runtime(self) -> tuple[onnxruntime.InferenceSession, CompiledTokenizer]:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        tokenizer = Tokenizer.from_file(self._model.tokenizer)
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=_MOST_TOKENS)
        return onnxruntime.InferenceSession(self._model.weights, options), tokenizer.compile()
