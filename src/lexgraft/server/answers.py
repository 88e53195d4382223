"""`/api/COMMAND`: the commands that answer one question, as JSON.

Only the parameters listed here are passed on. None names a file, or quotes the build's text.
"""

from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from lexgraft.core.errors import did_you_mean
from lexgraft.server.service import Edition, service_of

_LONGEST_VALUE = 10_000  # characters


class _Command(NamedTuple):
    method: str  # of an Ontology
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()


COMMANDS = {
    "show": _Command("show", ("word",)),
    "place": _Command("place", ("term", "definition"), ("pos",)),
    "disambiguate": _Command("disambiguate", ("word", "text")),
    "similarity": _Command("similarity", ("word1", "word2"), ("method",)),
    "relate": _Command("relate", ("word1", "word2")),
    "expand": _Command("expand", ("query",)),
    "search-query": _Command("search_query", ("query", "syntax"), ("field",)),
    "suggest": _Command("suggest", ("query",)),
}


async def answer(request: Request) -> Response:
    command, given = COMMANDS[request.url.path.rpartition("/")[2]], dict(request.query_params)
    _check(given, command)
    required = [given.pop(name) for name in command.required]

    def respond(edition: Edition) -> Response:
        return JSONResponse(getattr(edition.ontology, command.method)(*required, **given))

    return await service_of(request).answer(respond)


def _check(given: dict[str, str], command: _Command) -> None:
    known = (*command.required, *command.optional)
    for name, value in given.items():
        if name not in known:
            raise HTTPException(400, f"there is no parameter {name!r}.{did_you_mean(name, known)}")
        if len(value) > _LONGEST_VALUE:
            raise HTTPException(400, f"{name} has more than {_LONGEST_VALUE:,} characters")
    if missing := [name for name in command.required if name not in given]:
        raise HTTPException(400, f"give {' and '.join(missing)}")
