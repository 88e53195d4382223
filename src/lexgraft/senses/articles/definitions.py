"""The glosses that an article or a disambiguation entry gives of its topic."""

import re
from collections.abc import Container

from lexgraft.senses.articles.leads import Lead, first_sentences, one_line, predicate
from lexgraft.senses.articles.names import bare_title
from lexgraft.sources.wikipedia.prose import GAP
from lexgraft.sources.wikipedia.titles import split_title
from lexgraft.text.definitions import Grammar
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.text.keys import name_key

# Simple English often defines without a noun: "Theft is when ...", "Theft means taking ...".
_INFORMAL = re.compile(r"(?:when|how|what|some(?:thing|one)|[a-z]{2,}ing) ")
_NOUN_PHRASE = re.compile(r"(?:an?|the|one of|any|either|each|part of) ", re.IGNORECASE)
_NO_ONE_THING = re.compile(
    r"(?:an? )?lists? of |see "
    r"|(?:(?:the )?(?:one|name) of )?(?:two|three|several) (?:[\w,]+ ){0,3}(?:things|concepts)\b"
    r"|(?:the )?name of (?:two|three|several) ",
    re.IGNORECASE,
)
_SAYS_MORE = re.compile(
    r"(?:(?:It|They|(?:He|She)(?= is | was )) (?=(?:\S+ ){2})"
    r"(?:(?:is|are|was|were) )?+|(?=Its |Their ))(.*[^:])"
)
_DEFINES_LATER = re.compile(r"(?:It|He|She) (?:is|was) ((?:an?|the|one of) .*[^:])")
_FEWEST_WORDS = 8  # a shorter gloss seldom tells a thing from others of its kind


def article_glosses(
    title: str, lead: Lead, bold: Container[str], short_description: str | None, grammar: Grammar
) -> list[str]:
    """The best first."""
    glosses = [lead.labelled_gloss] if _defines(lead, title, bold, grammar) else []
    if short := (short_description or "").strip():
        glosses.append(one_line(short[0].lower() + short[1:] if _starts_common(short) else short))
    return [gloss for gloss in glosses if GAP not in gloss]


def later_gloss(text: str, grammar: Grammar) -> list[str]:
    """What the second sentence says that the subject is, for a lead whose first does not."""
    said = (_DEFINES_LATER.fullmatch(sentence) for sentence in first_sentences(text, 2)[1:])
    return [
        one_line(one[1])
        for one in said
        if one and GAP not in one[1] and _says_kind(one[1], grammar)
    ]


def filled_out(lead: Lead, text: str) -> str:
    """A lead's gloss. If that is short, also what the next sentence says of the same subject.

    >>> from lexgraft.senses.articles.leads import read_lead
    >>> text = "A coracle is a boat. It is made of wicker and hide. Few are left."
    >>> filled_out(read_lead(text), text)
    'a boat; made of wicker and hide'
    """
    if len(lead.gloss.split()) < _FEWEST_WORDS:
        for sentence in first_sentences(text, 2)[1:]:
            if GAP not in sentence and (more := _SAYS_MORE.fullmatch(sentence)):
                said = more[1] if more.start(1) else sentence[0].lower() + sentence[1:]
                return one_line(f"{lead.labelled_gloss}; {said}")
    return lead.labelled_gloss


def entry_gloss(title: str, description: str, grammar: Grammar) -> str:
    """An entry often leaves its kind to the qualifier: "Bass (album), by Ann Lee"."""
    if GAP in description:
        return ""
    text = re.sub(r"^(?:[^\w(]|\([^()]*\))*(?:(?:is|was|are) )?", "", description)
    text = predicate(bare_title(title), text)
    text = re.sub(r"^[A-Z][\w ]*, (?=an? )", "", text)  # the rest of a place's name
    text = re.sub(r"^(?:or|(?:also |\w+ly )?(?:known as|called)) [^,]*(?:, |$)", "", text)
    qualifier = split_title(title)[1] or ""
    if text and _says_kind(text, grammar):
        return one_line(text)
    is_kind = qualifier and (text or " " in qualifier) and grammar.genus(qualifier)
    if is_kind and re.match(r"$|by |from |of |\d{4}", text):
        return one_line(f"{qualifier}, {text}" if text[:1].isdigit() else f"{qualifier} {text}")
    return ""


def _starts_common(text: str) -> bool:
    """A short description's capital is its own only if it opens with a nationality."""
    first = text.split()[0]
    return first.istitle() and not first.endswith(("an", "ish", "ese", "ch"))


def _defines(lead: Lead, title: str, bold: Container[str], grammar: Grammar) -> bool:
    """Whether the first sentence is about the title, and says what kind of thing that is."""
    title_words = {word[:5].removesuffix("s") for word in name_key(bare_title(title)).split()}
    is_about = any(
        name in bold
        or (len(words) <= len(title_words) + 3 and title_words & words)
        or (title_words <= words and all(word[0].isupper() for word in name.split()))
        for name in lead.names
        for words in [{word[:5].removesuffix("s") for word in name_key(name).split()}]
    )
    is_informal = _INFORMAL.match(lead.gloss) and " was " not in lead.sentence[: len(title) + 9]
    return is_about and bool(is_informal or _says_kind(lead.gloss, grammar))


def _says_kind(gloss: str, grammar: Grammar) -> bool:
    """Whether it is a noun phrase about a common noun: not "born in Osaka", nor just "India"."""
    first = name_key(gloss.partition(" ")[0])
    if not _NOUN_PHRASE.match(gloss) and (first in grammar.participles or first in FUNCTION_WORDS):
        return False
    if _NO_ONE_THING.match(gloss):
        return False
    if (genus := grammar.genus(gloss)) is None:  # the wordnet may lack it
        return bool(_NOUN_PHRASE.match(gloss)) and gloss.split()[-1].islower()
    return not (gloss.istitle() and name_key(gloss).startswith(genus))
