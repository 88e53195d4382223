"""Which of a topic's names are lemmas: a short form may be, but not the owner of a flag."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from lexgraft.core.schemas import ARTICLES
from lexgraft.evidence.protocol import Evidence
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.articles.candidates import TopicCandidate
from lexgraft.senses.articles.names import LEGAL_FORM, Naming, bare_title
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.shipped import shipped_check
from lexgraft.text.abbreviations import is_abbreviation
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.text.keys import name_key

_LIKELY_LEMMA, _MOST_LEMMAS = 0.8, 5
_LEMMA = re.compile(r"[\w.][\w.&'’+#!/-]*(?: [\w.&'’+#!/-]+){0,5}")
_NAMED_SO = re.compile(
    r"(?:\bor|\bas|called|simply|just|short|shortened to|abbreviated|named|spel\w+)"
    r',? (?:an? |the )?["“]?$'
)
_SHORTENED = re.compile(r'(?:just|simply|shortened)(?: called| as| to)?,? (?:an? |the )?["“]?$')
_NAME_ENDS = re.compile(r's?["”]?(?:[,.;)]| \(| (?:or|and|is|are|was|were|for short)\b)')
_STANDS_ALONE = re.compile(  # with @ for the name
    r"(?:^|[.!?] |\b(?:an?|the|or|most|many|some|of) )@s?"
    r"(?= (?:is|are|was|were|has|have|can|may|that)\b|[,.)])"
)
_USED_ALONE = re.compile(r"[.,] @(?:['’]s)? [a-z]")
_TRAITS = (
    *(f"named_{naming.name.lower()}" for naming in Naming if naming < Naming.NONE),
    *("is_name", "words", "lower_case", "has_digit", "foreign", "has_preposition"),
    *("initials", "respelled", "starts_title", "ends_title", "holds_title", "shares_word"),
    *("in_gloss", "in_qualifier", "named_so", "stands_alone", "quoted", "case_clash"),
    *("lower_first", "padded", "in_title_phrase", "unexplained_capitals", "inflects_title"),
    *("trading_name", "shortened", "corroborated", "used_in_lead"),
)
FEATURES = (
    *_TRAITS,
    *("is_known", "tagged", "is_article", "is_used", "much_used", "likeness", "used_beside"),
    *("is_lent", "doubt", "lemma_likeness", "holds_lemma", "equated", "respells_lemma"),
    "is_instance",
)


def choose_lemmas(
    candidates: Sequence[TopicCandidate], inventory: Inventory, evidence: Evidence
) -> None:
    """Give each its `other_lemmas`: those beside its title, or beside its matched synset's own."""
    rows = lemma_rows(candidates, inventory, evidence)
    likely = rows.filter(shipped_check("lemmas")(rows) >= _LIKELY_LEMMA)
    chosen = likely.group_by("candidate").agg(pl.col("lemma").head(_MOST_LEMMAS))
    for at, lemmas in chosen.iter_rows():
        candidates[at].other_lemmas = lemmas


