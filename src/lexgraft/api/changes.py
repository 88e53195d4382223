"""What differs between two builds."""

from lexgraft.api.opened import Opened


class Changes(Opened):
    pass
