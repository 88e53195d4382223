"""Every shipped model: its files, what it is fitted on, and the models that it rests on.

`models.json` beside this file records their checksums and scores, as of their last fitting.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lexgraft.core.files import sha256
from lexgraft.core.sentence_model import CHECKSUM

PACKAGE = Path(__file__).parents[1]
RECORD = Path(__file__).with_name("models.json")

_OURS = "lexgraft's own, model-labelled"
_WIKIPEDIA = "Wikipedia's contributors, CC BY-SA"
_LEXNET = "in the splits of Shwartz and Dagan 2016"
_OF_TERMS = ("terms", "concepts", "definitions")

# A path starts in the data folder, in NLTK's data, or in the project's labels.
ORIGINS = {
    "data/alignment/nouns-dev.tsv": "the Open English WordNet's editors, and Wikidata",
    "data/alignment/instances-dev.tsv": "McCrae 2018",
    "data/taxonomy/semeval2016-t14-training.tsv": "Jurgens and Pilehvar 2016",
    "data/taxonomy/semeval2016-t14-trial.tsv": "Jurgens and Pilehvar 2016",
    "data/wsd/semcor.jsonl.xz": "Miller et al. 1993",
    "data/wikipedia/assembled/enwiki-2016-pages-articles-multistream.xml.bz2": _WIKIPEDIA,
    "nltk/corpora/semcor": "Miller et al. 1993",
    "nltk/corpora/conll2000/train.txt": "Tjong Kim Sang and Buchholz 2000",
    "data/similarity/simlex999.tsv": "Hill, Reichart and Korhonen 2015",
    "data/similarity/men-dev.tsv": "Bruni, Tran and Baroni 2014",
    "data/relations/bless-train.tsv": f"Baroni and Lenci 2011, {_LEXNET}",
    "data/relations/bless-val.tsv": f"Baroni and Lenci 2011, {_LEXNET}",
    "data/relations/evalution-train.tsv": f"Santus et al. 2015, {_LEXNET}",
    "data/relations/evalution-val.tsv": f"Santus et al. 2015, {_LEXNET}",
    "data/relations/semeval2010-t8-train.tsv.xz": "Hendrickx et al. 2010, CC BY 3.0",
    "data/retrieval/cranfield": "Cleverdon, 1960s",
    "data/retrieval/cisi": "Fox 1983",
    "data/retrieval/npl": "Vaswani and Cameron 1970",
    "data/wikipedia/enwiki-2023": _WIKIPEDIA,
    "data/taxonomy/wcl.tsv.xz": "Navigli, Velardi and Ruiz-Martínez 2010",
    "data/wiktionary/senses-2023.tsv.xz": "Wiktionary's contributors, CC BY-SA",
    **{
        f"labels/{name}-train.tsv": _OURS
        for name in (
            *("verdicts", "uses", "queries", "edges", "checks"),
            *_OF_TERMS,
            "dictionary",
            "roles",
            "named",
        )
    },
}


@dataclass(frozen=True)
class Entry:
    """Models that are fitted together."""

    name: str
    folder: str  # in the package; it holds their files and no others
    patterns: tuple[str, ...]  # of the paths of their training files
    rests_on: tuple[str, ...] = ()  # whose outputs are among their features

    @property
    def inputs(self) -> list[str]:
        return [path for path in ORIGINS if any(pattern in path for pattern in self.patterns)]

    def checksums(self) -> dict[str, str]:
        return {file.name: sha256(file) for file in sorted((PACKAGE / self.folder).iterdir())}


_USAGE = ("senses", "checks", "wsd")  # a build's senses, and their shares
ENTRIES = {
    entry.name: entry
    for entry in (
        Entry("encoder", "text/encoder/models", ("semcor", "enwiki-2016", "conll2000")),
        Entry("glosses", "senses/placing/models", ("alignment",), ("encoder",)),
        Entry("senses", "senses/models", ("alignment", "t14", "verdicts"), ("glosses",)),
        Entry("checks", "senses/adding/models", ("checks-",), ("senses",)),
        Entry("wsd", "wsd/models", ("wsd/", "enwiki-2016", "uses-", "queries-"), ("encoder",)),
        Entry(
            "terms",
            "senses/corpus/models",
            ("retrieval", "enwiki-2023", "wcl", *_OF_TERMS),
            ("wsd",),
        ),
        Entry("dictionary", "senses/dictionary/models", ("wiktionary", "dictionary-"), ("wsd",)),
        Entry("edges", "relations/models", ("edges-", "retrieval"), _USAGE),
        Entry("roles", "relations/roles/models", ("t8", "roles-", "named-"), _USAGE),
        Entry("similarity", "apps/similarity/models", ("similarity",), _USAGE),
        Entry("relate", "apps/relate/models", ("bless", "evalution"), _USAGE),
        Entry("suggestion", "apps/suggestion/models", ("queries-",), _USAGE),
        Entry("expansion", "apps/expansion/models", ("retrieval",), _USAGE),
    )
}


def read_record() -> dict[str, Any]:
    return dict(json.loads(RECORD.read_bytes()))


def fingerprint(entry: Entry) -> dict[str, Any]:
    """The part of an entry's record that needs no training file to check."""
    below = {name: ENTRIES[name].checksums() for name in entry.rests_on}
    return {"files": entry.checksums(), "rests_on": {"sentence model": CHECKSUM, **below}}


def faults(record: Mapping[str, Any], roots: Mapping[str, Path]) -> Iterator[tuple[str, str]]:
    """Each stale entry's name, and why. Training files are checked if `roots` has their folder."""
    for name, entry in ENTRIES.items():
        then, now = record.get(name, {}), fingerprint(entry)
        if then.get("files") != now["files"]:
            yield name, "its files are not those that were fitted"
            continue
        for other, checksums in now["rests_on"].items():
            if then["rests_on"].get(other) != checksums:
                yield name, f"it was fitted on another version of {other}"
        for path in entry.inputs:
            recorded = then["fitted_on"].get(path, {}).get("sha256")
            if path.partition("/")[0] in roots and recorded != input_checksum(path, roots):
                yield name, f"{path} has changed"


def located(path: str, roots: Mapping[str, Path]) -> Path:
    root, _, rest = path.partition("/")
    return roots[root] / rest


def input_checksum(path: str, roots: Mapping[str, Path]) -> str:
    """That of a folder is of its files' checksums."""
    if not (place := located(path, roots)).is_dir():
        return sha256(place)
    files = sorted(file for file in place.rglob("*") if file.is_file())
    return hashlib.sha256("".join(map(sha256, files)).encode()).hexdigest()
