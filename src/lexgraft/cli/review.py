"""A curator's sheet of the additions."""

import click

COMMANDS: tuple[click.Command, ...] = ()
