"""A recipe's sources, found or fetched, and checksummed."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from lexgraft.core.errors import InputError
from lexgraft.core.locations import cache_folder
from lexgraft.core.schemas import LINKS
from lexgraft.core.sentence_model import SentenceModel, sentence_model
from lexgraft.pipeline.fingerprints import checksums, digest
from lexgraft.pipeline.folder import open_build
from lexgraft.pipeline.recipe import Recipe
from lexgraft.sources.download import fetch_dump
from lexgraft.sources.wikipedia.inputs import list_inputs, source_name
from lexgraft.sources.wordnet.locate import WordnetSource, locate_wordnet


@dataclass(frozen=True)
class Source:
    """One input, as the manifest records it."""

    kind: str
    name: str
    files: int
    bytes: int
    sha256: str  # of the file, or of the names and checksums of several


@dataclass(frozen=True)
class Inputs:
    recipe: Recipe
    wordnet: WordnetSource
    wikipedia: Sequence[Path]
    model: SentenceModel
    earlier_links: Path | None
    sources: Sequence[Source]

    def of(self, *kinds: str) -> list[dict[str, object]]:
        return [asdict(source) for source in self.sources if source.kind in kinds]


def gather_inputs(recipe: Recipe) -> Inputs:
    """Check the local inputs before anything slow begins, then fetch what is missing."""
    wordnet = locate_wordnet(recipe.wordnet)
    sources = [_source("wordnet", wordnet.name, wordnet.files)]
    sources += _texts("wikipedia", recipe.wikipedia) + _texts("corpus", recipe.corpus)
    for kind, path in (("words", recipe.words), ("terms", recipe.terms)):
        if path and not path.is_file():
            raise InputError(path, "there is no such file")
        sources += [_source(kind, path.name, [path])] if path else []
    earlier = LINKS.path(open_build(recipe.keep_ids).step("senses")) if recipe.keep_ids else None
    sources += [_source("ids", "an earlier build", [earlier])] if earlier else []

    model = sentence_model()
    fetched = []
    if dump := recipe.download:
        fetched = fetch_dump(dump.wiki, dump.date, dump.mirror, folder=cache_folder("dumps"))
    sources += _texts("wikipedia", fetched)
    return Inputs(recipe, wordnet, [*recipe.wikipedia, *fetched], model, earlier, sources)


def _texts(kind: str, paths: Sequence[Path]) -> list[Source]:
    return [_source(kind, source_name(path), list_inputs(path), path) for path in paths]


def _source(kind: str, name: str, files: Sequence[Path], root: Path | None = None) -> Source:
    sums = checksums(files)
    size = sum(file.stat().st_size for file in files)
    if root and root.is_dir():  # a text file's path is its title
        names = [
            file.resolve().as_posix().removeprefix(root.resolve().as_posix()) for file in files
        ]
        return Source(kind, name, len(files), size, digest([names, sums]))
    return Source(kind, name, len(files), size, sums[0] if len(sums) == 1 else digest(sums))
