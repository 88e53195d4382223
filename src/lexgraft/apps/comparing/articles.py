"""What a term means if it is the title of an article, or redirects to one."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
import polars as pl

from lexgraft.apps.comparing.terms import Meaning, Term, Terms
from lexgraft.core.keyed import Keyed
from lexgraft.core.schemas import ARTICLES, LINKS, REDIRECTS
from lexgraft.core.spelling import unaccented_column
from lexgraft.core.tables import Tables
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.articles.leads import one_line, read_lead
from lexgraft.senses.placing.supersenses import compare

_NAMESAKE = 0.2  # the prior of "Mercury (band)" under "Mercury"
_FIT = 8  # how strongly a kind is favoured for being like the article's definition
_QUALIFIER = r" \([^()]*\)$"
_DISAMBIGUATING = re.compile(r"[^.]*(?:may|can|could) (?:refer to|mean)\b")


class Articles:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def __call__(self, texts: Sequence[str]) -> Terms:
        """An article stands for its synset if it has one, and else for its lead."""
        asked = pl.DataFrame({"text": texts}, {"text": pl.String}).with_columns(
            key=_key(pl.col("text"))
        )
        named = self._titles_by_name.having(asked["key"]).join(asked, "key").unique()
        titles = set(named["title"])
        leads, synsets = self._leads(titles), defaultdict(list)
        for title, synset in self._tables.rows(LINKS, "title", titles, ["title", "synset"]):
            synsets[title].append(synset)

        terms: Terms = {}
        for text, title, prior in named.sort(-pl.col("prior"), "title")[
            "text", "title", "prior"
        ].rows():
            subject, lead = re.sub(_QUALIFIER, "", title), leads.get(title)
            article = Meaning(prior, title=title, description=lead)
            meanings = [article._replace(synset=synset) for synset in synsets[title]]
            if lead and not meanings:
                meanings = [article._replace(gloss=f"{subject}: {_definition(lead)}")]
            if meanings:
                terms.setdefault(text, Term(subject.lower(), "article", [])).meanings.extend(
                    meanings
                )
        return terms

    def of_synsets(self, meanings: Sequence[Meaning]) -> list[Meaning]:
        """Give each synset the title and the lead of its own article, if it has one."""
        links = self._tables.having(LINKS, "synset", {one.synset for one in meanings if one.synset})
        rows = links.filter(position=1)["synset", "title", "description"].iter_rows()
        articles = {synset: (title, lead) for synset, title, lead in rows}

        def described(meaning: Meaning) -> Meaning:
            title, lead = articles.get(meaning.synset, (meaning.title, None))
            return meaning._replace(title=title, description=lead or meaning.description)

        return list(map(described, meanings))

    @cached_property
    def _titles_by_name(self) -> Keyed:
        """Each `title` with its `prior`, under the `key` of each name that it goes by."""
        tables, title = self._tables, pl.col("title")
        titles = pl.concat([tables.scan(ARTICLES).select(title), tables.scan(LINKS).select(title)])
        redirects = tables.scan(REDIRECTS).filter(pl.col("section").is_null())
        names = [
            titles.select(title, key=title, prior=1.0),
            redirects.select(title="target", key=title, prior=1.0),
            titles.filter(title.str.ends_with(")")).select(
                title, key=title.str.replace(_QUALIFIER, ""), prior=_NAMESAKE
            ),
        ]
        return Keyed(pl.concat(names).with_columns(_key(pl.col("key"))).collect(), "key")

    def _leads(self, titles: Collection[str]) -> dict[str, str]:
        """Of two sources' articles with one title, the longer counts."""
        articles = self._tables.having(ARTICLES, "title", titles).sort("length", "lead")
        rows = articles["title", "lead"].iter_rows()
        return {title: lead for title, lead in rows if lead and not _DISAMBIGUATING.match(lead)}


def kinds_of(meanings: Sequence[Meaning], inventory: Inventory) -> list[int | None]:
    """For "Ann Lee: a Swiss tennis player", the sense of *tennis player* that fits it best.

    There is one to each meaning, which is None unless that is an article with no synset.
    """
    glosses = [one.gloss if one.title and not one.synset else None for one in meanings]
    if not (articles := sorted(filter(None, set(glosses)))):
        return [None] * len(glosses)

    def head(gloss: str) -> str | None:
        mentions = inventory.grammar.mentions(gloss.partition(": ")[2], "n")
        return next((one.key for one in mentions if one.head and not one.inside), None)

    heads = pl.Series(map(head, articles), dtype=pl.String)
    options = inventory.spelled(pl.DataFrame({"gloss": articles, "key": heads, "pos": "n"}))
    texts = inventory.synsets["text"].gather(options["number"])
    fit = compare(options["gloss"], texts, inventory.encoder)["cosine"].to_numpy()
    weight = pl.col("dominance").sqrt() * np.exp(_FIT * fit)
    best_last = options.sort(weight, "number", descending=[False, True])
    return list(map(dict(best_last["gloss", "number"].iter_rows()).get, glosses))


def _key(name: pl.Expr) -> pl.Expr:
    """A name without its case, accents or underscores."""
    return (
        unaccented_column(name).str.to_lowercase().str.replace_all(r"[\s_]+", " ").str.strip_chars()
    )


def _definition(lead: str) -> str:
    opening = read_lead(lead)
    return opening.labelled_gloss or one_line(opening.sentence)
