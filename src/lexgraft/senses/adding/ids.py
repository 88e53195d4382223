"""The ids of new synsets, which outlast a new title, a new source and another order of rows."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher

import polars as pl

from lexgraft.core.ids import is_new_synset_id, new_synset_id, term_name
from lexgraft.core.tables import Table
from lexgraft.senses.articles.topics import Topic

# The ids that a title would not give, of senses that are absent now and may come back.
DORMANT_IDS = Table("dormant_ids", {"title": pl.String, "synset": pl.String}, order=("title",))

_TELLING_WORDS = 6  # a shorter definition may be true of many things
_SAME_DEFINITION = 0.6  # the share of their words that two wordings of one have in common


def lasting_ids(
    concepts: Sequence[Sequence[Topic]],
    earlier_links: pl.DataFrame | None,
    definitions: Sequence[str] = (),
) -> list[str]:
    """An id for each concept: the one that any of its titles had before, or else its title's.

    A link whose title has gone without a redirect may have its synset's `definition`. A concept
    that alone has this among the `definitions` is the same article under a new title.
    """
    links = [] if earlier_links is None else earlier_links.to_dicts()
    links = [link for link in links if is_new_synset_id(link["synset"])]
    earlier = {link["title"]: link["synset"] for link in links}
    claims = [
        (position, earlier[topic.title])
        for position, topics in enumerate(concepts)
        for topic in topics
        if topic.title in earlier
    ]
    orphans = {(link.get("definition") or "", link["synset"]) for link in links}
    repeats = Counter([*definitions, *(text for text, _ in orphans)])
    defined = {text: synset for text, synset in orphans if len(text.split()) >= _TELLING_WORDS}
    renamed = [
        (at, defined[text])
        for at, text in enumerate(definitions)
        if text in defined and repeats[text] == 2
    ]
    return _completed([*claims, *renamed], [(topics[0].title, "n") for topics in concepts])


def dormant_ids(earlier_links: pl.DataFrame | None, links: pl.DataFrame) -> pl.DataFrame:
    if earlier_links is None:
        return DORMANT_IDS.empty()
    absent = earlier_links.join(links, "synset", "anti").select("title", "synset").rows()
    rows = [row for row in absent if is_new_synset_id(row[1]) and row[1] != new_synset_id(row[0])]
    return pl.DataFrame(rows, dict(DORMANT_IDS.columns), orient="row")


def term_ids(terms: Sequence[tuple[str, str, str]], earlier: pl.DataFrame | None) -> list[str]:
    """An id for each lemma, pos and definition. `earlier` has terms, the most trusted first."""
    before: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for row in earlier.to_dicts() if earlier is not None else ():
        before[row["lemma"].lower(), row["pos"]].append((row["id"], row["definition"] or ""))
    senses = Counter((lemma.lower(), pos) for lemma, pos, _ in terms)
    claims = []
    for position, (lemma, pos, definition) in enumerate(terms):
        known = before[word := (lemma.lower(), pos)]
        is_only_one = senses[word] == len(dict(known)) == 1
        for trust, (synset, then) in enumerate(known):
            likeness = SequenceMatcher(None, then.split(), definition.split()).ratio()
            if is_only_one or likeness >= _SAME_DEFINITION:
                claims.append((-likeness, trust, position, synset))
    # A lemma with one sense gets its `term_id`, which outlasts any rewording.
    is_plain = {word: count == 1 and not before[word] for word, count in senses.items()}
    names = [
        (term_name(lemma, None if is_plain[lemma.lower(), pos] else definition), pos)
        for lemma, pos, definition in terms
    ]
    return _completed([claim[2:] for claim in sorted(claims)], names)


def _completed(claims: Sequence[tuple[int, str]], names: Sequence[tuple[str, str]]) -> list[str]:
    """Grant each claim of a position to an id while both are free. The rest go by their names."""
    ids: dict[int, str] = {}
    taken: set[str] = set()
    for position, synset in claims:
        if position not in ids and synset not in taken:
            ids[position] = synset
            taken.add(synset)
    for position, (name, pos) in enumerate(names):
        while position not in ids:
            if (synset := new_synset_id(name, pos)) not in taken:
                ids[position] = synset
                taken.add(synset)
            name += "#"  # its id went to a concept that it has since been parted from
    return [ids[position] for position in range(len(names))]
