"""Placing a phrase under the sense of its head: a laminar boundary layer is a boundary layer."""

from collections.abc import Container, Iterator, Sequence

import numpy as np
import polars as pl

from lexgraft.core.arrays import owners
from lexgraft.core.schemas import IS_ADDED
from lexgraft.evidence.protocol import Evidence
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding.candidates import SenseCandidate, on_trial
from lexgraft.senses.shipped import shipped_for_terms
from lexgraft.text.keys import name_key
from lexgraft.wsd.disambiguator import Disambiguator
from lexgraft.wsd.questions import Question, sense_probabilities
from lexgraft.wsd.usage.occurrences import sample_occurrences

FEATURES = (
    *("wsd", "log_wsd", "wsd_of_head", "dominance", "log_polysemy", "is_phrase", "cosine"),
    *("cosine_margin", "topic", "topic_margin", "like_compounds", "compounds_margin"),
    *("compounds", "compound_share"),
)
_CONTEXTS, _ALTERNATIVES = 4, 3
_PLACES = pl.Schema(
    {
        "candidate": pl.UInt32(),
        **dict.fromkeys(("target", "new_target"), pl.String()),
        **dict.fromkeys(("confidence", "new_confidence"), pl.Float64()),
        "alternatives": pl.List(pl.String),
    }
)


def head_places(
    candidates: Sequence[SenseCandidate],
    keys: Container[str],
    wordnet: Inventory,
    evidence: Evidence,
) -> pl.DataFrame:
    """Each `candidate` that is a phrase among `keys`, with its likeliest old and new hypernyms."""
    senses = head_senses(candidates, keys, wordnet, evidence)
    if senses.is_empty():
        return pl.DataFrame(schema=_PLACES)
    sure = pl.DataFrame(
        {"synset": [one.id for one in candidates], "sure": [one.confidence for one in candidates]}
    )
    ranked = (
        senses.with_columns(shipped_for_terms("heads")(senses))
        .with_columns(_against_rivals())
        .join(sure, "synset", "left")
        .with_columns(
            # A new head that has one sense is right if it is a term at all.
            score=pl.when(pl.col("is_new") & (pl.col("polysemy") == 1))
            .then("sure")
            .otherwise("score")
            .round(4)
        )
    )
    ranked = _with_their_kinds(ranked, sure["synset"]).sort("candidate", -pl.col("score"), "synset")
    old = (
        ranked.remove("is_new")
        .group_by("candidate")
        .agg(
            target=pl.col("synset").first(),
            confidence=pl.col("score").first(),
            alternatives=pl.col("synset").slice(1, _ALTERNATIVES),
        )
    )
    new = ranked.filter("is_new").unique("candidate", keep="first")
    new = new.select("candidate", new_target="synset", new_confidence="score")
    places = old.join(new, "candidate", "full", coalesce=True)
    return places.select(*_PLACES).sort("candidate")


def _with_their_kinds(senses: pl.DataFrame, ids: pl.Series) -> pl.DataFrame:
    """A phrase is as surely a kind of an old sense as the phrases that stand under it are.

    If turbulent heat transfer is a transfer in some sense, then so is heat transfer.
    """
    heads = senses.filter("is_new", polysemy=1).select("candidate", head="synset")
    told = (
        senses.remove("is_new")
        .join(heads, "candidate")
        .group_by("head", "synset")
        .agg(of_kinds=pl.col("score").median())
    )
    return (
        senses.with_columns(head=ids.gather(senses["candidate"]))
        .join(told, ["head", "synset"], "left")
        .with_columns(score=pl.max_horizontal("score", "of_kinds").round(4))
    )


def _against_rivals() -> pl.Expr:
    """Two senses in one lexicographer file may both be right, but others exclude each other."""
    score, head = pl.col("score"), ("candidate", "key")
    rivals = score.sum().over(head) - score.sum().over(*head, "lexfile")
    return score / (score + rivals).clip(1)


def head_senses(
    candidates: Sequence[SenseCandidate],
    keys: Container[str],
    wordnet: Inventory,
    evidence: Evidence,
) -> pl.DataFrame:
    """Each `candidate` with FEATURES for each sense of its longest head, and longest old one."""
    classes = [one for one in candidates if one.term.pos == "n" and not one.is_name]
    phrases = [
        (at, one.term.lemma, head)
        for at, one in enumerate(candidates)
        if one.term.pos == "n" and not one.is_name and name_key(one.term.lemma) in keys
        for head in _heads(one.term.lemma)
    ]
    if not phrases:
        return pl.DataFrame()
    heads = {head for *_, head in phrases}
    rivals = [one for one in classes if not heads.isdisjoint(map(name_key, one.lemmas))]
    trial = on_trial(rivals, wordnet)
    schema = {"candidate": pl.UInt32, "phrase": pl.String, "key": pl.String}
    asked = pl.DataFrame(phrases, schema, orient="row").with_columns(pos=pl.lit("n"))
    senses = trial.spelled(asked).filter(~pl.col("inflected"))
    synsets = trial.synsets[senses["number"]].with_columns(is_new=IS_ADDED)
    length = pl.col("key").str.len_chars()
    senses = senses.with_columns(synsets["instance", "is_new", "text", "lexfile"]).remove(
        "instance"
    )
    longest_old = length.filter(~pl.col("is_new")).max().over("candidate")
    senses = senses.filter((length == length.max().over("candidate")) | (length == longest_old))
    if senses.is_empty():
        return senses
    uses = _uses(senses, evidence)
    return _with_likeness(
        senses.join(
            _in_context(uses, trial), ["candidate", "key", "number"], "left", maintain_order="left"
        ),
        uses,
        trial,
    )


