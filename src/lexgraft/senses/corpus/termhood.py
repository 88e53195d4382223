"""What tells a term of a field from a word or phrase that any text might have."""

from pathlib import Path

import numpy as np
import polars as pl

from lexgraft.core.schemas import EDGES
from lexgraft.core.vectors import Vectors, unit
from lexgraft.lexicon.inventory import Inventory
from lexgraft.text.encoder.pieces import WordPieces
from lexgraft.text.tokens import fold, spelled, tokenise

_OF_WORD = (
    *("own", "general", "specific", "rank", "pieces", "on_topic", "polysemy", "opens_lemmas"),
    *("ends_lemmas", "has_field", "is_concrete", "is_relational", "is_satellite", "in_terms"),
)
_OF_TERM = (
    *("log_frequency", "log_rate", "is_single_use", "spread", "is_known", "words", "is_word"),
    *("is_noun", "is_adjective", "is_verb", "has_of", "has_hyphen", "alone", "log_alone"),
    *("modified", "modifier", "as_name", "as_unit", "opens_as_noun", "opens_as_verb", "capital"),
    *("is_abbreviation", "has_abbreviation", "on_topic", "of_first", "of_last", "letters"),
    *("least_specific", "least_on_topic", "bound_before", "bound_after"),
)
FEATURES = (*_OF_TERM, *(f"{end}_{name}" for end in ("first", "last") for name in _OF_WORD))
AXES = 24  # the principal ones of the static embeddings
EMBEDDED = tuple(f"{end}_axis_{at}" for end in ("first", "last") for at in range(AXES))
SHIPPED_AXES = Path(__file__).parent / "models/axes.npz"
_CONCRETE = ("artifact", "substance", "body", "animal", "plant", "phenomenon", "process", "person")
_MILLION = 1e6


def describe_terms(
    terms: pl.DataFrame, found: pl.DataFrame, texts: pl.Series, wordnet: Inventory
) -> pl.DataFrame:
    """`terms`, which have their counts, with FEATURES. `found` are their uses in the `texts`."""
    own = _counts(texts)
    size, topic = own["count"].sum(), _topic(texts, wordnet)
    terms = terms.join(_of_uses(found), ["key", "pos"], maintain_order="left")
    terms = terms.with_columns(parts=spelled(pl.col("lemma")).str.split(" "))
    content = terms.select("parts", "frequency").with_row_index().explode("parts")
    words = _of_words(content.filter(pl.col("parts") != "of"), own, topic, wordnet)
    least = (
        content.join(words, left_on="parts", right_on="word")
        .group_by("index")
        .agg(least_specific=pl.col("specific").min(), least_on_topic=pl.col("on_topic").min())
    )
    terms = terms.with_row_index().join(least, "index", maintain_order="left").drop("index")
    for end, place in (("first", 0), ("last", -1)):
        named = words.select(pl.all().name.prefix(f"{end}_"))
        terms = terms.with_columns(pl.col("parts").list.get(place).alias(f"{end}_word"))
        terms = terms.join(named, f"{end}_word", maintain_order="left")
    frequency, lemma, pos = pl.col("frequency"), pl.col("lemma"), pl.col("pos")
    rate = (frequency * _MILLION / size).log()
    known = wordnet.senses.select(pl.concat_str(spelled(pl.col("word")), "pos")).to_series()
    return terms.with_columns(
        log_frequency=frequency.log(),
        log_rate=rate,
        is_single_use=frequency == 1,
        spread=pl.col("windows") / pl.col("uses"),
        is_known=pl.concat_str(spelled(lemma), "pos").is_in(known.implode()),
        words=pl.col("parts").list.len(),
        is_word=~lemma.str.contains(" "),
        is_noun=pos == "n",
        is_adjective=pos == "a",
        is_verb=pos == "v",
        has_of=lemma.str.contains(" of "),
        has_hyphen=lemma.str.contains("-"),
        capital=lemma.str.contains(r"\p{Lu}\S*$"),
        is_abbreviation=lemma.str.contains(r"^\p{Lu}{2}\S*$"),
        on_topic=(wordnet.encoder.static(terms["lemma"].to_list()) @ topic).round(4),
        of_first=(rate - pl.col("first_own")).clip(-6, 0),
        of_last=(rate - pl.col("last_own")).clip(-6, 0),
        letters=lemma.str.len_chars().clip(0, 8),
    ).drop("parts")


def with_embeddings(terms: pl.DataFrame, wordnet: Inventory, axes: Vectors) -> pl.DataFrame:
    """Add the features EMBEDDED, which tell what sort of word opens and ends each."""
    ends = (wordnet.encoder.static(terms[f"{end}_word"].to_list()) for end in ("first", "last"))
    values = np.hstack([one.astype(np.float64) @ axes for one in ends]).round(5)
    return terms.hstack(pl.DataFrame(values, list(EMBEDDED), orient="row"))


