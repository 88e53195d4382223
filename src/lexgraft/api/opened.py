"""What every group of an `Ontology`'s methods stands on: the open build, and its arguments."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Self

from lexgraft.core.forking import check_not_forked
from lexgraft.pipeline.folder import Build, open_build
from lexgraft.pipeline.readers import Readers

Location = str | PathLike[str]
Locations = Location | Sequence[Location]


class _Known(NamedTuple):
    """Replaced as one, so that no thread gets a new build with the old one's readers."""

    build: Build
    readers: Readers


class Opened:
    """A build folder. If it is built again, the next call answers from the new build."""

    def __init__(self, folder: Location, base: str | None = None) -> None:
        if base is not None:
            from lexgraft.graph.namespaces import Iris

            Iris(base)  # refuses a bad one now
        self.folder, self._base = Path(folder).absolute(), base
        # Opened by the name that was given, since an error shows it.
        self._known = self._open(Path(folder))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the process that answers queries. A later query starts a new one."""
        self._known.readers.close()

    @property
    def _build(self) -> Build:
        check_not_forked()
        return self._latest().build

    @property
    def _readers(self) -> Readers:
        check_not_forked()
        return self._latest().readers

    def _latest(self) -> _Known:
        if not self._known.build.is_current():
            self.close()
            self._known = self._open(self.folder)
        return self._known

    def _open(self, folder: Path) -> _Known:
        build = replace(open_build(folder), folder=self.folder, other_base=self._base)
        return _Known(build, build.readers())


def paths(locations: Locations) -> list[Path]:
    return [
        Path(one) for one in ([locations] if isinstance(locations, str | PathLike) else locations)
    ]
