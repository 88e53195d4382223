"""What a term may mean: synsets, articles, or just what the text says round its mentions."""

from itertools import takewhile

import polars as pl

from lexgraft.core.function_words import FUNCTION_WORDS, PREPOSITIONS
from lexgraft.core.schemas import ARTICLES, LINKS, REDIRECTS, USAGE, Origin
from lexgraft.core.spelling import as_word
from lexgraft.evidence.word_vectors import WordVectors
from lexgraft.senses.leads import one_line, read_lead
from lexgraft.uses.naming import Naming
from lexgraft.uses.readers import Readers

_LONGEST_TERM = 300  # characters

_COLUMNS = pl.Schema(
    {
        "text": pl.String,  # as it was typed
        "word": pl.String,  # its base form, to look for in the build's text
        "source": pl.String,  # synset, id, article, words or mentions
        "synset": pl.String,
        "title": pl.String,
        "gloss": pl.String,  # "name: definition"
        "description": pl.String,  # an article's lead, or the text round the mentions
        "prior": pl.Float64,  # how likely the meaning is, beside the term's others
    }
)
_MOST_MEANINGS = 10
_OTHER_WORD = 0.3  # the prior of a verb's senses under a form that is a word too: building
_MODIFIER = 0.3  # the prior of a phrase's other words, beside its head
_NAMESAKE = 0.2  # the prior of "Mercury (band)" under "Mercury"
_NO_SLIP = 3  # mentions; a word in lower case that has fewer is taken for a misspelling
_MENTIONS, _WIDTH, _KEYWORDS = 40, 20, 12


class Meanings:
    """Gives a row to each of a text's likeliest meanings, the likeliest first."""

    def __init__(self, readers: Readers) -> None:
        self._readers = readers

    def of(self, texts: pl.Series, *, namesakes: bool = False) -> pl.DataFrame:
        """From the first source that knows each text. `namesakes` adds articles to synsets.

        Rows have the columns above, and the synset's `number` in the inventory.
        """
        left = texts.filter(texts.str.len_chars() <= _LONGEST_TERM).unique().sort()
        found = _COLUMNS.to_frame()
        for source in (self._synsets, self._articles, self._phrases, self._mentions):
            if not (namesakes and source == self._articles):
                left = left.filter(~left.is_in(found["text"].implode()))
            if len(left):
                found = pl.concat([found, source(left)], how="diagonal")
        return (
            self._described(found)
            .with_columns(pl.col("word", "source").first().over("text"))
            .sort("text", -pl.col("prior"), "gloss", "title", "synset")
            .unique(["text", "gloss"], keep="first", maintain_order=True)
            .filter(pl.int_range(pl.len()).over("text") < _MOST_MEANINGS)
        )

    def _described(self, meanings: pl.DataFrame) -> pl.DataFrame:
        """Fill in the gloss of each synset, and the title and lead of its article."""
        inventory = self._readers.inventory
        links = self._readers.tables.scan(LINKS).filter(position=1)
        articles = links.select("synset", "title", "description").collect()
        numbers = inventory.numbers(meanings["synset"])
        gloss = inventory.synsets["text"].gather(numbers).fill_null(meanings["gloss"])
        return meanings.with_columns(number=numbers, gloss=gloss).update(articles, "synset")

    def _synsets(self, texts: pl.Series) -> pl.DataFrame:
        senses = self._readers.one(Naming).senses(texts).lazy()
        usage = self._readers.tables.scan(USAGE).select("word", "synset", "usage")
        # "Cars" is a film, but a plural first.
        own = ~pl.col("inflected") & (pl.col("origin") == Origin.WORDNET)
        sideline = own.any().over("text") & pl.col("inflected") & (pl.col("pos") != "n")
        standing = (pl.col("tagged").fill_null(0) + 1) / pl.col("rank").fill_null(1)
        use = standing.sqrt() + 2 * pl.col("usage").fill_null(0).sqrt()
        prior = pl.when(sideline).then(use * _OTHER_WORD).otherwise(use)
        named = pl.col("text").str.strip_chars()
        is_id = (named.str.head(-1) == pl.col("synset").str.head(-1)) | (named == pl.col("key"))
        return (
            senses.join(usage, ["word", "synset"], "left")
            .select(
                "text",
                "synset",
                word=pl.col("word").sort_by(own, prior, "word").last().over("text"),
                source=pl.when(is_id).then(pl.lit("id")).otherwise(pl.lit("synset")),
                prior=prior / prior.max().over("text"),
            )
            .collect()
        )

    def _articles(self, texts: pl.Series) -> pl.DataFrame:
        tables, title = self._readers.tables, pl.col("title")
        asked = pl.LazyFrame({"text": texts}).with_columns(key=_key(pl.col("text")))
        linked = tables.scan(LINKS).select("title", "synset")
        titles = pl.concat([tables.scan(ARTICLES).select(title), linked.select(title)])
        redirects = tables.scan(REDIRECTS).filter(pl.col("section").is_null())
        names = [
            titles.select(title, key=_key(title), prior=1.0),
            redirects.select(title="target", key=_key(title), prior=1.0),
            titles.filter(title.str.ends_with(")")).select(
                title, key=_key(_unqualified(title)), prior=_NAMESAKE
            ),
        ]
        named = pl.concat(names).join(asked, "key").unique().collect()
        leads = (
            tables.scan(ARTICLES)
            .filter(title.is_in(named["title"].implode()), pl.col("lead") != "")
            .filter(~pl.col("lead").str.contains(r"^[^.]*(?:may|can|could) (?:refer to|mean)\b"))
            .sort("length", "lead")
            .unique("title", keep="last")
            .select("title", description="lead")
        )
        found = (
            named.lazy()
            .join(leads, "title", "left")
            .join(linked, "title", "left")
            .filter(pl.any_horizontal(pl.col("description", "synset").is_not_null()))
            .sort("text", -pl.col("prior"), "title", "synset")
            .collect()
        )
        subject = _unqualified(title)
        definitions = pl.Series(
            [_definition(lead or "") for lead in found["description"]], dtype=pl.String
        )
        return found.drop("key").with_columns(
            word=subject.str.to_lowercase(),
            source=pl.lit("article"),
            gloss=pl.concat_str(subject, pl.lit(definitions), separator=": "),
        )

    def _phrases(self, texts: pl.Series) -> pl.DataFrame:
        """A phrase means what its words do. A name does not."""
        rows = [
            (text, word, part, weight)
            for text, word in zip(texts, _spelled(texts), strict=True)
            if not _is_name(text)
            for part, weight in _parts(word).items()
        ]
        schema = dict.fromkeys(("text", "word", "part"), pl.String) | {"weight": pl.Float64}
        parts = pl.DataFrame(rows, schema, orient="row")
        senses = self._synsets(parts["part"]).select("synset", "prior", part="text")
        return (
            parts.join(senses, "part", "left")
            .filter(pl.col("synset").is_not_null().all().over("text"))
            .select(
                "text",
                "word",
                "synset",
                source=pl.lit("words"),
                prior=pl.col("prior") * pl.col("weight"),
            )
        )

    def _mentions(self, texts: pl.Series) -> pl.DataFrame:
        words = _spelled(texts)
        found = self._readers.evidence.contexts(words, _MENTIONS, _WIDTH)
        tokens = pl.col("tokens").list
        round_it = tokens.head(pl.col("start")).list.concat(tokens.slice(pl.col("end")))
        contexts = (
            found.group_by("term", maintain_order=True)
            .agg(description=round_it.list.join("").str.join(" … "), mentions=pl.len())
            .with_columns(text=pl.lit(texts).gather("term"), word=pl.lit(words).gather("term"))
            .filter(pl.col("word").str.contains(r"\w"), ~pl.col("word").is_in(FUNCTION_WORDS))
            .filter((pl.col("mentions") >= _NO_SLIP) | pl.col("text").str.contains(r"\p{Lu}"))
        )
        return contexts.join(self._keywords(contexts), "term", "left").select(
            "text",
            "word",
            "description",
            source=pl.lit("mentions"),
            gloss=pl.concat_str("word", "keywords", separator=": ", ignore_nulls=True),
            prior=1.0,
        )

    def _keywords(self, contexts: pl.DataFrame) -> pl.DataFrame:
        """The words that are common round each term, and rare elsewhere."""
        keyword = pl.col("keyword")
        counted = (
            contexts.select("term", keyword=pl.col("description").str.extract_all(r"\b\p{Ll}{3,}"))
            .explode("keyword")
            .group_by("term", "keyword")
            .len()
        )
        uses = WordVectors(self._readers.steps["vectors"]).uses(counted["keyword"].to_list())
        passages = self._readers.evidence.size.passages
        telling = pl.col("len") * (passages / (pl.col("uses") + 50) + 1).log()
        return (
            counted.with_columns(uses=uses)
            .filter(pl.col("uses") > 0)
            .sort(-telling, keyword)
            .group_by("term")
            .agg(keywords=keyword.head(_KEYWORDS).str.join(", "))
        )


