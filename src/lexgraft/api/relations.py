"""What one word is to another."""

from lexgraft.api.opened import Opened


class Relations(Opened):
    pass
