"""Bringing in the senses that a curator keeps, and that the draft lacks or only proposes."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from lexgraft.core.edges import UPWARD
from lexgraft.core.schemas import LINKS, Origin
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.curation.review.decisions import Decision, Verdict
from lexgraft.curation.review.grafted import extended, pages_titled
from lexgraft.curation.review.subjects import Subjects
from lexgraft.senses.adding.additions import Addition, Link, Rows

Lost = Sequence[tuple[Decision, str]]  # each with the synset that its row puts it under


def reinstated(
    rows: Rows,
    earlier: Tables,
    decisions: Sequence[Decision],
    subjects: Subjects,
    proposals: pl.DataFrame,
    encoder: Encoder,
) -> Rows:
    """With those that are proposed or whose articles remain. With none, it gives `rows` itself."""
    lost = [
        (one, target)
        for one in decisions
        if one.verdict in (Verdict.ACCEPT, Verdict.MOVE, Verdict.MERGE) and one.subject
        if not subjects.today(one.id, one.articles)
        if (target := subjects.named_in(one, one.target))
    ]
    titled = {
        subjects.title_today(one.articles): _addition(one, target)
        for one, target in lost
        if one.articles and (one.description or one.same_as)
    }
    found = pages_titled(titled, earlier)
    additions = [titled[title] for title in found["title"]]
    ids = pl.Series([one.synset for one in additions], dtype=pl.String)
    links = found.with_columns(synset=ids, position=1, confidence=1.0)
    if not (additions := additions + _without_articles(lost, proposals)):
        return rows
    # The curator says that the article is no synset of the wordnet's, whatever the matcher thinks.
    rows = rows | {LINKS: rows[LINKS].join(found, on="title", how="anti")}
    return extended(rows, additions, links.to_dicts(), earlier, encoder)


def _without_articles(lost: Lost, proposals: pl.DataFrame) -> list[Addition]:
    waiting = {row["id"]: row for row in proposals.filter(pl.col("title").is_null()).to_dicts()}
    additions = []
    for one, target in lost:
        if not (row := waiting.get(one.id)):
            continue
        links = [Link(**link) for link in row["links"]]
        is_upward = row["relation"] in UPWARD
        if not (is_upward or any(link.is_main for link in links)):
            links.append(Link(row["relation"], target, None, 1.0))
        addition = replace(
            _addition(one, target),
            definition=one.description or (one.subject if one.same_as else None),
            hypernym=target if is_upward else None,
            origin=Origin(row["origin"]),
            examples=row["examples"],
            links=links,
        )
        additions += [addition] * addition.is_synset
    return additions


def _addition(decision: Decision, hypernym: str) -> Addition:
    return Addition(
        synset=decision.id,
        pos=decision.id[-1],
        lemmas=decision.lemmas,
        definition=decision.description or decision.subject,  # one that is merged needs none
        confidence=1.0,
        hypernym=hypernym,
        hypernym_confidence=1.0,
        is_instance=decision.relation == "instance_hypernym",
    )
