"""Narrowing a dictionary, by counts and static embeddings, to the senses that may be in use."""

from collections.abc import Collection

import numpy as np
import polars as pl

from lexgraft.core.vectors import cosines
from lexgraft.evidence.protocol import Evidence
from lexgraft.lexicon.forms import inflect
from lexgraft.lexicon.glosses import Glosses
from lexgraft.lexicon.inventory import Inventory
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.wsd.usage.occurrences import in_gloss, letter_case, sample_occurrences, surroundings

_CONTEXTS_OF_KNOWN, _CONTEXTS_KEPT = 24, 4
_LEAST_IN_LOWER_CASE = 0.2  # of a word's uses; or else the text means a name
_CLEAR_MARGIN = 0.08  # of a context's cosine with the new sense, over that with the nearest old one
_MOST_OF_KNOWN, _MOST_OF_A_WORD = 1_500, 3  # senses
_WORDS_AT_ONCE = 4_000
_LAST_WORDS, _FIRST_WORDS = r"(?:\S+\s*){0,9}$", r"^(?:\s*\S+){0,9}"


def used_senses(
    senses: pl.DataFrame, evidence: Evidence, least: int, own_terms: Collection[str]
) -> pl.DataFrame:
    """The senses of words that `least` `pages` use, or that are terms of the user's documents."""
    senses = senses.filter(~pl.col("key").is_in(FUNCTION_WORDS))
    words = senses.select("word", "pos").unique().sort("word", "pos")
    # The index knows the forms of the wordnet's words, and the plurals of any.
    forms = pl.concat(
        [inflect(words.filter(pos="v")), words.remove(pos="v").with_columns(form="word")]
    )
    forms = forms.with_columns(evidence.counts(forms["form"])["pages"]).filter(pl.col("pages") > 0)
    used = forms.group_by("word", "pos").agg(pl.col("pages").max(), forms=pl.col("form").sort())
    return senses.join(used, ["word", "pos"], maintain_order="left").filter(
        (pl.col("pages") >= least) | pl.col("key").is_in(list(own_terms))
    )


def with_contexts(senses: pl.DataFrame, wordnet: Inventory, evidence: Evidence) -> pl.DataFrame:
    """The likeliest senses, each with the `contexts` that speak most for it.

    A word that `is_known` keeps a sense only if several contexts are clearly nearer to it than to
    any that it has.
    """
    glosses, words = Glosses(wordnet), senses["word"].rank("dense")
    parts = senses.with_columns(batch=words // _WORDS_AT_ONCE).partition_by("batch")
    found = pl.concat(_with_contexts(part, wordnet, glosses, evidence) for part in parts)
    is_capitalised = pl.col("lemma") != pl.col("word")
    found = found.filter(is_capitalised | (pl.col("lower_share") >= _LEAST_IN_LOWER_CASE))
    # A dictionary lists the main senses first.
    merit = pl.col("margin") - pl.when(~pl.col("is_known")).then(0.03 * pl.col("order")).otherwise(
        0
    )
    best = found.sort(-merit, "word", "pos", "definition").filter(
        pl.int_range(pl.len()).over("word", "pos") < _MOST_OF_A_WORD
    )
    known = best.filter("is_known", pl.col("clear") >= 2).head(_MOST_OF_KNOWN)
    return pl.concat([best.remove("is_known"), known]).sort("word", "pos", "order", "source")


def _with_contexts(
    senses: pl.DataFrame, wordnet: Inventory, glosses: Glosses, evidence: Evidence
) -> pl.DataFrame:
    senses = senses.with_row_index("sense")
    asked = senses.select("word", "key", "is_known", form="forms").explode("form")
    asked = asked.with_columns(form=pl.when("is_known").then("word").otherwise("form"))
    asked = asked.unique(["word", "form"], maintain_order=True)
    uses = (
        sample_occurrences(evidence, asked["form"].unique(maintain_order=True), _CONTEXTS_OF_KNOWN)
        .rename({"word": "form"})
        .join(asked, "form", maintain_order="left")
        .with_columns(**letter_case())
        .with_row_index("use")
    )
    contexts = wordnet.encoder.static(surroundings(uses))
    old = wordnet.spelled(uses.select("use", "key"))
    nearest_old = np.zeros(uses.height, np.float32)
    np.maximum.at(
        nearest_old, old["use"].to_numpy(), glosses.likeness(contexts, old["use"], old["number"])
    )
    pairs = senses.select("sense", "word").join(uses, "word", maintain_order="left_right")
    defined = wordnet.encoder.static(senses["definition"].to_list())
    cosine = cosines(defined, pairs["sense"], contexts, pairs["use"])
    margin, is_shown = pl.col("margin"), pl.col("lower") | pl.col("capital")
    summed = (
        pairs.with_columns(cosine=cosine, margin=cosine - nearest_old[pairs["use"].to_numpy()])
        .sort("sense", in_gloss(), ~pl.col("lower"), -margin.round(5), "use")
        .group_by("sense", maintain_order=True)
        .agg(
            contexts=pl.struct(
                pl.col("before").str.extract(_LAST_WORDS, 0),
                "written",
                pl.col("after").str.extract(_FIRST_WORDS, 0),
            ).head(_CONTEXTS_KEPT),
            clear=(margin > _CLEAR_MARGIN).sum(),
            clear_share=(margin > _CLEAR_MARGIN).mean(),
            margin=margin.top_k(_CONTEXTS_KEPT).mean().round(4),
            context_cosine=pl.col("cosine").mean().round(4),
            lower_share=(pl.col("lower").sum() + 0.5) / (is_shown.sum() + 0.5),
            in_compound=(
                pl.col("before").str.ends_with("-") | pl.col("after").str.starts_with("-")
            ).mean(),
            uninflected=(pl.col("written").str.to_lowercase() == pl.col("word")).mean(),
        )
    )
    return senses.join(summed, "sense", maintain_order="left").drop("sense", "batch")
