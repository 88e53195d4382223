"""Fitting the placer, on gold placements and on the wordnet's own glosses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import polars as pl

from lexgraft.core.schemas import EDGES
from lexgraft.core.scorer import Scorer
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding.candidates import Candidate
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.placing.hypernym_priors import HypernymPriors
from lexgraft.senses.placing.placer import FEATURES, Placer, best
from lexgraft.senses.placing.targets import QUICK_FEATURES
from lexgraft.senses.placing.terms import Term, term_from
from lexgraft.training.fitting import FOLDS, Fitted, fit, folds
from lexgraft.training.gold import Gold, Kind
from lexgraft.training.senses.metrics import is_acceptable, placing_figures
from lexgraft.training.senses.wu_palmer import WuPalmer

_OWN_GLOSSES = 3_000
_GOLD_WEIGHT, _VERDICT_WEIGHT = 2.0, 4.0  # against 1 for the wordnet's own glosses
_NEAR_MISS = 8  # Wu & Palmer to this power is what a wrong target is worth
_CONFIDENCE_FEATURES = ("score", "lead", "head", "company", "cosine", "mentioned", "instances")

_fit_quick = partial(fit, features=QUICK_FEATURES, hidden=24, epochs=6)
_fit_final = partial(fit, features=FEATURES, hidden=24, epochs=14, penalty=0.05, seeds=4)


@dataclass(frozen=True)
class _Example:
    term: Term
    right: list[str]
    gold: Gold | None = None
    weight: float = 1.0
    own: str | None = None  # the term's own synset, which is no answer


def fit_placing(
    topics: Sequence[Topic],
    inventory: Inventory,
    placements: Sequence[Gold],
    verdicts: Sequence[Gold],
    fitted: Fitted,
) -> None:
    hierarchy = Hierarchy(inventory.tables.read(EDGES))
    own = list(_own_glosses(inventory, hierarchy))
    examples = [*_placements(placements), *_judged(topics, verdicts), *own]
    terms = [example.term for example in examples]
    placer = Placer(
        Inventory(inventory.tables, inventory.encoder, hidden=[str(one.own) for one in own])
    )
    candidates = _labelled(_candidates(placer, examples), examples, inventory, hierarchy)
    fitted.models["habits"] = _priors(placer, examples)

    def fit_both(rows: pl.DataFrame) -> tuple[Scorer, Scorer]:
        quick = _fit_quick(rows)
        return quick, _fit_final(placer.shortlist(terms, rows, quick))

    answers = []
    for fold in range(FOLDS):
        quick, final = fit_both(candidates.filter(pl.col("fold") != fold))
        answers.append(best(placer.shortlist(terms, candidates.filter(fold=fold), quick), final))
    chosen = pl.concat(answers).sort("term")
    targets = dict(chosen.select("term", "target").iter_rows())
    is_right = {
        at: is_acceptable(hierarchy, target, examples[at].right) for at, target in targets.items()
    }

    fitted.models["placing_quick"], fitted.models["placing"] = fit_both(candidates)
    chosen = chosen.with_columns(label=pl.Series(is_right.values()))
    fitted.models["placing_confidence"] = fit(chosen, _CONFIDENCE_FEATURES)
    for gold in placements:
        answered = [targets.get(at) for at, one in enumerate(examples) if one.gold is gold]
        fitted.figures += placing_figures(gold, pl.Series(answered, dtype=pl.String), hierarchy)
    for gold in verdicts:
        rights = pl.Series(
            [is_right.get(at, False) for at, one in enumerate(examples) if one.gold is gold]
        )
        fitted.figures.append(
            gold.figure("under a labelled hypernym or its parent", rights.mean(), len(rights))
        )


def _priors(placer: Placer, examples: Sequence[_Example]) -> HypernymPriors:
    """From our own verdicts alone, since the rows of others' gold files may not ship."""
    ilis = dict(placer.inventory.synsets.select("id", "ili").iter_rows())
    return HypernymPriors.learn(
        (placer.targets.cues(one.term), [ilis[synset] for synset in one.right if ilis[synset]])
        for one in examples
        if one.gold and one.gold.kind is Kind.VERDICTS
    )


def _candidates(placer: Placer, examples: Sequence[_Example]) -> pl.DataFrame:
    """Each example's candidates, by the priors of the other folds."""
    fold_of = folds(pl.Series([one.term.lemma.lower() for one in examples]))
    parts = []
    for fold in range(FOLDS):
        own, others = (fold_of == fold).arg_true(), (fold_of != fold).arg_true()
        priors = _priors(placer, [examples[at] for at in others])
        found = placer.targets.candidates([examples[at].term for at in own], priors)
        parts.append(found.with_columns(term=own.gather(found["term"]), fold=fold))
    return pl.concat(parts)


def _placements(golds: Sequence[Gold]) -> Iterator[_Example]:
    for gold in golds:
        for row in gold.rows.iter_rows(named=True):
            term = term_from(row["lemma"], row["pos"], row["definition"])
            yield _Example(term, [row["synset"]], gold, _GOLD_WEIGHT)


def _judged(topics: Sequence[Topic], golds: Sequence[Gold]) -> Iterator[_Example]:
    defined = {topic.title: topic for topic in topics if topic.gloss}
    for gold in golds:
        for row in gold.rows.filter(verdict="new").iter_rows(named=True):
            if topic := defined.get(row["title"]):
                term = Candidate(topic, is_name=row["kind"] == "name").term
                yield _Example(term, row["synsets"], gold, _VERDICT_WEIGHT)


def _own_glosses(inventory: Inventory, hierarchy: Hierarchy) -> Iterator[_Example]:
    placed = inventory.synsets.filter(
        pl.col("id").is_in(list(hierarchy.parents)), pl.col("lemmas").list.len() > 0
    ).drop_nulls("definition")
    for row in placed.gather_every(max(placed.height // _OWN_GLOSSES, 2)).iter_rows(named=True):
        term = Term(row["lemmas"][0], row["pos"], row["definition"])
        yield _Example(term, list(hierarchy.parents[row["id"]]), own=row["id"])


def _labelled(
    candidates: pl.DataFrame,
    examples: Sequence[_Example],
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
    return rows.with_columns(label=pl.Series(labels, dtype=pl.Float64))
