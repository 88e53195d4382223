"""Finding the page that each snippet was cut from. Two sources may share a title."""

from pathlib import Path

import polars as pl

from lexgraft.core.schemas import ARTICLES, CITATIONS, CREDITS, EDGES, IS_PRIVATE, LINKS
from lexgraft.core.tables import Tables
from lexgraft.evidence.glosses import gloss_title, is_gloss_title
from lexgraft.lexicon.private import privately_defined
from lexgraft.sources.pages.spans import texts_titled
from lexgraft.sources.wikipedia.titles import page_url


def quoted(tables: Tables) -> pl.DataFrame:
    """The `page` and `text` of each snippet of the edges."""
    snippets = tables.scan(EDGES).select("snippets").filter(pl.col("snippets").list.len() > 0)
    return snippets.explode("snippets").unnest("snippets").unique().collect()


def cite(
    tables: Tables, pages: Path, has_own_index: bool, snippets: pl.DataFrame | None = None
) -> pl.DataFrame:
    """Rows of CITATIONS, for `snippets` or else the edges'. `pages` is the folder of that step.

    A snippet that no page holds is from a snapshot or from the user's `own_index` in OpenSearch,
    whose texts are not kept. It is private if any of the build's text is.
    """
    snippets, credits = quoted(tables) if snippets is None else snippets, tables.read(CREDITS)
    sources = credits.select(source="name", home="url", private=IS_PRIVATE).unique()
    titles = snippets["page"].unique()
    leads = tables.read(LINKS).select("title", "source", "url", text="description")
    parts = [_holding(snippets, texts) for texts in texts_titled(titles, pages)]
    found = pl.concat([_holding(snippets, leads), *parts]).join(sources, "source")
    found = _addressed(found, tables).sort("private", "url", nulls_last=True)

    is_gloss = is_gloss_title(pl.col("page"))
    private_glosses = pl.select(gloss_title(pl.lit(privately_defined(tables)))).to_series()
    others = snippets.join(found, ["page", "text"], "anti").with_columns(
        private=pl.when(is_gloss)
        .then(pl.col("page").is_in(private_glosses.implode()))
        .otherwise(has_own_index or bool(sources["private"].any()))
    )
    dated = credits.join(Tables([pages]).read(CREDITS), ["name", "kind"], "anti")
    homes = dated.filter(kind="corpus")["url"].unique().to_list()
    if len(homes) == 1 and not has_own_index:
        urls = [_in_wiki(homes[0], page) for page in others["page"]]
        others = others.with_columns(url=pl.when(~is_gloss).then(pl.Series(urls, dtype=pl.String)))
    rows = pl.concat(map(CITATIONS.conform, (found, others)))
    return rows.unique(["page", "text"], keep="first", maintain_order=True)


def _holding(snippets: pl.DataFrame, texts: pl.DataFrame) -> pl.DataFrame:
    """Each snippet with the `source` and `url` of those texts of its title that hold it."""
    # A snippet has lost whatever looks like a footnote mark, and may start or end within one.
    words = pl.col("text").str.replace_all(r"\[\w+\]|^\w*\]|\[\w*$", "").str.replace_all("  +", " ")
    pages = texts.select("source", "url", page="title", whole=words)
    holds = pl.col("whole").str.contains(words, literal=True)
    return snippets.join(pages, "page").filter(holds).drop("whole")


def _addressed(found: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """The texts of a build of format 1 have no address of their own."""
    unknown = found.filter(pl.col("url").is_null())["page"].implode()
    articles = tables.scan(ARTICLES).filter(pl.col("title").is_in(unknown))
    known = articles.select("source", page="title", stated="url").collect()
    in_wiki = [_in_wiki(*row) for row in found.select("home", "page").iter_rows()]
    return (
        found.with_columns(in_wiki=pl.Series(in_wiki, dtype=pl.String))
        .join(known, ["source", "page"], "left")
        .with_columns(url=pl.coalesce("url", "stated", "in_wiki"))
    )


def _in_wiki(home: str | None, title: str) -> str | None:
    return page_url(home and f"{home}wiki/", title)
