"""How alike and how related words are, and which belong together."""

import click

COMMANDS: tuple[click.Command, ...] = ()
