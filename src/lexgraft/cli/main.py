"""The `lexgraft` command, and the one place where errors become messages."""

import io
import logging
import os
import sys

import click

from lexgraft.cli import (
    building,
    changes,
    evaluation,
    graph,
    relations,
    review,
    search,
    senses,
    serving,
    similarity,
    suggestions,
    words,
)
from lexgraft.core.errors import LexgraftError, is_disk_full


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="lexgraft")
def cli() -> None:
    """Keep WordNet current: Wikipedia's senses, mined relations and usage weights, as RDF/OWL.

    Start with `lexgraft build`.
    """


for module in (
    *(building, words, graph, serving, senses, similarity, relations),
    *(search, suggestions, changes, review, evaluation),
):
    for command in module.COMMANDS:
        cli.add_command(command)


def main() -> None:
    log = logging.getLogger("lexgraft")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has every letter
    try:
        cli(prog_name="lexgraft")
    except LexgraftError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {place}{error.strerror or error}")
    except Exception as error:
        if not is_disk_full(error):
            raise
        sys.exit("Error: the disk is full")
