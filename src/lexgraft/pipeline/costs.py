"""Saying beforehand how many requests a word list will take."""

from collections.abc import Sequence
from math import ceil

from lexgraft.core.progress import log
from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.services import edges_of, senses_named
from lexgraft.sources.live.answers import question_text
from lexgraft.sources.live.service import Service
from lexgraft.sources.wordnet.locate import WordnetSource


def announce_costs(recipe: Recipe, wordnet: WordnetSource, words: Sequence[str]) -> None:
    """Say what the words that are new to each service will take, judging by their edges.

    The exact number depends on the answers, so each stage gives its own as it begins.
    """
    unpaid = {service: new for service in recipe.services if (new := _new_to(service, words))}
    if not unpaid:
        return
    from lexgraft.sources.wordnet.reading import read_wordnet

    lexicon = read_wordnet(wordnet)
    for service, new in unpaid.items():
        edges = edges_of(senses_named(lexicon.senses, new), lexicon.edges)["id"].n_unique()
        requests = ceil(len(new) * service.REQUESTS_PER_WORD + edges * service.REQUESTS_PER_EDGE)
        log.info(
            "Asking %s about %s: some %s requests, or %s at %s a minute",
            service.name,
            f"{len(new):,} word{'s' * (len(new) > 1)}",
            f"{requests:,}",
            service.duration(requests),
            service.per_minute,
        )


def mark_done(service: Service, words: Sequence[str]) -> None:
    """Leave these words out of later estimates."""
    service.answers().keep({_mark(word): True for word in words})


def _new_to(service: Service, words: Sequence[str]) -> list[str]:
    done = service.answers().find(map(_mark, words))
    return [word for word in words if _mark(word) not in done]


def _mark(word: str) -> str:
    return question_text("done", word)
