"""What a recipe says of any service: where it is, and how fast it may be asked."""

import hashlib
import os
import re
from dataclasses import dataclass
from typing import ClassVar
from urllib.parse import urlsplit

from lexgraft.core.errors import InputError
from lexgraft.core.locations import cache_folder
from lexgraft.sources.live.answers import Answers

_ADDRESS = re.compile(r"https?://(?:[\w-]+(?:\.[\w-]+)*|\[[\da-f:]+\])(?::\d{1,5})?(?:/[^\s?#@]*)?")
# It does not repeat the address, which may hold a password.
_NO_ADDRESS = "must be an http:// or https:// address, with no login and nothing after a ?"


def check_address(key: str, address: str | None) -> None:
    if address and not _ADDRESS.fullmatch(address):
        raise ValueError(f"{key} {_NO_ADDRESS}")


def address_in(variable: str) -> str | None:
    """The address that an environment variable holds, if any."""
    address = os.environ.get(variable, "").strip()
    if address and not _ADDRESS.fullmatch(address):
        raise InputError(variable, f"it {_NO_ADDRESS}")
    return address or None


@dataclass(frozen=True, kw_only=True)
class Service:
    VARIABLE: ClassVar[str]  # gives the address where the recipe does not
    DEFAULT_URL: ClassVar[str]
    THROTTLES_WITH_403: ClassVar[bool] = False
    IS_WIKI: ClassVar[bool] = False  # then Wikimedia's policy for robots applies

    url: str | None = None
    per_minute: int = 60  # requests

    def __post_init__(self) -> None:
        check_address("url", self.url)
        if self.per_minute < 1:
            raise ValueError("per_minute must be at least 1")

    @property
    def address(self) -> str:
        return self.url or address_in(self.VARIABLE) or self.DEFAULT_URL

    @property
    def host(self) -> str:
        return urlsplit(self.address).hostname or ""

    @property
    def name(self) -> str:
        """What messages and edges call it."""
        return self.host

    @property
    def login(self) -> tuple[str, str] | None:
        """A user and password. They are no field, as the manifest records every field."""
        return None

    def answers(self) -> Answers:
        """Its part of the cache, which every recipe with this address and name shares."""
        key = hashlib.sha256(f"{self.address} {self.name}".encode()).hexdigest()[:12]
        label = re.sub(r"[^\w.-]+", "-", self.name)[:60]
        return Answers(cache_folder("answers") / f"{label}-{key}")

    def duration(self, requests: int) -> str:
        """The least time that the rate limit allows.

        >>> [Service().duration(requests) for requests in (5, 600, 9000)]
        ['5 s', '10 min', '2.5 h']
        """
        minutes = requests / self.per_minute
        if minutes < 2:
            return f"{max(minutes * 60, 1):.0f} s"
        return f"{minutes:.0f} min" if minutes < 120 else f"{minutes / 60:.1f} h"
