"""What a term may mean: synsets, articles, or just what the text says round its mentions."""

from itertools import takewhile

import polars as pl

from lexgraft.core.function_words import FUNCTION_WORDS, PREPOSITIONS
from lexgraft.core.schemas import LINKS, Origin
from lexgraft.uses.lookup import as_words
from lexgraft.uses.notes import LONGEST_TERM
from lexgraft.uses.readers import Readers
from lexgraft.uses.similarity.articles import from_articles
from lexgraft.uses.similarity.mentions import from_mentions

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


def find_meanings(texts: pl.Series, readers: Readers, *, namesakes: bool = False) -> pl.DataFrame:
    """Each text's likeliest meanings, in order, from the first source that knows it.

    Rows have the columns above, and the synset's `number` in the inventory. With `namesakes`, a
    text that names synsets gets the articles of that name too.
    """
    left = texts.filter(texts.str.len_chars() <= LONGEST_TERM).unique().sort()
    found = _COLUMNS.to_frame()
    for source in (_from_synsets, from_articles, _from_words, from_mentions):
        if not (namesakes and source is from_articles):
            left = left.filter(~left.is_in(found["text"].implode()))
        if len(left):
            found = pl.concat([found, source(left, readers)], how="diagonal")
    return (
        _described(found, readers)
        .with_columns(pl.col("word", "source").first().over("text"))
        .sort("text", -pl.col("prior"), "gloss", "title", "synset")
        .unique(["text", "gloss"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over("text") < _MOST_MEANINGS)
    )


def _described(meanings: pl.DataFrame, readers: Readers) -> pl.DataFrame:
    """Fill in the gloss of each synset, and the title and lead of its article."""
    inventory = readers.inventory
    links = readers.tables.scan(LINKS).filter(position=1)
    articles = links.select("synset", "title", "description").collect()
    numbers = inventory.numbers(meanings["synset"])
    gloss = inventory.synsets["text"].gather(numbers).fill_null(meanings["gloss"])
    return meanings.with_columns(number=numbers, gloss=gloss).update(articles, "synset")


def _from_synsets(texts: pl.Series, readers: Readers) -> pl.DataFrame:
    # "Cars" is a film, but a plural first.
    own = ~pl.col("inflected") & (pl.col("origin") == Origin.WORDNET)
    sideline = own.any().over("text") & pl.col("inflected") & (pl.col("pos") != "n")
    standing = (pl.col("tagged").fill_null(0) + 1) / pl.col("rank").fill_null(1)
    use = standing.sqrt() + 2 * pl.col("usage").fill_null(0).sqrt()
    prior = pl.when(sideline).then(use * _OTHER_WORD).otherwise(use)
    named = pl.col("text").str.strip_chars()
    # An id that ends in -a also finds one that ends in -s.
    is_id = (named.str.head(-1) == pl.col("synset").str.head(-1)) | (named == pl.col("key"))
    return readers.lookup.all_senses(texts).select(
        "text",
        "synset",
        word=pl.col("word").sort_by(own, prior, "word").last().over("text"),
        source=pl.when(is_id).then(pl.lit("id")).otherwise(pl.lit("synset")),
        prior=prior / prior.max().over("text"),
    )


def _from_words(texts: pl.Series, readers: Readers) -> pl.DataFrame:
    """A phrase means what its words do. A name does not."""
    rows = [
        (text, word, part, weight)
        for text, word in zip(texts, as_words(texts), strict=True)
        if not _is_name(text)
        for part, weight in _parts(word).items()
    ]
    schema = dict.fromkeys(("text", "word", "part"), pl.String) | {"weight": pl.Float64}
    parts = pl.DataFrame(rows, schema, orient="row")
    senses = _from_synsets(parts["part"], readers).select("synset", "prior", part="text")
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
