"""Rewording a search query."""

from lexgraft.api.opened import Opened


class Suggestions(Opened):
    pass
