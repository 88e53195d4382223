"""Applying a curator's decisions to the new senses."""

from collections.abc import Sequence

import polars as pl

from lexgraft.core.edges import SYNONYM, UPWARD, one_per_id, with_inverses
from lexgraft.core.rows import Row
from lexgraft.core.schemas import (
    ARTICLES,
    EDGES,
    ENTRIES,
    FORMS,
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
from lexgraft.curation.additions import lent_senses
from lexgraft.curation.review.decisions import Decision, Verdict
from lexgraft.curation.review.editions import CarriedIds
from lexgraft.curation.review.records import Outcome, records
from lexgraft.curation.review.subjects import Subjects
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding.additions import Addition, Rows, rows_of
from lexgraft.senses.adding.user_terms import addition_of

_GRAFTED = (SYNSETS, SENSES, EDGES, LINKS, FORMS)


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

    rows = {table: draft.read(table) for table in (*_GRAFTED, TERMS)}
    lent = lent_senses(Tables(earlier.folders, rows))
    on_lemmas = [one for one in decisions if one.id in lent["id"]]
    decisions = [one for one in decisions if one not in on_lemmas]
    subjects, proposals = subjects_in(rows), draft.read(PROPOSALS)
    # Each round may bring back the hypernym of another.
    while (back := _reinstated(rows, earlier, _lost(decisions, subjects), encoder)) is not rows:
        rows |= back
        subjects = subjects_in(rows)
    proposals = proposals.join(rows[LINKS], "title", "anti")
    waiting = dict(proposals.select("title", "id").iter_rows())
    if (changed := _remerged(rows[TERMS], decisions, subjects)).height:
        rows |= _with_terms(rows, changed, earlier, encoder)
        subjects = subjects_in(rows)
    merges = dict(rows[TERMS].select("id", "merged_into").drop_nulls().iter_rows())
    outcomes = [Outcome(one, one.id, None) for one in on_lemmas]
    rejected, accepted, placed, definitions = set(), set(), {}, {}
    for decision in decisions:
        if _accepts_merge(decision):
            is_kept = merges.get(decision.id, "") == subjects.named_in(decision, decision.target)
            outcomes.append(Outcome(decision, decision.id if is_kept else None, None))
            continue
        synset, hypernym = subjects.today(decision.id, decision.articles), None
        if synset is None and (title := subjects.title_today(decision.articles or "")) in waiting:
            if decision.verdict in (Verdict.REJECT, Verdict.EDIT):
                synset = waiting[title]
            elif not decision.description:
                raise decision.fault("this sense has no definition; write one under description")
        is_applied = synset is not None
        if synset and decision.verdict is Verdict.REJECT:
            rejected.add(synset)
        elif synset:
            if decision.redefines:
                definitions[synset] = decision.description
            if decision.verdict is not Verdict.EDIT:
                accepted.add(synset)
                if hypernym := _hypernym(decision, subjects):
                    placed[synset] = decision, hypernym
                is_applied = bool(hypernym or not (decision.hypernym or decision.target))
        moved_under = hypernym if decision.verdict is Verdict.MOVE else None
        outcomes.append(Outcome(decision, synset if is_applied else None, moved_under))
    # A newer dump may make one sense of two, of which one was rejected as the other's double.
    rejected -= accepted
    rows[EDGES] = _rehung(rows[EDGES], placed, rejected)
    rows[SYNSETS] = _refiled(rows, earlier).with_columns(
        confidence=pl.when(pl.col("id").is_in(accepted)).then(1.0).otherwise("confidence"),
        definition=pl.col("id").replace_strict(
            definitions, default=pl.col("definition"), return_dtype=pl.String
        ),
    )
    rows = _without(rows, rejected, pl.col("synset").is_in(rejected) | _is_refused(lent, on_lemmas))
    proposals = _still_proposed(proposals, rejected)
    return rows | {PROPOSALS: proposals, NOTES: draft.read(NOTES)} | records(outcomes)


def _is_refused(lent: pl.DataFrame, decisions: Sequence[Decision]) -> pl.Expr:
    """Of a row of SENSES: whether it is a lent lemma that a curator rejects."""
    for decision in decisions:
        if decision.verdict is Verdict.MOVE:
            raise decision.fault("a lemma of a synset has no hypernym; accept or reject it")
    refused = lent.filter(
        pl.col("id").is_in([one.id for one in decisions if one.verdict is Verdict.REJECT])
    )
    sense = pl.concat_str("synset", "word")
    return sense.is_in(refused.select(sense).to_series().implode())


def _still_proposed(proposals: pl.DataFrame, rejected: set[str]) -> pl.DataFrame:
    others = pl.col("alternatives").list.filter(~pl.element().is_in(rejected))
    return proposals.remove(pl.col("id").is_in(rejected)).with_columns(others)


def _hypernym(decision: Decision, subjects: Subjects) -> str | None:
    """The one that the curator named, or else the one that they saw and accepted."""
    if decision.verdict is Verdict.MOVE:
        return subjects.hypernym(decision, pos=decision.id[-1])
    return subjects.named_in(decision, decision.target)


def _accepts_merge(decision: Decision) -> bool:
    return decision.verdict is Verdict.ACCEPT and decision.relation == SYNONYM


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
            is_merge = _accepts_merge(decision)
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
    rows = _without(rows, ids, (pl.col("origin") == Origin.USER) & ~sense.is_in(wanted.implode()))
    merged = dict(changed.select("id", "merged_into").drop_nulls().iter_rows())
    upward = one_per_id(rows[EDGES]).remove(pl.col("source").is_in(ids))
    rows[EDGES] = with_inverses(upward.with_columns(pl.col("target").replace(merged)))
    additions = list(map(addition_of, changed.to_dicts()))
    return _extended(rows, additions, [], earlier, encoder) | {TERMS: terms}


def _lost(decisions: Sequence[Decision], subjects: Subjects) -> dict[str, Addition]:
    """The accepted senses that the draft lacks or only proposes, by their articles' titles."""
    return {
        subjects.title_today(one.articles): _addition(one, hypernym)
        for one in decisions
        if one.verdict in (Verdict.ACCEPT, Verdict.MOVE)
        if one.articles and one.subject and one.description
        if not subjects.today(one.id, one.articles)
        if (hypernym := subjects.named_in(one, one.target))
    }


def _reinstated(rows: Rows, earlier: Tables, lost: dict[str, Addition], encoder: Encoder) -> Rows:
    """Bring in the lost senses whose articles remain. With none, it gives `rows` itself."""
    if not lost:
        return rows
    pages = pl.concat(
        earlier.scan(table).select("title", "source", "url", description=description)
        for table, description in ((ARTICLES, "lead"), (ENTRIES, "description"))
    )
    found = pages.filter(pl.col("title").is_in(list(lost))).collect()
    found = found.unique("title", keep="first", maintain_order=True)
    if found.is_empty():
        return rows
    additions = [lost[title] for title in found["title"]]
    links = found.with_columns(
        synset=pl.Series([one.synset for one in additions]), position=1, confidence=1.0
    )
    # The curator says that the article is no synset of the wordnet's, whatever the matcher thinks.
    rows = rows | {LINKS: rows[LINKS].join(found, on="title", how="anti")}
    return _extended(rows, additions, links.to_dicts(), earlier, encoder)


def _extended(
    rows: Rows,
    additions: Sequence[Addition],
    links: Sequence[Row],
    earlier: Tables,
    encoder: Encoder,
) -> Rows:
    more = rows_of(additions, links, Inventory(Tables(earlier.folders, rows), encoder))
    return {table: pl.concat([rows[table], table.conform(more[table])]) for table in _GRAFTED}


def _addition(decision: Decision, hypernym: str) -> Addition:
    return Addition(
        synset=decision.id,
        pos=decision.id[-1],
        lemmas=[lemma.strip() for lemma in (decision.subject or "").split("|")],
        definition=decision.description,
        confidence=1.0,
        hypernym=hypernym,
        hypernym_confidence=1.0,
        is_instance=decision.relation == "instance_hypernym",
    )


def _rehung(
    edges: pl.DataFrame, placed: dict[str, tuple[Decision, str]], rejected: set[str]
) -> pl.DataFrame:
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


def _without(rows: Rows, synsets: set[str], gone: pl.Expr) -> Rows:
    """Less these synsets, and the senses that are `gone`. The ranks of a word's others close up."""
    gaps = gone.cum_sum().over("word", "pos", order_by="rank")
    senses = rows[SENSES].with_columns(rank=pl.col("rank") - gaps).filter(~gone)
    return rows | {
        SYNSETS: rows[SYNSETS].filter(~pl.col("id").is_in(synsets)),
        SENSES: SENSES.conform(senses),
        LINKS: rows[LINKS].filter(~pl.col("synset").is_in(synsets)),
        FORMS: rows[FORMS].join(senses, on=["word", "pos"], how="semi"),
    }
