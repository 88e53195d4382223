"""What lies behind a pair's scores: the senses that met, and what the text says of the two."""

import polars as pl

from lexgraft.apps.comparing.articles import Articles
from lexgraft.apps.comparing.batches import Batch, answer_pairs, as_words
from lexgraft.apps.comparing.terms import Term
from lexgraft.apps.similarity.meanings import TermFinder
from lexgraft.apps.similarity.profiles import profile
from lexgraft.apps.similarity.spaces import Spaces
from lexgraft.apps.word_pairs import terms_of
from lexgraft.core.arrays import Ints
from lexgraft.core.batching import slices_of
from lexgraft.evidence.protocol import Evidence
from lexgraft.evidence.snippets import FIRST_LEADS, tokens_between
from lexgraft.relations.measures import pair_counts

_PAIRS_AT_ONCE = 1_000  # whose snippets are read
_SNIPPETS_READ, _SNIPPETS_SHOWN, _PATTERNS_SHOWN = 200, 3, 5
_COUNTS = {
    f"{end}_{unit}": name.format(unit)
    for unit in ("pages", "passages")
    for end, name in (("first", "{}1"), ("second", "{}2"), ("joint", "joint_{}"))
}


def explanations(
    pairs: pl.DataFrame, finder: TermFinder, spaces: Spaces, evidence: Evidence
) -> pl.DataFrame:
    """A row to each pair of `first` and `second`. It is null where a term is unknown."""
    known = finder(terms_of(pairs))

    def explained(batch: Batch) -> pl.DataFrame:
        terms, first, second = [known[text] for text in batch.texts], batch.first, batch.second
        _, ones, others = profile(terms, spaces).closest_senses(first, second)
        words = as_words([term.word for term in terms], first, second)
        slices = slices_of(words, _PAIRS_AT_ONCE)
        parts = [
            _senses([terms[at] for at in first], ones, "1", finder.articles),
            _senses([terms[at] for at in second], others, "2", finder.articles),
            pair_counts(words, evidence)[list(_COUNTS)].rename(_COUNTS),
            pl.concat(_wordings(part, evidence) for part in slices),
        ]
        return pl.DataFrame([column for part in parts for column in part])

    return answer_pairs(pairs, known, explained).drop("note")


def _senses(terms: list[Term], places: Ints, suffix: str, articles: Articles) -> pl.DataFrame:
    """One meaning of each term."""
    chosen = [term.meanings[place] for term, place in zip(terms, places, strict=True)]
    rows = [
        (term.source, meaning.synset, meaning.title, meaning.gloss)
        for term, meaning in zip(terms, articles.of_synsets(chosen), strict=True)
    ]
    schema = {name + suffix: pl.String for name in ("source", "sense", "title", "gloss")}
    return pl.DataFrame(rows, schema, orient="row")


def _wordings(words: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """Each pair's commonest `patterns`, and `snippets` that show different ones."""
    between = tokens_between().list.join("").str.to_lowercase()
    forth, back = pl.format("X{} Y", between), pl.format("Y{} X", between)
    pattern = pl.when(FIRST_LEADS).then(forth).otherwise(back)
    commonest = (
        evidence.snippets(words, _SNIPPETS_READ)
        .with_columns(pattern=pattern, text=pl.col("tokens").list.join("").str.strip_chars())
        .group_by("pair", "pattern", maintain_order=True)
        .agg(count=pl.len(), snippet=pl.struct("page", "text").first())
        .sort("count", descending=True, maintain_order=True)
        .group_by("pair")
        .agg(
            patterns=pl.struct("pattern", "count").head(_PATTERNS_SHOWN),
            snippets=pl.col("snippet").head(_SNIPPETS_SHOWN),
        )
    )
    rows = pl.select(pair=pl.int_range(words.height)).join(
        commonest, "pair", "left", maintain_order="left"
    )
    return rows.select(pl.col("patterns", "snippets").fill_null([]))
