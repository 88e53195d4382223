"""Finding terms in the bits of text that a service shows."""

import re
from collections.abc import Sequence
from itertools import product

import polars as pl

from lexgraft.text.tokens import fold, spelled, tokenise

Term = tuple[str, ...]  # a word in lower case, then its other forms
Excerpt = tuple[str, str]  # a page's title, and some of its text

_Span = tuple[int, int]


def holds(outer: Term, inner: Term) -> bool:
    """Whether some form of one term has a form of the other in it.

    >>> holds(("oak tree",), ("tree", "trees")), holds(("street",), ("tree",))
    (True, False)
    """

    def spaced(form: str) -> str:
        return re.sub(r"\W+", " ", f" {form.lower()} ")

    return any(spaced(part) in spaced(whole) for whole, part in product(outer, inner))


def cut_out(
    excerpts: Sequence[tuple[int, Sequence[Term], str, str]],
    gap: int,
    width: int,
    bounds: tuple[str, ...],
) -> pl.DataFrame:
    """The first place in each line that has the terms, as `row`, `page`, `tokens` and `bounds`.

    An excerpt is its row, terms, page and text. A service's idea of a match is looser than ours,
    so some have no such place.
    """
    lines = [(*excerpt[:3], line) for excerpt in excerpts for line in excerpt[3].splitlines()]
    texts = pl.DataFrame({"text": [line[-1] for line in lines]}, {"text": pl.String})
    tokens = tokenise(pl.col("text"))
    texts = texts.select(tokens=tokens, words=tokens.list.eval(fold(pl.element())))
    forms = sorted({form for _, terms, _, _ in excerpts for term in terms for form in term})
    spellings = pl.select(spelled(pl.lit(pl.Series(forms, dtype=pl.String)))).to_series()
    words_of = {form: words.split(" ") for form, words in zip(forms, spellings, strict=True)}

    rows = []
    for (row, terms, page, _), (written, words) in zip(lines, texts.iter_rows(), strict=True):
        uses = [_spans(words, [words_of[form] for form in term]) for term in terms]
        if place := next((spans for spans in product(*uses) if _are_close(spans, gap)), None):
            ends = [end for span in place for end in span]
            start = max(min(ends) - width, 0)
            rows.append((row, page, written[start : max(ends) + width], *(e - start for e in ends)))
    columns = {"row": pl.Int64(), "page": pl.String(), "tokens": pl.List(pl.String)}
    return pl.DataFrame(rows, columns | dict.fromkeys(bounds, pl.Int32()), orient="row")


def _spans(words: list[str], forms: Sequence[list[str]]) -> list[_Span]:
    firsts = {form[0] for form in forms}
    return [
        (start, start + len(form))
        for start, word in enumerate(words)
        if word in firsts
        for form in forms
        if words[start : start + len(form)] == form
    ]


def _are_close(spans: Sequence[_Span], gap: int) -> bool:
    earlier, later = min(spans), max(spans)
    return len(spans) == 1 or 0 <= later[0] - earlier[1] <= gap
