"""Splitting a WNDB gloss into its definition and its examples."""

import re

_ASIDE = r"\([^()]*\)"
_MENTION = r'\b(?:as in|phrase|expression) "[^"]*"'
# A quotation in brackets, or one that the definition talks about, belongs to the definition.
_DEFINITION = re.compile(rf'(?:[^"(ape]+|{_ASIDE}|{_MENTION}|[^"])*+')
_LEAD_IN = re.compile(r"\b(?:as in )?(?:e\.g\.|for example)$")
_BETWEEN_EXAMPLES = re.compile(r'" ?; ?"?|; ?"|(?<=\w)"(?=\w\w)')
_PUNCTUATION = " ;:,"


def split_gloss(gloss: str) -> tuple[str, list[str]]:
    """The definition and the examples. Whom an example quotes is part of neither.

    >>> split_gloss('at rest; "the sea lay still; no wind blew" - a sailor')
    ('at rest', ['the sea lay still; no wind blew'])
    >>> split_gloss('a hurry (as in "make haste"); "in haste"; with all haste"')
    ('a hurry (as in "make haste")', ['in haste', 'with all haste'])
    """
    end = match.end() if (match := _DEFINITION.match(gloss)) else 0
    definition, rest = gloss[:end], gloss[end:]
    if rest == '"' and ";" in definition:  # the one example lacks its opening mark
        definition, _, rest = gloss.rpartition(";")
    definition = _LEAD_IN.sub("", definition.rstrip(_PUNCTUATION)).rstrip(_PUNCTUATION)
    if rest.count('"') % 2:
        examples = _BETWEEN_EXAMPLES.split(rest)
    else:
        pieces = rest.split('"')
        examples = pieces[1::2]
        definition = "; ".join([definition, *_remarks(pieces[2::2])])
    return definition, [text for example in examples if (text := example.strip(' ";'))]


def _remarks(after_examples: list[str]) -> list[str]:
    """What goes on with the definition. A credit follows its example with no semicolon between."""
    return [
        remark
        for text in after_examples
        if len(text) > 2
        and (remark := text.partition(";")[2].strip(_PUNCTUATION))
        and not remark.startswith("-")
    ]
