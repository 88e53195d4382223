"""The explorer's page, and the JSON that its scripts fetch."""

from dataclasses import asdict

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from lexgraft.apps.words.picture import WORDING
from lexgraft.apps.words.walking import outlines
from lexgraft.core.cells import FORMULA
from lexgraft.graph.querying.formats import GRAPH_FORMATS
from lexgraft.graph.querying.queries import named_queries
from lexgraft.server.answers import LONGEST_VALUE
from lexgraft.server.edge_view import edge_view
from lexgraft.server.exchange import HTML, best_format, body_of, page
from lexgraft.server.linked_data import resource
from lexgraft.server.service import Edition, service_of
from lexgraft.server.word_view import word_view

_LONGEST_WORD = 500
_NARROWEST, _WIDEST = 300, 900  # of a picture, in pixels


async def home(request: Request) -> Response:
    """The base is an IRI too, so a client that asks for RDF gets the ontology's description."""
    if best_format(request, [HTML, *GRAPH_FORMATS]) != HTML:
        return await resource(request)

    def respond(edition: Edition) -> Response:
        summary = edition.ontology.summary
        settings = {
            "base": edition.iris.base,
            "prefixes": edition.iris.prefixes,
            "wordnet": summary.wordnet,
            "example": summary.example_word,
            "wording": WORDING,
            "formula": FORMULA,
            "queries": [asdict(query) for query in named_queries().values()],
        }
        examples = dict.fromkeys([summary.example_word, *edition.words.grafted()])
        return page("explorer.html", summary=summary, examples=examples, settings=settings)

    return await service_of(request).read(respond)


async def words(request: Request) -> Response:
    typed = _typed(request)
    return JSONResponse(await service_of(request).read(lambda one: one.words.starting(typed)))


async def word(request: Request) -> Response:
    typed, synset = _typed(request), _typed(request, "sense")
    asked = request.query_params.get("width", "")[:5]
    width = min(max(int(asked) if asked.isdecimal() else 0, _NARROWEST), _WIDEST)
    view = await service_of(request).read(lambda edition: word_view(edition, typed, synset, width))
    return JSONResponse(view)


async def edge(request: Request) -> Response:
    typed = _typed(request)
    return JSONResponse(await service_of(request).answer(lambda one: edge_view(one, typed)))


async def text(request: Request) -> Response:
    """What `/api/annotate` answers for the body, and what each of those senses is."""
    pasted = (await body_of(request)).decode(errors="replace")
    if len(pasted) > LONGEST_VALUE:
        cause = f"This text has {len(pasted):,} characters, and the page takes {LONGEST_VALUE:,}."
        raise HTTPException(400, f"{cause} `lexgraft annotate` reads any length.")

    def respond(edition: Edition) -> Response:
        mentions = edition.ontology.annotate(pasted)
        synsets = outlines(edition.tables, {one["id"] for one in mentions if one["id"]})
        return JSONResponse({"mentions": mentions, "synsets": synsets})

    return await service_of(request).answer(respond)


def _typed(request: Request, name: str = "q") -> str:
    if len(typed := request.query_params.get(name, "")) > _LONGEST_WORD:
        raise HTTPException(400, f"a word has at most {_LONGEST_WORD} characters")
    return typed
