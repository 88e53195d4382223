"""Every table of a build. The tables are the truth; the store and the exports derive from them.

A *lemma* is spelled as its source spells it, with spaces (`St. Louis`, `hot dog`). A *word* is a
lemma in lower case. `pos` is `n`, `v`, `a`, `s` (satellite adjective) or `r`.
"""

from enum import StrEnum

import polars as pl

from lexgraft.core.tables import Table


class Origin(StrEnum):
    """Where a synset, sense or edge comes from."""

    WORDNET = "wordnet"
    WIKIPEDIA = "wikipedia"
    MINED = "mined"
    USER = "user"  # the recipe's own terms
    DICTIONARY = "dictionary"
    CORPUS = "corpus"  # the terms of the user's own documents


IS_ADDED = pl.col("origin") != Origin.WORDNET
IS_PRIVATE = (pl.col("kind") != "wordnet") & pl.col("licence").is_null()  # of a row of CREDITS
WORD_CLASS = pl.col("pos").replace("s", "a")  # satellites count as adjectives

_TEXTS = pl.List(pl.String)
_LINK = pl.Struct(
    dict.fromkeys(("relation", "target", "target_lemma"), pl.String) | {"confidence": pl.Float64}
)

# The lexicon: written by the wordnet, then added to by the senses and relations steps.

SYNSETS = Table(
    "synsets",
    {
        "id": pl.String,  # 02084071-n
        "pos": pl.String,
        "definition": pl.String,
        "other_definitions": _TEXTS,  # WN-LMF allows several
        "examples": _TEXTS,
        "lexfile": pl.String,  # noun.animal
        "ili": pl.String,  # i46360
        "origin": pl.String,
        "confidence": pl.Float64,  # additions only
    },
    order=("id",),
)

SENSES = Table(
    "senses",
    {
        "synset": pl.String,
        "position": pl.Int32,  # among the synset's members, from 1
        "lemma": pl.String,
        "word": pl.String,
        "pos": pl.String,
        "rank": pl.Int32,  # among the word's senses of this part of speech (a with s), from 1
        "key": pl.String,  # dog%1:05:00::
        "tagged": pl.Int32,  # how often the wordnet's own corpus has this sense; 0 if unknown
        "origin": pl.String,
    },
    order=("synset", "position"),
)

EDGES = Table(  # both directions are rows, and share an `id`
    "edges",
    {
        "id": pl.String,  # see core.edges.identify
        "source": pl.String,
        "relation": pl.String,  # a Global WordNet name, or `related`
        "target": pl.String,
        "source_lemma": pl.String,  # the lemmas are set where the edge joins senses, not synsets
        "target_lemma": pl.String,
        "origin": pl.String,
        "confidence": pl.Float64,  # additions only
        "pattern": pl.String,  # mined edges: X is this row's source, Y its target
        "snippets": pl.List(pl.Struct({"page": pl.String, "text": pl.String})),
    },
    order=("source", "relation", "target", "source_lemma", "target_lemma"),
)

FORMS = Table(  # every way to write a word, the word itself included; satellites count as `a`
    "forms",
    {"word": pl.String, "pos": pl.String, "form": pl.String},
    order=("word", "pos", "form"),
)

SYNSET_ITEMS = Table(  # the wordnet's own links to Wikidata
    "synset_items", {"synset": pl.String, "item": pl.String}, order=("synset", "item")
)

CREDITS = Table(  # one row to a source
    "credits",
    {
        "name": pl.String,  # WordNet; simplewiki-2017
        "kind": pl.String,  # wordnet, wikipedia, corpus or dictionary
        "version": pl.String,
        "url": pl.String,
        "licence": pl.String,  # its address; pages and text without one are private
        "notice": pl.String,  # the text that every copy must carry
        "synset_prefix": pl.String,  # before a synset id, it gives the publisher's own IRI
    },
    order=("kind", "name"),
)

# Wikipedia's pages. `source` is the `name` of a row of CREDITS.

