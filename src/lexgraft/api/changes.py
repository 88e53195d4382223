"""What differs between two builds."""

from pathlib import Path

from lexgraft.api.opened import Location, Opened
from lexgraft.core.errors import InputError
from lexgraft.core.outputs import writing
from lexgraft.core.rows import Row
from lexgraft.curation.changes.defaults import FALSE_DISCOVERY_RATE


class Changes(Opened):
    def diff(
        self,
        new: Opened | Location,
        *,
        fdr: float = FALSE_DISCOVERY_RATE,
        report: Location | None = None,
    ) -> list[Row]:
        """The senses and edges that rose, fell, came or went between this build and a `new` one.

        `fdr` is the share of those that rose or fell which may be due to chance. With `report`,
        also write a page with plots to that file.
        """
        from lexgraft.api.overwriting import check_replaceable
        from lexgraft.curation.changes.differences import differences
        from lexgraft.curation.changes.recounting import Text

        if not 0 < fdr < 1:
            raise InputError(f"false discovery rate {fdr}", "it must lie between 0 and 1")
        other = new if isinstance(new, Opened) else Opened(new)
        if report is not None:
            check_replaceable(Path(report), self._build, other._build)
        old_text, new_text = (
            Text(one.tables, one.step("index")) for one in (self._build, other._build)
        )
        rows = differences(old_text, new_text, fdr)
        if report is not None:
            from lexgraft.curation.changes.report import report_page

            page = report_page(rows, *_names(self.folder, other.folder), fdr)
            with writing(Path(report)) as file:
                file.write(page.encode(errors="replace"))
        return rows.to_dicts()


def _names(old: Path, new: Path) -> tuple[str, str]:
    """The shortest ends of two paths that tell them apart.

    >>> _names(Path("/data/2015/out"), Path("/data/2023/out"))
    ('2015/out', '2023/out')
    """
    ends = zip(reversed(old.parts), reversed(new.parts), strict=False)
    length = next((n for n, (one, other) in enumerate(ends, 1) if one != other), 1)
    return Path(*old.parts[-length:]).as_posix(), Path(*new.parts[-length:]).as_posix()
