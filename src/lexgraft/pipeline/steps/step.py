"""What a step is, and what it is given."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from inspect import getfile
from pathlib import Path
from typing import TYPE_CHECKING

from lexgraft.core.schemas import FORMS
from lexgraft.core.tables import Tables
from lexgraft.pipeline.evidence import open_evidence
from lexgraft.pipeline.folder import ASIDE, DRAFT
from lexgraft.pipeline.inputs import Inputs
from lexgraft.sources.pages.spans import own_texts

if TYPE_CHECKING:
    from lexgraft.core.vectors import Encoder
    from lexgraft.evidence.protocol import Evidence

TEXT = ("lexicon", "pages", "index")  # what every step that asks the evidence needs


@dataclass(frozen=True)
class Work:
    """What a running step is given: the inputs, the folders of the steps it needs, and its own."""

    inputs: Inputs
    earlier: Mapping[str, Path]
    folder: Path

    @property
    def tables(self) -> Tables:
        return Tables(list(self.earlier.values()))

    def evidence(self) -> "Evidence":
        return open_evidence(self.inputs, self.earlier["index"], self.tables.read(FORMS))

    def own_documents(self) -> Iterator[str]:
        """The texts of the user's corpora, but for Wikipedia's and a wiki's snippets."""
        pages = self.earlier["pages"]
        return own_texts(Tables([pages]), pages, [path.name for path in self.inputs.snippets])

    def encoder(self) -> "Encoder":
        from lexgraft.core.vectors import Encoder

        return Encoder(self.inputs.model)


@dataclass(frozen=True)
class Step:
    """A step runs again when a step that it needs, its settings, or its code changes.

    Its code is the module of `run` and all that this imports. `code` adds what no import shows.
    """

    name: str
    does: str
    run: Callable[[Work], None]
    needs: tuple[str, ...]
    settings: Callable[[Inputs], object] = lambda inputs: None
    code: tuple[str | Path, ...] = ()

    def __post_init__(self) -> None:
        # A step that is given another `run` keeps the code of the first, which the second calls.
        object.__setattr__(self, "code", (*self.code, getfile(self.run)))


def set_aside(step: Step) -> Step:
    """`step`, writing to its `ASIDE` subfolder."""

    def run(work: Work) -> None:
        (work.folder / ASIDE).mkdir()
        step.run(replace(work, folder=work.folder / ASIDE))

    return replace(step, run=run)


def revised(
    step: Step,
    does: str,
    revise: Callable[[Work, Tables], None],
    settings: Callable[[Inputs], object],
) -> list[Step]:
    """Have `step` write only a draft, and a second step, which takes its name, revise that."""
    first = replace(set_aside(step), name=step.name + DRAFT)

    def finish(work: Work) -> None:
        revise(work, Tables([work.earlier[first.name] / ASIDE]))

    needs = (*step.needs, first.name)
    return [first, Step(step.name, does, finish, needs, settings, code=(getfile(revise),))]