ARTICLES = Table(  # neither redirects nor disambiguation pages
    "articles",
    {
        "title": pl.String,
        "source": pl.String,
        "url": pl.String,  # null where the source does not say which wiki it is
        "lead": pl.String,  # the opening, as plain text
        "names": _TEXTS,  # what the lead's first sentence sets in bold
        "description": pl.String,  # the short description
        "categories": _TEXTS,
        "length": pl.Int32,  # in characters of plain text
    },
    order=("title", "source"),
)

PAGE_KEYS = Table(  # what a source states of an article, by which its Wikidata item is found
    "page_keys",
    {
        "title": pl.String,
        "wiki": pl.String,  # its database, such as simplewiki
        "page_id": pl.Int64,
        "item": pl.String,  # Q144
    },
    order=("title", "wiki", "page_id", "item"),
)

ENTRIES = Table(  # the meanings that disambiguation pages and hatnotes list
    "entries",
    {
        "term": pl.String,  # Bass, for the page Bass (disambiguation)
        "page": pl.String,
        "source": pl.String,
        "position": pl.Int32,
        "title": pl.String,  # the article meant; null if the entry links only to a broader one
        "section": pl.String,  # what follows # in its link
        "url": pl.String,  # of `title`
        "label": pl.String,  # the entry's own name, as shown
        "description": pl.String,  # the rest of its line, as plain text
        "headings": _TEXTS,  # outermost first, then the lines that it is nested under
        "primary": pl.Boolean,  # the topic named above the list
    },
    order=("term", "page", "source", "position"),
)

REDIRECTS = Table(
    "redirects",
    {"title": pl.String, "target": pl.String, "section": pl.String},
    order=("title", "target", "section"),
)

ANCHORS = Table(  # how often articles link these words (in lower case) to this title
    "anchors",
    {"text": pl.String, "title": pl.String, "links": pl.Int64},
    order=("text", "title"),
)

TEXTS = Table(  # `url` is the address that the page or its wiki states
    "texts", {"title": pl.String, "text": pl.String, "url": pl.String}, order=("title",)
)

DICTIONARY_SENSES = Table(  # those in use, in the wordnet's style
    "dictionary_senses",
    {
        "lemma": pl.String,
        "pos": pl.String,
        "order": pl.Int32,  # among the word's senses in its source, from 0
        "definition": pl.String,
        "labels": _TEXTS,  # of usage, such as offensive
        "source": pl.String,
    },
    order=("lemma", "pos", "order", "source"),
)

# What the build works out.

DEFINITION_SOURCES = Table(  # what defines a synset: a dictionary's credit, or `corpus`
    "definition_sources", {"synset": pl.String, "source": pl.String}, order=("synset",)
)

PAGE_ITEMS = Table(  # the Wikidata item of each article or entry, if it is known
    "page_items", {"title": pl.String, "item": pl.String}, order=("title",)
)

LINKS = Table(  # the articles that are about a synset, old or new
    "links",
    {
        "synset": pl.String,
        "position": pl.Int32,  # 1 is the canonical title; the rest are its aliases
        "title": pl.String,
        "source": pl.String,
        "url": pl.String,
        "description": pl.String,  # the article's lead, or else its disambiguation entry
        "confidence": pl.Float64,
    },
    order=("synset", "position"),
)

PROPOSALS = Table(  # senses that wait for a curator, and are in no other table
    "proposals",
    {
        "id": pl.String,  # that its synset will have
        "lemmas": _TEXTS,
        "definition": pl.String,  # null if its sources offer none
        "relation": pl.String,  # hypernym, instance_hypernym, or an adjective's or adverb's link
        "hypernym": pl.String,  # the likeliest target of that
        "alternatives": _TEXTS,
        "confidence": pl.Float64,  # that both it and that hypernym are right
        "doubt": pl.String,  # what keeps it out: its definition, novelty, kind, hypernym or link
        "title": pl.String,  # null if it has no article
        "pages": pl.Float64,  # that use its title, if that is a new word
        "origin": pl.String,
        "examples": _TEXTS,
        "links": pl.List(_LINK),  # its other edges
    },
    order=("id",),
)

