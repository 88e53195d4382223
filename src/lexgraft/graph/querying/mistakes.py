"""Saying in plain words what is wrong with a query that the parser has refused.

The parser tells only how far it read and which tokens it tried, often well past the mistake.
"""

import re
from collections.abc import Callable, Collection, Iterator

from lexgraft.core.errors import QueryError, did_you_mean

FaultOf = Callable[[str], str | None]  # what the parser holds against a query
Mistake = tuple[int, str]  # where in the query it is, and what

_CLOSERS = {"{": "}", "(": ")", "[": "]"}
_KEYWORDS = re.findall(
    r"\w+",
    """a abs adjust as asc ask avg base bind bnode bound by ceil coalesce concat construct contains
    count datatype day desc describe distinct encode_for_uri exists false filter floor from graph
    group group_concat haslang haslangdir having hours if in iri isblank isiri isliteral isnumeric
    istriple isuri lang langdir langmatches lateral lcase limit max md5 min minus minutes month
    named not now object offset optional order predicate prefix rand reduced regex replace round
    sameterm sample seconds select separator service sha1 sha256 sha384 sha512 silent str strafter
    strbefore strdt strends strlang strlangdir strlen strstarts struuid subject substr sum timezone
    triple true tz ucase undef union uri uuid values version where year""",
)
# Variables, prefixed names and language tags are matched whole, so that they yield no bare word.
_WORDS = re.compile(r"[?$@][\w-]*|(?<![\w.-])[\w.-]*:[\w.%:-]*|(?<![\w.])([^\W\d]\w*)")
_PLACE = re.compile(r"error at (\d+):(\d+): (.*)", re.DOTALL)
_GAPS_TRIED = 24  # before the parser's place, for a missing full stop


def syntax_error(
    query: str, code: str, fault: str, prefixes: Collection[str], fault_of: FaultOf
) -> QueryError:
    """`code` is the query with its strings, IRIs and comments blanked out."""
    if not (place := _PLACE.match(fault)):
        return QueryError(f"syntax error: {fault}")
    lines_before = query.split("\n")[: int(place[1]) - 1]
    reached = sum(len(line) + 1 for line in lines_before) + int(place[2]) - 1
    searches = (
        _open_strings(code),
        _unknown_prefixes(code, prefixes),
        _stray_words(code),
        _unpaired_brackets(code),
        _missing_stops(query, reached, int(place[1]), fault_of),
    )
    found = (mistake for search in searches for mistake in search)
    at, cause = next(found, None) or (reached, _reworded(place[3], code))
    line, column = query.count("\n", 0, at) + 1, at - query.rfind("\n", 0, at)
    near = query.split("\n")[line - 1][max(column - 41, 0) : column + 19].strip()
    shown = f"\n  {near}" if near else ""
    return QueryError(f"syntax error at line {line}, column {column}: {cause}{shown}")


def _open_strings(code: str) -> Iterator[Mistake]:
    for mark in re.finditer("[\"']", code):
        yield mark.start(), f"this {mark[0]} opens a string that is never closed"


def _unknown_prefixes(code: str, prefixes: Collection[str]) -> Iterator[Mistake]:
    declared = {*prefixes, "_", *re.findall(r"PREFIX\s*([\w.-]*):", code, re.I)}
    for name in re.finditer(r"(?<![\w?$:%-])((?:[^\W\d][\w-]*)?):", code):
        if name[1] not in declared:
            yield name.start(), f"the prefix {name[0]} is not declared"


def _stray_words(code: str) -> Iterator[Mistake]:
    for word in _WORDS.finditer(code):
        if word[1] and word[1].lower() not in _KEYWORDS:
            hint = did_you_mean(word[1][:80], _KEYWORDS)
            advice = hint or " Text needs quotes, a variable a ?, and a name its prefix."
            yield word.start(), f"{word[1][:80]} is no word of SPARQL.{advice}"


def _unpaired_brackets(code: str) -> Iterator[Mistake]:
    opened: list[re.Match[str]] = []
    for bracket in re.finditer(r"[][(){}]", code):
        if bracket[0] in _CLOSERS:
            opened.append(bracket)
        elif not any(_CLOSERS[one[0]] == bracket[0] for one in opened):
            yield bracket.start(), f"this {bracket[0]} closes nothing"
        elif _CLOSERS[opened[-1][0]] == bracket[0]:
            opened.pop()
        else:
            break
    if opened:
        yield opened[-1].start(), f"this {opened[-1][0]} is never closed"


def _missing_stops(query: str, reached: int, line: int, fault_of: FaultOf) -> Iterator[Mistake]:
    """Where one lets the parser through, or at least past the `line` that it stopped in."""
    for gap in list(re.finditer(r"(?<=\S)\s", query[:reached]))[-_GAPS_TRIED:]:
        fault = fault_of(f"{query[: gap.start()]} .{query[gap.start() :]}")
        if not fault or ((place := _PLACE.match(fault)) and int(place[1]) > line):
            yield gap.start(), "a full stop is missing here, between two patterns"


def _reworded(expected: str, code: str) -> str:
    if not code.strip():
        return "the query is empty"
    if "variable that is unbound" in expected:
        return "SELECT names a variable that is neither in GROUP BY nor in an aggregate"
    if "['0'..='9']" in expected and "OFFSET" in expected:
        return "a whole number must stand here"
    # The keywords that it lists are merely those that it was trying.
    marks = re.findall(r'(?<= )"([^\w\s"\\]+)"', expected)
    cause = "here or just before, something is missing or out of place"
    return f"{cause}; expected {' or '.join(marks)}" if 0 < len(marks) <= 4 else cause
