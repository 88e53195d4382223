"""What each named maker makes. In a query, a firm's name often stands for its products."""

import polars as pl

from lexgraft.core.schemas import ARTICLES, EDGES, FORMS, SENSES, USAGE
from lexgraft.core.tables import Table, Tables
from lexgraft.evidence.protocol import Evidence

WORKS = Table(
    "works",
    {
        "maker": pl.String,  # a synset
        "name": pl.String,
        "passages": pl.Int64,  # that name both
    },
    order=("maker", "name"),
)

_MAKING = "made|built|created|designed|developed|manufactured|marketed|produced|sold|written"
_NAME = r"\p{Lu}[\w&'-]*(?: \p{Lu}[\w&'-]*){0,3}"
# Within the first sentence: "The X is a ... made by Y".
_MADE_BY = (
    rf"^([^.]{{0,200}}?\b(?:is|are|was) (?:an?|the) [^.]{{0,120}}?(?:{_MAKING})) by "
    rf"(?:the (?:\w+ )?company )?({_NAME})"
)
_FEWEST_PASSAGES = 2
_MOST_WORKS = 20  # of one maker


def find_works(tables: Tables, evidence: Evidence) -> pl.DataFrame:
    """Rows of WORKS, from the articles that open by naming a maker that the build knows."""
    made = pl.col("lead").str.extract_groups(_MADE_BY).struct.rename_fields(["opening", "by"])
    works = (
        tables.scan(ARTICLES)
        .filter(pl.col("lead").str.contains(" by ", literal=True))
        .select(made.struct.unnest(), name=pl.col("title").str.replace(r" \(.*", ""))
        .with_columns(word=pl.col("by").str.to_lowercase().str.replace(r" (?:inc|ltd|co)$", ""))
        .join(_makers(tables), on="word")
        .collect(engine="streaming")
        .sort("maker", "name", "opening")
        .unique(["maker", "name"], keep="first", maintain_order=True)
    )
    pairs = works.select(first=pl.col("name").str.to_lowercase(), second="word")
    works = works.with_columns(evidence.joint_counts(pairs)["passages"], name=_as_written(tables))
    passages = pl.col("passages")
    place = passages.rank("ordinal", descending=True).over("maker")
    return WORKS.conform(works.filter(passages >= _FEWEST_PASSAGES, place <= _MOST_WORKS))


def _makers(tables: Tables) -> pl.LazyFrame:
    """Each `word` that is a name, with the most used of the instances that it names."""
    instances = tables.scan(EDGES).filter(relation="instance_hypernym").select(synset="source")
    return (
        tables.scan(SENSES)
        .join(instances, on="synset", how="semi")
        .join(tables.scan(USAGE), on=["word", "synset"])
        .group_by("word")
        .agg(maker=pl.col("synset").sort_by(-pl.col("usage"), "synset").first())
    )


def _as_written(tables: Tables) -> pl.Expr:
    """A title cannot start with a small letter, and one that is a common word needs its maker."""
    name = pl.col("name")
    small = name.str.head(1).str.to_lowercase() + name.str.slice(1)
    is_in_opening = pl.col("opening").str.contains(small, literal=True)
    common = tables.read(FORMS)["form"].implode()
    return (
        pl.when(name.str.contains(r"^\p{Lu}{2}") & is_in_opening)
        .then(small)
        .when(name.str.to_lowercase().is_in(common))
        .then(pl.format("{} {}", "by", name))
        .otherwise(name)
    )
