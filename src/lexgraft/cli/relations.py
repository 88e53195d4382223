"""What one word is to another."""

import click

COMMANDS: tuple[click.Command, ...] = ()
