"""`make models`: fitting the registry's models again, in order, and recording their scores."""

import json
import logging
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import click
import polars as pl

from lexgraft.core.errors import InputError, LexgraftError
from lexgraft.core.extras import require_extra
from lexgraft.core.files import replacing
from lexgraft.core.progress import log
from lexgraft.training.builds import Builds
from lexgraft.training.edges.training import fit_edges
from lexgraft.training.fitting import Fitted
from lexgraft.training.gold import read_gold
from lexgraft.training.registry import (
    ENTRIES,
    ORIGINS,
    PACKAGE,
    RECORD,
    Entry,
    faults,
    fingerprint,
    input_checksum,
    located,
    read_record,
)
from lexgraft.training.senses.fit_dictionary import fit_dictionary
from lexgraft.training.senses.fit_terms import fit_terms
from lexgraft.training.senses.labelled_corpora import labelled_corpora
from lexgraft.training.senses.training import fit_on_glosses
from lexgraft.training.training import fit_models
from lexgraft.training.wsd.ranking import fit_ranker
from lexgraft.training.wsd.splitting import part_of_semcor

_TEST_PAIRS = ("mc30.tsv", "rg65.tsv", "ws353.tsv")  # which no model of similarity may see


def rebuild(names: Sequence[str], roots: Mapping[str, Path], work: Path) -> None:
    """Fit the named entries, and write each into the package before the next needs it."""
    chosen = [entry for entry in ENTRIES.values() if entry.name in names]
    for extra in ("train", "retrieval"):
        require_extra(extra, "Rebuilding the models")
    for path in (path for entry in chosen for path in entry.inputs):
        if not located(path, roots).exists():
            raise InputError(located(path, roots), f"it is missing. It is by {ORIGINS[path]}")
    for entry in chosen:
        log.info("== %s", entry.name)
        began, paths = time.monotonic(), [located(path, roots) for path in entry.inputs]
        fitted = _FITTERS.get(entry.name, _on_reference)(paths, Builds(roots["data"], work))
        fitted.write(PACKAGE / entry.folder)
        _record(entry, roots, fitted, time.monotonic() - began)


def _record(entry: Entry, roots: Mapping[str, Path], fitted: Fitted, seconds: float) -> None:
    inputs = {
        path: {"origin": ORIGINS[path], "sha256": input_checksum(path, roots)}
        for path in entry.inputs
    }
    scores = {
        f"{one['gold']}: {one['method']}: {one['measure']}": one["value"] for one in fitted.figures
    }
    own = fingerprint(entry) | {
        "fitted_on": inputs,
        "minutes": round(seconds / 60),
        "scores": scores,
    }
    record = read_record() | {entry.name: own}
    with replacing(RECORD) as scratch:
        ordered = {name: record[name] for name in ENTRIES if name in record}
        scratch.write_text(json.dumps(ordered, indent=1) + "\n", encoding="utf-8")


def _on_reference(paths: Sequence[Path], builds: Builds) -> Fitted:
    return fit_models(builds.reference(), paths)


def _on_sources(paths: Sequence[Path], builds: Builds) -> Fitted:
    return fit_models(builds.sources(), paths)


def _glosses(paths: Sequence[Path], builds: Builds) -> Fitted:
    readers = builds.sources()
    return fit_on_glosses(readers, [read_gold(path, readers.wordnet) for path in paths])


def _encoder(paths: Sequence[Path], builds: Builds) -> Fitted:
    from lexgraft.training.wsd.encoder import fit_encoder

    semcor, dump, pos_tags, conll = paths
    readers, parts = builds.without_some_articles(dump)
    links = read_gold(parts / "kept.xml", readers.wordnet)
    return fit_encoder(readers.inventory, semcor, pos_tags, conll, links, checkpoints=parts)


def _wsd(paths: Sequence[Path], builds: Builds) -> Fitted:
    semcor, dump, *labelled = paths
    readers, parts = builds.without_some_articles(dump)
    tagged, *others = (
        read_gold(path, readers.wordnet) for path in (semcor, parts / "fitting.xml", *labelled)
    )
    unseen = [one for one in tagged.rows["document"].unique() if part_of_semcor(one) == "fitting"]
    tagged = replace(tagged, rows=tagged.rows.filter(pl.col("document").is_in(unseen)))
    fit_ranker(readers.wsd, [tagged, *others], fitted := Fitted())
    return fitted


def _terms(paths: Sequence[Path], builds: Builds) -> Fitted:
    collections, (wikipedia, wcl, *labels) = paths[:3], paths[3:]
    corpora = dict(labelled_corpora(collections, wikipedia))
    return fit_terms(builds.sources().placer.inventory, corpora, wcl, labels)


def _dictionary(paths: Sequence[Path], builds: Builds) -> Fitted:
    return fit_dictionary(builds.sources(), *paths)


def _edges(paths: Sequence[Path], builds: Builds) -> Fitted:
    """Builds on small corpora have candidates of their own, which the labels cover too."""
    *collections, labels = paths
    readers = [builds.reference(), *(builds.of_collection(one)[0] for one in collections)]
    fit_edges(readers, [read_gold(labels, readers[0].wordnet)], fitted := Fitted())
    return fitted


def _roles(paths: Sequence[Path], builds: Builds) -> Fitted:
    from lexgraft.training.roles.training import fit_roles

    return fit_roles(builds.unmined_reference(), *paths)


def _similarity(paths: Sequence[Path], builds: Builds) -> Fitted:
    alike, related = paths
    tests = [alike.with_name(name) for name in _TEST_PAIRS]
    rated = {"similarity": [alike], "relatedness": [related], "hold_out": tests}
    return fit_models(builds.reference(), [], rated)


def _expansion(paths: Sequence[Path], builds: Builds) -> Fitted:
    return _on_reference([builds.of_collection(one)[1] for one in paths], builds)


_FITTERS: dict[str, Callable[[Sequence[Path], Builds], Fitted]] = {
    "encoder": _encoder,
    "glosses": _glosses,
    "senses": _on_sources,
    "checks": _on_sources,
    "wsd": _wsd,
    "terms": _terms,
    "dictionary": _dictionary,
    "edges": _edges,
    "roles": _roles,
    "similarity": _similarity,
    "expansion": _expansion,
}
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*ENTRIES, "reference"]))
@click.option("--data", type=_FOLDER, required=True, help="The public gold files and Wikipedia.")
@click.option("--nltk", type=_FOLDER, required=True, help="NLTK's data.")
@click.option("--labels", type=_FOLDER, required=True, help="The project's own labels.")
@click.option("--work", type=_FOLDER, required=True, help="Where to keep builds and checkpoints.")
def main(names: tuple[str, ...], work: Path, **roots: Path) -> None:
    """Fit the named models, or all. `reference` only makes the reference build."""
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        rebuild(names or list(ENTRIES), roots, work)
        if "reference" in names:
            Builds(roots["data"], work).reference()
    except LexgraftError as error:
        sys.exit(f"Error: {error}")
    for name, cause in faults(read_record(), {}):
        log.warning("%s is stale: %s", name, cause)


if __name__ == "__main__":
    main()
