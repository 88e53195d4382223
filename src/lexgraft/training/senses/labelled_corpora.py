"""The corpora whose terms are labelled. They differ in field, size and letter case."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lexgraft.sources.corpora.files import read_as_saved

_FIRST_DOCUMENTS = {"cranfield": None, "cisi": 450, "npl": 3000}
_ARTICLES = {
    "law": ("Tort", "Organized crime", "Police", "Capital punishment", "Gerrymandering"),
    "music": ("Recorder (musical instrument)", "Music", "Samba"),
    "biology": ("Chloroplast", "Malaria"),
    "aircraft": ("Fighter aircraft",),
    "football": ("College football",),
}


def labelled_corpora(
    collections: Sequence[Path], wikipedia: Path
) -> Iterator[tuple[str, list[str]]]:
    """The name and the documents of each."""
    for folder in collections:
        texts = [text for _, text in read_as_saved(sorted(folder.glob("docs.*")))]
        yield folder.name, texts[: _FIRST_DOCUMENTS[folder.name]]
    wanted = {title for titles in _ARTICLES.values() for title in titles}
    articles = {title: text for title, text in read_as_saved([wikipedia]) if title in wanted}
    for name, titles in _ARTICLES.items():
        yield name, [articles[title] for title in titles]
