"""A curator's sheet of the additions, and the page that fills it in."""

from pathlib import Path
from typing import TYPE_CHECKING

from lexgraft.api.graph import Names, listed
from lexgraft.api.opened import Location, Opened
from lexgraft.core.errors import InputError
from lexgraft.server.defaults import REVIEW_PORT

if TYPE_CHECKING:
    from lexgraft.curation.review.sheet import Written


class Review(Opened):
    def review(
        self,
        path: Location = "review.csv",
        *,
        limit: int | None = None,
        kind: Names = None,
        under: Names = None,
        topic: Names = None,
        serve: bool = False,
        port: int = REVIEW_PORT,
    ) -> "Written":
        """Write the additions to a sheet, keeping every decision that it already holds.

        The open rows are those of a `kind`, `under` a synset or of a `topic`; each takes one name
        or several. With `serve`, a page on this machine shows them one at a time until Ctrl-C,
        and saves each decision to the sheet. Port 0 is any free port.
        """
        from lexgraft.curation.review.selection import Selection
        from lexgraft.curation.review.sheet import counted, write_sheet

        if limit is not None and (limit < 0 or serve):
            cause = "the page shows every row" if serve else "it must be 0 or more"
            raise InputError(f"limit {limit}", cause)
        selection = Selection(tuple(listed(kind)), tuple(listed(under)), tuple(listed(topic)))
        if not serve:
            return write_sheet(self._readers.tables, Path(path), limit, selection)
        from lexgraft.server.curation.app import serve_review

        serve_review(lambda: self._build, Path(path), selection, port)
        return counted(Path(path))
