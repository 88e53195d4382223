"""How alike and how related words are, and which belong together."""

from lexgraft.api.opened import Opened


class Similarities(Opened):
    pass
