"""A recipe's own terms, as additions."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import polars as pl

from lexgraft.core.errors import InputError, NotFoundError
from lexgraft.core.rows import Row
from lexgraft.core.schemas import TERMS, Origin
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.naming import ClassFinder
from lexgraft.senses.adding.additions import Addition
from lexgraft.senses.adding.asserting import attached, classes_among, leads_to
from lexgraft.senses.adding.ids import term_ids
from lexgraft.senses.placing.new_classes import NewClasses
from lexgraft.senses.placing.placer import Placer
from lexgraft.senses.placing.terms import term_from
from lexgraft.sources.terms import lemma_of_term, pos_of_term
from lexgraft.text.keys import name_key
from lexgraft.text.tags import WORD_CLASSES

_SAME_SENSE = 0.5  # the cosine of two definitions of one word
_HAS_GENUS = pl.col("definition").is_not_null() & pl.col("pos").is_in(["n", "v"])


@dataclass(frozen=True)
class OwnTerms:
    rows: pl.DataFrame  # as `read_terms` gives them
    path: Path
    earlier: pl.DataFrame | None = None  # of the build whose ids to keep

    @property
    def defined(self) -> pl.DataFrame:
        """The nouns and verbs that have a definition."""
        return self._spelled.filter(_HAS_GENUS)

    @property
    def listed(self) -> pl.DataFrame:
        """The others, which only a list from `lexgraft terms` has. They fare as a corpus's do."""
        return self._spelled.remove(_HAS_GENUS)

    @property
    def _spelled(self) -> pl.DataFrame:
        return self.rows.with_columns(lemma_of_term(), pos_of_term(WORD_CLASSES))


def placed_terms(
    own: OwnTerms, added: Sequence[Addition], grafted: Tables, placer: Placer
) -> pl.DataFrame:
    """Rows of TERMS, which do not depend on the order of the file.

    `added` are Wikipedia's new synsets, and `grafted` the tables with them. A term is never only
    proposed: if its hypernym is in doubt, it goes under one that is not. If that is too
    general to say anything, it goes under the likeliest sense of the genus that the user gave.
    """
    columns = ["lemma", "pos", "definition"]
    rows = own.defined.sort(*columns, "hypernym", nulls_last=True)
    rows = rows.unique(columns, keep="first", maintain_order=True).rename({"hypernym": "named"})
    terms = [term_from(*row) for row in rows.select(columns).rows()]
    places = placer.place(terms, readings := placer.read(terms))
    as_given = pl.when(pl.col("is_genus") & ~pl.col("is_assertable"))
    places = places.with_columns(
        safe_target=as_given.then("target").otherwise("safe_target"),
        safe_confidence=as_given.then("confidence").otherwise("safe_confidence"),
    )
    rows = rows.with_columns(
        id=pl.Series(term_ids(rows.select(columns).rows(), own.earlier), dtype=pl.String),
        merged_into=places["target"].set((places["operation"] != "merge").fill_null(True), None),
        hypernym=places["safe_target"],
        confidence=places["safe_confidence"],
    )
    twins = _twins_among(rows, added, placer.inventory.encoder)
    rows = rows.with_columns(
        merged_into=pl.when(pl.col("named").is_null()).then(pl.coalesce("merged_into", twins))
    )
    for line in rows.filter(pl.col("hypernym").is_null() & pl.col("named").is_null())["line"]:
        raise InputError(own.path, "the wordnet has no place for this term", line)

    standing = _with_named_hypernyms(
        rows, {one.synset: one.hypernym for one in added}, own.path, grafted
    )
    additions = list(map(addition_of, rows.to_dicts()))
    classes = [
        *NewClasses.of_build(
            Inventory(grafted, placer.inventory.encoder), placer.inventory
        ).classes,
        *classes_among(additions, places["target"].to_list()),
    ]
    places = NewClasses(classes, placer.inventory).beside(places, terms, readings)
    apart = rows["merged_into"].is_null()
    placed = attached(
        list(compress(additions, apart)),
        places.filter(apart).with_columns(is_assertable=True),
        placer.least,
        standing,
    )
    found = [
        (one.synset, standing[one.synset], 1.0)
        if one.synset in standing
        else (one.synset, one.hypernym, one.hypernym_confidence)
        for one in placed
    ]
    schema = {name: TERMS.columns[name] for name in ("id", "hypernym", "confidence")}
    return TERMS.conform(rows.update(pl.DataFrame(found, schema, orient="row"), on="id"))


def _with_named_hypernyms(
    rows: pl.DataFrame, parents: dict[str, str | None], path: Path, grafted: Tables
) -> dict[str, str | None]:
    """`parents`, with those that the file names. A word means one of its own terms, if it can."""
    terms, find_class = defaultdict(list), ClassFinder(grafted)
    for row in rows.to_dicts():
        if not term_from(row["lemma"], row["pos"], row["definition"]).is_name:
            terms[name_key(row["lemma"]), row["pos"]].append(row["merged_into"] or row["id"])
    for row in rows.drop_nulls("named").to_dicts():
        named = [one for one in terms[name_key(row["named"]), row["pos"]] if one != row["id"]]
        if len(named) > 1:
            raise InputError(
                path, f"the hypernym {row['named']!r} is several of these terms", row["line"]
            )
        try:
            parent = named[0] if named else find_class(row["named"], row["pos"])
        except NotFoundError as error:
            raise InputError(path, str(error), row["line"]) from None
        if leads_to(parent, row["id"], parents):
            raise InputError(
                path, "with this hypernym the term would be a kind of itself", row["line"]
            )
        parents[row["id"]] = parent
    return parents


def addition_of(term: Row) -> Addition:
    """What a row of TERMS adds: a synset, or a lemma to the one that it is merged into."""
    lemma, pos = term["lemma"], term["pos"]
    if term["merged_into"]:
        return Addition(term["merged_into"], pos, [lemma], None, 1.0, origin=Origin.USER)
    return Addition(
        term["id"],
        pos,
        [lemma],
        term["definition"],
        confidence=1.0,
        hypernym=term["hypernym"],
        hypernym_confidence=term["confidence"],
        is_instance=term_from(lemma, pos, term["definition"]).is_name,
        origin=Origin.USER,
    )


def _twins_among(terms: pl.DataFrame, added: Sequence[Addition], encoder: Encoder) -> pl.Series:
    """For each term, the synset that has just been `added` with its lemma and a like definition."""
    namesakes = defaultdict(list)
    for one in added:
        for lemma in one.lemmas:
            namesakes[lemma.lower(), one.pos].append(one)

    def twin(term: Row) -> str | None:
        if term["merged_into"] or not (
            others := namesakes.get((term["lemma"].lower(), term["pos"]))
        ):
            return None
        vectors = encoder([term["definition"], *(one.definition or "" for one in others)])
        cosines = vectors[1:] @ vectors[0]
        return others[cosines.argmax()].synset if cosines.max() >= _SAME_SENSE else None

    return pl.Series(map(twin, terms.to_dicts()), dtype=pl.String)
