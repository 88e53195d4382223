"""A curator's sheet of the additions."""

from pathlib import Path
from typing import TYPE_CHECKING

from lexgraft.api.opened import Location, Opened
from lexgraft.core.errors import InputError

if TYPE_CHECKING:
    from lexgraft.curation.review.sheet import Written


class Review(Opened):
    def review(self, path: Location = "review.csv", *, limit: int | None = None) -> "Written":
        """Write the additions to a sheet, keeping every decision that it already holds."""
        from lexgraft.curation.review.sheet import write_sheet

        if limit is not None and limit < 0:
            raise InputError(f"limit {limit}", "it must be 0 or more")
        return write_sheet(self._readers.tables, Path(path), limit)