def lemma_rows(
    candidates: Sequence[TopicCandidate], inventory: Inventory, evidence: Evidence
) -> pl.DataFrame:
    """Each `candidate` (its position) with the FEATURES of each possible `lemma`."""
    numbers = inventory.numbers(pl.Series([one.synset for one in candidates], dtype=pl.String))
    members = inventory.synsets["lemmas"].gather(numbers).to_list()
    found = [
        (
            at,
            _spelled(name, naming, one),
            f"{topic.title} {topic.gloss}",
            *_traits(name, naming, topic, one.is_name),
        )
        for at, one in enumerate(candidates)
        for name, naming, topic in _names(one, members[at] or [bare_title(one.topic.title)])
    ]
    texts = {"candidate": pl.UInt32, "lemma": pl.String, "about": pl.String}
    rows = pl.DataFrame(found, texts | dict.fromkeys(_TRAITS, pl.Float64), orient="row")
    lemmas, static = rows["lemma"], inventory.encoder.static
    keys, vectors = list(map(name_key, lemmas)), static(lemmas.to_list())
    tagged = dict(inventory.spellings.group_by("key").agg(pl.col("tagged").sum()).iter_rows())
    spellings = inventory.spellings
    instances = set(
        spellings["key"].filter(inventory.synsets["instance"].gather(spellings["number"]))
    )
    titles = lemmas.str.head(1).str.to_uppercase() + lemmas.str.slice(1)
    articles = inventory.tables.having(ARTICLES, "title", titles)["title"].implode()
    beside = [members[at] or [] for at in rows["candidate"]]
    holds = [
        any(f" {name_key(one)} " in f" {key} " for one in own)
        for key, own in zip(keys, beside, strict=True)
    ]
    respells = [
        key.replace(" ", "") in {name_key(one).replace(" ", "") for one in own}
        for key, own in zip(keys, beside, strict=True)
    ]
    equated = [
        _is_equated(one.topic, own or []) for one, own in zip(candidates, members, strict=True)
    ]
    doubts = [1 - one.confidence if one.synset else 0.0 for one in candidates]
    about = static(rows["about"].to_list())
    whole = pl.Series(
        [bare_title(candidates[at].topic.title) for at in rows["candidate"]], dtype=pl.String
    )
    counts = evidence.pair_counts(
        pl.DataFrame({"first": lemmas, "second": whole}).select(pl.all().str.to_lowercase())
    )
    pages = counts["first_pages"]
    return rows.drop("about").with_columns(
        used_beside=counts["joint_pages"] / (counts["second_pages"] + 2),
        is_instance=np.array([key in instances for key in keys]),
        is_known=np.array([key in tagged for key in keys]),
        tagged=np.log1p([tagged.get(key, 0) for key in keys]),
        is_article=titles.is_in(articles) & (pl.col("named_title") == 0),
        is_used=pages > 1,
        much_used=pages > 4,
        likeness=(vectors * about).sum(axis=1),
        is_lent=np.array(list(map(bool, beside))),
        doubt=np.array(doubts)[rows["candidate"].to_numpy()],
        lemma_likeness=(vectors * static(list(map(" ".join, beside)))).sum(axis=1),
        holds_lemma=np.array(holds),
        respells_lemma=np.array(respells),
        equated=np.array(equated)[rows["candidate"].to_numpy()],
    )


def _is_equated(topic: Topic, members: Sequence[str]) -> bool:
    """Whether the lead itself calls its subject by a word of the matched synset."""
    namings = (topic.names.get(name_key(one), ("", Naming.NONE))[1] for one in members)
    return any(one in (Naming.SUBJECT, Naming.ALIAS) for one in namings)


def _spelled(name: str, naming: Naming, candidate: TopicCandidate) -> str:
    """A name from within a sentence has its own letter case."""
    is_inside = naming in (
        Naming.ALIAS,
        Naming.ASIDE,
    ) and not candidate.topic.description.startswith(name)
    return name if is_inside else candidate.spelled(name)


def _names(
    candidate: TopicCandidate, besides: Sequence[str]
) -> Iterator[tuple[str, Naming, Topic]]:
    """Those that have the shape of a lemma, the surest first. A plural is no other name."""
    seen = {_folded(lemma) for lemma in besides}
    for topic in candidate.topics:
        names = sorted(topic.names.values(), key=lambda name: name[1])
        modifier, _, head = bare_title(topic.title).rpartition(" ")  # tablet computer, mobile app
        for name, naming in [
            *names,
            *[(one, Naming.VARIANT) for one in (modifier, head) if modifier],
        ]:
            if naming is Naming.TITLE and topic is not candidate.topic:
                naming = Naming.SUBJECT
            if _folded(name) not in seen and _may_be_lemma(name, naming, topic):
                seen.add(_folded(name))
                yield name, naming, topic


def _folded(name: str) -> str:
    return re.sub(r"^the |(?:ies|es|[esy])$", "", name_key(name))


