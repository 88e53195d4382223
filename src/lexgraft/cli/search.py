"""Expanding a search query."""

import click

COMMANDS: tuple[click.Command, ...] = ()
