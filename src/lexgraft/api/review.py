"""A curator's sheet of the additions."""

from lexgraft.api.opened import Opened


class Review(Opened):
    pass
