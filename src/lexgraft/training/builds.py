"""The builds that the shipped models are fitted and measured on."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lexgraft.pipeline.readers import Readers
from lexgraft.pipeline.recipe import Recipe, load_recipe
from lexgraft.pipeline.running import run_build, run_steps
from lexgraft.senses.settings import SenseSettings
from lexgraft.sources.terms import Dictionary
from lexgraft.training.wsd.splitting import split_dump

_WIKTIONARY = ("Wiktionary, by its contributors", "https://creativecommons.org/licenses/by-sa/4.0/")


def reference_sources(data: Path) -> dict[str, list[Path]]:
    pages = data / "wikipedia"
    wikis = [pages / name for name in ("simplewiki-2017", "assembled", "enwiki-2026")]
    items = [data / "wikidata/enwiki-titles.tsv.xz"]
    return {"wikipedia": wikis, "corpus": [pages / "enwiki-2023"], "wikidata": items}


class Builds:
    """Each lies in `work`, and is brought up to date with the models when it is asked for."""

    def __init__(self, data: Path, work: Path) -> None:
        self._data, self._work = data, work

    def reference(self) -> Readers:
        return run_build(self._reference_recipe(), self._work / "reference").readers()

    def unmined_reference(self) -> Readers:
        """Its steps up to the mining of edges."""
        return Readers(
            run_steps(self._reference_recipe(), self._work / "reference", last="usage"), {}
        )

    def _reference_recipe(self) -> Recipe:
        recipe = _recipe(SenseSettings(), **reference_sources(self._data))
        wiktionary = Dictionary(self._data / "wiktionary/senses-2023.tsv.xz", *_WIKTIONARY)
        return replace(recipe, dictionary=(wiktionary,))

    def sources(self) -> Readers:
        """Only the first steps of the reference build, which no sense model has a part in."""
        recipe = _recipe(SenseSettings(), **reference_sources(self._data))
        return Readers(run_steps(recipe, self._work / "sources", last="taxonomy"), {})

    def without_some_articles(self, dump: Path) -> tuple[Readers, Path]:
        """The reference build with only the kept part of `dump`, and the folder of all parts.

        It does without the WSD model, which is fitted on it.
        """
        split_dump(dump, parts := self._work / "split")
        sources = reference_sources(self._data)
        others = [file for file in sorted(dump.parent.glob("*.xml.bz2")) if file != dump]
        at = sources["wikipedia"].index(dump.parent)
        sources["wikipedia"][at : at + 1] = [parts / "kept.xml", *others]
        return _built(parts / "build", SenseSettings(wsd_tokens=0), **sources), parts

    def of_collection(self, collection: Path) -> tuple[Readers, Path]:
        """A build on a search collection's documents, and the collection's copy that holds it."""
        copy = self._work / collection.name
        copy.mkdir(parents=True, exist_ok=True)
        for file in collection.iterdir():
            shutil.copyfile(file, copy / file.name)
        return _built(copy / "build", SenseSettings(), corpus=sorted(copy.glob("docs.*"))), copy


def _built(out: Path, senses: SenseSettings, **sources: Sequence[Path]) -> Readers:
    return run_build(_recipe(senses, **sources), out).readers()


def _recipe(
    senses: SenseSettings,
    wikipedia: Sequence[Path] = (),
    corpus: Sequence[Path] = (),
    wikidata: Sequence[Path] = (),
) -> Recipe:
    recipe = load_recipe("starter").reading(wikipedia, corpus)
    return replace(recipe, senses=senses, wikidata=tuple(wikidata))
