"""A wordnet and the senses drafted onto it, written by hand so that no model's score matters."""

import csv

import polars as pl

from lexgraft.core.edges import with_inverses
from lexgraft.core.ids import new_synset_id
from lexgraft.core.schemas import (
    ARTICLES,
    CREDITS,
    EDGES,
    FORMS,
    LINKS,
    PROPOSALS,
    SENSES,
    SYNSETS,
    TERMS,
    USAGE,
)

ENTITY, SOFTWARE, PROGRAM, SNAKE, PYTHON, MUSIC, TUNE = (f"0000000{n}-n" for n in range(1, 8))
SPYWARE, LOGGER, APP, JINGLE, WORM, DIMMEL = map(
    new_synset_id, ("Spyware", "Keylogger", "App", "Jingle", "Worm", "Dimmel")
)
RELATED, KIND_OF = f"{SOFTWARE}/related/{MUSIC}", f"{TUNE}/hypernym/{PROGRAM}"

_OLD = {
    ENTITY: (["entity"], None),
    SOFTWARE: (["software"], ENTITY),
    PROGRAM: (["program", "application"], SOFTWARE),
    SNAKE: (["snake"], ENTITY),
    PYTHON: (["python"], SNAKE),
    MUSIC: (["music"], ENTITY),
    TUNE: (["tune"], ENTITY),
}
_NEW = {
    SPYWARE: (["spyware", "snoopware"], SOFTWARE),
    LOGGER: (["keylogger"], SPYWARE),
    APP: (["app", "application"], SOFTWARE),
    JINGLE: (["jingle"], TUNE),
}
_TITLES = {
    **{SPYWARE: "Spyware", LOGGER: "Keylogger", APP: "App", JINGLE: "Jingle"},
    PYTHON: "Python (language)",
}


def _lexicon(synsets, origin):
    confidence = None if origin == "wordnet" else 0.8
    senses = [
        {"synset": synset, "position": at, "lemma": lemma, "word": lemma, "form": lemma}
        | {"rank": 2 if (synset, lemma) == (APP, "application") else 1}
        for synset, (lemmas, _) in synsets.items()
        for at, lemma in enumerate(lemmas, 1)
    ]
    rows = {
        SYNSETS: [
            {"id": synset, "definition": f"what {lemmas[0]} is", "lexfile": "noun.Tops"}
            | {"examples": [], "other_definitions": []}
            for synset, (lemmas, _) in synsets.items()
        ],
        SENSES: senses,
        FORMS: [one for one in senses if one["rank"] == 1],
        EDGES: [
            {"source": synset, "relation": "hypernym", "target": above}
            for synset, (_, above) in synsets.items()
            if above
        ],
    }
    same = {"pos": "n", "origin": origin, "confidence": confidence, "tagged": 0}
    return {table: [one | same for one in some] for table, some in rows.items()}


def _written(rows, folder):
    folder.mkdir()
    for table, some in rows.items():
        frame = pl.from_dicts(some, dict(table.columns))
        table.write(with_inverses(frame) if table is EDGES else frame, folder)
    return folder


def write_drafts(folder):
    """The tables before the senses step, its draft, and the mined edges."""
    old, new = _lexicon(_OLD, "wordnet"), _lexicon(_NEW, "wikipedia")
    old[EDGES].append(old[EDGES][0] | {"source": TUNE, "relation": "domain_topic", "target": MUSIC})
    old[CREDITS] = [{"name": "WordNet", "kind": "wordnet"}]
    old[ARTICLES] = [
        {"title": title, "source": "wiki", "lead": f"{title} is a thing."}
        for title in (*_TITLES.values(), "Worm", "Dimmel")
    ]
    lent = {"synset": PYTHON, "position": 2, "lemma": "CPython", "word": "cpython"}
    new[SENSES].append(new[SENSES][0] | lent)
    new[FORMS].append({"word": "cpython", "pos": "n", "form": "cpython"})
    new[LINKS] = [
        {"synset": synset, "position": 1, "title": title, "source": "wiki", "confidence": 0.9}
        for synset, title in _TITLES.items()
    ]
    waiting = {"relation": "hypernym", "hypernym": SOFTWARE, "alternatives": [PROGRAM, APP]}
    new[PROPOSALS] = [
        {"id": synset, "title": title, "lemmas": [title.lower()], "definition": definition}
        | (waiting | {"confidence": 0.4, "pages": 3.0, "doubt": "hypernym"})
        for synset, title, definition in ((WORM, "Worm", "it spreads"), (DIMMEL, "Dimmel", None))
    ]
    new[TERMS] = []
    mined = [
        dict(zip(("source", "relation", "target"), edge.split("/"), strict=True))
        | {"origin": "mined", "confidence": 0.6}
        for edge in (RELATED, KIND_OF)
    ]
    later = {EDGES: mined, USAGE: [{"word": "app", "synset": APP, "pages": 900.0}]}
    parts = {"old": old, "new": new, "later": later}
    return [_written(rows, folder / name) for name, rows in parts.items()]


def rows_of(sheet):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(sheet, rows, **by_id):
    """As a spreadsheet would, with further cells in some rows."""
    rows = [row | by_id.get(row["id"], {}) for row in rows]
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(name for row in rows for name in row)))
        writer.writeheader()
        writer.writerows(rows)
    return sheet
