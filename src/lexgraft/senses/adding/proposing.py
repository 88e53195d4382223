"""Defining and placing the candidates, and parting the sure ones from the proposals."""

from collections.abc import Sequence

import polars as pl

from lexgraft.core.schemas import PROPOSALS
from lexgraft.senses.adding.additions import Addition
from lexgraft.senses.adding.asserting import attached
from lexgraft.senses.adding.candidates import Candidate
from lexgraft.senses.adding.defining import fit_definitions
from lexgraft.senses.placing.new_classes import NewClass, NewClasses, prefers_new
from lexgraft.senses.placing.placer import Placer

_SURE_KIND = 2 / 3  # a class that is taken for an instance, or the reverse, misleads a reasoner


def best_places(
    candidates: Sequence[Candidate], placer: Placer, min_confidence: float
) -> pl.DataFrame:
    """A row of `NewClasses.beside` to each, with its `definition` and any `doubt` but of its place.

    It takes the first fit definition that says where it belongs. A `new_target` is a title.
    """
    rows, terms, readings = fit_definitions(candidates, placer.read, placer.inventory.grammar)
    owners = [candidates[at] for at in rows["candidate"]]
    is_new = pl.Series([one.confidence >= min_confidence for one in owners], dtype=pl.Boolean)
    is_sure_kind = pl.Series(
        [one.kind_confidence >= _SURE_KIND for one in owners], dtype=pl.Boolean
    )
    places = (
        placer.place(terms, readings)
        .hstack(rows)
        .with_columns(
            operation=pl.lit("attach"),
            definition=pl.when(pl.col("is_offered") > 0).then(
                pl.Series([one.definition for one in terms], dtype=pl.String)
            ),
            doubt=pl.when(~pl.col("is_fit"))
            .then(pl.lit("definition"))
            .when(~is_new)
            .then(pl.lit("novelty"))
            .when(~is_sure_kind)
            .then(pl.lit("kind")),
        )
    )
    is_sound = pl.col("doubt").is_null()
    firsts = places.filter(pl.col("candidate").is_first_distinct(), is_sound).drop_nulls("target")
    classes = [
        NewClass(one.topic.title, "n", one.lemmas, definition, target)
        for at, definition, target in firsts["candidate", "definition", "target"].rows()
        if not (one := candidates[at]).is_name
    ]
    places = NewClasses(classes, placer.inventory).beside(places, terms, readings)
    # If its genus is likelier a new sense of the word, the old sense is no longer safe.
    is_contested = prefers_new() & pl.col("is_rival")
    places = places.with_columns(
        is_assertable=(pl.col("is_assertable") & ~is_contested & is_sound).fill_null(False),
        new_confidence=pl.when(is_sound).then("new_confidence"),
    )
    under_new = (pl.col("new_confidence") >= placer.least).fill_null(False)
    return places.sort(
        "candidate", ~under_new, ~pl.col("is_assertable"), maintain_order=True
    ).unique("candidate", keep="first", maintain_order=True)


def assert_or_propose(
    additions: Sequence[Addition], places: pl.DataFrame, least: float
) -> tuple[list[Addition], pl.DataFrame]:
    """Those that are asserted, and rows of PROPOSALS for the others that have any place."""
    ids = {one.topics[0].title: one.synset for one in additions}
    places = places.with_columns(pl.col("new_target").replace(ids))
    additions = attached(additions, places, least, {})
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
            "doubt": row["doubt"] or "hypernym",
            "title": one.topics[0].title,
            "pages": one.topics[0].title_pages,
        }
        for one, row in zip(additions, places.to_dicts(), strict=True)
        if row["target"] and not one.hypernym
    ]
    return [one for one in additions if one.hypernym], pl.from_dicts(
        proposals, dict(PROPOSALS.columns)
    )
