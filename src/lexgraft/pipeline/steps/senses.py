"""Indexing the wordnet's synsets, and grafting senses onto them."""

from dataclasses import asdict, replace

import polars as pl

from lexgraft.core.ids import term_id
from lexgraft.core.schemas import TERMS
from lexgraft.curation.review.decisions import read_decisions
from lexgraft.pipeline.earlier import earlier_links, earlier_terms
from lexgraft.pipeline.inputs import Inputs
from lexgraft.pipeline.steps.step import TEXT, Step, Work
from lexgraft.sources.terms import lemma_of_term


def _store_taxonomy(work: Work) -> None:
    from lexgraft.lexicon.inventory import Inventory
    from lexgraft.senses.placing.taxonomy import Taxonomy

    Taxonomy(Inventory(work.tables, work.encoder())).store(work.folder)


def _graft_senses(work: Work) -> None:
    from lexgraft.lexicon.inventory import Inventory
    from lexgraft.senses.adding.user_terms import OwnTerms
    from lexgraft.senses.grafting import Wishes, graft_senses

    inputs, terms = work.inputs, None
    if inputs.recipe.terms and inputs.terms is not None:
        earlier = pl.concat([_homonyms_in_sheet(inputs), *earlier_terms(inputs.earlier)])
        terms = OwnTerms(inputs.terms, inputs.recipe.terms, earlier)
    wishes = Wishes(
        inputs.recipe.sense_settings,
        words=inputs.words,
        terms=terms,
        earlier_links=earlier_links(inputs.earlier, work.tables) if inputs.earlier else None,
    )
    inventory = Inventory(work.tables, work.encoder(), work.earlier["taxonomy"])
    for table, rows in graft_senses(inventory, work.evidence(), wishes).items():
        table.write(rows, work.folder)


def _homonyms_in_sheet(inputs: Inputs) -> pl.DataFrame:
    """The decided terms whose id a lemma alone does not give. They keep the ids in the sheet."""
    if not (inputs.recipe.review and inputs.terms is not None):
        return TERMS.empty()
    lemmas = inputs.terms.select(lemma_of_term()).to_series()
    repeated = set(lemmas.filter(lemmas.is_duplicated()))
    seen = [
        {"id": one.id, "lemma": one.subject, "pos": one.id[-1], "definition": one.description}
        for one in read_decisions(inputs.recipe.review)
        if one.kind == "sense" and one.subject and not one.articles
        if one.subject in repeated or one.id != term_id(one.subject, one.id[-1])
    ]
    return pl.from_dicts(seen, dict(TERMS.columns))


TAXONOMY_STEP = Step(
    "taxonomy",
    "Indexing the wordnet's glosses",
    _store_taxonomy,
    needs=("lexicon",),
)
SENSES_STEP = Step(
    "senses",
    "Matching and placing senses",
    _graft_senses,
    needs=(*TEXT, "items", "taxonomy"),
    settings=lambda inputs: [
        asdict(replace(inputs.recipe.sense_settings, wsd_tokens=0)),
        inputs.of("words", "terms", "ids"),
        _homonyms_in_sheet(inputs).rows(),
    ],
    code=("sources/tabular.py", "sources/terms.py"),
)
