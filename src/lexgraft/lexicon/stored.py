"""Properties that are dear to work out for a whole wordnet, so that a build stores them."""

from collections.abc import Callable
from pathlib import Path
from threading import RLock
from typing import Any, Generic, TypeVar, cast

import numpy as np
import polars as pl
from scipy.sparse import csr_array, load_npz, save_npz

T = TypeVar("T", bound=pl.DataFrame | csr_array | np.ndarray)

_READERS: dict[str, Callable[[Path], Any]] = {
    ".parquet": lambda path: pl.read_parquet(path, glob=False).rechunk(),
    ".npz": load_npz,
    ".npy": lambda path: np.asarray(np.load(path, mmap_mode="r")),
}


class Storable:
    """Reads its `stored` properties from `folder`, and works out those that are not there."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder

    def store(self, folder: Path) -> None:
        for name, member in vars(type(self)).items():
            if isinstance(member, stored):
                _write(getattr(self, name), folder / member.file_name)


class stored(Generic[T]):  # noqa: N801
    """A `cached_property` of a `Storable`: a frame, a sparse matrix or an array."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self._lock = work_out, RLock()

    def __set_name__(self, owner: type, name: str) -> None:
        self._name, self.file_name = name, f"{owner.__name__}-{name.strip('_')}".lower()

    def __get__(self, holder: Storable | None, owner: type) -> T:
        if holder is None:
            return self  # type: ignore[return-value]
        with self._lock:  # a second thread waits for the first one's value
            if self._name not in vars(holder):
                setattr(holder, self._name, self._value_of(holder))
        return cast(T, vars(holder)[self._name])

    def _value_of(self, holder: Storable) -> object:
        path = next(holder.folder.glob(f"{self.file_name}.*"), None) if holder.folder else None
        return _READERS[path.suffix](path) if path else self._work_out(holder)


def _write(value: pl.DataFrame | csr_array | np.ndarray, path: Path) -> None:
    if isinstance(value, pl.DataFrame):
        value.rechunk().write_parquet(path.with_suffix(".parquet"), compression="lz4")
    elif isinstance(value, csr_array):
        save_npz(path, value, compressed=False)
    else:
        np.save(path, value)
