"""Preparing for search queries: the tables that they look in, and the user's documents."""

from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.steps.step import Step, Work


def _prepare_queries(work: Work) -> None:
    from lexgraft.apps.expansion.background_frequency import EVERYDAY, background_frequencies
    from lexgraft.apps.expansion.neighbours import NEIGHBOURS, find_neighbours
    from lexgraft.apps.queries.offence import SENSITIVE, find_sensitive
    from lexgraft.apps.queries.readings import READINGS, find_readings
    from lexgraft.apps.suggestion.rarity import RARITY, rank_words
    from lexgraft.apps.suggestion.substitutes import SUBSTITUTES, find_substitutes

    READINGS.write(find_readings(work.tables), work.folder)
    SENSITIVE.write(sensitive := find_sensitive(work.tables), work.folder)
    NEIGHBOURS.write(find_neighbours(work.tables, sensitive), work.folder)
    EVERYDAY.write(background_frequencies(work.tables), work.folder)
    SUBSTITUTES.write(find_substitutes(work.tables, sensitive), work.folder)
    RARITY.write(rank_words(work.tables), work.folder)


def _index_passages(work: Work) -> None:
    from lexgraft.apps.expansion.indexing import index_passages

    characters = sum(map(len, work.own_documents()))
    if passages := index_passages(work.own_documents(), characters, work.encoder()):
        passages.write(work.folder)


QUERIES_STEP = Step(
    "queries",
    "Sorting words and neighbours for search queries",
    _prepare_queries,
    needs=("lexicon", "senses", "usage", "relations", "weights"),
)
PASSAGES_STEP = Step(
    "passages",
    "Indexing the documents for query expansion",
    _index_passages,
    needs=("pages",),
)


def search_steps(recipe: Recipe) -> list[Step]:
    return [QUERIES_STEP, PASSAGES_STEP] if recipe.corpus else [QUERIES_STEP]
