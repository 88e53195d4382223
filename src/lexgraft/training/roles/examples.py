"""Pairs of mentions with their roles: SemEval-2010's, labelled leads, and the wordnet's own."""

import re
from pathlib import Path

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.core.roles import CONVERSE, OF_RELATION
from lexgraft.relations.knowledge.closure import Closure
from lexgraft.relations.roles.extractor import NO_ROLE
from lexgraft.relations.roles.mentions import MENTIONS, mentions_at
from lexgraft.sources.tabular import read_table
from lexgraft.training.gold import checksums

# The first mention's role, where the relation reads (e1,e2).
OF_SEMEVAL = {
    **{"Cause-Effect": "causes", "Product-Producer": "produced_by", "Instrument-Agency": "used_by"},
    **{"Component-Whole": "part_of", "Member-Collection": "member_of", "Message-Topic": "about"},
    **{"Content-Container": "contained_in", "Entity-Origin": "comes_from"},
}
_MARKED = re.compile(r"(.*)<e1>(.+)</e1>(.*)<e2>(.+)</e2>(.*)", re.DOTALL)
_AUXILIARIES = (" is", " are", " was", " were", " has", " have", " had", " can")
_DENIALS = ((" not",), (" never",), (" not",), (" wrongly", " said", " to", " be"), (" not",))
_MOST_DISTANT = 250  # of a role


def of_semeval(path: Path) -> pl.DataFrame:
    """Entity-Destination and Other have no role."""
    rows = read_table(path, ["relation", "text"])
    texts, spans, roles = [], [], []
    for line, relation, marked in rows.iter_rows():
        if not (relation and (found := _MARKED.fullmatch(marked or ""))):
            raise InputError(path, "a row needs a relation, and a text with <e1> and <e2>", line)
        ends = [len("".join(found.groups()[:count])) for count in range(1, 5)]
        texts.append("".join(found.groups()))
        spans.append(((ends[0], ends[1]), (ends[2], ends[3])))
        role = OF_SEMEVAL.get(relation.partition("(")[0], NO_ROLE)
        roles.append(CONVERSE.get(role, role) if "(e2,e1)" in relation else role)
    return mentions_at(texts, spans).with_columns(role=pl.Series(roles))


def of_leads(leads: pl.DataFrame, labels: Path) -> pl.DataFrame:
    """`leads` has the rows of `in_leads`."""
    judged = read_table(labels, ["source", "word", "sentence", "role"]).drop("line")
    rows = leads.with_columns(checksums(leads["sentence"]), word="spelling")
    rows = rows.unique(["source", "word", "sentence"], keep="first", maintain_order=True)
    return rows.join(judged, ["source", "word", "sentence"], maintain_order="left").select(
        *MENTIONS, "role"
    )


def of_wordnet(leads: pl.DataFrame, closure: Closure) -> pl.DataFrame:
    """Distant supervision: a lead that names its subject's whole or part is taken to say so."""
    rows, parts = leads.filter("tied", pl.col("cue").is_not_null()), []
    is_place = pl.col("source_named") & pl.col("target_named")
    for relation, role in OF_RELATION.items():
        placed = {"part_of": "located_in", "has_part": "location_of"}.get(role, role)
        own = rows.filter(closure.holds(relation, rows))
        parts.append(
            own.with_columns(role=pl.when(is_place).then(pl.lit(placed)).otherwise(pl.lit(role)))
        )
    examples = pl.concat(parts).sort(checksums(pl.concat(parts)["sentence"]), maintain_order=True)
    return examples.filter(pl.int_range(pl.len()).over("role") < _MOST_DISTANT).select(
        *MENTIONS, "role"
    )


def denied(examples: pl.DataFrame) -> pl.DataFrame:
    """Some of those with a role, denied after a verb between the mentions. They have none."""
    rows = []
    for at, (tokens, *bounds) in enumerate(examples.remove(role=NO_ROLE).select(*MENTIONS).rows()):
        first_start, first_end, second_start, second_end = bounds
        verbs = [
            place + 1 for place in range(first_end, second_start) if tokens[place] in _AUXILIARIES
        ]
        if verbs and at % 4 == 0 and second_start - verbs[-1] < 5:
            denial = _DENIALS[at // 4 % len(_DENIALS)]
            tokens = [*tokens[: verbs[-1]], *denial, *tokens[verbs[-1] :]]
            rows.append(
                (
                    tokens,
                    first_start,
                    first_end,
                    second_start + len(denial),
                    second_end + len(denial),
                )
            )
    return pl.DataFrame(rows, MENTIONS, orient="row").with_columns(role=pl.lit(NO_ROLE))
