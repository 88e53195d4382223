"""Fitting the placer, on gold placements and on the wordnet's own glosses."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from random import Random

import polars as pl

from lexgraft.core.schemas import EDGES
from lexgraft.core.scorer import Scorer
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.articles.candidates import TopicCandidate
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.placing import backing_off
from lexgraft.senses.placing.hypernym_priors import HypernymPriors, cues_of
from lexgraft.senses.placing.placer import FEATURES, Placer, rank
from lexgraft.senses.placing.reader import Reading
from lexgraft.senses.placing.targets import QUICK_FEATURES, as_unfamiliar
from lexgraft.senses.placing.terms import term_from
from lexgraft.training.fitting import FOLDS, Fitted, fit, folds, out_of_fold
from lexgraft.training.gold import Gold, Kind, of_kind
from lexgraft.training.senses.examples import (
    Example,
    free_examples,
    is_for_ranking,
    regrowth_synsets,
)
from lexgraft.training.senses.metrics import placing_figures
from lexgraft.training.senses.wu_palmer import WuPalmer

_OWN_GLOSSES, _OWN_LEADS = 1_800, 1_500
_GOLD_WEIGHT, _VERDICT_WEIGHT = 2.0, 3.0  # against 1 for the wordnet's own synsets
_PER_UNFAMILIAR = 9
_NEAR_MISS = 8  # Wu & Palmer to this power is what a wrong target is worth
_STRICT_WEIGHT = 0.3  # for the confidence, of a file that allows only one hypernym

_fit_quick = partial(fit, features=QUICK_FEATURES, hidden=24, epochs=4)
_fit_final = partial(fit, features=FEATURES, hidden=24, epochs=10, penalty=0.05, seeds=3)
_fit_confidence = partial(
    fit, features=backing_off.FEATURES, hidden=12, epochs=15, penalty=0.3, seeds=3
)


def fit_placing(
    topics: Sequence[Topic],
    inventory: Inventory,
    articles: Mapping[str, Topic],
    golds: Sequence[Gold],
    fitted: Fitted,
) -> None:
    """`articles` has the topics that are surely about synsets."""
    hierarchy = Hierarchy(inventory.tables.read(EDGES))
    placements, verdicts = of_kind(golds, Kind.PLACEMENTS), of_kind(golds, Kind.VERDICTS)
    cut = regrowth_synsets(of_kind(golds, Kind.MATCHES), inventory, hierarchy)
    own = _unseen(
        [one for one in free_examples(inventory, hierarchy, articles) if one.own not in cut]
    )
    examples = [*_placements(placements), *_judged(topics, verdicts), *own]
    terms = [example.term for example in examples]
    hidden = Inventory(inventory.tables, inventory.encoder, hidden=[str(one.own) for one in own])
    placer = Placer(hidden)
    read = list(zip(examples, placer.read(terms), strict=True))
    candidates = _labelled(_candidates(placer, read), examples, inventory, hierarchy)
    blinded = [
        at
        for at, one in enumerate(examples)
        if at % _PER_UNFAMILIAR == 0 and one.weight != _GOLD_WEIGHT
    ]
    candidates = as_unfamiliar(candidates, pl.col("term").is_in(blinded))
    fitted.models["habits"] = _priors(read, inventory)

    def fit_both(rows: pl.DataFrame) -> tuple[Scorer, Scorer]:
        quick = _fit_quick(rows)
        return quick, _fit_final(placer.shortlist(terms, rows, quick))

    answers = []
    for fold in range(FOLDS):
        quick, final = fit_both(candidates.filter(pl.col("fold") != fold))
        answers.append(rank(placer.shortlist(terms, candidates.filter(fold=fold), quick), final))
    fitted.models["placing_quick"], fitted.models["placing"] = fit_both(candidates)
    ranked = pl.concat(answers).sort("term", maintain_order=True)
    above = _ancestors(ranked, examples, hidden, hierarchy)
    fitted.models["placing_confidence"] = _fit_confidence(above)
    above = above.with_columns(confidence=out_of_fold(above, above, _fit_confidence))

    targets = dict(above.filter("is_chosen").select("term", "target").iter_rows())
    for gold in placements:
        answered = [targets.get(at) for at, one in enumerate(examples) if one.gold is gold]
        fitted.figures += placing_figures(gold, pl.Series(answered, dtype=pl.String), hierarchy)
    for gold in verdicts:
        judged = above.filter(
            pl.col("term").is_in([at for at, one in enumerate(examples) if one.gold is gold])
        )
        judged = judged.filter(is_unfamiliar=0)
        best, safe = judged.filter("is_chosen"), backing_off.lowest_safe(judged, placer.least)
        asserted = safe.filter("is_safe", ~pl.col("is_too_general"))
        fitted.figures += [
            gold.figure(
                "best guesses at or above a labelled hypernym", best["label"].mean(), best.height
            ),
            gold.figure("asserted", asserted.height / max(best.height, 1), best.height),
            gold.figure("of those, backed off", (~asserted["is_chosen"]).mean(), asserted.height),
            gold.figure(
                "of those, at or above a labelled hypernym",
                asserted["label"].mean(),
                asserted.height,
            ),
        ]


def _ancestors(
    ranked: pl.DataFrame, examples: Sequence[Example], inventory: Inventory, hierarchy: Hierarchy
) -> pl.DataFrame:
    """The rows of `ancestors_of_chosen` for the gold files' terms, with whether each is true."""
    truths = {at: hierarchy.ancestors(*one.right) for at, one in enumerate(examples) if one.gold}
    rows = backing_off.ancestors_of_chosen(ranked, inventory, len(examples)).filter(
        pl.col("term").is_in(list(truths))
    )
    rows = rows.with_columns(target=inventory.synsets["id"].gather(rows["number"]))
    is_strict = pl.Series([examples[at].weight == _GOLD_WEIGHT for at in rows["term"]])
    return rows.with_columns(
        folds(pl.Series([examples[at].term.lemma.lower() for at in rows["term"]])),
        label=pl.Series([target in truths[at] for at, target in rows["term", "target"].rows()]),
        # The top of the hierarchy is nearly always true, and never wanted.
        weight=pl.when(is_strict).then(_STRICT_WEIGHT).otherwise(1.0) * pl.col("closeness").sqrt(),
    )


