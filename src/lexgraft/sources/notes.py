"""Counting the pages that were read, and those that were skipped and why."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

import polars as pl

from lexgraft.core.schemas import NOTES


class Note(StrEnum):
    ARTICLE = "articles read"
    DOCUMENT = "corpus documents read"
    DISAMBIGUATION = "disambiguation pages read"
    REDIRECT = "redirects read"
    OTHER_NAMESPACE = "pages skipped: not in the article namespace"
    REDIRECT_ELSEWHERE = "pages skipped: a redirect to no article"
    EMPTY = "pages skipped: no running text"
    EMPTY_DOCUMENT = "documents skipped: no running text"
    REPEATED = "pages skipped: the source had this title already"
    TOO_LONG = "pages skipped: longer than any wiki allows"
    TOO_DEEP = "pages skipped: templates nested too deeply"
    OTHER_LANGUAGE = "web pages skipped: not mainly in English"
    WEB_PAGE_TOO_LONG = "web pages skipped: over 10 MB"
    FILE_REPEATED = "files skipped: given twice"
    FILE_NOT_ARTICLES = "files skipped: documents and WET files count only in a corpus"
    FILE_UNREADABLE = "files skipped: no format that can be read"
    FILE_WITHOUT_TEXT = "files skipped: a table with no text column"
    FILE_STRAY = "files skipped: XML or JSON that holds no pages"
    FILE_DAMAGED = "files skipped: a PDF or Word file that is damaged, locked or too large"
    FILE_ABOUT_DATA = "files skipped: the README or licence of a data set"
    FOLDER_LINK = "folders skipped: links are not followed"
    EXTENSION = "extensions left out: the lexicon that they extend is not in the wordnet"


# What a user may have meant to be read, and so is warned of.
LOSSES = (
    *(Note.TOO_LONG, Note.TOO_DEEP, Note.WEB_PAGE_TOO_LONG, Note.EMPTY_DOCUMENT),
    *(Note.FILE_NOT_ARTICLES, Note.FILE_UNREADABLE, Note.FILE_WITHOUT_TEXT, Note.FOLDER_LINK),
    *(Note.FILE_STRAY, Note.FILE_DAMAGED, Note.EXTENSION),
)


class Tally:
    """How often each thing happened, with its first example."""

    def __init__(self) -> None:
        self.counts: Counter[Note] = Counter()
        self.examples: dict[Note, str] = {}

    def add(self, note: Note, names: Sequence[str] | pl.Series) -> None:
        if len(names):
            self.counts[note] += len(names)
            self.examples.setdefault(note, names[0])

    def merge(self, other: "Tally") -> None:
        self.counts += other.counts
        self.examples = other.examples | self.examples

    def rows(self) -> pl.DataFrame:
        rows = [(note.value, count, self.examples[note]) for note, count in self.counts.items()]
        return pl.DataFrame(rows, dict(NOTES.columns), orient="row")
