"""What an occurrence of a word shows of its sense: its spelling, and the words round it."""

import polars as pl

from lexgraft.evidence.glosses import is_gloss_title
from lexgraft.evidence.protocol import Evidence
from lexgraft.text.function_words import DETERMINERS, PREPOSITIONS

_WIDTH = 16  # tokens either side
_BEFORE_NOUNS = sorted((DETERMINERS | PREPOSITIONS) - {"to", "that", "this", "all", "both"})
_BEFORE_VERBS = ["to", "i", "we", "you", "he", "she", "they", "will", "can", "would", "not", "who"]
_JUST_BEFORE = pl.col("before").str.strip_chars_end(" ").str.tail(40)
_STARTS_HIGH = pl.col("written").str.contains(r"^\p{Lu}")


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


def in_gloss() -> pl.Expr:
    """Whether an occurrence's `page` is a wordnet's gloss."""
    return is_gloss_title(pl.col("page"))


def surroundings(occurrences: pl.DataFrame) -> list[str]:
    """The words round each occurrence. The word itself, which all its senses share, is left out."""
    text = pl.format(" {} {} ", "before", "after").str.to_lowercase()
    words = text.str.replace_all(r"[,.;:()\"]|['’]s", " ")
    others = words.str.split(pl.format(" {} ", "word")).list.join(" ")
    return occurrences.select(others).to_series().to_list()


def letter_case() -> dict[str, pl.Expr]:
    """Whether an occurrence is `lower` or `capital`. One that opens a sentence may be neither."""
    written = pl.col("written")
    opens_sentence = _JUST_BEFORE.str.contains(r'(?:^|[.!?:\n])[\s"“(]*$')
    return {
        "lower": ~written.str.contains(r"\p{Lu}"),
        "capital": written.str.contains(r"^.+\p{Lu}") | (_STARTS_HIGH & ~opens_sentence),
    }


def with_features(occurrences: pl.DataFrame) -> pl.DataFrame:
    """Add what the letter case and the next words say of each occurrence.

    `in_name` is in a name of several words. Most are neither `like_noun` nor `like_verb`.
    """
    follows_name = _JUST_BEFORE.str.contains(r"[\p{L},] \p{Lu}\p{L}+$")
    precedes_name = pl.col("after").str.contains(r"^ (?:of )?\p{Lu}")
    previous = _JUST_BEFORE.str.extract(r"(\w+)$").str.to_lowercase().fill_null("")
    return occurrences.with_columns(
        **letter_case(),
        previous=previous,
        in_name=_STARTS_HIGH & (follows_name | precedes_name),
        like_noun=previous.is_in(_BEFORE_NOUNS)
        | pl.col("after").str.contains(r"^ (?:of|is|was|are|were|has)\b"),
        like_verb=previous.is_in(_BEFORE_VERBS),
    )


def with_phrase(occurrences: pl.DataFrame, phrases: pl.Series) -> pl.DataFrame:
    """Add the `phrase` of two or three words that each occurrence is part of, if it is listed.

    >>> use = pl.DataFrame({"before": "the Hall of", "written": "Fame", "after": ", in Ohio"})
    >>> with_phrase(use, pl.Series(["hall of fame", "hot dog"]))["phrase"].item()
    'hall of fame'
    """

    def words(text: pl.Expr) -> pl.Expr:
        return text.str.to_lowercase().str.replace_all("-", " ", literal=True).str.split(" ")

    sides = occurrences.select(
        before=words(pl.col("before").str.tail(30).str.strip_chars_end()),
        word=plain(pl.col("written")),
        after=words(pl.col("after").str.head(30).str.replace(r"[^\w -].*", "")),
    )
    before, after = pl.col("before").list, pl.col("after").list
    row = sides.select(
        *(before.get(place, null_on_oob=True).alias(str(place)) for place in (-2, -1)),
        "word",
        *(after.get(place, null_on_oob=True).alias(str(place)) for place in (1, 2)),
    )
    spans = (0, 3), (1, 4), (2, 5), (1, 3), (2, 4)  # the longest first
    runs = row.select(
        pl.concat_str(row.columns[start:end], separator=" ").alias(f"{start}:{end}")
        for start, end in spans
    )
    listed = phrases.implode()
    return occurrences.hstack(
        runs.select(
            phrase=pl.coalesce(pl.when(pl.col(run).is_in(listed)).then(run) for run in runs.columns)
        )
    )


def plain(text: pl.Expr) -> pl.Expr:
    """Text as written, spelled so that it can be compared with a word's forms."""
    return text.str.to_lowercase().str.replace_all(r"[\s-]+", " ").str.replace_all("’", "'")
