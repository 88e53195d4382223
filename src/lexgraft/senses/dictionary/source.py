"""A dictionary as a source of senses. The WSD model tries them on the text, and a model judges."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from lexgraft.core.ids import term_name
from lexgraft.core.schemas import DICTIONARY_SENSES, Origin
from lexgraft.evidence.protocol import Evidence
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding.candidates import Note, SenseCandidate, on_trial
from lexgraft.senses.dictionary.shortlist import used_senses, with_contexts
from lexgraft.senses.placing.terms import Term
from lexgraft.senses.settings import SenseSettings
from lexgraft.senses.shipped import shipped_for_dictionaries
from lexgraft.text.keys import name_key, with_keys
from lexgraft.wsd.disambiguator import Disambiguator
from lexgraft.wsd.questions import Question, sense_probabilities

FEATURES = (
    *("is_known", "has_namesake", "is_noun", "is_verb", "is_adverb", "margin", "clear_share"),
    *("context_cosine", "lower_share", "in_compound", "uninflected", "wsd", "best_wsd", "in_class"),
    *("nearest_old", "nearest_other", "log_order", "log_senses", "shortness", "short_definition"),
    *("has_field", "has_label", "cosine_lead"),
)
_WORTH_PROPOSING = 0.5


class DictionarySenses:
    """`own_terms` are the keys of the terms of the user's documents, which count as used."""

    def __init__(
        self,
        wordnet: Inventory,
        evidence: Evidence,
        settings: SenseSettings,
        words: Sequence[str] | None = None,
        own_terms: Collection[str] = (),
    ) -> None:
        self._wordnet, self._evidence, self._settings = wordnet, evidence, settings
        self._words, self._own_terms, self.notes = words, own_terms, list[Note]()

    def candidates(self, earlier: Sequence[SenseCandidate]) -> list[SenseCandidate]:
        rows = self.described(earlier)
        if rows.is_empty():
            return []
        rows = rows.with_columns(shipped_for_dictionaries("senses")(rows))
        # The text seldom tells two of a word's new senses apart, so only one may be asserted.
        is_best = pl.col("score").rank("ordinal", descending=True).over("word", "pos") == 1
        score = pl.when(is_best).then("score").otherwise(pl.col("score") * 0.7).round(4)
        rows = rows.with_columns(score=score)
        is_likely = pl.col("score") >= min(_WORTH_PROPOSING, self._settings.min_confidence)
        doubtful = rows.filter(~is_likely.any().over("word"), ~pl.col("is_known"))["lemma"]
        self.notes.append(
            ("Dictionary words left out as doubtful", doubtful.unique().sort().to_list())
        )
        rows = rows.filter(is_likely)
        return [
            replace(one, confidence=score)
            for one, score in zip(_candidates(rows), rows["score"], strict=True)
        ]

    def described(self, earlier: Sequence[SenseCandidate]) -> pl.DataFrame:
        """The shortlisted rows of DICTIONARY_SENSES, with FEATURES."""
        senses = self._unlike(earlier)
        if senses.height:
            least = max(self._settings.min_word_pages, 1)
            senses = used_senses(senses, self._evidence, least, self._own_terms)
        if senses.height:
            senses = with_contexts(senses, self._wordnet, self._evidence)
        if senses.is_empty():
            return senses
        offered, keys = _candidates(senses), set(senses["key"])
        rivals = [one for one in earlier if not keys.isdisjoint(map(name_key, one.lemmas))]
        trial = on_trial([*rivals, *offered], self._wordnet)
        senses = senses.with_columns(number=trial.numbers(pl.Series([one.id for one in offered])))
        pos, cosine = pl.col("pos"), pl.col("context_cosine")
        return _with_old_senses(_with_wsd(senses, trial), trial).with_columns(
            is_noun=pos == "n",
            is_verb=pos == "v",
            is_adverb=pos == "r",
            log_order=pl.col("order").log1p(),
            log_senses=pl.col("senses").log(),
            shortness=7 - pl.col("word").str.len_chars().clip(0, 7).cast(pl.Int64),
            short_definition=1 / (1 + pl.col("definition").str.count_matches(" ")),
            has_field=pl.col("definition").str.starts_with("("),
            has_label=pl.col("labels").list.len() > 0,
            cosine_lead=cosine - cosine.max().over("word"),
        )

    def _unlike(self, earlier: Sequence[SenseCandidate]) -> pl.DataFrame:
        """Less the inflections of known words, and the new words that an article has brought."""
        senses = self._wordnet.tables.read(DICTIONARY_SENSES)
        if senses.is_empty():
            return senses
        senses = with_keys(senses.with_columns(word=pl.col("lemma").str.to_lowercase()))
        if self._words is not None:
            senses = senses.filter(pl.col("key").is_in(list(map(name_key, self._words))))
        key, spellings = pl.col("key"), self._wordnet.spellings
        plain = spellings.remove("inflected")["key"]
        squeezed = spellings["key"].str.replace_all(" ", "", literal=True)
        taken = [name_key(lemma) for one in earlier if not one.is_name for lemma in one.lemmas]
        is_brought = key.is_in(taken) & (pl.col("pos") == "n")
        is_variant = key.str.replace_all(" ", "", literal=True).is_in(squeezed.implode())
        return (
            senses.unique(["word", "pos", "definition"], keep="first", maintain_order=True)
            .with_columns(is_known=key.is_in(plain.implode()), senses=pl.len().over("word", "pos"))
            .filter(pl.col("is_known") | ~(is_variant | is_brought))
        )


