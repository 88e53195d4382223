"""What differs between two builds."""

import click

COMMANDS: tuple[click.Command, ...] = ()
