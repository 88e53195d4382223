"""Applying a curator's decisions to the new senses."""

from collections.abc import Sequence

import polars as pl

from lexgraft.core.edges import INVERSE, MAIN_LINKS, UPWARD, one_per_id, with_inverses
from lexgraft.core.schemas import (
    DEFINITION_SOURCES,
    EDGES,
    LINKS,
    NOTES,
    PROPOSALS,
    SENSES,
    SYNSETS,
    TERMS,
    Origin,
)
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.curation.review.decisions import Decision, Verdict
from lexgraft.curation.review.editions import CarriedIds
from lexgraft.curation.review.grafted import GRAFTED, extended, without
from lexgraft.curation.review.lemmas import with_lemmas
from lexgraft.curation.review.matches import about_lent_lemmas, review_matches
from lexgraft.curation.review.plan import Named, Plan, accepts_synonym
from lexgraft.curation.review.records import records
from lexgraft.curation.review.reinstating import reinstated
from lexgraft.curation.review.subjects import Subjects
from lexgraft.curation.review.twins import final_twins, merged
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.senses.adding.additions import Rows
from lexgraft.senses.adding.user_terms import addition_of

_IN_TREE = pl.col("relation").is_in([*UPWARD, *(INVERSE[name] for name in UPWARD)])


def review_senses(
    earlier: Tables,
    draft: Tables,
    decisions: Sequence[Decision],
    carried: CarriedIds,
    encoder: Encoder,
) -> Rows:
    """The draft's tables, as the decisions leave them. What a curator accepts is certain."""

    def subjects_in(rows: Rows) -> Subjects:
        return Subjects(Tables(earlier.folders, rows), decisions, carried)

    rows = {table: draft.read(table) for table in (*GRAFTED, TERMS)}
    on_matches = [one for one in decisions if one.kind == "match"]
    on_lemmas = about_lent_lemmas(decisions, Tables(earlier.folders, rows))
    on_old_synsets = {*on_matches, *on_lemmas}
    on_senses = [one for one in decisions if one not in on_old_synsets]
    subjects, proposals = subjects_in(rows), draft.read(PROPOSALS)
    # Each round may bring back the hypernym of another.
    while (back := reinstated(rows, earlier, on_senses, subjects, proposals, encoder)) is not rows:
        rows |= back
        subjects = subjects_in(rows)
    proposals = proposals.join(rows[LINKS], "title", "anti").join(rows[SYNSETS], "id", "anti")
    rows[EDGES], others = rows[EDGES].filter(_IN_TREE), rows[EDGES].remove(_IN_TREE)
    if (changed := _remerged(rows[TERMS], on_senses, subjects)).height:
        rows |= _with_terms(rows, changed, earlier, encoder)
        subjects = subjects_in(rows)

    plan = Plan(subjects, rows[TERMS], proposals)
    outcomes = list(map(plan.take, on_senses))
    # A newer dump may make one sense of two, of which one was rejected as the other's double.
    rejected = plan.rejected - plan.accepted - plan.twins.keys()
    rows[EDGES] = _rehung(rows[EDGES], plan.hypernyms, rejected)
    rows[SYNSETS] = rows[SYNSETS].with_columns(
        confidence=pl.when(pl.col("id").is_in(plan.accepted)).then(1.0).otherwise("confidence"),
        definition=pl.col("id").replace_strict(
            plan.definitions, default=pl.col("definition"), return_dtype=pl.String
        ),
    )
    rows = with_lemmas(without(rows, rejected), plan.lemmas, earlier, encoder)
    twins = final_twins(plan.twins, rejected)
    rows = merged(rows, twins, earlier, encoder)
    rows[SYNSETS] = _refiled(rows, earlier)
    rows[EDGES] = pl.concat([EDGES.conform(rows[EDGES]), _still_linked(others, rows[SENSES], plan)])
    if on_old_synsets:
        heirs = dict.fromkeys(rejected) | twins
        rows, more = review_matches(rows, earlier, on_matches, on_lemmas, subjects, heirs)
        outcomes += more
    proposals = proposals.join(rows[LINKS], "title", "anti")
    proposals = _still_proposed(proposals, {*rejected, *plan.twins})
    kept = {table: draft.read(table) for table in (NOTES, DEFINITION_SOURCES)}
    return rows | kept | {PROPOSALS: proposals} | records(outcomes)