TERMS = Table(  # the recipe's own
    "terms",
    {
        "id": pl.String,  # of its synset, or the one that it would have if it were not merged
        "lemma": pl.String,
        "pos": pl.String,
        "definition": pl.String,
        "merged_into": pl.String,  # the synset that it joined, if it did
        "hypernym": pl.String,  # where it stands, or would
        "confidence": pl.Float64,  # of that place
    },
    order=("id",),
)

CORPUS_TERMS = Table(  # of the user's own documents, whether or not the wordnet has them
    "corpus_terms",
    {
        "lemma": pl.String,
        "forms": _TEXTS,  # its other spellings and abbreviations
        "pos": pl.String,
        "score": pl.Float64,  # the chance that it is a term of their field
        "confidence": pl.Float64,  # that it is fit to be a concept, and no fragment or surname
        "frequency": pl.Int64,
        "example": pl.String,
        "definition": pl.String,  # from a sentence that defines it
    },
    order=("lemma", "pos"),
)

CITATIONS = Table(  # where each snippet of the mined edges comes from; titles alone do not tell
    "citations",
    {"page": pl.String, "text": pl.String, "url": pl.String, "private": pl.Boolean},
    order=("page", "text"),
)

USAGE = Table(  # one row to each word and synset in SENSES
    "usage",
    {
        "word": pl.String,
        "synset": pl.String,
        "usage": pl.Float64,  # the sense's share of its word's senses; they add up to 1
        "share": pl.Float64,  # its share of the word's occurrences, some of which mean no sense
        "pages": pl.Float64,  # that share of the pages that hold the word
        "contexts": pl.Int32,  # the distinct pages in the sample behind the word's shares
        "observed": pl.Float64,  # `share` in that sample, without the imagined occurrences
    },
    order=("word", "synset"),
)

COMPANY = Table(  # the contexts in which a word has a sense; no row if the text has next to none
    "company",
    {
        "word": pl.String,
        "synset": pl.String,
        "uses": pl.Float64,  # how many were sampled; a fraction, being shared among senses
        "direction": pl.Array(pl.Int8, 384),  # of the sum of their whitened static embeddings
    },
    order=("word", "synset"),
)

WEIGHTS = Table(  # one row to each edge id
    "weights",
    {
        "id": pl.String,
        "weight": pl.Float64,  # 0 to 1
        "low": pl.Float64,  # the weight's 95% interval
        "high": pl.Float64,
        "evidence": pl.String,  # the name of the text or service that was counted
        "frequency": pl.Float64,  # passages that use both ends, per million
        "passages": pl.Float64,  # that use both ends; a fraction, being shared among senses
        "source_passages": pl.Float64,  # source and target in the id's direction
        "target_passages": pl.Float64,
        "chance": pl.Float64,  # what `passages` would be if the ends were independent
        "joint_pages": pl.Float64,  # the pages that use both ends, shared like `passages`
        "dispersion": pl.Float64,  # how many of `passages` are worth one independent passage
        "text_passages": pl.Int64,  # the size of the text
        "likeness": pl.Float64,  # of the ends' company, a cosine; null if an end has none
        "reliability": pl.Float64,  # of `likeness`, from 0 to 1
        "prior": pl.Float64,  # the weight to expect before the text is read: its relation's mean
        "support": pl.Float64,  # 0: the weight is its prior; 1: it is wholly measured
    },
    order=("id",),
)

DECISIONS = Table(  # what a curator said of the additions
    "decisions",
    {
        "kind": pl.String,  # sense, edge or match
        "subject": pl.String,  # a synset's or an edge's id
        "written": pl.String,  # its id in the sheet, which a renaming or a move leaves behind
        "label": pl.String,  # what the row said, in words
        "decision": pl.String,  # accept, reject, move, merge or edit
        "hypernym": pl.String,  # where a sense was moved to, or the synset that it was merged into
        "curator": pl.String,
        "comment": pl.String,
        "sheet": pl.String,  # the file's name
        "applied": pl.Boolean,  # false if the subject has vanished
    },
    order=("kind", "subject"),
)

NOTES = Table(  # what a step counted, skipped or noticed, for the summary and the report
    "notes",
    {"note": pl.String, "count": pl.Int64, "example": pl.String},
    order=("note",),
)
