"""Which words a searcher must not be offered: slurs, and dated names for groups of people.

A wordnet marks only some of them. So a word for a group must be shown to be plain and current.
"""

import polars as pl

from lexgraft.core.schemas import EDGES, IS_ADDED, LINKS, SENSES, SYNSETS, USAGE, Origin
from lexgraft.core.tables import Table, Tables
from lexgraft.lexicon.hierarchy import Hierarchy

SENSITIVE = Table(  # the senses that are marked as offensive, or that name a group of people
    "sensitive",
    {
        "word": pl.String,
        "synset": pl.String,
        "usage": pl.Float64,
        "offensive": pl.Boolean,
        "may_be_offered": pl.Boolean,
    },
    order=("word", "synset"),
)

_USAGE_DOMAINS = ("ethnic slur", "disparagement", "derogation", "obscenity", "vulgarism")
_SLIGHTING = "offensive|derogator|disparag|pejorativ|obscene|vulgar|insulting|contemptuous|racist"
_LABEL = (
    rf"(?i)\b(?:{_SLIGHTING})\w*\)?(?: \w+){{0,3}} (?:term|name|word|slang|expression|reference)s?"
    r"(?: (?:for|of|to|used|applied|that|referring)\b|[,.;]|$)"
    rf"|\((?:[^()]* )?(?:{_SLIGHTING})\w*(?:[,;] [^()]*)?\)|\b(?:ethnic|racial|homophobic) slur"
    r"|\b(?:considered|regarded as|seen as|used(?: as an?| in an?)?) (?:\w+ ){0,3}"
    rf"(?:{_SLIGHTING})"
)
_OF_RACE = r"\b(?:racial\w*|(?:negro|\w+oid) race|races of|homosexual)\b"
_PEOPLE = ("person", "people", "race", "ethnic group")
# These branches say what somebody does, and not what they were born as or believe.
_ROLES = (
    *("worker", "professional", "communicator", "creator", "leader", "ruler", "scientist"),
    *("entertainer", "intellectual", "contestant", "capitalist", "expert", "engineer", "owner"),
    *("traveler", "relative", "juvenile", "enrollee", "friend", "peer", "consumer", "preserver"),
    *("adjudicator", "explorer", "combatant", "criminal", "killer", "applicant", "acquirer"),
    *("computer user", "good person", "domestic partner", "authority", "party", "perceiver"),
    *("neighbor", "patient", "victim", "prisoner", "candidate", "spouse", "follower", "celebrity"),
)
_LEAD_CHARACTERS = 300
_LEAST_PAGES, _LEAST_OF_COMMONEST = 100, 0.004  # the second is of the build's most used sense
_LEAST_OF_SYNSET = 0.5  # of the pages of its commonest word


def find_sensitive(tables: Tables) -> pl.DataFrame:
    synsets, edges = tables.read(SYNSETS), tables.scan(EDGES).drop("snippets").collect()
    edges = edges.filter(pl.col("origin") != Origin.MINED)
    articles = tables.read(LINKS).filter(position=1).unique("synset", keep="first")
    lead = pl.col("description").str.head(_LEAD_CHARACTERS)
    senses = (
        tables.read(SENSES)
        .select("synset", "word", "pos", "position", "rank")
        .unique(["synset", "word"], keep="first", maintain_order=True)
        .join(tables.read(USAGE), ["word", "synset"])
        .join(
            synsets.select("definition", "lexfile", synset="id", is_new=IS_ADDED), "synset", "left"
        )
        .join(articles.select("synset", "title", lead=lead), "synset", "left")
    )
    senses = senses.with_columns(offensive=_is_marked(senses, edges))
    groups = _groups(senses, edges)
    names_group = pl.col("synset").is_in(groups.implode())
    senses = senses.with_columns(may_be_offered=~pl.col("offensive") & _is_plain())
    dated = senses.filter(names_group, ~pl.col("may_be_offered"))["word"]
    describes_group = _describes(groups, dated, senses, edges)
    return SENSITIVE.conform(senses.filter(pl.col("offensive") | names_group | describes_group))


def without_unfit(senses: pl.LazyFrame, sensitive: pl.DataFrame) -> pl.LazyFrame:
    """The rows whose `word` may be offered in the sense of their `synset`."""
    unfit = sensitive.lazy().filter(~pl.col("may_be_offered"))
    return senses.join(unfit, ["word", "synset"], "anti", maintain_order="left")


def _is_marked(senses: pl.DataFrame, edges: pl.DataFrame) -> pl.Expr:
    """By a usage domain, by its gloss, or by the article that it is the title of."""
    domains = senses.filter(pl.col("word").is_in(_USAGE_DOMAINS))["synset"].implode()
    labelled = edges.filter(pl.col("target").is_in(domains), relation="exemplifies")
    marks = (
        labelled.select(
            pl.concat_str("source", pl.col("source_lemma").str.to_lowercase(), ignore_nulls=True)
        )
        .to_series()
        .implode()
    )
    is_subject = pl.col("is_new") | pl.col("title").str.to_lowercase().str.starts_with(
        pl.col("word")
    )
    return pl.any_horizontal(
        pl.col("synset").is_in(marks),
        pl.concat_str("synset", "word").is_in(marks),
        pl.col("definition").str.contains(_LABEL),
        is_subject & pl.col("lead").str.contains(_LABEL),
    ).fill_null(False)


def _groups(senses: pl.DataFrame, edges: pl.DataFrame) -> pl.Series:
    """The kinds of people, but for named persons and for roles."""
    hierarchy = Hierarchy(edges.filter(relation="hypernym"))
    is_of_people = (pl.col("rank") == 1) & (pl.col("word") != "race") | pl.col(
        "lexfile"
    ).eq_missing("noun.group")
    tops = senses.filter(pl.col("word").is_in(_PEOPLE), is_of_people, pos="n")["synset"]
    people = hierarchy.descendants(*tops).keys() - set(tops)
    roles = senses.filter(pl.col("word").is_in(_ROLES), pl.col("synset").is_in(people), position=1)
    return pl.Series(list(people - hierarchy.descendants(*roles["synset"]).keys()), dtype=pl.String)


def _describes(
    groups: pl.Series, dated: pl.Series, senses: pl.DataFrame, edges: pl.DataFrame
) -> pl.Expr:
    """Whether it is an adjective of race or sexuality, or one that repeats a `dated` noun."""
    synset = pl.col("synset")

    def with_similar(synsets: pl.Series) -> pl.Expr:
        near = edges.filter(pl.col("target").is_in(synsets.implode()), relation="similar")
        return synset.is_in(pl.concat([synsets, near["source"]]).implode())

    of_race = senses.filter(pl.col("definition").str.contains(_OF_RACE))["synset"]
    derived = edges.filter(pl.col("target").is_in(groups.implode()), relation="derivation")
    repeats = with_similar(derived["source"]) & pl.col("word").is_in(dated.implode())
    return pl.col("pos").is_in(["a", "s"]) & (with_similar(of_race) | repeats)


def _is_plain() -> pl.Expr:
    """Much used in the text, and in its synset's article too, since the text may be old."""
    pages = pl.col("pages")
    opening = pl.concat_str("title", "lead", separator=" ", ignore_nulls=True).str.to_lowercase()
    return pl.all_horizontal(
        pages >= pl.max_horizontal(_LEAST_PAGES, _LEAST_OF_COMMONEST * pages.max()),
        pages >= _LEAST_OF_SYNSET * pages.max().over("synset"),
        opening.str.contains(pl.col("word"), literal=True),
    ).fill_null(False)