def _still_linked(edges: pl.DataFrame, senses: pl.DataFrame, plan: Plan) -> pl.DataFrame:
    """The edges beside the hierarchy whose new synset and word stay. An accepted one is certain."""
    source, lemma = pl.col("source"), pl.col("source_lemma")
    stays = pl.concat_str(source, lemma, ignore_nulls=True).is_in(
        pl.concat([senses["synset"], senses["synset"] + senses["lemma"]]).implode()
    )
    own = edges.filter(source.str.starts_with("w"), stays, ~source.is_in(list(plan.twins)))
    seen = [synset + target for synset, (_, target) in plan.hypernyms.items()]
    is_seen = pl.concat_str(source, "target").is_in(seen) & pl.col("relation").is_in(MAIN_LINKS)
    own = own.with_columns(confidence=pl.when(is_seen).then(1.0).otherwise("confidence"))
    return edges.join(own, "id", "semi", maintain_order="left").update(
        own["id", "confidence"], "id"
    )


def _still_proposed(proposals: pl.DataFrame, gone: set[str]) -> pl.DataFrame:
    others = pl.col("alternatives").list.filter(~pl.element().is_in(gone))
    return proposals.remove(pl.col("id").is_in(gone)).with_columns(others)


def _remerged(
    terms: pl.DataFrame, decisions: Sequence[Decision], subjects: Subjects
) -> pl.DataFrame:
    """The terms that the decisions merge, or part from the synset that they had joined."""
    rejected = {
        subjects.today(one.id, one.articles) for one in decisions if one.verdict is Verdict.REJECT
    }
    decided = {one.id: one for one in decisions if one.verdict is not Verdict.EDIT}
    changed = []
    for term in terms.to_dicts():
        target = term["merged_into"]
        if decision := decided.get(term["id"]):
            is_merge = accepts_synonym(decision)
            target = (subjects.named_in(decision, decision.target) or target) if is_merge else None
        target = None if target in rejected else target
        if target != term["merged_into"]:
            changed.append(term | {"merged_into": target})
    return pl.from_dicts(changed, dict(TERMS.columns))


def _with_terms(rows: Rows, changed: pl.DataFrame, earlier: Tables, encoder: Encoder) -> Rows:
    """Take out what these terms had added, and add them anew."""
    terms = pl.concat([rows[TERMS].join(changed, "id", "anti"), changed])
    sense = pl.concat_str("synset", "lemma")
    wanted = terms.select(pl.concat_str(pl.coalesce("merged_into", "id"), "lemma")).to_series()
    ids = set(changed["id"])
    rows = without(rows, ids, (pl.col("origin") == Origin.USER) & ~sense.is_in(wanted.implode()))
    joined = dict(changed.select("id", "merged_into").drop_nulls().iter_rows())
    upward = one_per_id(rows[EDGES]).remove(pl.col("source").is_in(ids))
    rows[EDGES] = with_inverses(upward.with_columns(pl.col("target").replace(joined)))
    additions = list(map(addition_of, changed.to_dicts()))
    return extended(rows, additions, [], earlier, encoder) | {TERMS: terms}


def _rehung(edges: pl.DataFrame, placed: Named, rejected: set[str]) -> pl.DataFrame:
    source = pl.col("source")
    hypernyms = {synset: hypernym for synset, (_, hypernym) in placed.items()}
    relations = {
        synset: one.relation for synset, (one, _) in placed.items() if one.relation in UPWARD
    }
    upward = one_per_id(edges).with_columns(
        target=source.replace_strict(hypernyms, default=pl.col("target"), return_dtype=pl.String),
        relation=source.replace_strict(
            relations, default=pl.col("relation"), return_dtype=pl.String
        ),
        confidence=pl.when(source.is_in(list(placed))).then(1.0).otherwise("confidence"),
    )
    hierarchy = Hierarchy(upward)
    for synset, (decision, hypernym) in placed.items():
        if hypernym in rejected:
            raise decision.fault("its hypernym is a sense that another row rejects")
        if synset in hierarchy.ancestors(hypernym):
            raise decision.fault("with this hypernym the sense would be a kind of itself")
    # What stood under a rejected sense goes to the nearest synset above that stays.
    heirs = {
        one: next((up for up in hierarchy.ancestors(one) if up not in rejected), one)
        for one in rejected
    }
    target = pl.col("target").replace_strict(
        heirs, default=pl.col("target"), return_dtype=pl.String
    )
    return with_inverses(upward.filter(~source.is_in(rejected)).with_columns(target))


def _refiled(rows: Rows, earlier: Tables) -> pl.DataFrame:
    """A new synset lies in its hypernym's lexicographer file."""
    hierarchy = Hierarchy(rows[EDGES])
    tops = [(one, list(hierarchy.ancestors(one))[-1]) for one in hierarchy.parents]
    above = pl.DataFrame(tops, {"id": pl.String, "top": pl.String}, orient="row")
    files = earlier.read(SYNSETS).select("lexfile", top="id")
    return rows[SYNSETS].update(above.join(files, "top").drop("top"), on="id")