def why_unknown(text: pl.Expr, lack: str = "is not in this build") -> pl.Expr:
    """The note for a text that has no meaning."""
    return (
        pl.when(text.fill_null("").str.strip_chars() == "")
        .then(pl.lit("a term is empty"))
        .when(text.str.len_chars() > _LONGEST_TERM)
        .then(pl.lit(f"a term is longer than {_LONGEST_TERM} characters"))
        .otherwise(pl.format("'{}' {}", text, pl.lit(lack)))
    )


def _is_name(text: str) -> bool:
    """
    >>> _is_name("Jan van Rock"), _is_name("Rock van")
    (True, False)
    """
    words = text.split()
    return not any(word.islower() for word in words[:1] + words[-1:])


def _parts(phrase: str) -> dict[str, float]:
    """The weight of each content word. The head is the last before any preposition.

    >>> _parts("old map of the coast")
    {'old': 0.3, 'map': 1.0, 'coast': 0.3}
    """
    words = phrase.replace("-", " ").replace("'s ", " ").split()
    opening = list(takewhile(lambda word: word not in PREPOSITIONS, words))
    content = (word for word in words if word not in FUNCTION_WORDS)
    return {word: 1.0 if [word] == opening[-1:] else _MODIFIER for word in content}


def _spelled(texts: pl.Series) -> pl.Series:
    return pl.Series([as_word(text) for text in texts], dtype=pl.String)


def _key(name: pl.Expr) -> pl.Expr:
    """A name without its case, accents or underscores."""
    plain = name.str.normalize("NFKD").str.replace_all(r"\p{M}", "").str.to_lowercase()
    return plain.str.replace_all(r"[\s_]+", " ").str.strip_chars()


def _unqualified(title: pl.Expr) -> pl.Expr:
    return title.str.replace(r" \([^()]*\)$", "")


def _definition(lead: str) -> str:
    opening = read_lead(lead)
    return opening.labelled_gloss or one_line(opening.sentence)
