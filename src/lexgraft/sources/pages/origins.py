"""The sources of a build's pages: their files and their credits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lexgraft.core.errors import InputError
from lexgraft.sources.listing import (
    Format,
    format_of,
    is_about_data,
    list_inputs,
    shown_name,
    source_name,
)
from lexgraft.sources.notes import Note, Tally
from lexgraft.sources.pages.licences import (
    SAMPLE_TERMS,
    WIKIPEDIA_TERMS,
    home_by_name,
    is_wikipedia,
)

SAMPLE_SITE = "lexgraft sample"

_TEXT_ALONE = (Format.DOCUMENT, Format.WET)
# Other languages count only with a date, since "mywiki-export" is hardly Burmese.
_DATABASE_NAME = re.compile(r"(simple|en)wiki(?:[-_.]|$)|([a-z]{2})wiki-(?:\d{4}|latest)")


@dataclass
class Source:
    """One `--wikipedia` or `--corpus` path. The last three fields fill as its files are read."""

    name: str
    path: Path
    gives_senses: bool
    files: list[Path]
    homes: set[str | None] = field(default_factory=set)  # of its pages; see `is_wikipedia`
    named_homes: set[str | None] = field(default_factory=set)  # by their files' names
    site_names: set[str | None] = field(default_factory=set)

    def home_by_name(self, file: Path) -> str | None:
        """The wiki that the name of a file, or of a folder that it lies in, tells of."""
        names = [*reversed(file.relative_to(self.path).parts), source_name(self.path)]
        if not self.gives_senses:
            return next(filter(None, map(home_by_name, names)), None)
        # This is said to be Wikipedia, so a fainter sign may tell which.
        found = next(
            filter(None, map(_DATABASE_NAME.match, [*names, file.absolute().parent.name])), None
        )
        return found and f"https://{found[1] or found[2]}.wikipedia.org/"

    def credit(self) -> dict[str, str | None]:
        """Its row of the credits. A source with no licence is private."""
        date = re.search(r"wiki-(\d{4}(?:-?\d\d){0,2})\b", self.name)
        row: dict[str, str | None] = {
            "name": self.name,
            "kind": "wikipedia" if self.gives_senses else "corpus",
            "version": date[1] if date else None,
            **dict.fromkeys(("url", "licence", "notice")),
        }
        if self.site_names == {SAMPLE_SITE}:
            return row | SAMPLE_TERMS
        if not is_wikipedia(self.homes, self.gives_senses or None not in self.named_homes):
            return row
        homes = self.homes if any(self.homes) else self.named_homes
        return row | WIKIPEDIA_TERMS | {"url": next(iter(homes)) if len(homes) == 1 else None}


def find_sources(wikipedia: Sequence[Path], corpus: Sequence[Path], tally: Tally) -> list[Source]:
    """The sources, each under a name of its own. A file belongs to the first that holds it."""
    sources: dict[str, Source] = {}
    taken: set[Path] = set()
    for index, path in enumerate([*wikipedia, *corpus]):
        gives_senses = index < len(wikipedia)
        files = []
        for file in _article_files(path, tally) if gives_senses else list_inputs(path, tally):
            if file.resolve() in taken:
                tally.add(Note.FILE_REPEATED, [shown_name(file, path)])
            else:
                taken.add(file.resolve())
                files.append(file)
        name, number = source_name(path), 1
        while name in sources:
            number += 1
            name = f"{source_name(path)} ({number})"
        if files:
            sources[name] = Source(name, path, gives_senses, files)
    return list(sources.values())


def _article_files(path: Path, tally: Tally) -> list[Path]:
    files = list_inputs(path, tally)
    texts = [file for file in files if format_of(file) in _TEXT_ALONE]
    if len(texts) == len(files):
        raise InputError(path, "documents and WET files hold no articles; give them with --corpus")
    tally.add(
        Note.FILE_NOT_ARTICLES,
        [shown_name(file, path) for file in texts if not is_about_data(file)],
    )
    return [file for file in files if format_of(file) not in _TEXT_ALONE]