def _heads(phrase: str) -> Iterator[str]:
    """
    >>> list(_heads("high angle of attack"))
    ['angle of attack', 'high angle', 'angle']
    """
    words = [name_key(word) for word in phrase.split()]
    end = words.index("of") if "of" in words else len(words)
    yield from (" ".join(words[first:]) for first in range(1, end))
    if end < len(words):
        yield from (" ".join(words[first:end]) for first in range(end))


def _uses(senses: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """Some of each phrase's uses, or else the phrase itself, with the `start` of its head."""
    asked = senses.select("candidate", "key", word="phrase").unique(maintain_order=True)
    found = sample_occurrences(evidence, asked["word"].unique(maintain_order=True), _CONTEXTS)
    uses = asked.join(found, "word", "left", maintain_order="left_right").with_columns(
        pl.col("before", "after").fill_null(""), pl.col("written").fill_null(pl.col("word"))
    )
    starts = [
        len(before) + 1 + max(written.lower().rfind(key.split()[0][:4]), 0)
        for before, written, key in uses["before", "written", "key"].iter_rows()
    ]
    text = pl.format("{} {}{}", "before", "written", "after")
    return uses.select("candidate", "key", text=text, start=pl.Series(starts, dtype=pl.Int64))


def _in_context(uses: pl.DataFrame, trial: Inventory) -> pl.DataFrame:
    """What the WSD model makes of each head in this phrase, and in all that have it."""
    questions = [Question(key, text, "n", start) for _, key, text, start in uses.iter_rows()]
    found = sense_probabilities(questions, Disambiguator(trial))
    found = found.hstack(uses["candidate", "key"][found["question"]])
    share = pl.col("probability") / pl.col("probability").sum().over("question")
    return (
        found.with_columns(share=share.fill_nan(0))
        .group_by("candidate", "key", "number")
        .agg(wsd=pl.col("share").mean().round(4))
        .with_columns(wsd_of_head=pl.col("wsd").mean().over("key", "number").round(4))
    )


def _with_likeness(senses: pl.DataFrame, uses: pl.DataFrame, trial: Inventory) -> pl.DataFrame:
    """A sense gains if it is like the phrase and the text, and if like phrases stand under it."""
    encoder = trial.encoder
    phrases, glosses = encoder(senses["phrase"].to_list()), encoder(senses["text"].to_list())
    topic = encoder.static([" ".join(uses["text"].gather_every(uses.height // 500 + 1))])[0]
    below = trial.ancestry.T.tocsr()[senses["number"].unique().sort().to_numpy()]
    compounds = (
        pl.DataFrame(
            {
                "number": senses["number"].unique().sort().gather(owners(below.indptr)),
                "lemmas": trial.synsets["lemmas"].gather(below.indices),
            }
        )
        .explode("lemmas")
        .join(senses["number", "key"].unique(), "number")
        .filter(pl.col("lemmas").str.to_lowercase().str.ends_with(" " + pl.col("key")))
    )
    pairs = (
        senses.with_row_index()
        .select("index", "phrase", "number", "key")
        .join(compounds, ["number", "key"])
    )
    left, right = (
        encoder.static(
            pairs.select(pl.col(name).str.strip_suffix(pl.col("key"))).to_series().to_list()
        )
        for name in ("phrase", "lemmas")
    )
    nearest = np.zeros(senses.height)
    np.maximum.at(nearest, pairs["index"].to_numpy(), np.einsum("ij,ij->i", left, right))
    counts = np.bincount(pairs["index"].to_numpy(), minlength=senses.height)

    def behind(name: str) -> pl.Expr:
        return pl.col(name) - pl.col(name).max().over("candidate", "key")

    return senses.with_columns(
        pl.col("wsd", "wsd_of_head").fill_null(0),
        log_polysemy=pl.col("polysemy").log(),
        is_phrase=pl.col("key").str.contains(" "),
        cosine=np.einsum("ij,ij->i", phrases, glosses).round(4),
        topic=(encoder.static(senses["text"].to_list()) @ topic).round(4),
        like_compounds=nearest.round(4),
        compounds=np.log1p(counts),
    ).with_columns(
        log_wsd=(pl.col("wsd") + 0.01).log(),
        cosine_margin=behind("cosine"),
        topic_margin=behind("topic"),
        compounds_margin=behind("like_compounds"),
        compound_share=pl.col("compounds")
        / (pl.col("compounds").sum().over("candidate", "key") + 1),
    )
