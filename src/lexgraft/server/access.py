"""Who may read a build: the pages of any web site, unless it holds the user's own text."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lexgraft.core.schemas import CREDITS, IS_PRIVATE
from lexgraft.pipeline.folder import Build

_NO_SITES_NAME = re.compile(r"localhost|[\d.]*|\[.*\]")
_THIS_MACHINE = re.compile(r"(?i)localhost|127(\.\d+){3}|::1")
_PRIVATE_BUILD = (
    "this build is private: other sites' pages may not read it, nor may it be asked for under "
    "another host name. `lexgraft serve --public` allows both\n"
)


def holds_own_text(build: Build) -> bool:
    sources = build.tables.read(CREDITS).filter(IS_PRIVATE)
    return any((sources.height, *map(build.manifest["settings"].get, ("terms", "opensearch"))))


@dataclass
class Access:
    """If `private` is None, it turns true with the first build that holds the user's own text."""

    host: str
    private: bool | None
    quote_own_text: bool

    def quotes(self, build: Build) -> bool:
        """Meet a build, and say whether its own text may be quoted."""
        if self.private is None and holds_own_text(build):
            self.private = True
        return self.quote_own_text or bool(self.private and _THIS_MACHINE.fullmatch(self.host))


@dataclass
class Guard:
    """Middleware that refuses other web sites whenever the build is private."""

    app: ASGIApp
    host: str  # as an address spells it
    is_private: Callable[[], bool]
    refusal: str = _PRIVATE_BUILD

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or self._is_own(Headers(scope=scope)):
            await self.app(scope, receive, send)
            return
        answer: list[Message] = []

        async def hold_back(message: Message) -> None:
            answer.append(message)

        if not self.is_private():
            await self.app(scope, receive, hold_back)
        if self.is_private():  # asked again, since the answer may be from a newer build
            await PlainTextResponse(self.refusal, 403)(scope, receive, send)
        else:
            for message in answer:
                await send(message)

    def _is_own(self, headers: Headers) -> bool:
        """A site can also point its own name at this machine, and then sends no other `Origin`."""
        host = headers.get("host", "").lower()
        name = re.sub(r":\d*$", "", host)
        is_our_name = name == self.host.lower() or bool(_NO_SITES_NAME.fullmatch(name))
        return is_our_name and headers.get("origin") in (None, f"http://{host}", f"https://{host}")