def _candidates(senses: pl.DataFrame) -> list[SenseCandidate]:
    """A word with one sense has the id that it would have as a term of the corpus."""
    return [
        SenseCandidate(
            term_name(
                row["lemma"], row["definition"] if row["is_known"] or row["senses"] > 1 else None
            ),
            [row["lemma"]],
            term := Term(row["lemma"], row["pos"], row["definition"]),
            [row["definition"]],
            Origin.DICTIONARY,
            1.0,
            row["pages"],
            term.is_name,
            source=row["source"],
            labels=row["labels"],
        )
        for row in senses.drop("contexts").iter_rows(named=True)
    ]


def _with_wsd(senses: pl.DataFrame, trial: Inventory) -> pl.DataFrame:
    """How likely the WSD model finds each in its contexts, and its part of speech."""
    uses = senses.select("number", "word", "pos", "contexts").explode("contexts").unnest("contexts")
    uses = uses.with_columns(text=pl.format("{} {}{}", "before", "written", "after"))
    questions = uses.select("word", "text", start=pl.col("before").str.len_chars() + 1)
    distinct = questions.unique(maintain_order=True).with_row_index("question")
    asked = [Question(word, text, None, start) for _, word, text, start in distinct.iter_rows()]
    found = sense_probabilities(asked, Disambiguator(trial))
    summed = (
        uses.hstack(questions.select("start"))
        .join(distinct, ["word", "text", "start"])
        .join(found, ["question", "number"], "left")
        .fill_null(0)
        .group_by("number")
        .agg(
            wsd=pl.col("probability").mean().round(4),
            best_wsd=pl.col("probability").max().round(4),
            in_class=pl.col("tagged_so").mean().round(4),
        )
    )
    return senses.join(summed, "number", maintain_order="left")


def _with_old_senses(senses: pl.DataFrame, trial: Inventory) -> pl.DataFrame:
    """How like each is to the word's other senses, in its own part of speech and in the others."""
    old = trial.spelled(senses.select("key", own="number", own_pos="pos"))
    old = old.filter(~pl.col("number").is_in(senses["number"].implode()))
    left, right = (
        trial.encoder(trial.synsets["text"].gather(old[name]).to_list())
        for name in ("own", "number")
    )
    cosine, is_alike = pl.col("cosine"), pl.col("pos") == pl.col("own_pos")
    nearest = (
        old.with_columns(cosine=np.einsum("ij,ij->i", left, right).round(4))
        .group_by(number="own")
        .agg(
            has_namesake=is_alike.any(),
            nearest_old=cosine.filter(is_alike).max(),
            nearest_other=cosine.filter(~is_alike).max(),
        )
    )
    return senses.join(nearest, "number", "left", maintain_order="left").with_columns(
        pl.col("has_namesake").fill_null(False), pl.col("nearest_old", "nearest_other").fill_null(0)
    )
