"""The WNDB export as NLTK's reader."""

from pathlib import Path

import nltk
import polars as pl
from nltk.corpus import CorpusReader, LazyCorpusLoader
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from lexgraft.graph.exports.wndb.files import OFFSETS


class Reader(WordNetCorpusReader):  # type: ignore[misc]
    """`is_princeton_30` says that the ids of the old synsets are the offsets of WordNet 3.0."""

    def __init__(self, folder: Path, is_princeton_30: bool) -> None:
        self._offsets = folder / OFFSETS if is_princeton_30 else None
        if str(folder) not in nltk.data.path:  # NLTK reads only from the folders that it lists
            nltk.data.path.append(str(folder))
        super().__init__(str(folder), _multilingual())

    def map_wn(self, version: str = "wordnet") -> dict[str, str] | None:
        """From the offsets of NLTK's own wordnet, by which the other languages name synsets.

        NLTK would need that wordnet installed, only to open ours.
        """
        if version == "wordnet" and self._offsets:
            rows = pl.read_csv(self._offsets, separator="\t", infer_schema=False, glob=False)
            mapped = {old: f"{offset}-{pos}" for old, pos, offset in rows.iter_rows()}
            return mapped | {f"{old[:-1]}a": new for old, new in mapped.items() if old[-1] == "s"}
        try:
            return dict(super().map_wn(version) or {})
        except LookupError:
            return None


def _multilingual() -> LazyCorpusLoader:
    """The Open Multilingual Wordnet, which is opened only when another language is asked for."""
    has_newer = any(any(Path(root).glob("corpora/omw-2.0*")) for root in nltk.data.path)
    name = "omw-2.0" if has_newer else "omw-1.4"
    return LazyCorpusLoader(name, CorpusReader, r".*/wn-data-.*\.tab", encoding="utf8")
