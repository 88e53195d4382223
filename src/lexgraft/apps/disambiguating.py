"""Which sense of a finished build each of a user's texts means."""

from itertools import starmap

import polars as pl

from lexgraft.apps.readers import Readers
from lexgraft.core.schemas import LINKS
from lexgraft.senses.disambiguating.disambiguator import Disambiguator

_CHOICE = {"id": pl.String, "number": pl.UInt32, "confidence": pl.Float64}


def disambiguate(items: pl.DataFrame, readers: Readers) -> pl.DataFrame:
    """`items` has `word` and `text`."""
    rows = list(zip(items["word"].to_list(), items["text"].to_list(), strict=True))
    notes = list(starmap(_what_is_empty, rows))
    asked = [row for row, note in enumerate(notes) if not note]
    words, texts = ([rows[row][column] for row in asked] for column in (0, 1))
    chosen = {asked[item]: one for item, one in readers.one(_disambiguator)(words, texts).items()}
    for row, word in zip(asked, words, strict=True):
        notes[row] = None if row in chosen else f"'{word}' is not in this build"

    choices = [chosen.get(row, (None, None, None)) for row in range(len(rows))]
    ids, numbers, confidences = pl.DataFrame(choices, _CHOICE, orient="row")
    synsets = readers.inventory.synsets
    links = readers.tables.rows(
        LINKS, "synset", {one.synset for one in chosen.values()}, ["synset", "position", "title"]
    )
    titles = {synset: title for synset, position, title in links if position == 1}
    return pl.DataFrame(
        [
            *(items["word"], items["text"], ids),
            *(synsets[name].gather(numbers) for name in ("lemmas", "definition")),
            pl.Series("title", list(map(titles.get, ids.to_list())), pl.String),
            *(confidences, pl.Series("note", notes, pl.String)),
        ]
    )


def _disambiguator(readers: Readers) -> Disambiguator:
    return Disambiguator(readers.inventory)


def _what_is_empty(word: str | None, text: str | None) -> str | None:
    cells = {"word": word or "", "text": text or ""}
    return next((f"the {name} is empty" for name, cell in cells.items() if not cell.strip()), None)
