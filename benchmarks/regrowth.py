"""Score new senses against editors' own work: cut synsets, vital articles, and later additions."""

import argparse
from dataclasses import replace
from io import BytesIO
from lzma import decompress
from pathlib import Path

import polars as pl
from timing import DATA

from lexgraft.core.edges import UPWARD
from lexgraft.core.schemas import ARTICLES, EDGES, FORMS, LINKS, PROPOSALS, SENSES, SYNSETS
from lexgraft.core.tables import Tables
from lexgraft.evidence.index.reading import LocalIndex
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.lexicon.inventory import Inventory
from lexgraft.pipeline.readers import Readers
from lexgraft.pipeline.recipe import load_recipe
from lexgraft.pipeline.running import run_steps
from lexgraft.senses.grafting import Wishes, graft_senses
from lexgraft.senses.placing.terms import term_from
from lexgraft.training.builds import reference_sources
from lexgraft.training.gold import read_gold
from lexgraft.training.senses.examples import regrowth_rows
from lexgraft.training.senses.wu_palmer import WuPalmer

VITAL = DATA / "wikipedia/enwiki-2026"
_NO_CONCEPT = r"^(?:History|Lists?|Timeline) of |^\d+s?(?: BC)?$|^\d+\w\w (?:century|millennium)"


def sources(work: Path) -> Readers:
    """The reference build's, but for the vital articles."""
    given = reference_sources(DATA)
    recipe = load_recipe("starter").reading(
        [one for one in given["wikipedia"] if one != VITAL], given["corpus"]
    )
    return Readers(
        run_steps(replace(recipe, wikidata=tuple(given["wikidata"])), work, "taxonomy"), {}
    )


def grafted(readers: Readers, cut: list[str]) -> Tables:
    """What the senses step adds to the wordnet without some of its leaves."""
    senses = readers.tables.read(SENSES).remove(pl.col("synset").is_in(cut))
    words = senses.lazy().select("word")
    tables = readers.tables.amended(
        {
            SYNSETS: lambda rows: rows.remove(pl.col("id").is_in(cut)),
            SENSES: lambda _: senses.lazy(),
            EDGES: lambda rows: rows.remove(
                pl.any_horizontal(pl.col("source", "target").is_in(cut))
            ),
            FORMS: lambda rows: rows.join(words, "word", "semi", maintain_order="left"),
        }
    )
    evidence = LocalIndex(readers.steps["index"], tables.read(FORMS))
    return Tables([], graft_senses(Inventory(tables, readers.encoder), evidence, Wishes()))


def regrowth(readers: Readers) -> None:
    """*Near* is the old parent, one of two ancestors above it, or a child of it."""
    wordnet = Inventory(readers.tables, readers.encoder, readers.steps["taxonomy"])
    old = Hierarchy(readers.tables.read(EDGES))
    cuts = {
        name: regrowth_rows(
            read_gold(DATA / f"alignment/{name}-dev.tsv", readers.tables), wordnet, old
        )
        for name in ("nouns", "instances")
    }
    added = grafted(readers, [synset for rows in cuts.values() for synset in rows["synset"]])
    upward = added.read(EDGES).filter(pl.col("relation").is_in(UPWARD))
    new = Hierarchy(upward)
    found = dict(added.read(LINKS)["title", "synset"].rows())

    def is_near(synset: str, gone: str) -> bool:
        """A new hypernym stands for the first old one above it."""
        target, parents = list(new.ancestors(synset))[-1], old.parents[gone]
        return (
            old.ancestors(*parents).get(target, 3) <= 2
            or old.descendants(*parents).get(target) == 1
        )

    for name, rows in cuts.items():
        back = [
            (found[title], gone)
            for title, gone in rows["title", "synset"].rows()
            if found.get(title) in new.parents
        ]
        matched = sum(title in found for title in rows["title"]) - len(back)
        proposed = rows["title"].is_in(added.read(PROPOSALS)["title"].implode()).mean()
        near = sum(is_near(*one) for one in back) / len(back)
        print(
            f"{rows.height} {name}: {len(back) / rows.height:.0%} back, {near:.0%} of those near;",
            end=" ",
        )
        print(f"{proposed:.0%} proposed; {matched / rows.height:.1%} matched to something else")


def vital_articles(readers: Readers) -> None:
    lines = decompress((VITAL / "vital-leads.jsonl.xz").read_bytes())
    simple = readers.tables.read(ARTICLES).filter(source="simplewiki-2017")
    titles = pl.read_ndjson(BytesIO(lines)).join(simple, "title", "semi")["title"]
    titles, added = titles.filter(~titles.str.contains(_NO_CONCEPT)), grafted(readers, [])
    shares = (
        titles.is_in(added.read(table)["title"].implode()).mean() for table in (LINKS, PROPOSALS)
    )
    print(
        "{:,} vital articles: {:.1%} have a synset, and {:.1%} are proposed".format(
            len(titles), *shares
        )
    )


def later_additions(readers: Readers) -> None:
    """Placing what the Open English WordNet of 2024 added, against its nearest old ancestors."""
    text = decompress((DATA / "taxonomy/oewn-2024-additions.tsv.xz").read_bytes())
    rows = pl.read_csv(text, separator="\t", quote_char=None, infer_schema=False)
    rows = rows.filter(pos="n").drop_nulls(["pwn30_anchors", "definition"])
    terms = [
        term_from(lemmas.split("|")[0], "n", text)
        for lemmas, text in rows["lemmas", "definition"].rows()
    ]
    targets = readers.placer.place(terms, readers.placer.read(terms))["target"]
    similarity = WuPalmer(Hierarchy(readers.tables.read(EDGES)))
    scores = [
        max(similarity(target, anchor) for anchor in anchors.split("|"))
        for target, anchors in zip(targets, rows["pwn30_anchors"], strict=True)
    ]
    is_gendered = (
        pl.col("parent_lemmas")
        .str.contains(r"(?:^|\|)(?:wo)?man(?:$|\|)")
        .alias("gendered job titles")
    )
    score = pl.col("score")
    figures = rows.with_columns(score=pl.Series(scores)).group_by(is_gendered)
    print(figures.agg(nouns=pl.len(), wu_palmer=score.mean(), exact=(score == 1).mean()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the pages and their index")
    prepared = sources(parser.parse_args().work)
    for measure in (regrowth, vital_articles, later_additions):
        measure(prepared)
