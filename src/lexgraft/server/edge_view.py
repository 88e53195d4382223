"""All that the explorer shows of an edge: `show --edge`, with the addresses of its pages."""

import polars as pl

from lexgraft.apps.words.explain import find_edges
from lexgraft.apps.words.walking import outlines
from lexgraft.core.rows import Row
from lexgraft.evidence.citations import cite
from lexgraft.evidence.glosses import glossed_synset
from lexgraft.server.service import Edition

_QUOTATION = {"page": pl.String, "text": pl.String}


def edge_view(edition: Edition, edge_id: str) -> Row:
    [edge] = edition.ontology.explain(edge_id)
    snippets, pages = _cited(edge, edition)
    if edition.withholds:
        [published] = find_edges(edition.tables, edition.lookup, edge_id, None).to_dicts()
        edge |= {
            "note": edge["note"] and edge["note"].replace(edge["evidence"], published["evidence"]),
            "pattern": published["pattern"],
            "evidence": published["evidence"],
        }
    glossed = {one["glossed"] for one in (*snippets, *pages) if one["glossed"]}
    return edge | {
        "snippets": snippets,
        "pages": pages,
        "withheld": (len(snippets), len(pages)) != (len(edge["snippets"]), len(edge["pages"])),
        "synsets": outlines(edition.tables, {edge["source"], edge["target"], *glossed}),
    }


def _cited(edge: Row, edition: Edition) -> tuple[list[Row], list[Row]]:
    """Those snippets and pages that may be quoted, each with its `url` or its `glossed` synset.

    They come from the index, which holds the private texts too.
    """
    # Two wikis may share a title, and a snippet tells which is meant. Any page holds "".
    texts = {snippet["page"]: snippet["text"] for snippet in edge["snippets"]}
    pages = [{"page": page, "text": texts.get(page, "")} for page in edge["pages"]]
    quotations = pl.DataFrame([*edge["snippets"], *pages], _QUOTATION).unique()
    build = edition.build
    cited = cite(build.tables, build.step("pages"), build.has_own_index, quotations)
    if edition.withholds:
        cited = cited.filter(~pl.col("private"))
    links = cited.select(*_QUOTATION, "url", glossed=glossed_synset(pl.col("page")))
    found = {(row["page"], row["text"]): row for row in links.to_dicts()}

    def linked(rows: list[Row]) -> list[Row]:
        return [row | link for row in rows if (link := found.get((row["page"], row["text"])))]

    return linked(edge["snippets"]), linked(pages)
