"""A recipe's sources, found or fetched, and checksummed."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.core.locations import cache_folder
from lexgraft.core.sentence_model import SentenceModel, sentence_model
from lexgraft.pipeline.costs import announce_costs
from lexgraft.pipeline.earlier import earlier_builds
from lexgraft.pipeline.fingerprints import checksums, digest
from lexgraft.pipeline.folder import Build
from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.services import Fetched, answers_key, check_services, fetch_words, load_index
from lexgraft.senses.settings import SenseSettings
from lexgraft.sources.downloads.dumps import fetch_dump
from lexgraft.sources.listing import list_inputs, source_name
from lexgraft.sources.live.service import address_in
from lexgraft.sources.notes import Tally
from lexgraft.sources.pages.origins import find_sources
from lexgraft.sources.tabular import read_words
from lexgraft.sources.terms import read_terms
from lexgraft.sources.wikidata.items import item_files
from lexgraft.sources.wikidata.sql_dumps import PAGE_PROPS
from lexgraft.sources.wordnet.locate import WordnetSource, locate_wordnet

_WIKIMEDIA = "https://dumps.wikimedia.org"
_ARTICLES_PER_USE = 10_000  # a wiki of this many may be expected to use a notable sense once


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
    words: Sequence[str] | None  # that alone gain senses
    terms: pl.DataFrame | None
    earlier: Sequence[Build]  # whose ids to keep
    sources: Sequence[Source]
    asked_words: Sequence[str] = ()  # that the services are asked about
    snippets: Sequence[Path] = ()  # from a wiki; they end the recipe's corpus
    wikidata: Sequence[Path] = ()  # files

    def of(self, *kinds: str) -> list[dict[str, object]]:
        return [asdict(source) for source in self.sources if source.kind in kinds]

    @property
    def layout(self) -> list[object]:
        """What counts beside the files: the wiki that a folder's name tells, and any skipped."""
        sources = find_sources(self.wikipedia, self.recipe.corpus, skipped := Tally())
        addresses = [source.home_by_name(source.files[0]) for source in sources]
        return [addresses, skipped.rows().rows()]


def gather_inputs(recipe: Recipe, out: Path) -> Inputs:
    """Check the local inputs before anything slow begins, then fetch what is missing."""
    check_services(recipe)
    wordnet = locate_wordnet(recipe.wordnet)
    sources = [_source("wordnet", wordnet.name, wordnet.files)]
    sources += _texts("wikipedia", recipe.wikipedia) + _texts("corpus", recipe.corpus)
    wikidata = [file for path in recipe.wikidata for file in item_files(path)]
    for snapshot in recipe.snapshots:
        sources += _texts(snapshot.name, snapshot.corpus)
    # Laid over local pages, a service takes the word list for itself, and their senses stay whole.
    on_top = recipe.services and (recipe.wikipedia or recipe.download)
    for kind, path in (
        ("asked words" if on_top else "words", recipe.words),
        ("terms", recipe.terms),
        *(("dictionary", one.path) for one in recipe.dictionary),
    ):
        if path and not path.is_file():
            raise InputError(path, "it is not a file" if path.exists() else "there is no such file")
        sources += [_source(kind, path.name, [path])] if path else []
    words = read_words(recipe.words) if recipe.words else None
    terms = read_terms(recipe.terms) if recipe.terms else None
    earlier = earlier_builds(recipe.keep_ids, out)
    # A folder's own ids change only when something else does, so they are no input.
    if recipe.keep_ids and recipe.keep_ids.resolve() != out.resolve():
        grafted = sorted(earlier[0].step("senses").glob("*.parquet"))
        sources.append(_source("ids", "an earlier build", grafted))

    model = sentence_model()
    fetched = []
    if dump := recipe.download:
        mirror = dump.mirror or address_in("LEXGRAFT_MIRROR") or _WIKIMEDIA
        folder, contact = cache_folder("dumps"), recipe.user_contact
        fetched = fetch_dump(dump.wiki, dump.date, mirror, folder=folder, contact=contact)
    wikidata += [file for file in fetched if PAGE_PROPS in file.name]
    fetched = [file for file in fetched if file not in wikidata]
    sources += _texts("wikipedia", fetched)
    sources += [_source("wikidata", file.name, [file]) for file in wikidata]
    wikipedia, wanted = [*recipe.wikipedia, *fetched], None if on_top else words
    inputs = Inputs(recipe, wordnet, wikipedia, model, wanted, terms, earlier, sources, words or ())
    return _with_services(replace(inputs, wikidata=wikidata))


def _with_services(inputs: Inputs) -> Inputs:
    recipe, words, sources = inputs.recipe, inputs.asked_words, []
    if (index := recipe.opensearch) and index.load:
        sources += _texts("loaded", index.load)
        load_index(index, recipe, digest([source.sha256 for source in sources]))
    announce_costs(recipe, inputs.wordnet, words)
    sources += [Source("service", one.name, 0, 0, answers_key(one)) for one in recipe.services]
    inputs = replace(inputs, sources=[*inputs.sources, *sources])
    if recipe.live and recipe.live.pages:
        return _with_pages(inputs, fetch_words(recipe.live, recipe, words))
    return inputs


def _with_pages(inputs: Inputs, fetched: Fetched) -> Inputs:
    recipe = replace(inputs.recipe, corpus=(*inputs.recipe.corpus, *fetched.corpus))
    if not inputs.wikipedia and recipe.senses.min_pages == SenseSettings().min_pages:
        # A small wiki has too little text to show that a sense is notable.
        min_pages = min(recipe.senses.min_pages, fetched.articles // _ARTICLES_PER_USE)
        recipe = replace(recipe, senses=replace(recipe.senses, min_pages=min_pages))
    sources = _texts("wikipedia", fetched.wikipedia) + _texts("corpus", fetched.corpus)
    return replace(
        inputs,
        recipe=recipe,
        wikipedia=[*inputs.wikipedia, *fetched.wikipedia],
        snippets=fetched.corpus,
        sources=[*inputs.sources, *sources],
    )


def _texts(kind: str, paths: Sequence[Path]) -> list[Source]:
    return [_source(kind, source_name(path), list_inputs(path), path) for path in paths]


def _source(kind: str, name: str, files: Sequence[Path], root: Path | None = None) -> Source:
    sums = checksums(files)
    size = sum(file.stat().st_size for file in files)
    if root and root.is_dir():  # a text file's path is its title
        names = [file.relative_to(root).as_posix() for file in files]
        return Source(kind, name, len(files), size, digest([names, sums]))
    return Source(kind, name, len(files), size, sums[0] if len(sums) == 1 else digest(sums))