def _priors(read: Sequence[tuple[Example, Reading]], inventory: Inventory) -> HypernymPriors:
    """From our own verdicts alone, since the rows of others' gold files may not ship."""
    ilis = dict(inventory.synsets.select("id", "ili").iter_rows())
    return HypernymPriors.learn(
        (
            cues_of(one.term, reading, inventory.grammar),
            [ilis[synset] for synset in one.right if ilis[synset]],
        )
        for one, reading in read
        if one.gold and one.gold.kind is Kind.VERDICTS
    )


def _candidates(placer: Placer, read: Sequence[tuple[Example, Reading]]) -> pl.DataFrame:
    """Each example's candidates, by the priors of the other folds."""
    fold_of = folds(pl.Series([one.term.lemma.lower() for one, _ in read]))
    parts = []
    for fold in fold_of.unique().sort():
        own, others = (fold_of == fold).arg_true(), (fold_of != fold).arg_true()
        priors = _priors([read[at] for at in others], placer.inventory)
        terms, readings = [read[at][0].term for at in own], [read[at][1] for at in own]
        found = placer.targets.candidates(terms, readings, priors)
        parts.append(found.with_columns(term=own.gather(found["term"]), fold=fold))
    return pl.concat(parts)


def _placements(golds: Sequence[Gold]) -> Iterator[Example]:
    for gold in golds:
        for row in gold.rows.iter_rows(named=True):
            term = term_from(row["lemma"], row["pos"], row["definition"])
            yield Example(term, [row["synset"]], gold=gold, weight=_GOLD_WEIGHT)


def _judged(topics: Sequence[Topic], golds: Sequence[Gold]) -> Iterator[Example]:
    defined = {topic.title: topic for topic in topics if topic.gloss}
    for gold in golds:
        for row in gold.rows.filter(verdict="new").iter_rows(named=True):
            if topic := defined.get(row["title"]):
                term = TopicCandidate(topic, is_name=row["kind"] == "name").term
                yield Example(term, row["synsets"], gold=gold, weight=_VERDICT_WEIGHT)


def _unseen(examples: Sequence[Example]) -> list[Example]:
    """Some that the reader was not fitted on."""
    unseen = [one for one in examples if is_for_ranking(str(one.own), one.is_lead)]
    glosses, leads = ([one for one in unseen if one.is_lead == side] for side in (False, True))
    return [
        one
        for part, most in ((glosses, _OWN_GLOSSES), (leads, _OWN_LEADS))
        for one in Random(0).sample(part, min(most, len(part)))
    ]


def _labelled(
    candidates: pl.DataFrame,
    examples: Sequence[Example],
    inventory: Inventory,
    hierarchy: Hierarchy,
) -> pl.DataFrame:
    similarity = WuPalmer(hierarchy)
    about = pl.DataFrame(
        [(one.weight, one.own) for one in examples],
        {"weight": pl.Float64, "own": pl.String},
        orient="row",
    ).with_row_index("term")
    rows = (
        candidates.with_columns(target=inventory.synsets["id"].gather(candidates["number"]))
        .join(about, on="term", maintain_order="left")
        .filter(pl.col("target").ne_missing(pl.col("own")))
    )
    labels = [
        max(similarity(target, right) for right in examples[term].right) ** _NEAR_MISS
        for term, target in rows.select("term", "target").iter_rows()
    ]
    return rows.with_columns(label=pl.Series(labels, dtype=pl.Float64).round(1))
