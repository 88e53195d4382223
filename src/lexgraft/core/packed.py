"""A network's trained arrays in one small file."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]

_FEWEST_TO_ROUND = 50_000  # values
_STEPS_PER_DEVIATION = 6  # which leaves an error of 5% of the deviation, and 5 bits to a value
_STEP = ":step"


def write_packed(path: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
    """Write an `.npz` with no dates in it. Big matrices are rounded to whole steps."""
    parts = dict(arrays)
    for name, values in arrays.items():
        if values.dtype == np.float32 and values.size >= _FEWEST_TO_ROUND:
            step = np.float32(max(values.std() / _STEPS_PER_DEVIATION, np.abs(values).max() / 127))
            parts[name] = np.rint(values / max(step, 1e-12)).astype(np.int8)
            parts[name + _STEP] = np.asarray(step)
    with ZipFile(path, "w") as archive:
        for name, values in parts.items():
            np.save(buffer := BytesIO(), values)
            archive.writestr(ZipInfo(f"{name}.npy"), buffer.getvalue(), ZIP_DEFLATED)


def read_packed(path: Path, prefix: str = "") -> Arrays:
    """The arrays whose names start with `prefix`, without it."""
    with np.load(path) as file:
        parts = {name.removeprefix(prefix): file[name] for name in file if name.startswith(prefix)}
    return {
        name: values * parts[name + _STEP] if name + _STEP in parts else values
        for name, values in parts.items()
        if not name.endswith(_STEP)
    }
