"""What the text shows of some pairs: their counts, and the snippets that are really about them."""

from typing import NamedTuple, Self

import numpy as np
import polars as pl

from lexgraft.core.batching import slices_of
from lexgraft.evidence.protocol import Evidence
from lexgraft.evidence.snippets import tokens_between
from lexgraft.relations.knowledge.closure import is_first_of_its_pair
from lexgraft.relations.knowledge.concepts import Concepts
from lexgraft.relations.knowledge.phrases import NounPhrases, is_capitalised
from lexgraft.relations.knowledge.tagging import SENTENCE_ENDS
from lexgraft.relations.measures import pair_counts
from lexgraft.relations.weights import normalised_pmi
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.text.tokens import fold

_SNIPPETS = 30  # to a pair
_PAIRS_AT_ONCE = 60_000


class Observed(NamedTuple):
    """Pairs with their counts, and snippets whose `pair` is a row of those."""

    pairs: pl.DataFrame
    snippets: pl.DataFrame

    def only(self, keep: pl.Series) -> Self:
        kept = keep.to_numpy()
        pair = self.snippets["pair"].to_numpy()
        snippets = self.snippets.with_columns(pair=(np.cumsum(kept) - 1)[pair]).filter(kept[pair])
        return self._replace(pairs=self.pairs.filter(keep), snippets=snippets)


def joined(parts: list[Observed]) -> Observed:
    firsts = np.cumsum([0] + [part.pairs.height for part in parts[:-1]]).tolist()
    return Observed(
        pl.concat([part.pairs for part in parts], how="diagonal_relaxed"),
        pl.concat(
            part.snippets.with_columns(pl.col("pair") + first)
            for part, first in zip(parts, firsts, strict=True)
        ),
    )


def counted(pairs: pl.DataFrame, concepts: Concepts, evidence: Evidence) -> pl.DataFrame:
    """The distinct pairs with their counts and `npmi`, each turned so its rarer word is `first`."""
    pairs = concepts.askable(pairs).filter(is_first_of_its_pair())
    pairs = pairs.hstack(pair_counts(pairs, evidence))
    opposites = {"source": "target"} | {
        name: name.replace("first", "second") for name in pairs.columns if name.startswith("first")
    }
    opposites |= {other: name for name, other in opposites.items()}
    turned = pl.col("first_passages") > pl.col("second_passages")
    first, second, joint = (
        pairs[f"{name}_passages"].cast(pl.Float64).to_numpy()
        for name in ("first", "second", "joint")
    )
    passages = max(evidence.size.passages, 1)
    return pairs.with_columns(
        *(
            pl.when(turned).then(other).otherwise(name).alias(name)
            for name, other in opposites.items()
        ),
        turned=turned,
        npmi=normalised_pmi(joint, first * second / passages, passages),
    )


def observe(pairs: pl.DataFrame, concepts: Concepts, evidence: Evidence) -> Observed:
    """Counted pairs with their snippets, and the `snippet_count` of each."""

    def seen(batch: pl.DataFrame) -> Observed:
        snippets = _about(batch, evidence.snippets(batch, _SNIPPETS), concepts.phrases)
        # Where a word mostly means something else, only the synset's own article speaks for it.
        trusted = (batch["first_dominant"] & batch["second_dominant"]).gather(snippets["pair"])
        if "page" in batch.columns:
            trusted |= batch["page"].gather(snippets["pair"]).eq_missing(snippets["page"])
        snippets = snippets.filter(trusted)
        counts = np.bincount(snippets["pair"], minlength=batch.height)
        return Observed(batch.with_columns(snippet_count=counts), snippets)

    return joined([seen(batch) for batch in slices_of(pairs, _PAIRS_AT_ONCE)])


def _about(pairs: pl.DataFrame, snippets: pl.DataFrame, phrases: NounPhrases) -> pl.DataFrame:
    """The snippets in which both terms are whole noun phrases of one sentence.

    "Furniture such as kitchen wall cabinets" says nothing of furniture and walls.
    """

    def token(at: pl.Expr) -> pl.Expr:
        return pl.when(at >= 0).then(pl.col("tokens").list.get(at, null_on_oob=True)).fill_null("")

    full_stop = pl.element().str.contains(r"^\s*[.!?]$")
    snippets = snippets.filter(~tokens_between().list.eval(full_stop).list.any())
    for term, other in (("first", "second"), ("second", "first")):
        start, end = pl.col(f"{term}_start"), pl.col(f"{term}_end")
        places = {"before": start - 1, "opening": start, "after": end}
        around = snippets.select(
            **{name: token(at) for name, at in places.items()},
            term=pl.col("tokens").list.slice(start, end - start).list.eval(fold(pl.element())),
            named=pairs[f"{term}_named"].gather(snippets["pair"]),
            meets_other=end == pl.col(f"{other}_start"),
        ).with_columns(before=fold(pl.col("before")), next_word=fold(pl.col("after")))
        before, after, words = pl.col("before"), pl.col("next_word"), pl.col("term").list
        ends_a_term = (before + " " + words.join(" ")).is_in(phrases.endings)
        opens_a_term = (words.last() + " " + after).is_in(phrases.word_pairs)
        in_longer_term = (ends_a_term & ~before.is_in(FUNCTION_WORDS)) | (
            opens_a_term & ~after.is_in(FUNCTION_WORDS)
        )
        goes_on = after.is_in(phrases.likely_nouns) | pl.col("after").str.contains(r"^-.|^ \p{Lu}")
        right_case = before.is_in(SENTENCE_ENDS) | (
            is_capitalised(pl.col("opening")) == pl.col("named")
        )
        whole = ~in_longer_term & (~goes_on | pl.col("meets_other")) & right_case
        snippets = snippets.filter(around.select(whole).to_series())
    return snippets