def with_log_odds(scored: pl.DataFrame) -> pl.DataFrame:
    score = pl.col("score").clip(0.01, 0.99)
    return scored.with_columns(log_odds=(score / (1 - score)).log())


def _of_uses(found: pl.DataFrame) -> pl.DataFrame:
    is_alone = ~pl.col("is_modified") & ~pl.col("is_modifier")
    return found.group_by("key", "pos").agg(
        pl.col("as_name", "as_unit", "opens_as_noun", "opens_as_verb").mean().round(4),
        bound_before=_share_of_commonest("word_before"),
        bound_after=_share_of_commonest("word_after"),
        uses=pl.len(),
        windows=pl.col("window").n_unique(),
        alone=is_alone.mean(),
        log_alone=is_alone.sum().log1p(),
        modified=pl.col("is_modified").mean(),
        modifier=pl.col("is_modifier").mean(),
        has_abbreviation=pl.col("is_short").any(),
    )


def _share_of_commonest(neighbour: str) -> pl.Expr:
    """A phrase that mostly stands beside one word is a fragment, as "layer equation" is."""
    return (pl.col(neighbour).drop_nulls().unique_counts().max().fill_null(1) - 1) / pl.len()


def _counts(texts: pl.Series) -> pl.DataFrame:
    words = texts.to_frame("word").select(tokenise(pl.col("word"))).explode("word").drop_nulls()
    return words.select(fold(pl.col("word"))).group_by("word").len("count")


def _general_text(wordnet: Inventory) -> pl.Series:
    """Its glosses are the one sample of general English that every build has."""
    gloss = pl.concat_str("definition", pl.col("examples").list.join(" "), separator=" ")
    return wordnet.synsets.select(gloss.fill_null("")).to_series()


def _topic(texts: pl.Series, wordnet: Inventory) -> Vectors:
    """The direction in which the texts' static embeddings differ from those of any text."""
    own, general = (
        wordnet.encoder.static(one.gather_every(len(one) // 2000 + 1).to_list()).mean(axis=0)
        for one in (texts, _general_text(wordnet))
    )
    return np.asarray(unit(np.asarray(unit(own[None]) - unit(general[None]) / 2, np.float32))[0])


def _of_words(
    parts: pl.DataFrame, own: pl.DataFrame, topic: Vectors, wordnet: Inventory
) -> pl.DataFrame:
    """Each word of any term, with _OF_WORD. Its inflections count for it."""
    words = parts.group_by(word="parts").agg(in_terms=pl.len().log()).sort("word")
    forms = pl.concat([wordnet.spellings["word", "form"], words.select("word", form="word")])
    forms = forms.join(words, "word", "semi").unique()
    for name, counts in (("own", own), ("general", _counts(_general_text(wordnet)))):
        summed = forms.join(counts.rename({"word": "form"}), "form").group_by("word")
        words = words.join(summed.agg(pl.col("count").sum()), "word", "left", maintain_order="left")
        rate = pl.col("count").fill_null(0) * _MILLION / max(counts["count"].sum(), 1)
        words = words.with_columns((rate + 0.5).log().alias(name)).drop("count")
    of_token = WordPieces(wordnet.encoder.model).of_token
    pieces = [of_token(word) for word in words["word"]]
    return (
        words.join(_in_wordnet(wordnet), "word", "left", maintain_order="left")
        .fill_null(0)
        .with_columns(
            specific=pl.col("own") - pl.col("general"),
            # The model's vocabulary is in order of frequency.
            rank=pl.Series([one[0] if len(one) == 1 else 40_000 for one in pieces]).log(),
            pieces=pl.Series(map(len, pieces), dtype=pl.Int64),
            on_topic=(wordnet.encoder.static(words["word"].to_list()) @ topic).round(4),
        )
    )


def _in_wordnet(wordnet: Inventory) -> pl.DataFrame:
    in_field = wordnet.tables.scan(EDGES).filter(relation="domain_topic").collect()["source"]
    lexfile = pl.col("lexfile").fill_null("")
    senses = wordnet.senses.join(wordnet.synsets.select("lexfile", synset="id"), "synset")
    traits = senses.group_by("word").agg(
        polysemy=pl.len().log1p(),
        has_field=pl.col("synset").is_in(in_field.implode()).mean(),
        is_concrete=lexfile.str.strip_prefix("noun.").is_in(_CONCRETE).mean(),
        is_relational=(lexfile == "adj.pert").mean(),
        is_satellite=pl.col("synset").str.ends_with("s").mean(),
    )
    phrases = senses.filter(pl.col("word").str.contains(" "), pos="n")["word"].str.split(" ")
    for name, ends in (
        ("opens_lemmas", phrases.list.first()),
        ("ends_lemmas", phrases.list.last()),
    ):
        counts = ends.value_counts().select("word", pl.col("count").log1p().alias(name))
        traits = traits.join(counts, "word", "full", coalesce=True)
    return traits
