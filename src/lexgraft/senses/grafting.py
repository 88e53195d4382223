"""The senses step: each source offers senses, and they are placed, and asserted or proposed."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import polars as pl

from lexgraft.core.schemas import DEFINITION_SOURCES, LINKS, NOTES, PROPOSALS, TERMS
from lexgraft.core.tables import Tables
from lexgraft.evidence.protocol import Evidence
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding.additions import Addition, Rows, rows_of
from lexgraft.senses.adding.candidates import Note, SenseCandidate, SenseSource
from lexgraft.senses.adding.ids import DORMANT_IDS, dormant_ids
from lexgraft.senses.adding.proposing import assert_or_propose, best_places, unplaced
from lexgraft.senses.adding.user_terms import OwnTerms, addition_of, placed_terms
from lexgraft.senses.corpus.heads import head_places
from lexgraft.senses.corpus.source import CorpusSenses
from lexgraft.senses.dictionary.source import DictionarySenses
from lexgraft.senses.placing.placer import Placer
from lexgraft.senses.settings import SenseSettings
from lexgraft.senses.wikipedia import WikipediaSenses
from lexgraft.text.keys import name_key


@dataclass(frozen=True)
class Wishes:
    """What the recipe asks of this step."""

    settings: SenseSettings = field(default_factory=SenseSettings)
    words: Sequence[str] | None = None  # work on these alone
    terms: OwnTerms | None = None  # the user's own, to graft in
    earlier_links: pl.DataFrame | None = None  # of the build whose ids to keep


def graft_senses(inventory: Inventory, evidence: Evidence, wishes: Wishes) -> Rows:
    """The rows to add to each table."""
    settings, words = wishes.settings, wishes.words
    corpus = CorpusSenses(inventory, settings, words, wishes.terms)
    wikipedia = WikipediaSenses(inventory, evidence, settings, words, corpus.keys)
    dictionary = DictionarySenses(inventory, evidence, settings, words, corpus.keys)
    # A term is defined by the first of them that knows it.
    sources: list[SenseSource] = [wikipedia, dictionary, corpus]
    candidates: list[SenseCandidate] = []
    for source in sources:
        candidates += source.candidates(candidates)
    lent = {name_key(lemma) for one in wikipedia.loans for lemma in one.lemmas} - inventory.keys
    candidates = [one for one in candidates if one.topics or name_key(one.lemmas[0]) not in lent]

    placer = Placer(inventory, settings.min_hypernym_confidence)
    heads = head_places(candidates, corpus.keys, inventory, evidence)
    places = best_places(candidates, heads, placer, settings)
    definitions = places["definition"].to_list()
    waiting = unplaced(candidates, definitions, wishes.earlier_links)
    additions, proposals = assert_or_propose(candidates, waiting, places, placer)
    notes = [note for source in sources for note in source.notes]
    notes += _notes(candidates, waiting, additions, proposals)

    rows = rows_of([*additions, *wikipedia.loans], wikipedia.matches, inventory)
    terms = TERMS.empty()
    if wishes.terms is not None:
        grafted = Tables(inventory.tables.folders, rows)
        terms = placed_terms(wishes.terms, additions, grafted, placer)
        came_in = terms.filter(pl.col("merged_into").is_in([one.synset for one in additions]))
        notes.append(("Your terms that came in from Wikipedia", came_in["lemma"].to_list()))
        own = map(addition_of, terms.to_dicts())
        rows = rows_of([*additions, *own, *wikipedia.loans], wikipedia.matches, inventory)
    counted = [(note, len(cases), cases[len(cases) // 2]) for note, cases in notes if cases]
    defined = [(one.id, one.source) for one in candidates if one.source]
    return rows | {
        TERMS: terms,
        PROPOSALS: proposals,
        DEFINITION_SOURCES: pl.DataFrame(defined, dict(DEFINITION_SOURCES.columns), orient="row"),
        DORMANT_IDS: dormant_ids(wishes.earlier_links, rows[LINKS]),
        NOTES: pl.DataFrame(counted, dict(NOTES.columns), orient="row"),
    }


def _notes(
    candidates: Sequence[SenseCandidate],
    waiting: Sequence[Addition],
    asserted: Sequence[Addition],
    proposals: pl.DataFrame,
) -> list[Note]:
    name = pl.coalesce("title", pl.col("lemmas").list.first())
    notes: list[Note] = [
        (
            f"Senses only proposed, since their {doubt} is in doubt",
            proposals.filter(doubt=doubt).select(name).to_series().to_list(),
        )
        for doubt in ("definition", "novelty", "kind", "hypernym", "link")
    ]
    placed = {*proposals["id"], *(one.synset for one in asserted)}
    homeless = [
        one.topics[0].title if one.topics else one.lemmas[0]
        for one, addition in zip(candidates, waiting, strict=True)
        if addition.synset not in placed
    ]
    return [*notes, ("Senses left out because the wordnet has no place for them", homeless)]
