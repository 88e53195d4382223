"""What someone who wants to publish a build must know: its licences, and what to mend first."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import polars as pl

from lexgraft.core.schemas import CREDITS, IS_PRIVATE, Origin
from lexgraft.core.tables import Tables
from lexgraft.graph.views.credits import main_licence
from lexgraft.pipeline.recipe import Recipe

_SHARE_ALIKE = "/by-sa/"
# By a part of the licence's address: its name, and what it asks of every copy.
_LICENCES = {
    _SHARE_ALIKE: (
        "CC BY-SA",
        "credit, a note of changes, and the same licence on what you derive",
    ),
    "/licenses/by/": ("CC BY", "credit, and a note of changes"),
    "/publicdomain/zero/": ("CC0", "nothing"),
    "wordnet.princeton.edu": ("WordNet licence", "its copyright notice and disclaimer"),
    "/license/mit": ("MIT", "its notice"),
}
_RESERVED_NAMES = {"example", "invalid", "localhost", "test"}


@dataclass(frozen=True)
class Terms:
    """The licence of one source."""

    source: str
    version: str | None
    address: str | None
    name: str
    asks: str


@dataclass(frozen=True)
class Publishing:
    base: str
    terms: list[Terms]
    share_alike: Terms | None  # the source whose licence binds the whole
    obstacles: list[str]

    @classmethod
    def of(cls, tables: Tables, recipe: Recipe) -> "Publishing":
        credits = tables.read(CREDITS).sort(pl.col("kind") != "wordnet", "kind", "name")
        terms = list(map(_terms, credits.iter_rows(named=True)))
        main = main_licence(credits) or ""
        binding = (one for one in terms if one.address == main and _SHARE_ALIKE in main)
        return cls(recipe.base, terms, next(binding, None), _obstacles(credits, recipe))


def _terms(credit: dict[str, str]) -> Terms:
    address = credit["licence"]
    known = (words for part, words in _LICENCES.items() if part in (address or ""))
    if address:
        words = next(known, (address, "read it; lexgraft does not know this licence"))
    elif credit["kind"] == "wordnet":
        words = "none stated", "ask its makers"
    else:
        words = "private", "whatever its owner asks"
    return Terms(credit["name"], credit["version"], address, *words)


def _obstacles(credits: pl.DataFrame, recipe: Recipe) -> list[str]:
    found = []
    if recipe.sample:
        found.append(
            "It is made from the sample's pages. Build it from Wikipedia, or from your own."
        )
    if is_placeholder(recipe.base):
        found.append(
            f"Its base IRI, {recipe.base}, is a placeholder. Set base in the recipe to an address "
            "that you control, since every published IRI starts with it."
        )
    if credits.filter(pl.col("licence").is_null(), kind="wordnet").height:
        found.append("The wordnet states no licence. Find out whether you may pass it on.")
    private = credits.filter(IS_PRIVATE, pl.col("kind") != Origin.USER)["name"].to_list()
    if private := private + ["your OpenSearch index"] * bool(recipe.opensearch):
        found.append(
            f"It draws on private text: {', '.join(private)}. Exports leave out its sentences and "
            "titles unless you give --quote-own-text, but keep the words, edges and counts that "
            "were learnt from it. This report may quote it."
        )
    return found


def is_placeholder(base: str) -> bool:
    """Whether its host is one that nobody can own.

    >>> [is_placeholder(f"https://{one}/") for one in ("a.example", "example.org", "w3id.org")]
    [True, True, False]
    """
    host = urlsplit(base.replace("[", "").replace("]", "")).hostname or ""
    *_, second, last = "", *host.split(".")
    return last in _RESERVED_NAMES or second == "example"
