"""What one run of `evaluate` is given."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from lexgraft.pipeline.readers import Readers

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Trial:
    readers: Readers
    plots: Path | None = None
    ablations: bool = False

    def save(self, figure: "Figure", name: str) -> None:
        """Put a plot among the others, if plots were asked for."""
        from lexgraft.core.plots import save_figure

        if self.plots:
            save_figure(figure, self.plots / f"{name}.png")
