"""Defining and placing the candidates, and parting the sure ones from the proposals."""

from collections.abc import Sequence

import polars as pl

from lexgraft.core.schemas import PROPOSALS
from lexgraft.senses.adding.additions import Addition
from lexgraft.senses.adding.asserting import attached, classes_among
from lexgraft.senses.adding.defining import Defined
from lexgraft.senses.placing.new_classes import NewClasses, prefers_new
from lexgraft.senses.placing.placer import Placer


def assert_or_propose(
    additions: Sequence[Addition], defined: Sequence[Defined], placer: Placer, min_confidence: float
) -> tuple[list[Addition], pl.DataFrame]:
    """Those that are asserted, and rows of PROPOSALS for the others that have any place."""
    terms, readings = [one.term for one in defined], [one.reading for one in defined]
    doubts = [
        "definition" if not best.is_fit else "novelty" if one.confidence < min_confidence else None
        for one, best in zip(additions, defined, strict=True)
    ]
    is_fit = pl.Series(doubts, dtype=pl.String).is_null()
    places = placer.place(terms, readings).with_columns(operation=pl.lit("attach"))
    classes = classes_among(additions, places["target"].set(~is_fit, None).to_list())
    places = NewClasses(classes, placer.inventory).beside(places, terms, readings)
    # If its genus is likelier a new sense of the word, the old sense is no longer safe.
    is_contested = prefers_new() & pl.col("is_rival")
    places = places.with_columns(
        is_assertable=(pl.col("is_assertable") & ~is_contested & is_fit).fill_null(False),
        new_confidence=pl.when(is_fit).then("new_confidence"),
    )
    additions = attached(additions, places, placer.least, {})
    asserted = {one.synset for one in additions if one.hypernym}
    proposals = [
        {
            "id": one.synset,
            "lemmas": list(one.lemmas),
            "definition": one.definition,
            "relation": "instance_hypernym" if one.is_instance else "hypernym",
            "hypernym": row["target"],
            "alternatives": [*{row["new_target"]} & asserted, *row["alternatives"]],
            "confidence": one.confidence * row["confidence"],
            "doubt": doubt or "hypernym",
            "title": one.topics[0].title,
            "pages": one.topics[0].title_pages,
        }
        for one, row, doubt in zip(additions, places.to_dicts(), doubts, strict=True)
        if row["target"] and not one.hypernym
    ]
    return [one for one in additions if one.hypernym], pl.from_dicts(
        proposals, dict(PROPOSALS.columns)
    )
