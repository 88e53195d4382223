"""Applying a curator's decisions to what articles give the wordnet's own synsets.

That is the match itself, and the lemmas that a matched article lends.
"""

from collections.abc import Mapping, Sequence

import polars as pl

from lexgraft.core.edges import SYNONYM
from lexgraft.core.ids import match_id
from lexgraft.core.schemas import LINKS, SYNSETS, TERMS
from lexgraft.core.tables import Tables
from lexgraft.curation.additions import lent_senses, matched_links
from lexgraft.curation.review.decisions import Decision, Verdict
from lexgraft.curation.review.grafted import is_among, pages_titled, renumbered, without
from lexgraft.curation.review.records import Outcome
from lexgraft.curation.review.subjects import Subjects
from lexgraft.senses.adding.additions import Rows

Heirs = Mapping[str, str | None]  # what became of the senses that were merged or rejected


def about_lent_lemmas(decisions: Sequence[Decision], draft: Tables) -> list[Decision]:
    """Also those that only a merge will lend, and so are not in the draft."""
    lent, terms = set(lent_senses(draft)["id"]), set(draft.read(TERMS)["id"])
    return [
        one
        for one in decisions
        if one.id in lent or (one.relation == SYNONYM and one.id not in terms)
    ]


def review_matches(
    rows: Rows,
    earlier: Tables,
    on_matches: Sequence[Decision],
    on_lemmas: Sequence[Decision],
    subjects: Subjects,
    heirs: Heirs,
) -> tuple[Rows, list[Outcome]]:
    lent = lent_senses(Tables(earlier.folders, rows))
    links, outcomes = _rematched(rows, earlier, on_matches, subjects, heirs)
    parted = rows[LINKS].join(links, ["synset", "title"], "anti")
    orphans = _named_by_no_article(lent.join(parted, "synset", "semi"), links)
    rows = rows | {LINKS: links}
    # A lent lemma's id comes from its synset's first article, which may be another now.
    lent = pl.concat([lent, lent_senses(Tables(earlier.folders, rows))])
    ids = set(lent["id"])
    for one in on_lemmas:
        if one.named and one.id in ids:
            raise one.fault("a lemma of a synset has no hypernym or twin; accept or reject it")
        outcomes.append(Outcome(one, one.id if one.id in ids else None))

    def is_marked(verdict: Verdict) -> pl.Expr:
        marked = [one.id for one in on_lemmas if one.verdict is verdict]
        return is_among(lent.filter(pl.col("id").is_in(marked)))

    gone = is_marked(Verdict.REJECT) | (is_among(orphans) & ~is_marked(Verdict.ACCEPT))
    return without(rows, (), gone), outcomes


def _rematched(
    rows: Rows, earlier: Tables, decisions: Sequence[Decision], subjects: Subjects, heirs: Heirs
) -> tuple[pl.DataFrame, list[Outcome]]:
    """An accepted match holds whatever the matcher thinks, unless its article is a new sense."""
    links, matches = rows[LINKS], matched_links(Tables(earlier.folders, rows))
    today = {key: (title, synset) for key, title, synset in matches["id", "title", "synset"].rows()}
    seen = {
        one: today.get(one.id)
        or (subjects.title_today(one.articles or ""), subjects.named_in(one, one.target))
        for one in decisions
    }
    pages = pages_titled({title for title, _ in seen.values()}, earlier)
    taken = links.join(rows[SYNSETS].select(synset="id"), "synset")
    free = set(pages["title"]) - set(taken["title"])
    outcomes, struck, wanted = [], [], {}
    for one, (title, synset) in seen.items():
        twin = subjects.twin(one, "n") if one.verdict is Verdict.MERGE else None
        twin = heirs.get(twin or "", twin)
        meant = twin if one.verdict is Verdict.MERGE else synset
        subject = match_id(title, meant) if meant and title in free else None
        if subject and one.verdict is Verdict.REJECT:
            struck += [title] * (subject in today)
        elif subject and one.verdict is not Verdict.EDIT:
            wanted[title] = meant
        outcomes.append(Outcome(one, subject, twin))

    is_wanted = pl.col("title").is_in(list(wanted))
    home = pl.col("title").replace_strict(wanted, default=None, return_dtype=pl.String)
    certain = (
        pl.concat([links, LINKS.conform(pages)])
        .filter(is_wanted)
        .unique("title", keep="first", maintain_order=True)
        .with_columns(
            synset=home, position=pl.when(pl.col("synset") == home).then("position"), confidence=1.0
        )
    )
    others = links.remove(is_wanted | pl.col("title").is_in(struck))
    return renumbered(pl.concat([others, certain])), outcomes


def _named_by_no_article(lent: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    text = pl.concat_str("title", "description", separator=" ", ignore_nulls=True)
    named = lent.select("synset", "word").join(links, "synset")
    named = named.filter(text.str.to_lowercase().str.contains(pl.col("word"), literal=True))
    return lent.join(named, ["synset", "word"], "anti")
