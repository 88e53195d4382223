"""The recipe's tables for services. Each opens its own evidence, and only then loads requests."""

import os
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar
from urllib.parse import urlsplit

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.sources.live.service import Service, address_in, check_address

if TYPE_CHECKING:
    from lexgraft.evidence.protocol import Evidence
    from lexgraft.sources.live.client import Client

_WIKIMEDIA_VIEWS = "https://wikimedia.org/api/rest_v1"
_WIKIPEDIA_PER_MINUTE = 200  # for a program that gives a contact and does not log in
_LOGIN = "LEXGRAFT_OPENSEARCH_LOGIN"


@dataclass(frozen=True, kw_only=True)
class EvidenceService(Service, ABC):
    # To say beforehand what a word list costs: for each word, and each edge that the wordnet has.
    REQUESTS_PER_WORD: ClassVar[float] = 2
    REQUESTS_PER_EDGE: ClassVar[float] = 3

    snippets: int = 100  # the most uses of a word to sample; with 0, usage stays as it was

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.snippets <= 500:
            raise ValueError("snippets must be from 0 to 500")

    @abstractmethod
    def evidence(self, client: "Client", forms: pl.DataFrame) -> "Evidence": ...


@dataclass(frozen=True, kw_only=True)
class LiveWiki(EvidenceService):
    """`[live]`: a MediaWiki, by the address of its api.php."""

    VARIABLE = "LEXGRAFT_WIKI"
    DEFAULT_URL = "https://en.wikipedia.org/w/api.php"
    IS_WIKI = True
    REQUESTS_PER_WORD = 20  # its pages and views, and the edges of its new senses

    per_minute: int = 180
    snippets: int = 500
    pages: bool = True  # fetch the words' pages, which give senses
    views: bool = True
    views_url: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        check_address("views_url", self.views_url)
        if self.per_minute > _WIKIPEDIA_PER_MINUTE and self._is_wikipedia:
            raise ValueError(f"per_minute may be at most {_WIKIPEDIA_PER_MINUTE} on Wikipedia")

    @property
    def views_address(self) -> str | None:
        """Where to ask for page views, if at all. Wikimedia hears of Wikipedia's titles alone."""
        address = self.views_url or address_in("LEXGRAFT_VIEWS") or _WIKIMEDIA_VIEWS
        at_wikimedia = _is_under(address, "wikimedia.org")
        return address if self.views and (self._is_wikipedia or not at_wikimedia) else None

    def evidence(self, client: "Client", forms: pl.DataFrame) -> "Evidence":
        from lexgraft.evidence.remote.wiki_search import WikiSearch
        from lexgraft.sources.live.mediawiki import Wiki

        return WikiSearch(Wiki(client), forms, self.snippets)

    @property
    def _is_wikipedia(self) -> bool:
        return _is_under(self.address, "wikipedia.org")


@dataclass(frozen=True, kw_only=True)
class Web(EvidenceService):
    """`[web]`: infini-gram."""

    VARIABLE = "LEXGRAFT_INFINIGRAM"
    DEFAULT_URL = "https://api.infini-gram.io/"
    THROTTLES_WITH_403 = True
    REQUESTS_PER_WORD, REQUESTS_PER_EDGE = 40, 6

    index: str = "v4_rpj_llama_s4"

    @property
    def name(self) -> str:
        return f"infini-gram {self.index}"

    def evidence(self, client: "Client", forms: pl.DataFrame) -> "Evidence":
        from lexgraft.evidence.remote.infinigram import InfiniGram

        return InfiniGram(client, forms, self.index, self.snippets)


@dataclass(frozen=True, kw_only=True)
class OpenSearch(EvidenceService):
    """`[opensearch]`: an index of the user's, or one that lexgraft fills from `load`."""

    VARIABLE = "LEXGRAFT_OPENSEARCH"
    DEFAULT_URL = "http://localhost:9200"
    REQUESTS_PER_WORD, REQUESTS_PER_EDGE = 1, 0.03

    index: str
    text_field: str = "text"
    title_field: str = "title"
    load: tuple[Path, ...] = ()
    per_minute: int = 6000
    snippets: int = 500

    def __post_init__(self) -> None:
        super().__post_init__()
        # A pattern or a list can be searched, but must never be replaced by `load`.
        if not re.fullmatch(r"[^\W_][\w.+-]*" if self.load else r"[\w.*][\w.+*,-]*", self.index):
            raise ValueError("index must be the name of an index")
        if self.load and (self.text_field, self.title_field) != ("text", "title"):
            raise ValueError("an index that load fills has the fields text and title")

    @property
    def name(self) -> str:
        return f"OpenSearch {self.index}"

    @property
    def login(self) -> tuple[str, str] | None:
        user, colon, password = os.environ.get(_LOGIN, "").partition(":")
        if user and not colon:
            raise InputError(_LOGIN, "it must be written user:password")
        return (user, password) if user else None

    def evidence(self, client: "Client", forms: pl.DataFrame) -> "Evidence":
        from lexgraft.evidence.remote.opensearch import Index, OpenSearchIndex

        return OpenSearchIndex(Index(client, self), forms)


def _is_under(address: str, domain: str) -> bool:
    return f".{urlsplit(address).hostname}".endswith(f".{domain}")
