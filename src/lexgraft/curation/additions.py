"""What a build added to its wordnet, each addition as a statement that a person can judge.

A row has a `subject`, `relation` and `object` in words, and `uses`: the pages of a sense, or the
passages of an edge. `articles` has the titles of its new synsets, by which they can be found again.
"""

from collections.abc import Sequence

import polars as pl

from lexgraft.core.edges import MAIN_LINKS, SYNONYM, UPWARD, one_per_id
from lexgraft.core.ids import match_id, new_synset_id, term_id
from lexgraft.core.roles import with_roles
from lexgraft.core.schemas import (
    EDGES,
    IS_ADDED,
    LINKS,
    PROPOSALS,
    SENSES,
    SYNSETS,
    TERMS,
    USAGE,
    WEIGHTS,
    Origin,
)
from lexgraft.core.tables import Tables

DESCRIBES = "describes"  # no edge: what an article does to the synset that it is matched to

_LEMMAS_OF_AN_END = 3
_LONG_LEAD = r"^(.{200}\S*) .*"


def new_senses(tables: Tables) -> pl.DataFrame:
    """`confidence` is that both the sense and its hypernym, or main link, are right."""
    grafted = (
        tables.scan(EDGES)
        .filter(
            pl.col("relation").is_in([*UPWARD, *MAIN_LINKS]),
            IS_ADDED,
            pl.col("origin") != Origin.MINED,
        )
        .drop("source_lemma", "target_lemma")
        .sort("source", -pl.col("confidence"), "target")
        .unique("source", keep="first", maintain_order=True)
    )
    uses = tables.scan(USAGE).group_by(source="synset").agg(uses=pl.col("pages").max())
    rows = _with_ends(grafted.join(uses, on="source", how="left").collect(), tables)
    return rows.filter("source_is_new").select(
        "relation",
        "target",
        kind=pl.lit("sense"),
        id="source",
        subject=pl.col("source_lemmas").list.join(" | "),
        object=_named("target"),
        description="source_definition",
        meanings="target_definition",
        confidence=pl.col("source_confidence") * pl.col("confidence"),
        uses=pl.col("uses").fill_null(0),
        articles="source_title",
    )


def proposed_senses(tables: Tables) -> pl.DataFrame:
    """Each under its likeliest hypernym, with the `alternatives` in words and ids."""
    proposals = tables.read(PROPOSALS)
    lemmas = tables.read(SENSES).filter(position=1).select("lemma", alternatives="synset")
    others = proposals.select("id", "alternatives").explode("alternatives")
    ordered = others.join(lemmas, "alternatives", maintain_order="left")
    named = pl.format("{} ({})", "lemma", "alternatives")
    alternatives = ordered.group_by("id").agg(alternatives=named.str.join("; "))
    rows = proposals.drop("alternatives").join(alternatives, "id", "left")
    return _with_ends(rows.rename({"hypernym": "target"}), tables, ["target"]).select(
        "relation",
        "target",
        kind=pl.lit("sense"),
        id="id",
        subject=pl.col("lemmas").list.join(" | "),
        object=_named("target"),
        description="definition",
        meanings="target_definition",
        confidence="confidence",
        uses="pages",
        articles="title",
        alternatives="alternatives",
    )


def lent_senses(tables: Tables) -> pl.DataFrame:
    """The lemmas that articles lent to the wordnet's synsets, each with an `id` to decide it by."""
    old = tables.scan(SYNSETS).filter(~IS_ADDED).select(synset="id")
    links = tables.scan(LINKS).filter(position=1).select("synset", "title", "confidence")
    lent = (
        tables.scan(SENSES)
        .filter(origin=Origin.WIKIPEDIA)
        .join(old, "synset")
        .join(links, "synset")
        .collect()
    )
    ids = [new_synset_id(f"{word}#{title}") for word, title in lent["word", "title"].rows()]
    return lent.with_columns(id=pl.Series(ids, dtype=pl.String))


def lent_lemmas(tables: Tables) -> pl.DataFrame:
    lent = lent_senses(tables).rename({"synset": "target"})
    return _as_synonyms(lent.with_columns(definition=pl.lit(None, pl.String)), tables)


def matched_links(tables: Tables) -> pl.DataFrame:
    """The rows of LINKS for the wordnet's synsets, each with an `id` to decide it by."""
    old = tables.scan(SYNSETS).filter(~IS_ADDED).select(synset="id")
    links = tables.scan(LINKS).join(old, "synset").collect()
    ids = [match_id(*row) for row in links["title", "synset"].rows()]
    return links.with_columns(id=pl.Series(ids, dtype=pl.String))


