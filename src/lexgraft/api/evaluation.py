"""Scoring a build against gold files, and fitting the models on them."""

from pathlib import Path

from lexgraft.api.opened import Location, Locations, Opened, paths
from lexgraft.core.rows import Row


class Evaluation(Opened):
    def evaluate(
        self, gold: Locations, *, plots: Location | None = None, ablations: bool = False
    ) -> list[Row]:
        """Score this build and the shipped models against gold files.

        `plots` is a folder to draw into. `ablations` also scores each method with parts left out.
        """
        from lexgraft.training.evaluating import evaluate
        from lexgraft.training.trial import Trial

        return evaluate(
            paths(gold), Trial(self._readers, Path(plots) if plots else None, ablations)
        )

    def train(
        self,
        gold: Locations,
        out: Location,
        *,
        similarity: Locations = (),
        relatedness: Locations = (),
        hold_out: Locations = (),
    ) -> list[Row]:
        """Fit into `out` the models that the gold files allow, and give cross-validated scores.

        Files of rated pairs are given by what they rate. No pair of a `hold_out` file is fitted.
        """
        from lexgraft.training.training import train

        rated = {"similarity": similarity, "relatedness": relatedness, "hold_out": hold_out}
        files = {role: paths(given) for role, given in rated.items()}
        return train(self._readers, paths(gold), files, Path(out))
