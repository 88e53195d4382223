"""Recipes: the TOML files that say what to build from."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from lexgraft.core.errors import InputError, NotFoundError, did_you_mean
from lexgraft.core.locations import BUILDERS
from lexgraft.evidence.remote.settings import EvidenceService, LiveWiki, OpenSearch, Web
from lexgraft.pipeline.settings import from_table, path_in, read_toml
from lexgraft.pipeline.snapshots import Snapshot, check_snapshots
from lexgraft.relations.settings import RelationSettings
from lexgraft.senses.settings import SenseSettings
from lexgraft.sources.live.service import check_address
from lexgraft.sources.terms import Dictionary

_LARGEST_BYTES = 1_000_000
_NO_RECIPE = "Give each path of pages its own --wikipedia, and each of text its own --corpus"


@dataclass(frozen=True)
class Download:
    """A dump to fetch and read as Wikipedia."""

    wiki: str
    date: str = "latest"
    mirror: str | None = None  # by default LEXGRAFT_MIRROR, or else Wikimedia

    def __post_init__(self) -> None:
        check_address("mirror", self.mirror)


@dataclass(frozen=True)
class Recipe:
    """Every key of a recipe file. Paths in the file are relative to it."""

    base: str = "https://lexgraft.example/"
    wordnet: str | None = None
    wikipedia: tuple[Path, ...] = ()
    corpus: tuple[Path, ...] = ()
    wikidata: tuple[Path, ...] = ()
    dictionary: tuple[Dictionary, ...] = ()
    download: Download | None = None
    glosses: bool = False  # the wordnet's own definitions and examples count as text
    sample: bool = False  # the pages are a chosen few: the summary says so, and all are kept
    disambiguation_templates: tuple[str, ...] = ()
    words: Path | None = None
    terms: Path | None = None
    keep_ids: Path | None = None
    review: Path | None = None
    snapshots: tuple[Snapshot, ...] = ()
    contact: str | None = None  # how a server's operators can reach the user
    opensearch: OpenSearch | None = None  # a later service has the last word on an edge
    live: LiveWiki | None = None
    web: Web | None = None
    senses: SenseSettings = field(default_factory=SenseSettings)
    relations: RelationSettings = field(default_factory=RelationSettings)

    def __post_init__(self) -> None:
        if not re.fullmatch(r"""[a-z][a-z0-9+.-]*:[^\s<>"{}|\\^`#?]*/""", self.base):
            raise ValueError("base must be an absolute IRI that ends in /")
        check_snapshots(self.snapshots)

    @property
    def sense_settings(self) -> SenseSettings:
        """A sample has too little text to show that a sense is notable."""
        return replace(self.senses, min_pages=0, min_word_pages=0) if self.sample else self.senses

    @property
    def user_contact(self) -> str:
        return (self.contact or os.environ.get("LEXGRAFT_CONTACT", "")).strip()

    @property
    def services(self) -> list[EvidenceService]:
        values = (getattr(self, key.name) for key in fields(self))
        return [value for value in values if isinstance(value, EvidenceService)]

    @property
    def sole_evidence(self) -> OpenSearch | None:
        """Without a word list, OpenSearch answers every step in place of the local index."""
        return None if self.words else self.opensearch

    def reading(self, wikipedia: Sequence[Path], corpus: Sequence[Path]) -> "Recipe":
        """This recipe with other pages and text in place of all of its own."""
        return replace(
            self,
            wikipedia=tuple(wikipedia),
            corpus=tuple(corpus),
            download=None,
            live=replace(self.live, pages=False) if self.live and wikipedia else self.live,
            glosses=False,
            sample=False,
            snapshots=(),
        )


def load_recipe(name: str | Path) -> Recipe:
    """Read a recipe that comes with lexgraft, or a TOML file."""
    path = _find(name)
    if path.stat().st_size > _LARGEST_BYTES:
        raise InputError(path, f"this is too big for a recipe. {_NO_RECIPE}")
    is_meant = path.suffix.lower() == ".toml"
    try:
        recipe = from_table(Recipe, read_toml(path), path.parent)
        beside = path_in(path.parent, recipe.wordnet) if recipe.wordnet else None
    except (ValueError, RecursionError) as error:
        cause = str(error) if is_meant else f"as a recipe, {error}. {_NO_RECIPE}"
        raise InputError(path, cause) from error
    except InputError as error:
        if is_meant:
            raise
        raise InputError(path, f"this cannot be read as a recipe. {_NO_RECIPE}") from error
    # A wordnet is a path or a name such as oewn:2024, so only a path that exists is resolved.
    return replace(recipe, wordnet=str(beside)) if beside and beside.exists() else recipe


def _find(name: str | Path) -> Path:
    shipped = {path.stem: path for path in sorted(BUILDERS.glob("*.toml"))}
    if name in shipped:
        return shipped[str(name)]
    if Path(name).is_file():
        return Path(name)
    raise NotFoundError(
        f"there is no recipe {str(name)!r}.{did_you_mean(str(name), shipped)} "
        f"Give a TOML file or one of: {', '.join(shipped)}"
        + (f". {_NO_RECIPE}" if Path(name).is_dir() else "")
    )
