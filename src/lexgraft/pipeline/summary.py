"""What a build holds and added, in a few numbers."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import polars as pl

from lexgraft.core.roles import ROLES
from lexgraft.core.schemas import (
    ARTICLES,
    CORPUS_TERMS,
    CREDITS,
    DECISIONS,
    EDGES,
    ENTRIES,
    IS_ADDED,
    LINKS,
    NOTES,
    PROPOSALS,
    SENSES,
    SYNSETS,
    USAGE,
    WEIGHTS,
    Origin,
)
from lexgraft.core.tables import Tables
from lexgraft.evidence.glosses import is_gloss_title
from lexgraft.lexicon.items import synset_items
from lexgraft.sources.notes import LOSSES
from lexgraft.text.keys import name_key

_FILE = "summary.json"


@dataclass(frozen=True)
class Summary:
    wordnet: str
    sample: bool  # the pages were the starter's sample, not Wikipedia
    synsets: int  # the wordnet's own
    matched_synsets: int
    new_synsets: int
    new_words: int
    mined_edges: int
    edges: int  # an edge and its inverse count once
    edges_with_evidence: int
    example_word: str  # a much-used word, if possible one that gained a sense
    articles: int = 0
    entries: int = 0  # the meanings that disambiguation pages and hatnotes list
    items: int = 0  # synsets that link to Wikidata
    proposed: int = 0  # senses that wait for review
    terms: int = 0  # of the user's own documents, old and new
    from_corpus: int = 0  # new synsets
    from_dictionary: int = 0
    from_glosses: int = 0  # mined edges that only the wordnet's own glosses state
    roles: int = 0  # mined edges that have one
    decisions: int = 0  # of a curator
    vanished_decisions: int = 0
    vanished: Sequence[str] = ()  # what the first of those said
    skipped: Sequence[str] = ()  # a sentence on each kind of input that could not be read
    unknown_words: Sequence[str] = ()  # of the word list, that have no sense

    def write(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps(asdict(self), indent=2), encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Summary":
        return cls(**json.loads((folder / _FILE).read_bytes()))

    def figures(self) -> list[tuple[int, str]]:
        return [
            (self.articles, "articles read"),
            (self.entries, "disambiguation entries read"),
            *[(self.terms, "terms found in your documents")] * bool(self.terms),
            (self.synsets, f"synsets from {self.wordnet}"),
            (self.matched_synsets, "of them matched to an article"),
            (self.new_synsets, "new synsets"),
            *[(self.from_corpus, "of them from your documents")] * bool(self.from_corpus),
            *[(self.from_dictionary, "of them from the dictionary")] * bool(self.from_dictionary),
            *[(self.proposed, "more proposed, for `lexgraft review`")] * bool(self.proposed),
            (self.new_words, "new words and names"),
            *[(self.items, "synsets linked to Wikidata")] * bool(self.items),
            (self.mined_edges - self.from_glosses, "mined relations from the text"),
            *[(self.roles, "of them with a role, such as causes")] * bool(self.roles),
            (self.from_glosses, "mined relations from the wordnet's own glosses"),
            (self.edges, "weighted edges"),
            (self.edges_with_evidence, "of them seen in the text"),
            *[(self.decisions, "decisions of the review sheet applied")] * bool(self.decisions),
        ]

    def warnings(self) -> list[str]:
        """What a build that succeeded may still lack."""
        found = list(self.skipped)
        if words := self.unknown_words:
            shown = ", ".join(words[:10]) + ", …" * (len(words) > 10)
            found.append(f"The build has no sense of {len(words):,} of the listed words: {shown}.")
        if not (self.articles or self.entries):
            found.append("No Wikipedia article was read, so none could add a sense.")
        if not self.edges_with_evidence:
            found.append("No edge was seen in the text, so the weights say nothing about usage.")
        if count := self.vanished_decisions:
            found.append(
                f"{count:,} decisions of the review sheet were not applied, since a synset that "
                f"they name has vanished, or is not in this wordnet: {'; '.join(self.vanished)}"
                f"{'; …' * (count > len(self.vanished))}. The report lists them."
            )
        return found


def summarise(tables: Tables, sample: bool, listed_words: Sequence[str] = ()) -> Summary:
    synsets, senses, weights = tables.read(SYNSETS), tables.read(SENSES), tables.read(WEIGHTS)
    old_ids, old_words = synsets.filter(~IS_ADDED)["id"], senses.filter(~IS_ADDED)["word"]
    wordnet = tables.read(CREDITS).filter(kind="wordnet").row(0, named=True)
    mined = tables.scan(EDGES).filter(origin=Origin.MINED).select("id", "snippets").collect()
    is_gloss = is_gloss_title(pl.element().struct["page"])
    of_glosses = mined.filter(
        pl.col("snippets").list.len() > 0, pl.col("snippets").list.eval(is_gloss).list.all()
    )
    grown = _most_used_new_senses(tables).filter(pl.col("word").is_in(old_words.implode()))
    grown = grown.filter(pl.col("word").str.len_chars() > 3, pl.col("usage") > 0.25)
    decisions = tables.read(DECISIONS)
    applied, label = decisions["applied"], pl.coalesce("label", "subject")
    losses = tables.read(NOTES).filter(pl.col("note").is_in(list(map(str, LOSSES))))
    known = set(map(name_key, senses["word"].unique())) if listed_words else set()
    return Summary(
        unknown_words=[word for word in listed_words if name_key(word) not in known],
        skipped=[
            f"{note[0].upper()}{note[1:]} ({count:,}, such as {example})."
            for note, count, example in losses.iter_rows()
        ],
        decisions=int(applied.sum()),
        vanished_decisions=int((~applied).sum()),
        vanished=decisions.filter(~applied).select(label).to_series().head(10).to_list(),
        wordnet=" ".join(filter(None, (wordnet["name"], wordnet["version"]))),
        sample=sample,
        articles=tables.scan(ARTICLES).select(pl.len()).collect().item(),
        entries=tables.scan(ENTRIES).select(pl.len()).collect().item(),
        proposed=tables.read(PROPOSALS).height,
        terms=tables.read(CORPUS_TERMS).height,
        from_corpus=synsets.filter(origin=Origin.CORPUS).height,
        from_dictionary=synsets.filter(origin=Origin.DICTIONARY).height,
        items=synset_items(tables).collect().height,
        synsets=len(old_ids),
        matched_synsets=int(old_ids.is_in(tables.read(LINKS)["synset"].implode()).sum()),
        new_synsets=synsets.height - len(old_ids),
        new_words=senses["word"].n_unique() - old_words.n_unique(),
        mined_edges=mined["id"].n_unique(),
        from_glosses=of_glosses["id"].n_unique(),
        roles=tables.read(ROLES)["id"].n_unique(),
        edges=weights.height,
        edges_with_evidence=weights.filter(pl.col("passages") > 0).height,
        example_word=(grown if grown.height else senses)["word"][0],
    )


def _most_used_new_senses(tables: Tables) -> pl.DataFrame:
    """Each new synset under its most used word, the most used first."""
    new = tables.read(SYNSETS).filter(IS_ADDED).select(synset="id")
    return (
        new.join(tables.read(USAGE), on="synset")
        .sort("pages", "synset", "word", descending=[True, False, False])
        .unique("synset", keep="first", maintain_order=True)
    )
