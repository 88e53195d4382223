"""What an occurrence of a word shows of its sense: its spelling, and the words round it."""

import polars as pl

from lexgraft.evidence.protocol import Evidence

_WIDTH = 16  # tokens either side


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


def with_spelling(occurrences: pl.DataFrame) -> pl.DataFrame:
    """Add `lower`, `capital` and `in_name`. A capital that opens a sentence is none of them."""
    before, written = pl.col("before"), pl.col("written")
    opens_sentence = before.str.contains(r'(?:^|[.!?:\n])[\s"“(]*$')
    capital_within = written.str.contains(r"^.+\p{Lu}")
    capital = capital_within | (written.str.contains(r"^\p{Lu}") & ~opens_sentence)
    follows_name = before.str.contains(r"[\p{L},] \p{Lu}[\p{L}.]*\p{L} $|[\p{L},] \p{Lu}\p{L}+$")
    precedes_name = pl.col("after").str.contains(r"^ (?:of )?\p{Lu}")
    return occurrences.with_columns(
        lower=~written.str.contains(r"\p{Lu}"),
        capital=capital,
        in_name=written.str.contains(r"^\p{Lu}") & (follows_name | precedes_name),
    )


def plain(text: pl.Expr) -> pl.Expr:
    """Text as written, spelled so that it can be compared with a word's forms."""
    return text.str.to_lowercase().str.replace_all(r"[\s-]+", " ").str.replace_all("’", "'")
