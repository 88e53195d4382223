"""Putting a substitute into a query, so that the result reads as the query did."""

import re
from os.path import commonprefix

from lexgraft.apps.queries.terms import Term
from lexgraft.core.schemas import FORMS
from lexgraft.core.tables import Tables
from lexgraft.lexicon.forms import usual_plural
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.text.keys import name_key

_ARTICLE = re.compile(r"\b(a)n?(\s+)$", re.IGNORECASE)
_VOWEL_SOUND = re.compile(r"(?!eu|one|uni|us[aeu]|ut[ei])[aeiou]|hour|hon[eo]|heir", re.IGNORECASE)
_POSSESSIVE = re.compile(r"['’]s\b|(?<=s)['’]", re.IGNORECASE)
_ENDINGS = ("ing", "ed", "est", "er", "s")


def reworded(query: str, term: Term, phrase: str) -> str | None:
    """The query with `phrase` in place of `term`, or None if a word would then stand twice.

    >>> reworded("rent a car", Term("car", 7, 10, "car", ()), "automobile")
    'rent an automobile'
    >>> reworded("chicken stock recipe", Term("stock", 8, 13, "stock", ()), "chicken broth")
    'chicken broth recipe'
    """
    before, after, words = query[: term.start], query[term.end :], phrase.split()
    if len(words) > 1:
        before = re.sub(rf"(?i)\b{re.escape(words[0])} $", "", before)
        after = re.sub(rf"(?i)^ {re.escape(words[-1])}\b", "", after)
    if not _stems(phrase).isdisjoint(_stems(f"{before} {after}")):
        return None
    if (possessive := _POSSESSIVE.match(query, term.end)) and not _is_own_form(term):
        mark = possessive[0][0]
        if mark not in before:  # or it may close a quotation
            after = mark + "s" * (not phrase.endswith("s")) + query[possessive.end() :]
    letter = "n" if _VOWEL_SOUND.match(phrase) else ""
    return _ARTICLE.sub(rf"\1{letter}\2", before) + phrase + after


def labelled(query: str, term: Term, label: str) -> str:
    """The query with `label` in brackets after `term`, and after its possessive.

    >>> labelled("a dog's life", Term("dog", 2, 5, "dog", ()), "fellow")
    "a dog's (fellow) life"
    """
    possessive = _POSSESSIVE.match(query, term.end)
    end = possessive.end() if possessive else term.end
    return f"{query[:end]} ({label}){query[end:]}"


def is_modified(query: str, term: Term) -> bool:
    """Whether the word before it already says which kind is meant, as in "coal mine"."""
    previous = query[: term.start].lower().split()[-1:]
    return bool(previous) and previous[0] not in FUNCTION_WORDS


def inflected_like(term: Term, lemma: str, pos: str, tables: Tables) -> str | None:
    """`lemma` in the form that `term` has, or None if that cannot be told."""
    if _is_own_form(term):
        return lemma
    written, others = term.text.lower(), _inflections(lemma, pos, tables)
    if pos == "n":  # "buying" is a form of "buy", but no plural
        is_plural = written.endswith("s") or written in _inflections(term.word, pos, tables)
        return usual_plural(lemma, others) if others and is_plural else lemma
    ending = next((one for one in _ENDINGS if written.endswith(one)), None)
    return next((form for form in others if ending and form.endswith(ending)), None)


def _is_own_form(term: Term) -> bool:
    return name_key(term.text) == name_key(term.word)


def _inflections(lemma: str, pos: str, tables: Tables) -> list[str]:
    """With the lemma's capitals: *Canada geese*."""
    word = lemma.lower()
    rows = tables.having(FORMS, "word", [word]).iter_rows()
    forms = sorted(form for _, part, form in rows if part == pos and form != word)
    shared = [len(commonprefix([word, form])) for form in forms]  # noqa: RUF071
    return [lemma[:length] + form[length:] for form, length in zip(forms, shared, strict=True)]


def _stems(text: str) -> set[str]:
    words = re.findall(r"\w+", text.lower())
    return {word.removesuffix("s") for word in words if word not in FUNCTION_WORDS}
