"""Finding the sentence of a text that defines a term."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl

from lexgraft.core.arrays import Floats
from lexgraft.core.vectors import DIMENSIONS
from lexgraft.core.workers import cores
from lexgraft.senses.articles.leads import read_lead
from lexgraft.senses.shipped import shipped_for_terms
from lexgraft.text.encoder.model import TextEncoder
from lexgraft.text.keys import name_key
from lexgraft.text.sentences import sentence_round
from lexgraft.text.tokens import tokens_of

OF_SENTENCE = ("is_definite", "is_past")
EMBEDDED = tuple(f"{part}_{at}" for part in ("opening", "whole") for at in range(DIMENSIONS))
STATED = pl.Schema({"definition": pl.String()} | dict.fromkeys(OF_SENTENCE, pl.Boolean()))
LIKELY_DEFINITION = 0.9
_OPENING = 6  # tokens of a definition, among which its genus mostly is
_NAMED_LAST = re.compile(
    r"(?P<gloss>(?:an?|the) .{15,200}?),? (?:is|are) (?:\w+ly |often )?"
    r"(?:called|termed|known as|referred to as) (?:an? |the )?"
    r"[\"“]?(?P<term>[\w -]{3,60}?)[\s\"”.]*",
    re.IGNORECASE,
)


def defining_sentences(
    found: pl.DataFrame, windows: Sequence[str], encoder: TextEncoder
) -> pl.DataFrame:
    """The `key`, `pos` and likeliest `definition` of the nouns among `found` that have one."""
    rows = stated_definitions(found, windows)
    scores = shipped_for_terms("definitions")(describe_definitions(rows, encoder))
    likely = rows.with_columns(scores, pos=pl.lit("n")).filter(pl.col("score") >= LIKELY_DEFINITION)
    return likely.sort("score", "definition").unique("key", keep="last")["key", "pos", "definition"]


def stated_definitions(found: pl.DataFrame, windows: Sequence[str]) -> pl.DataFrame:
    """Each `key` and `term` with each `definition` that a sentence may give it."""
    whole = found.filter(~pl.col("is_modified"), ~pl.col("is_modifier"), pos="n")
    uses = whole["key", "lemma", "written", "window", "start"].iter_rows()
    offers = [
        (key, lemma, *stated)
        for key, lemma, written, at, start in uses
        if (stated := stated_definition(written, sentence_round(windows[at], start)))
    ]
    schema = {"key": pl.String(), "term": pl.String(), **STATED}
    return pl.DataFrame(offers, schema, orient="row").unique(maintain_order=True)


def stated_definition(term: str, sentence: str) -> tuple[str, bool, bool] | None:
    """What a sentence says that the term is, whether or not that defines it, and OF_SENTENCE.

    >>> stated_definition("yaw", "Yaw is a turn of the nose."), stated_definition("yaw", "It yaws.")
    (('a turn of the nose', False, False), None)
    >>> stated_definition("yaw", "A turn of the nose to one side is called yaw.")
    ('a turn of the nose to one side', False, False)
    """
    if (parts := _NAMED_LAST.fullmatch(sentence)) and name_key(parts["term"]) == name_key(term):
        sentence = f"{term} is {parts['gloss'][0].lower()}{parts['gloss'][1:]}"
    lead = read_lead(sentence)
    if name_key(term) not in map(name_key, lead.names) or not (gloss := lead.gloss.strip()):
        return None
    is_past = re.search(r" (?:was|were) ", lead.sentence.partition(gloss[:20])[0]) is not None
    return gloss, lead.article == "the", is_past


def describe_definitions(rows: pl.DataFrame, encoder: TextEncoder) -> pl.DataFrame:
    """Add EMBEDDED of each `definition`. Its term is hidden, so that all fields fare alike."""

    def embedded(tokens: Sequence[str]) -> Floats:
        states = encoder.states(["It", " is", *tokens, "."])[1:].astype(np.float32)
        return np.hstack([states[:_OPENING].mean(axis=0), states.mean(axis=0)])

    with ThreadPoolExecutor(cores()) as pool:
        vectors = list(
            pool.map(embedded, tokens_of(rows["definition"].str.to_lowercase().to_list()))
        )
    return rows.hstack(
        pl.DataFrame(np.reshape(vectors, (-1, len(EMBEDDED))), list(EMBEDDED), orient="row")
    )
