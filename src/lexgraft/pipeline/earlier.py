"""What a build takes over from earlier ones, so that ids and decisions last."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.core.progress import log
from lexgraft.core.schemas import ARTICLES, ENTRIES, LINKS, PAGE_ITEMS, REDIRECTS, SENSES, SYNSETS
from lexgraft.core.tables import Tables
from lexgraft.pipeline.checksums import damaged_file
from lexgraft.pipeline.folder import ASIDE, DRAFT, MANIFEST, Build, DamagedError, open_build


def earlier_builds(keep_ids: Path | None, out: Path) -> list[Build]:
    """The one that `keep_ids` names, and then the one that is about to be replaced."""
    builds = []
    is_own = keep_ids is not None and keep_ids.resolve() == out.resolve()
    try:
        if keep_ids and not is_own:
            builds.append(open_build(keep_ids, only="senses"))
            keep_ids = None
        if (out / MANIFEST).exists():
            builds.append(open_build(out, only="senses"))
    except DamagedError as error:  # whose own advice, to build again, would lead in a circle
        if keep_ids:
            cause = (
                "it is missing or damaged, and keep_ids needs it. Restore it, or leave that key out"
            )
            raise InputError(error.file, cause) from None
        log.info("%s is damaged, so new synsets take their ids afresh", error.file)
    return builds


def earlier_links(builds: Sequence[Build], pages: Tables) -> pl.DataFrame:
    """The titles of the new synsets, and the titles that those have by redirect or by item.

    A title that has gone from the `pages` comes with its synset's `definition`.
    """
    from lexgraft.senses.adding.ids import DORMANT_IDS

    parts = [
        pl.concat(
            tables.read(table).select("title", "synset") for table in (LINKS, DORMANT_IDS)
        ).join(
            tables.read(SYNSETS).select("definition", synset="id"),
            "synset",
            "left",
            maintain_order="left",
        )
        for tables in _grafted(builds)
    ]
    links = pl.concat(parts).filter(pl.col("synset").str.starts_with("w"))
    renamed = _renamed(links, builds, pages)
    links = links.join(renamed.select(title="was"), "title", "anti", maintain_order="left")
    is_linked = pl.col("title").is_in(links["title"].implode())
    redirects = pages.scan(REDIRECTS).filter(pl.col("section").is_null(), is_linked).collect()
    moved = links.join(redirects, on="title", maintain_order="left_right")
    present = pl.concat(
        pages.scan(table).filter(is_linked).select("title") for table in (ARTICLES, ENTRIES)
    ).collect()
    links = links.with_columns(
        pl.when(~pl.col("title").is_in(present["title"].implode())).then("definition")
    )
    claims = [renamed.drop("was"), links, moved.select("synset", title="target")]
    both = pl.concat(claims, how="diagonal")
    return both.unique("title", keep="first", maintain_order=True)


def _renamed(links: pl.DataFrame, builds: Sequence[Build], pages: Tables) -> pl.DataFrame:
    """Each `synset` whose item has left the title that it `was` under, with today's `title`."""
    steps = [build.step("items") for build in builds if "items" in build.manifest["steps"]]
    then = Tables([step for step in steps if not damaged_file(step)])
    items = then.having(PAGE_ITEMS, "title", links["title"]).unique("title", keep="first")
    today = pages.having(PAGE_ITEMS, "item", items["item"])
    gone = links.join(items, "title").join(today, ["title", "item"], "anti")
    moved = gone.select("synset", "item", was="title").join(today, "item")
    return moved.select("title", "synset", "was").sort(pl.all())


def earlier_terms(builds: Sequence[Build]) -> list[pl.DataFrame]:
    from lexgraft.curation.additions import own_terms

    return [own_terms(tables) for tables in _grafted(builds)]


def earlier_wordnets(builds: Sequence[Build]) -> Iterator[Tables]:
    """Those that a sheet's rows may have been written for, the default one last."""
    from lexgraft.curation.review.editions import FORMER
    from lexgraft.sources.wordnet.locate import locate_wordnet
    from lexgraft.sources.wordnet.reading import read_wordnet

    for build in builds:
        kept = (build.step(name) for name in ("senses", "relations"))
        yield from (Tables([step / FORMER]) for step in kept if not damaged_file(step))
        if not damaged_file(build.step("lexicon")):
            yield Tables([build.step("lexicon")])
    default = read_wordnet(locate_wordnet(None))
    yield Tables([], {SYNSETS: default.synsets, SENSES: default.senses})


def _grafted(builds: Sequence[Build]) -> Iterator[Tables]:
    """The draft has the rejected senses too, and each definition as it was read."""
    for build in builds:
        if (name := "senses" + DRAFT) in build.manifest["steps"] and not damaged_file(
            build.step(name)
        ):
            yield Tables([build.step(name) / ASIDE])
        yield Tables([build.step("senses")])
