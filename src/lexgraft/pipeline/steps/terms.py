"""Finding the terms of the user's documents, and reading dictionaries."""

from dataclasses import replace

from lexgraft.core.schemas import CORPUS_TERMS, CREDITS, DICTIONARY_SENSES
from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.steps.step import Step, Work


def _find_terms(work: Work) -> None:
    from lexgraft.lexicon.inventory import Inventory
    from lexgraft.senses.corpus.finding import find_terms

    wordnet = Inventory(work.tables, work.encoder(), work.earlier["taxonomy"])
    CORPUS_TERMS.write(find_terms(work.own_documents, wordnet), work.folder)


def _read_dictionaries(work: Work) -> None:
    from lexgraft.sources.dictionaries import read_dictionaries

    senses, credits = read_dictionaries(work.inputs.recipe.dictionary)
    DICTIONARY_SENSES.write(senses, work.folder)
    CREDITS.write(credits, work.folder)


DICTIONARY_STEP = Step(
    "dictionary",
    "Reading the dictionary",
    _read_dictionaries,
    needs=(),
    settings=lambda inputs: [
        inputs.of("dictionary"),
        [(one.source, one.licence) for one in inputs.recipe.dictionary],
    ],
)
TERMS_STEP = Step(
    "terms",
    "Finding the terms of your documents",
    _find_terms,
    needs=("lexicon", "pages", "taxonomy"),
)


def with_other_sources(senses: Step, recipe: Recipe) -> list[Step]:
    """The steps of the sources of senses beside Wikipedia, and last `senses`, which needs them."""
    others = [DICTIONARY_STEP] * bool(recipe.dictionary) + [TERMS_STEP] * bool(recipe.corpus)
    return [*others, replace(senses, needs=(*senses.needs, *(one.name for one in others)))]
