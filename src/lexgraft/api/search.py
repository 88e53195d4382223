"""Expanding a search query."""

from lexgraft.api.opened import Opened


class Search(Opened):
    pass
