"""Reading the wordnet and the pages, and indexing the text."""

from lexgraft.core.schemas import PAGE_ITEMS, TEXTS
from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.steps.step import Step, Work
from lexgraft.sources.pages.spilling import text_shards


def _read_wordnet(work: Work) -> None:
    from lexgraft.sources.wordnet.reading import read_wordnet

    read_wordnet(work.inputs.wordnet).write(work.folder)


def _read_pages(work: Work) -> None:
    from lexgraft.sources.pages.writing import write_pages

    recipe = work.inputs.recipe
    write_pages(work.inputs.wikipedia, recipe.corpus, work.folder, recipe.disambiguation_templates)


def _find_items(work: Work) -> None:
    from lexgraft.sources.wikidata.items import find_items

    PAGE_ITEMS.write(find_items(work.inputs.wikidata, work.tables), work.folder)


def _index_text(work: Work) -> None:
    from lexgraft.evidence.glosses import gloss_pages
    from lexgraft.evidence.index.writing import write_index

    shards = text_shards(work.earlier["pages"])
    if work.inputs.recipe.glosses:
        TEXTS.write(gloss_pages(work.tables), work.folder)
        shards.append(TEXTS.path(work.folder))
    write_index(shards, work.folder)


def source_steps(recipe: Recipe) -> list[Step]:
    return [
        Step(
            "lexicon",
            "Reading the wordnet",
            _read_wordnet,
            needs=(),
            settings=lambda inputs: inputs.of("wordnet"),
        ),
        Step(
            "pages",
            "Reading pages",
            _read_pages,
            needs=(),
            settings=lambda inputs: [
                inputs.of("wikipedia", "corpus"),
                inputs.layout,
                inputs.recipe.disambiguation_templates,
            ],
        ),
        Step(
            "items",
            "Finding the pages' Wikidata items",
            _find_items,
            needs=("pages",),
            settings=lambda inputs: inputs.of("wikidata"),
        ),
        Step(
            "index",
            "Indexing the text",
            _index_text,
            # Unless the glosses count as text, one index serves every wordnet.
            needs=("lexicon", "pages") if recipe.glosses else ("pages",),
            settings=lambda inputs: inputs.recipe.glosses,
        ),
    ]
