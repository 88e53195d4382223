"""From a whole column of what users type to the words and synsets that it names."""

import polars as pl

from lexgraft.core.schemas import FORMS, SENSES
from lexgraft.core.spelling import as_word
from lexgraft.uses.readers import Readers


class Naming:
    """A text may be a word or phrase in any case or inflection, a synset id or a sense key."""

    def __init__(self, readers: Readers) -> None:
        self._forms = readers.tables.scan(FORMS)
        columns = ("synset", "position", "lemma", "word", "rank", "key", "tagged", "origin")
        part = pl.col("pos").replace("s", "a")
        self._senses = readers.tables.scan(SENSES).select(*columns, part).collect()

    def senses(self, texts: pl.Series) -> pl.DataFrame:
        """The senses that each distinct `text` names, and whether it is `inflected` for them."""
        distinct = texts.cast(pl.String).drop_nulls().unique().sort()
        asked = pl.DataFrame({"text": distinct, "form": _spelled(distinct)})
        names = asked.select(
            "text",
            name=pl.concat_list(
                pl.col("text").str.strip_chars(),
                pl.col("text").str.strip_chars().str.replace("-a$", "-s"),
            ).list.unique(),
        ).explode("name")
        exact = pl.concat(
            senses.join(names, left_on=name, right_on="name")
            for senses, name in ((self._senses.filter(position=1), "synset"), (self._senses, "key"))
        )
        forms = asked.join(exact, "text", "anti").lazy().join(self._forms, "form").collect()
        by_form = self._senses.join(forms, ["word", "pos"]).with_columns(
            inflected=pl.col("form") != pl.col("word")
        )
        return (
            pl.concat([exact.with_columns(inflected=False), by_form.drop("form")])
            .sort("text", "inflected", -pl.col("tagged"), "word", "synset", nulls_last=True)
            .unique(["text", "synset"], keep="first", maintain_order=True)
        )

    def words(self, texts: pl.Series) -> pl.Series:
        """The one word to look for in text. What the build does not know stays as it is spelled."""
        texts = texts.cast(pl.String)
        likeliest = self.senses(texts).unique("text", keep="first")
        known = texts.replace_strict(
            likeliest["text"], likeliest["word"], default=None, return_dtype=pl.String
        )
        return known.fill_null(_spelled(texts))


def _spelled(texts: pl.Series) -> pl.Series:
    return pl.Series([text and as_word(text) for text in texts], dtype=pl.String)
