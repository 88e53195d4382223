"""The exception lists: every form that led to a word still leads there first."""

from collections import defaultdict
from collections.abc import Container, Iterable
from importlib.util import find_spec

import polars as pl

from lexgraft.sources.wordnet.locate import PARTS
from lexgraft.sources.wordnet.wndb_files import Database

Entry = tuple[str, str]  # a word as an index spells it, and its part of speech

_DETACHMENTS = {  # the endings that a reader tries, and what it puts in their place
    "n": ("s:", "ses:s", "xes:x", "zes:z", "ches:ch", "shes:sh", "men:man", "ies:y"),
    "v": ("s:", "ies:y", "es:e", "es:", "ed:e", "ed:", "ing:e", "ing:"),
    "a": ("er:", "est:", "er:e", "est:e"),
    "r": (),
}
_RULES = {pos: [rule.split(":") for rule in rules] for pos, rules in _DETACHMENTS.items()}


class Exceptions:
    """`lists` has the words of each form and part of speech."""

    def __init__(self, lists: dict[Entry, list[str]]) -> None:
        self.lists = lists

    @classmethod
    def of(cls, database: Database) -> "Exceptions":
        """The wordnet's own, if it came with any."""
        lists = {
            (form, pos): words
            for pos, part in PARTS.items()
            for line in database.contents.get(f"{part}.exc", b"").decode("utf-8-sig").splitlines()
            if line.strip()
            for form, *words in [line.split()]
        }
        return cls(lists)

    def words_of(self, form: str, pos: str, entries: Container[Entry]) -> list[str]:
        """Those of the `entries` that a reader takes `form` for an inflection of."""
        words = self.lists.get((form, pos)) or [
            form.removesuffix(ending) + rest
            for ending, rest in _RULES[pos]
            if form.endswith(ending)
        ]
        return [word for word in words if (word, pos) in entries]

    def add(self, forms: Iterable[tuple[str, str, str]], entries: Container[Entry]) -> None:
        """Let each form lead to its word too, after all that it leads to already."""
        wanted = defaultdict(list)
        for form, pos, word in forms:
            wanted[form, pos].append(word)
        for (form, pos), words in wanted.items():
            found = self.words_of(form, pos, entries)
            if lacking := [word for word in words if word not in found]:
                self.lists[form, pos] = list(
                    dict.fromkeys(self.lists.get((form, pos), found) + lacking)
                )

    def files(self) -> dict[str, list[str]]:
        lines = defaultdict(list)
        for (form, pos), words in self.lists.items():
            lines[pos].append(" ".join([form, *words]))
        return {f"{part}.exc": sorted(lines[pos]) for pos, part in PARTS.items()}


def princeton_exceptions() -> dict[str, bytes]:
    """The lists of WordNet 3.0, if NLTK has them. The copy that we install has none."""
    if not find_spec("nltk"):
        return {}
    from nltk.data import find

    for folder in ("corpora/wordnet", "corpora/wordnet.zip/wordnet"):
        try:
            files = {
                name: find(f"{folder}/{name}")
                for name in ("LICENSE", *(f"{part}.exc" for part in PARTS.values()))
            }
        except LookupError:
            continue
        contents = {}
        for name, file in files.items():
            with file.open() as stream:
                contents[name] = stream.read()
        return contents if b"WordNet 3.0" in contents.pop("LICENSE") else {}
    return {}


def as_entry(word: pl.Expr) -> pl.Expr:
    return as_spelling(word).str.to_lowercase()


def as_spelling(lemma: pl.Expr) -> pl.Expr:
    """Without the marks that the files give a meaning to.

    >>> pl.select(as_spelling(pl.lit("100% Pure (band)"))).item()
    '100_percent_Pure_band'
    """
    plain = lemma.str.replace_all("%", " percent ").str.replace(r"\(([^()]*)\)$", " $1")
    return plain.str.strip_chars().str.replace_all(r"[\s|\p{Cc}]+", "_")
