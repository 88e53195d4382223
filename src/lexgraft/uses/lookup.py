"""From what users type to the words and synsets that it names."""

from functools import cached_property

import polars as pl

from lexgraft.core.errors import NotFoundError, did_you_mean
from lexgraft.core.schemas import FORMS, SENSES, USAGE
from lexgraft.core.spelling import as_word
from lexgraft.core.tables import Tables

_TEXT = pl.col("text")


class Lookup:
    """A text may be a word or phrase in any case or inflection, a synset id or a sense key."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def senses(self, text: str) -> pl.DataFrame:
        """The `synset`, `word` and `usage` of what `text` names, the most used first."""
        text = text.encode(errors="replace").decode()  # a shell can pass bytes that are no text
        found = self._named_in_any_spelling(pl.Series([text]))
        if found.is_empty():
            raise NotFoundError(f"{text!r} is not in this build.{self.hint(text)}")
        return (
            self._with_usage(found)
            .sort("inflected", "word", -pl.col("usage"), "pos", "rank", "synset")
            .unique("synset", keep="first", maintain_order=True)
            .select("synset", "word", "usage")
        )

    def synset(self, text: str) -> str:
        """The one synset that `text` names: for a word, its most used sense."""
        return str(self.senses(text)["synset"][0])

    def all_senses(self, texts: pl.Series) -> pl.DataFrame:
        """The senses that each distinct `text` names, and whether it is `inflected` for them."""
        found = _commonest_first(self._named_in_any_spelling(texts))
        return self._with_usage(found.unique(["text", "synset"], keep="first", maintain_order=True))

    def words(self, texts: pl.Series) -> pl.Series:
        """The one word to look for in text. What the build does not know stays as it is spelled."""
        likeliest = _commonest_first(self._named(_asked(texts))).unique("text", keep="first")
        known = texts.cast(pl.String).replace_strict(
            likeliest["text"], likeliest["word"], default=None, return_dtype=pl.String
        )
        return known.fill_null(as_words(texts))

    def hint(self, text: str) -> str:
        """A sentence that suggests the nearest word, or nothing if `text` is a word already."""
        word = as_word(text)
        alike = self._senses.filter(pl.col("word").str.starts_with(word[:1]))["word"].unique()
        return "" if word in alike else did_you_mean(word, alike.sort())

    def _named_in_any_spelling(self, texts: pl.Series) -> pl.DataFrame:
        """Princeton's wordnet has *cafe* and *o'clock*, and no accents or curly apostrophes."""
        asked = _asked(texts)
        found, form = self._named(asked), pl.col("form")
        others = asked.filter(plain(form) != form, ~_TEXT.is_in(found["text"].implode()))
        if others.is_empty():
            return found
        return pl.concat([found, self._named(others.with_columns(plain(form)))])

    def _named(self, asked: pl.DataFrame) -> pl.DataFrame:
        by_id = self._by_id(asked)
        return pl.concat([by_id, self._by_form(asked.join(by_id, "text", "anti"))])

    def _by_id(self, asked: pl.DataFrame) -> pl.DataFrame:
        name = _TEXT.str.strip_chars()
        or_satellite = pl.concat_list(name, name.str.replace("-a$", "-s")).list.unique()
        names = asked.select("text", name=or_satellite).explode("name")
        by_synset = _joined(self._senses, "synset", names.rename({"name": "synset"}))
        by_key = _joined(self._senses, "key", names.rename({"name": "key"}))
        return pl.concat([by_synset.filter(position=1), by_key]).with_columns(inflected=False)

    def _by_form(self, asked: pl.DataFrame) -> pl.DataFrame:
        forms = self._tables.scan(FORMS).filter(pl.col("form").is_in(asked["form"].implode()))
        words = asked.join(forms.collect(), "form").select(
            "text", "word", part="pos", inflected=pl.col("form") != pl.col("word")
        )
        senses = _joined(self._senses, "word", words)
        return senses.filter(pl.col("pos").replace("s", "a") == pl.col("part")).drop("part")

    def _with_usage(self, senses: pl.DataFrame) -> pl.DataFrame:
        usage = self._tables.scan(USAGE).filter(pl.col("word").is_in(senses["word"].implode()))
        shares = usage.select("word", "synset", "usage").collect()
        return senses.join(shares, ["word", "synset"], "left", maintain_order="left")

    @cached_property
    def _senses(self) -> pl.DataFrame:
        columns = ("synset", "position", "lemma", "word", "pos", "rank", "key", "tagged", "origin")
        return self._tables.scan(SENSES).select(columns).collect()


def as_words(texts: pl.Series) -> pl.Series:
    """`as_word` for a column."""
    return pl.Series([text and as_word(text) for text in texts], dtype=pl.String)


def plain(text: pl.Expr) -> pl.Expr:
    """Without accents or curly apostrophes.

    >>> pl.select(plain(pl.lit("Gödel’s proof"))).item()
    "Godel's proof"
    """
    return text.str.normalize("NFKD").str.replace_all(r"\p{M}", "").str.replace_all("’", "'")


def _asked(texts: pl.Series) -> pl.DataFrame:
    distinct = texts.cast(pl.String).drop_nulls().unique()
    return pl.DataFrame({"text": distinct, "form": as_words(distinct)})


def _joined(many: pl.DataFrame, column: str, few: pl.DataFrame) -> pl.DataFrame:
    """Filtering first is far quicker than the join alone."""
    return many.filter(pl.col(column).is_in(few[column].implode())).join(few, column)


def _commonest_first(senses: pl.DataFrame) -> pl.DataFrame:
    return senses.sort("text", "inflected", -pl.col("tagged"), "word", "synset", nulls_last=True)
