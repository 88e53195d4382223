"""Which sense of a finished build each of a user's texts means."""

import polars as pl

from lexgraft.core.schemas import LINKS
from lexgraft.text.tags import POS_NAMES
from lexgraft.wsd.contexts import locate
from lexgraft.wsd.disambiguator import Disambiguator
from lexgraft.wsd.features import NONE
from lexgraft.wsd.questions import Question, windows_of


def disambiguate(items: pl.DataFrame, model: Disambiguator) -> pl.DataFrame:
    """`items` has `word`, `text`, `pos` and `start`, as text. Only a bad row has no confidence."""
    read = [_question(*row) for row in items["word", "text", "pos", "start"].iter_rows()]
    asked = {row: one for row, one in enumerate(read) if isinstance(one, Question)}
    places, windows = list(asked), windows_of(list(asked.values()), model)
    rows, confidences = model.rank(list(windows.values())).best()
    answers = {
        places[at]: (None if row == NONE else row, confidence)
        for at, row, confidence in zip(windows, rows.tolist(), confidences.tolist(), strict=True)
    }
    chosen, sureness = pl.DataFrame(
        [answers.get(row, (None, None)) for row in range(items.height)],
        {"row": pl.UInt32, "confidence": pl.Float64},
        orient="row",
    )
    notes = [
        one if isinstance(one, str) else None if row is not None else _why_none(one, model)
        for one, row in zip(read, chosen, strict=True)
    ]
    ids, numbers = model.candidates.rows["synset", "number"][chosen]
    links = model.inventory.tables.rows(
        LINKS, "synset", set(ids.drop_nulls()), ["synset", "position", "title"]
    )
    titles = {synset: title for synset, position, title in links if position == 1}
    return pl.DataFrame(
        [
            *(items["word"], items["text"], ids.alias("id")),
            *model.inventory.synsets["lemmas", "definition"][numbers],
            pl.Series("title", list(map(titles.get, ids.to_list())), pl.String),
            *(sureness, pl.Series("note", notes, pl.String)),
        ]
    )


def _question(
    word: str | None, text: str | None, pos: str | None, start: str | None
) -> Question | str:
    """A row as a question, or what is wrong with it."""
    if not (word and word.strip() and text and text.strip()):
        return f"the {'text' if word and word.strip() else 'word'} is empty"
    pos, start = (pos or "").strip(" .").lower(), (start or "").strip()
    if pos and pos not in POS_NAMES:
        return f"pos is noun, verb, adjective or adverb, and not '{pos}'"
    digits = start.removesuffix(".0")  # as pandas writes a column with gaps
    if start and not (digits.isdecimal() and len(digits) < 10):
        return f"start is a number of characters, and not '{start}'"
    if start and not locate(word, [], text, int(digits)):
        return f"no word of the text starts at {digits}; the first character is 0"
    return Question(word, text, POS_NAMES.get(pos), int(digits) if start else None)


def _why_none(question: Question, model: Disambiguator) -> str:
    word, _, pos, _ = question
    classes = model.candidates.texts("pos", model.candidates.of(word))
    if not classes:
        return f"'{word}' is not in this build"
    if pos and pos not in classes:
        return f"'{word}' is not in this build with the pos {pos}"
    return f"no sense of '{word}' in this build fits this text"
