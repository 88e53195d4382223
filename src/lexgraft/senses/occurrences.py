"""What an occurrence of a word shows of its sense: its spelling, and the words round it."""

import polars as pl

from lexgraft.core.function_words import DETERMINERS, PREPOSITIONS
from lexgraft.evidence.protocol import Evidence

_WIDTH = 16  # tokens either side
_BEFORE_NOUNS = sorted((DETERMINERS | PREPOSITIONS) - {"to", "that", "this", "all", "both"})
_BEFORE_VERBS = ["to", "i", "we", "you", "he", "she", "they", "will", "can", "would", "not", "who"]


def sample_occurrences(evidence: Evidence, words: pl.Series, limit: int) -> pl.DataFrame:
    """Up to `limit` occurrences of each word: its `word`, `page`, `before`, `written`, `after`."""
    found = evidence.contexts(words, limit, _WIDTH)
    tokens, start, end = pl.col("tokens").list, pl.col("start"), pl.col("end")
    return found.select(
        "page",
        word=words.gather(found["term"]),
        before=tokens.head(start).list.join(""),
        written=tokens.slice(start, end - start).list.join("").str.strip_chars(" -\n"),
        after=tokens.slice(end).list.join(""),
    )


def with_signs(occurrences: pl.DataFrame) -> pl.DataFrame:
    """Add what the letter case and the next words say of each occurrence.

    `lower`, `capital` and `in_name` (of several words); a capital that opens a sentence is neither
    lower nor capital. `like_noun` and `like_verb`; most occurrences are neither.
    """
    before, written = pl.col("before").str.strip_chars_end(" ").str.tail(40), pl.col("written")
    opens_sentence = before.str.contains(r'(?:^|[.!?:\n])[\s"“(]*$')
    starts_high = written.str.contains(r"^\p{Lu}")
    follows_name = before.str.contains(r"[\p{L},] \p{Lu}\p{L}+$")
    precedes_name = pl.col("after").str.contains(r"^ (?:of )?\p{Lu}")
    previous = before.str.extract(r"(\w+)$").str.to_lowercase().fill_null("")
    return occurrences.with_columns(
        previous=previous,
        lower=~written.str.contains(r"\p{Lu}"),
        capital=written.str.contains(r"^.+\p{Lu}") | (starts_high & ~opens_sentence),
        in_name=starts_high & (follows_name | precedes_name),
        like_noun=previous.is_in(_BEFORE_NOUNS)
        | pl.col("after").str.contains(r"^ (?:of|is|was|are|were|has)\b"),
        like_verb=previous.is_in(_BEFORE_VERBS),
    )


def plain(text: pl.Expr) -> pl.Expr:
    """Text as written, spelled so that it can be compared with a word's forms."""
    return text.str.to_lowercase().str.replace_all(r"[\s-]+", " ").str.replace_all("’", "'")
