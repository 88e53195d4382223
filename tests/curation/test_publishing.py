"""What the report tells someone who wants to publish."""

import polars as pl
import pytest
from curation.drafts import APP

from lexgraft.core.schemas import CREDITS, DECISIONS
from lexgraft.core.tables import Tables
from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.report.precision import kinds_of_addition, proposed
from lexgraft.pipeline.report.publishing import Publishing
from lexgraft.sources.pages.licences import WIKIPEDIA_TERMS

WORDNET = {"name": "W", "kind": "wordnet", "licence": "https://wordnet.princeton.edu/license"}
WIKI = {"name": "simplewiki", "kind": "wikipedia", **WIKIPEDIA_TERMS}


def publishing(*credits, **settings):
    tables = Tables([], {CREDITS: pl.from_dicts(credits, dict(CREDITS.columns))})
    return Publishing.of(tables, Recipe(**settings))


def test_wikipedias_licence_binds_the_whole():
    answer = publishing(WIKI, WORDNET, base="https://w3id.org/ours/")
    assert (answer.obstacles, answer.share_alike.source) == ([], "simplewiki")
    assert [one.name for one in answer.terms] == ["WordNet licence", "CC BY-SA"]


def test_a_placeholder_private_text_and_no_licence_stand_in_the_way():
    answer = publishing(WORDNET | {"licence": None}, {"name": "mail.txt", "kind": "corpus"})
    assert answer.share_alike is None
    for obstacle, words in zip(
        answer.obstacles, ("placeholder", "no licence", "mail.txt"), strict=True
    ):
        assert words in obstacle


def test_precision_is_the_mean_confidence_and_what_a_curator_accepts_is_right(drafts, tables):
    kinds = {one.name: one for one in kinds_of_addition(tables)}
    assert kinds["New classes"][1:] == (4, pytest.approx(0.8 * 0.8), 1, 4)
    assert kinds["Mined edges: related"].precision == pytest.approx(0.6)
    assert kinds["Matches of articles"].size == 1 and proposed(tables).waiting == 2
    accepted = pl.DataFrame({"subject": APP, "decision": "accept", "applied": True})
    classes = kinds_of_addition(Tables(drafts, {DECISIONS: accepted}))[0]
    assert (classes.precision, classes.waiting) == (pytest.approx((3 * 0.64 + 1) / 4), 3)
