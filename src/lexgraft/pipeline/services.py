"""Readying a recipe's services before the first step. With a full cache, nothing is sent."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.evidence.remote.settings import EvidenceService, LiveWiki, OpenSearch
from lexgraft.pipeline.dependencies import code_digest
from lexgraft.pipeline.fingerprints import digest
from lexgraft.pipeline.recipe import Recipe
from lexgraft.sources.live.answers import question_text
from lexgraft.text.keys import name_key

if TYPE_CHECKING:
    from lexgraft.sources.live.client import Client

_CONTACT = re.compile(r"\S@\S+\.\w|https?://\S")
_ARTICLES = "articles.json"


@dataclass(frozen=True)
class Fetched:
    """What a wiki has on the chosen words."""

    wikipedia: Sequence[Path]
    corpus: Sequence[Path]
    articles: int  # in the whole wiki


def check_services(recipe: Recipe) -> None:
    """Refuse a recipe that lacks what its services need."""
    for service in recipe.services:
        if not (recipe.words or service is recipe.opensearch):
            cause = "it can be asked about chosen words only. Give a list with --words FILE"
            raise InputError(service.name, cause)
    if recipe.sole_evidence and recipe.snapshots:
        cause = "without a word list it stands for all of the text, so there can be no snapshots"
        raise InputError(recipe.sole_evidence.name, cause)
    if recipe.live and not _CONTACT.search(recipe.user_contact):
        raise InputError(
            recipe.live.name,
            "its operators need a way to reach you. Give an email address or a web page with "
            "--contact, the recipe's key contact, or LEXGRAFT_CONTACT",
        )
    if (recipe.services or recipe.download) and not recipe.user_contact.isprintable():
        raise InputError("the contact", "it must be one line of text")


def connect(service: EvidenceService, recipe: Recipe) -> "Client":
    from lexgraft.sources.live.client import Client

    return Client(service, recipe.user_contact)


def forget_answers(recipe: Recipe) -> None:
    """Have the services asked anew. While one is out of reach, all the answers are kept."""
    if not recipe.services:
        raise InputError("--refresh", "this recipe asks no service, so it has no answers to forget")
    check_services(recipe)
    for service in recipe.services:
        connect(service, recipe).check_reachable()
    for service in recipe.services:
        service.answers().forget()


def senses_named(senses: pl.DataFrame, words: Sequence[str]) -> pl.DataFrame:
    """Each `word` and `synset` that a list names, however it spells the word."""
    wanted = set(map(name_key, words))
    named = [word for word in senses["word"].unique() if name_key(word) in wanted]
    rows = senses.filter(pl.col("word").is_in(named)).select("word", "synset")
    return rows.unique(maintain_order=True)


def edges_of(senses: pl.DataFrame, edges: pl.DataFrame) -> pl.DataFrame:
    """An edge has a row in each direction, so these are all that touch the senses."""
    return edges.filter(pl.col("source").is_in(senses["synset"].implode()))


def answers_key(service: EvidenceService) -> str:
    """A digest of all that decides what the service is heard to say."""
    settings = asdict(service) | {"url": service.address, "per_minute": None, "load": None}
    views = service.views_address if isinstance(service, LiveWiki) else None
    return digest([settings, views, service.answers().began()])


def fetch_words(service: LiveWiki, recipe: Recipe, words: Sequence[str]) -> Fetched:
    """The words' pages as a dump, and their snippets as a corpus, both in the cache."""
    markers = recipe.disambiguation_templates
    code = code_digest(["sources/live"])
    folder = service.answers().folder / digest([words, markers, service.snippets, code])[:16]
    if not folder.exists():
        folder.parent.mkdir(mode=0o700, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
            _fetch(service, recipe, words, made := Path(scratch, folder.name))
            if not folder.exists():  # another build may have been quicker
                made.rename(folder)
    articles = json.loads((folder / _ARTICLES).read_bytes())
    return Fetched([*folder.glob("*.xml")], [*folder.glob("*.jsonl")], articles)


def load_index(service: OpenSearch, recipe: Recipe, checksum: str) -> None:
    """Fill the index from the recipe's `load`, unless that has been done."""
    loaded = question_text("loaded", checksum)
    if not service.answers().find([loaded]):
        from lexgraft.evidence.remote.loading import load_corpus
        from lexgraft.evidence.remote.opensearch import Index

        load_corpus(Index(connect(service, recipe), service), service.load, checksum)
        service.answers().keep({loaded: True})


def _fetch(service: LiveWiki, recipe: Recipe, words: Sequence[str], folder: Path) -> None:
    from lexgraft.sources.live.mediawiki import Wiki
    from lexgraft.sources.live.pages import fetch_pages, snippet_lines, write_dump

    wiki = Wiki(connect(service, recipe))
    pages = fetch_pages(wiki, words, recipe.disambiguation_templates)
    snippets = snippet_lines(wiki, words, service.snippets)
    name = f"{service.name}-{wiki.client.answers.dates.replace(' ', '-')}"
    folder.mkdir()
    (folder / _ARTICLES).write_text(json.dumps(wiki.site.articles), encoding="utf-8")
    if pages:
        write_dump(wiki.site, pages, folder / f"{name}.xml")
    if snippets:
        (folder / f"{name}-snippets.jsonl").write_text("".join(snippets), encoding="utf-8")
