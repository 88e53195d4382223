"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from lexgraft.core.locations import DEFAULT_BUILD

_Command = Callable[..., None]


class _Path(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "":  # as an unset variable gives; it would mean the current folder
            self.fail("the path is empty", param, ctx)
        return super().convert(value, param, ctx)


PATH = _Path(path_type=Path)
FOLDER = _Path(path_type=Path, file_okay=False)

graph = click.option(
    "--graph", type=PATH, default=DEFAULT_BUILD, metavar="DIR", help="The build to read."
)
base = click.option("--base", metavar="IRI", help="Start IRIs with this, not with the build's own.")
row_format = click.option(
    "--format",
    "style",
    type=click.Choice(["table", "json", "tsv", "csv"], case_sensitive=False),
    default="table",
    help="How to print the rows.",
)


def text(argument: str) -> str:
    """A shell can pass bytes that are no text. The error that this raises becomes a usage error."""
    return argument.encode().decode()


def question_or_file(names: str, option: str, columns: str) -> Callable[[_Command], _Command]:
    """For a command that takes the `question` in the arguments `names`, or a `file` of many."""

    def decorate(command: _Command) -> _Command:
        @wraps(command)
        def checked(question: tuple[str, ...], file: Path | None, **others: Any) -> None:
            if len(question) != (0 if file else len(names.split())):
                either = f"give either {names.replace(' ', ' and ')}, or {option} FILE"
                raise click.UsageError(f"{either}. Put quotes round a phrase.")
            command(question=question, file=file, **others)

        hint = f"A TSV or CSV file of {columns}."
        with_file = click.option(option, "file", type=PATH, metavar="FILE", help=hint)(checked)
        return click.argument("question", nargs=-1, type=text, metavar=f"[{names}]")(with_file)

    return decorate


pair_or_file = question_or_file("A B", "--pairs", "word1 and word2")


quote_own_text = click.option(
    "--quote-own-text",
    is_flag=True,
    help="Include your own sentences and titles, and curators' names and comments.",
)
