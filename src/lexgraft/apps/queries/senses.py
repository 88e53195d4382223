"""Which sense each term of a search query means."""

from collections.abc import Sequence

import numpy as np

from lexgraft.apps.queries.terms import Term
from lexgraft.text.sentences import on_one_line
from lexgraft.text.tokens import token_spans, tokens_of
from lexgraft.wsd.contexts import window_round
from lexgraft.wsd.disambiguator import Disambiguator
from lexgraft.wsd.features import Mention, Window


def sense_probabilities(
    text: str, terms: Sequence[Term], model: Disambiguator
) -> list[dict[str, float]]:
    """Each term's synsets, the likeliest first. One that is the whole query goes by its usage."""
    unclear = [term for term in terms if len(term.senses) > 1 and without(text, term)]
    rounds = [window_round(text, (term.start, term.end)) for term in unclear]
    texts = list(dict.fromkeys(window for window, _ in rounds))
    tokens = tokens_of(list(map(on_one_line, texts))) if texts else []
    read = dict(zip(texts, zip(tokens, model.encoder.each(tokens), strict=True), strict=True))
    windows, candidates = [], model.candidates
    for term, (window, span) in zip(unclear, rounds, strict=True):
        rows = candidates.of(term.text)
        rows = rows if len(rows) else candidates.of(term.word)
        rows = rows[np.isin(candidates.texts("synset", rows), [one.synset for one in term.senses])]
        [place] = token_spans(read[window][0], [span])
        windows.append(Window(*read[window], [Mention(*place, rows)]))
    offsets, rows, probabilities = model.rank(windows)
    chosen = {}
    for term, start, end in zip(unclear, offsets, offsets[1:] - 1, strict=False):
        synsets, own = candidates.texts("synset", rows[start:end]), probabilities[start:end]
        ranked = sorted(zip(synsets, own.round(6).tolist(), strict=True), key=lambda one: -one[1])
        chosen[term] = ranked
    return [dict(chosen.get(term) or term.senses) for term in terms]


def without(text: str, term: Term) -> str:
    """The rest of the query."""
    return f"{text[: term.start]} {text[term.end :]}".strip()
