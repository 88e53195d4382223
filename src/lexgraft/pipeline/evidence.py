"""Which evidence a recipe's steps ask."""

from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from lexgraft.pipeline.inputs import Inputs

if TYPE_CHECKING:
    from lexgraft.evidence.protocol import Evidence


def open_evidence(inputs: Inputs, index: Path, forms: pl.DataFrame) -> "Evidence":
    from lexgraft.evidence.local import LocalIndex

    return LocalIndex(index, forms)
