"""What is asserted, and what is only proposed for review. A wrong hypernym is inherited."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl

from lexgraft.senses.adding.additions import Addition
from lexgraft.senses.placing.new_classes import NewClass, prefers_new


def classes_among(
    additions: Sequence[Addition], old_targets: Sequence[str | None]
) -> list[NewClass]:
    return [
        NewClass(one.synset, one.pos, one.lemmas, one.definition, target)
        for one, target in zip(additions, old_targets, strict=True)
        if one.definition and target and not one.is_instance
    ]


def attached(
    additions: Sequence[Addition],
    places: pl.DataFrame,
    least: float,
    standing: Mapping[str, str | None],
) -> list[Addition]:
    """Each under the new class that it very likely is, or else under its safe old hypernym.

    `places` has their rows of `NewClasses.beside`, and `standing` the hypernyms that are settled
    already. One that is not `is_assertable` gets none unless a new class takes it.
    """
    rows = places.with_columns(prefers_new=prefers_new()).to_dicts()
    placed = {
        one.synset: (row["safe_target"], row["safe_confidence"])
        for one, row in zip(additions, rows, strict=True)
        if row["is_assertable"]
    }
    parents = {synset: parent for synset, (parent, _) in placed.items()} | dict(standing)
    waiting = sorted(
        (-row["new_confidence"], one.synset, row["new_target"])
        for one, row in zip(additions, rows, strict=True)
        if row["prefers_new"] and row["new_confidence"] >= least and one.synset not in standing
    )
    # A class takes others only once it stands itself, and the surest links come first.
    while ready := [link for link in waiting if link[2] in parents]:
        waiting = [link for link in waiting if link[2] not in parents]
        for doubt, synset, parent in ready:
            if not leads_to(parent, synset, parents):
                parents[synset], placed[synset] = parent, (parent, -doubt)
    return [
        replace(one, hypernym=placed[one.synset][0], hypernym_confidence=placed[one.synset][1])
        if one.synset in placed and one.synset not in standing
        else one
        for one in additions
    ]


def leads_to(synset: str | None, ancestor: str, parents: Mapping[str, str | None]) -> bool:
    while synset and synset != ancestor:
        synset = parents.get(synset)
    return synset == ancestor
