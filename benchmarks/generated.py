"""Text and articles in any amount, made of WordNet's words and invented ones.

Words are drawn by Zipf's law. The invented ones have no last rank, so their number grows as the
0.6th power of the text, as Heaps' law has it for English.
"""

from pathlib import Path

import numpy as np
import polars as pl

from lexgraft.core.schemas import EDGES, SENSES
from lexgraft.core.tables import Tables
from lexgraft.text.function_words import FUNCTION_WORDS

WORDS_PER_FILE = 5_000_000
ARTICLES_PER_BATCH = 20_000

_DRAWS_PER_PAGE = 400
_SYLLABLES = ["ba", "ke", "di", "mo", "lu", "ran", "s", "tor", "vi", "n"]
_COMMONEST = ["the", "of", "and", "in", "to", "a", "is", "was", "for", "as", "on", "by", "with"]
_PATTERNS = {
    "hypernym": ["{} is a", "{} and other", "{} is a kind of"],
    "holo_part": ["{} of the", "{} is part of the"],
    "holo_member": ["{} belongs to the"],
    "similar": ["{} or"],
}
_INVENTED_SHARE = 0.07
_HEAPS = 0.6
_CORE_WORDS = 8_000


def invented(numbers: np.ndarray) -> pl.Series:
    return pl.Series(numbers).cast(pl.String).str.replace_many(list("0123456789"), _SYLLABLES)


def zipf(count: int, flatness: float) -> np.ndarray:
    """Past a core vocabulary, English words grow rare with the square of their rank."""
    ranks = np.arange(count)
    weights = 1 / (ranks + flatness) / (1 + ranks / _CORE_WORDS)
    return weights / weights.sum()


class Language:
    def __init__(self, lexicon: Path) -> None:
        tables = Tables([lexicon])
        senses = tables.read(SENSES).sample(fraction=1, shuffle=True, seed=0)
        senses = senses.sort("tagged", descending=True, maintain_order=True)
        self.nouns = senses.filter(pos="n")["lemma"].unique(maintain_order=True)
        lemmas = senses["lemma"].unique(maintain_order=True)
        small = pl.Series([*_COMMONEST, *sorted(FUNCTION_WORDS - set(_COMMONEST))])
        statements = _statements(senses, tables.read(EDGES))
        kinds = [
            (" " + small, 0.42 * zipf(len(small), 1)),
            (" " + lemmas, 0.46 * zipf(len(lemmas), 30)),
            (" " + statements, 0.01 * zipf(len(statements), 100)),
            (pl.Series([",", ".", ".\n"]), np.array([0.055, 0.045, 0.01])),
        ]
        self.pieces = pl.concat([pieces for pieces, _ in kinds], rechunk=True)
        probabilities = np.concatenate([weights for _, weights in kinds])
        # Looking a random number up in this is many times as fast as a weighted choice.
        self.lots = np.repeat(
            np.arange(len(probabilities)), np.round(probabilities * 2**24).astype(int)
        )
        self.lots = self.lots.astype(np.uint32)
        words = self.pieces.str.count_matches(" ").to_numpy() @ probabilities
        self.words_per_draw = words * (1 - _INVENTED_SHARE) + _INVENTED_SHARE

    def texts(self, count: int, draws: int, random: np.random.Generator) -> pl.Series:
        drawn = self.lots[random.integers(len(self.lots), size=count * draws)]
        rare = np.flatnonzero(random.random(len(drawn), np.float32) < _INVENTED_SHARE)
        ranks = np.minimum(1000 * ((1 - random.random(len(rare))) ** (-1 / _HEAPS) - 1), 1e15)
        drawn[rare] = len(self.pieces) + np.arange(len(rare))
        pieces = pl.concat([self.pieces, " " + invented(ranks.astype(np.int64))], rechunk=True)
        return pieces.gather(drawn).reshape((count, draws)).arr.join("") + "."

    def write_corpus_file(self, path: Path, number: int) -> None:
        count = round(WORDS_PER_FILE / self.words_per_draw / _DRAWS_PER_PAGE)
        texts = self.texts(count, _DRAWS_PER_PAGE, np.random.default_rng(number))
        titles = invented(number * count + np.arange(count))
        pl.DataFrame({"title": titles, "text": texts}).write_parquet(path, compression="lz4")

    def write_dump(self, path: Path, articles: int) -> None:
        """Short articles with ten links each, three redirects to every two, and some lists."""
        with path.open("w", encoding="utf-8") as file:
            file.write("<mediawiki>\n")
            for first in range(0, articles, ARTICLES_PER_BATCH):
                numbers = np.arange(first, min(first + ARTICLES_PER_BATCH, articles))
                file.write(self._pages(numbers, articles).str.join("\n").item())
            file.write("</mediawiki>\n")

    def _titles(self, numbers: np.ndarray) -> pl.Series:
        """All share a word with WordNet, and one in fifty goes by that word alone."""
        noun = self.nouns.gather(numbers % 503).str.to_titlecase()
        name = invented(numbers + 1000).str.to_titlecase()
        return (noun + " (" + name + ")").zip_with(pl.Series(numbers % 50 == 0), name + " " + noun)

    def _pages(self, numbers: np.ndarray, articles: int) -> pl.Series:
        random, title = np.random.default_rng(numbers[0]), self._titles(numbers)
        kind = self.nouns.gather(random.integers(3000, size=len(numbers)))
        links = [self._titles(random.integers(articles, size=len(numbers))) for _ in range(10)]
        text = "'''" + title.str.replace(r" \(.*", "") + "''' is a " + kind + " of the"
        text += self.texts(len(numbers), 30, random) + " It is near"
        for link in links:
            text += " [[" + link + "]],"
        listing = "* [[" + links[0] + "]], a " + kind + "\n* [[" + links[1] + "]]\n{{dab}}"
        redirect = "#REDIRECT [[" + title + "]]"
        return pl.concat(
            [
                _page(title, text + " too."),
                _page(title + " II", redirect),
                _page("The " + title, redirect).gather_every(2),
                _page(title + " (disambiguation)", listing).gather_every(5),
            ]
        )


def _page(title: pl.Series, text: pl.Series) -> pl.Series:
    title, text = (part.str.replace_all("&", "&amp;") for part in (title, text))
    return (
        "<page><title>" + title + "</title><ns>0</ns><revision><text>" + text
    ) + "</text></revision></page>"


def _statements(senses: pl.DataFrame, edges: pl.DataFrame) -> pl.Series:
    """Phrases that tie the ends of WordNet's edges, and half as many that tie the wrong ends."""
    lemmas = senses.unique("synset", keep="first", maintain_order=True).select("synset", "lemma")
    ends = lemmas.join(edges, left_on="synset", right_on="source", maintain_order="left_right")
    ends = ends.join(lemmas, left_on="target", right_on="synset", maintain_order="left")
    rows = ends.filter(pl.col("relation").is_in(list(_PATTERNS)))
    rows = rows.select("lemma", "relation", "lemma_right").rows()
    statements = []
    for number, (source, relation, target) in enumerate(rows):
        opening = _PATTERNS[relation][number % len(_PATTERNS[relation])].format(source)
        statements.append(f"{opening} {target}")
        if number % 2:
            statements.append(f"{opening} {rows[number // 3][2]}")
    return pl.Series(statements)