def _may_be_lemma(name: str, naming: Naming, topic: Topic) -> bool:
    words = name.lower().split()
    if naming is Naming.TITLE:
        return True
    if not _LEMMA.fullmatch(name) or not FUNCTION_WORDS.isdisjoint({words[0], words[-1]}):
        return False
    if naming <= Naming.LISTED:
        return True
    if naming is Naming.ASIDE:  # most are dates, places and translations
        is_alike = not {word[:4] for word in name_key(topic.title).split()}.isdisjoint(
            word[:4] for word in words
        )
        return (
            is_alike or is_abbreviation(name) or _is_named_so(name, topic)
        ) and not name.isdigit()
    return topic.looks_common and bool(_stands_alone(name, topic) or _is_named_so(name, topic))


def _is_named_so(name: str, topic: Topic, cue: re.Pattern[str] = _NAMED_SO) -> bool:
    """Whether the lead gives it as a whole name: "or weather", but not "or weather prediction"."""
    lead, at = topic.description.lower(), len(bare_title(topic.title))
    while (at := lead.find(name.lower(), at + 1)) > 0:
        if cue.search(lead[max(at - 24, 0) : at]) and _NAME_ENDS.match(lead, at + len(name)):
            return True
    return False


def _stands_alone(name: str, topic: Topic) -> int:
    """How often the lead has it as a whole noun phrase."""
    return len(_STANDS_ALONE.findall(topic.description.lower().replace(name.lower(), "@")))


def _is_listed_under(key: str, topic: Topic) -> bool:
    """Whether that name's own disambiguation page lists it."""
    pages = (one.partition("/")[2] for one in topic.seen_in)
    return any(name_key(bare_title(page)) == key for page in pages)


def _is_used_alone(name: str, topic: Topic) -> bool:
    """Whether the lead uses a name by itself, apart from the title and other longer names."""
    text = topic.description.replace(bare_title(topic.title), "").replace(name, "@")
    return bool(_USED_ALONE.search(text))


def _traits(name: str, naming: Naming, topic: Topic, is_name: bool) -> list[float]:
    key, title = name_key(name), name_key(bare_title(topic.title))
    words, is_other = key.split(), naming is not Naming.TITLE
    letters = iter(title)
    is_initials = (
        is_other and is_abbreviation(name) and all(one in letters for one in key.rstrip("s"))
    )
    return [
        *(naming is one for one in Naming if one < Naming.NONE),
        is_name,
        min(len(words), 4),
        name.islower(),
        any(map(str.isdigit, name)),
        not name.isascii(),
        not FUNCTION_WORDS.isdisjoint(words),
        is_initials,
        is_other and key.replace(" ", "") == title.replace(" ", ""),
        title.startswith(f"{key} "),
        title.endswith(f" {key}"),
        is_other and set(title.split()) <= set(words),
        is_other and not set(title.split()).isdisjoint(words),
        f" {key} " in f" {name_key(topic.gloss)} ",
        key in name_key(topic.qualifier),
        is_other and _is_named_so(name, topic),
        is_other and _stands_alone(name, topic) > 0,
        is_other and f'"{name}' in topic.description,
        is_name and name.islower(),
        words[0] not in title and name[0].islower() and not name.islower(),  # born Ann Lee
        is_other
        and title in key
        and (
            key.endswith(("ly", "times"))
            or not FUNCTION_WORDS.isdisjoint(key.replace(title, "").split())
        ),
        is_other
        and key in title
        and bool(re.search(" (?:and|or|of|for) |,", f" {topic.title} ".lower().replace(key, ""))),
        not is_initials
        and any(map(is_abbreviation, name.split()))
        and not set(title.split()) >= set(words),
        is_other
        and key.rpartition(" ")[2][:4] == title.rpartition(" ")[2][:4]
        and key.endswith(("s", "a", "i", "ae"))
        and not is_name,
        is_other and is_name and key == name_key(LEGAL_FORM.sub("", bare_title(topic.title))),
        is_other and _is_named_so(name, topic, _SHORTENED),
        naming in (Naming.SUBJECT, Naming.ALIAS) and _is_listed_under(key, topic),
        is_other and is_name and _is_used_alone(name, topic),
    ]
