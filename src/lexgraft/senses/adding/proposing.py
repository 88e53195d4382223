"""Defining and placing the candidates, and parting the sure ones from the proposals."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from lexgraft.core.schemas import PROPOSALS, Origin
from lexgraft.senses.adding.additions import Addition
from lexgraft.senses.adding.asserting import attached
from lexgraft.senses.adding.candidates import SenseCandidate
from lexgraft.senses.adding.defining import fit_definitions
from lexgraft.senses.adding.ids import lasting_ids
from lexgraft.senses.dictionary.links import Linker
from lexgraft.senses.placing.new_classes import NewClass, NewClasses, prefers_new
from lexgraft.senses.placing.placer import Placer
from lexgraft.senses.settings import SenseSettings

_SURE_KIND = 2 / 3  # a class that is taken for an instance, or the reverse, misleads a reasoner
_SURE_OF_VERB = 0.6  # by the model of links, which is shy


def best_places(
    candidates: Sequence[SenseCandidate],
    heads: pl.DataFrame,
    placer: Placer,
    settings: SenseSettings,
) -> pl.DataFrame:
    """A row of `NewClasses.beside` to each, with its `definition` and any `doubt` but of its place.

    A `new_target` is a candidate's id. `heads` has the rows of `head_places`.
    """
    least = {Origin.CORPUS: max(settings.min_confidence, settings.min_term_confidence)}
    doubts = [
        "novelty"
        if one.confidence < least.get(one.origin, settings.min_confidence)
        else None
        if one.kind_confidence >= _SURE_KIND
        else "kind"
        for one in candidates
    ]
    every = pl.DataFrame(
        {"doubt": doubts, "definition": [next(iter(one.definitions), None) for one in candidates]},
        {"doubt": pl.String, "definition": pl.String},
    ).with_row_index("candidate")
    has_genus = pl.Series(
        [one.term.pos in "nv" and bool(one.term.definition) for one in candidates], dtype=pl.Boolean
    )
    others = every.filter(~has_genus).with_columns(
        doubt=pl.when(pl.col("definition").is_null() & pl.col("doubt").is_null())
        .then(pl.lit("definition"))
        .otherwise("doubt"),
        is_assertable=False,
    )
    places = [_by_definitions(candidates, every.filter(has_genus), placer), others]
    return _with_heads(pl.concat(places, how="diagonal").sort("candidate"), heads, placer.least)


def _by_definitions(
    candidates: Sequence[SenseCandidate], chosen: pl.DataFrame, placer: Placer
) -> pl.DataFrame:
    """Each of the `chosen` takes the first fit definition that says where it belongs."""
    defined = [candidates[at] for at in chosen["candidate"]]
    rows, terms, readings = fit_definitions(defined, placer.read, placer.inventory.grammar)
    places = (
        placer.place(terms, readings)
        .hstack(rows.with_columns(chosen["candidate", "doubt"][rows["candidate"]]))
        .with_columns(
            definition=pl.when(pl.col("is_offered") > 0).then(
                pl.Series([one.definition for one in terms], dtype=pl.String)
            ),
            doubt=pl.when(~pl.col("is_fit")).then(pl.lit("definition")).otherwise("doubt"),
        )
    )
    # The matcher has ruled on an article. A word whose definition is another word may be a twin.
    has_article = [candidates[at].origin is Origin.WIKIPEDIA for at in places["candidate"]]
    is_twin = (pl.col("operation") == "merge") & ~pl.Series(has_article, dtype=pl.Boolean)
    places = places.with_columns(
        doubt=pl.when(is_twin).then(pl.lit("novelty")).otherwise("doubt"),
        operation=pl.lit("attach"),
    )
    is_sound = pl.col("doubt").is_null()
    firsts = places.filter(pl.col("candidate").is_first_distinct(), is_sound).drop_nulls("target")
    classes = [
        NewClass(one.id, one.term.pos, one.lemmas, definition, target)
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


def _with_heads(places: pl.DataFrame, heads: pl.DataFrame, least: float) -> pl.DataFrame:
    """A phrase that no definition places may stand under its head, and then needs none."""
    is_sure = pl.max_horizontal("confidence", "new_confidence") >= least
    is_placed = pl.col("is_assertable") | (pl.col("new_confidence") >= least).fill_null(False)
    is_undefined = pl.col("doubt").eq_missing("definition")
    before = places.remove(is_placed).select(
        "candidate", "definition", "doubt", had_place=pl.col("target").is_not_null()
    )
    rows = before.join(heads, "candidate", maintain_order="left")
    is_sound = pl.col("doubt").is_null() | is_undefined
    rows = rows.filter((is_sure & is_sound) | ~pl.col("had_place")).with_columns(
        definition=pl.when(~is_undefined).then("definition"),
        doubt=pl.when(~is_sound).then("doubt"),
        safe_target="target",
        safe_confidence="confidence",
        is_assertable=is_sound & (pl.col("confidence") >= least).fill_null(False),
        new_confidence=pl.when(is_sound).then("new_confidence"),
        operation=pl.lit("attach"),
        is_rival=False,
    )
    kept = places.join(rows, "candidate", "anti")
    return pl.concat([kept, rows.drop("had_place")], how="diagonal").sort("candidate")


def unplaced(
    candidates: Sequence[SenseCandidate],
    definitions: Sequence[str | None],
    earlier_links: pl.DataFrame | None,
) -> list[Addition]:
    """Each with its lasting id and the definition that was chosen for it."""
    titled = [at for at, one in enumerate(candidates) if one.topics]
    concepts, texts = [candidates[at].topics for at in titled], [definitions[at] for at in titled]
    ids = dict(
        zip(titled, lasting_ids(concepts, earlier_links, [one or "" for one in texts]), strict=True)
    )
    return [
        Addition(
            ids.get(at, one.id),
            one.term.pos,
            one.lemmas,
            definition or None,
            one.confidence,
            is_instance=one.is_name,
            topics=one.topics,
            origin=one.origin,
            examples=one.examples,
        )
        for at, (one, definition) in enumerate(zip(candidates, definitions, strict=True))
    ]


def assert_or_propose(
    candidates: Sequence[SenseCandidate],
    additions: Sequence[Addition],
    places: pl.DataFrame,
    placer: Placer,
) -> tuple[list[Addition], pl.DataFrame]:
    """Those that are asserted, and rows of PROPOSALS for the others that have any place.

    A noun or verb needs a safe hypernym, and an adjective or adverb a likely link.
    """
    ids = {one.id: addition.synset for one, addition in zip(candidates, additions, strict=True)}
    places = places.with_columns(pl.col("new_target").replace(ids))
    additions = attached(additions, places, placer.least, {})
    standing, linker = {one.synset for one in additions if one.hypernym}, Linker(placer.inventory)
    asserted, proposals = [], []
    for candidate, one, row, links in zip(
        candidates, additions, places.to_dicts(), linker.links(candidates), strict=True
    ):
        # The placer is seldom sure of a verb, whose prefix or first word may still settle it.
        above = next((link for link in links if link.relation == "hypernym"), None)
        links = [link for link in links if link is not above]
        if above and above.confidence >= _SURE_OF_VERB and not (one.hypernym or row["doubt"]):
            one = replace(one, hypernym=above.target, hypernym_confidence=above.confidence)
        one = replace(one, links=[link for link in links if link.is_likely])
        has_hypernyms = one.pos in "nv"
        main = next((link for link in links if link.is_main), None)
        if one.hypernym or (main and main.is_likely and not row["doubt"]):
            asserted.append(one)
            continue
        relation = "instance_hypernym" if one.is_instance else "hypernym"
        target, confidence = row["target"], row["confidence"] or 0
        if main:
            relation, target, confidence = main.relation, main.target, main.confidence
        elif not target:
            relation = relation if has_hypernyms else "similar"
            target = linker.nearest(candidate.term)
        if target:
            proposals.append(
                {
                    "id": one.synset,
                    "lemmas": list(one.lemmas),
                    "definition": one.definition,
                    "relation": relation,
                    "hypernym": target,
                    "alternatives": [*{row["new_target"]} & standing, *(row["alternatives"] or ())],
                    "confidence": one.confidence * confidence,
                    "doubt": row["doubt"] or ("hypernym" if has_hypernyms else "link"),
                    "title": one.topics[0].title if one.topics else None,
                    "pages": candidate.pages,
                    "origin": one.origin,
                    "examples": list(one.examples),
                    "links": [link._asdict() for link in links if link.is_likely or link is main],
                }
            )
    return asserted, pl.from_dicts(proposals, dict(PROPOSALS.columns))