def matches(tables: Tables) -> pl.DataFrame:
    uses = tables.scan(USAGE).group_by("synset").agg(uses=pl.col("pages").max()).collect()
    links = matched_links(tables).join(uses, "synset", "left").rename({"synset": "target"})
    return _with_ends(links, tables, ["target"]).select(
        pl.lit(DESCRIBES).alias("relation"),
        "target",
        kind=pl.lit("match"),
        id="id",
        subject="title",
        object=_named("target"),
        description=pl.col("description")
        .str.replace_all(r"\s+", " ")
        .str.replace(_LONG_LEAD, "$1 …"),
        meanings="target_definition",
        confidence="confidence",
        uses=pl.col("uses").fill_null(0),
        articles="title",
    )


def own_terms(tables: Tables) -> pl.DataFrame:
    """The TERMS table. A build of format 1 has none, and shows its terms only as senses."""
    if (terms := tables.read(TERMS)).height:
        return terms
    synsets = tables.read(SYNSETS).filter(origin=Origin.USER).select("definition", synset="id")
    senses = (
        tables.read(SENSES)
        .filter(origin=Origin.USER)
        .join(synsets, "synset", "left", maintain_order="left")
    )
    ids = pl.Series(
        [term_id(*row) for row in senses.select("lemma", "pos").rows()], dtype=pl.String
    )
    is_merged = pl.col("definition").is_null()
    return TERMS.conform(
        senses.with_columns(
            id=pl.when(is_merged).then(ids).otherwise("synset"),
            merged_into=pl.when(is_merged).then("synset"),
        )
    )


def merged_terms(tables: Tables) -> pl.DataFrame:
    """The user's terms that joined a synset, each under the id that its own would have."""
    terms = (
        own_terms(tables).drop_nulls("merged_into").unique("id", keep="first", maintain_order=True)
    )
    word = pl.col("lemma").str.to_lowercase()
    return _as_synonyms(terms.with_columns(target="merged_into", word=word), tables)


def _as_synonyms(rows: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    uses = tables.scan(USAGE).select("word", target="synset", uses="pages").collect()
    return _with_ends(rows.join(uses, ["word", "target"], "left"), tables, ["target"]).select(
        pl.lit(SYNONYM).alias("relation"),
        "target",
        kind=pl.lit("sense"),
        id="id",
        subject="lemma",
        object=_named("target"),
        description="definition",
        meanings="target_definition",
        confidence=pl.col("confidence").fill_null(0.5),
        uses=pl.col("uses").fill_null(0),
        articles=pl.lit(None, pl.String),
    )


def mined_edges(tables: Tables) -> pl.DataFrame:
    mined = one_per_id(tables.scan(EDGES).filter(origin=Origin.MINED).collect())
    mined = with_roles(mined, tables)
    weights = tables.scan(WEIGHTS).select("id", uses="passages").collect()
    titles = [pl.col(f"{end}_title").fill_null("") for end in ("source", "target")]
    return _with_ends(mined.join(weights, on="id", how="left"), tables).select(
        "relation",
        "target",
        kind=pl.lit("edge"),
        id="id",
        subject=_named("source"),
        object=_named("target"),
        description="pattern",
        meanings=pl.concat_str(
            pl.format("X {} Y. ", "role"),
            pl.format("X: {}. Y: {}", "source_definition", "target_definition"),
            ignore_nulls=True,
        ),
        confidence="confidence",
        uses=pl.col("uses").fill_null(0),
        articles=pl.concat_str(titles, separator="|").replace("|", None),
    )


def _named(end: str) -> pl.Expr:
    return pl.col(f"{end}_lemmas").list.head(_LEMMAS_OF_AN_END).list.join(", ")


def _with_ends(
    edges: pl.DataFrame, tables: Tables, ends: Sequence[str] = ("source", "target")
) -> pl.DataFrame:
    lemmas = tables.scan(SENSES).group_by(id="synset").agg(pl.col("lemma").sort_by("position"))
    titles = tables.scan(LINKS).filter(position=1).select("title", id="synset")
    synsets = (
        tables.scan(SYNSETS)
        .join(lemmas, on="id", how="left")
        .join(titles, on="id", how="left")
        .select(
            "id",
            "confidence",
            pl.col("definition").fill_null(""),
            pl.when(IS_ADDED).then("title"),
            lemmas="lemma",
            is_new=IS_ADDED,
        )
        .collect()
    )
    for end in ends:
        traits = synsets.select(pl.all().name.prefix(f"{end}_"))
        edges = edges.join(traits, left_on=end, right_on=f"{end}_id")
    return edges
