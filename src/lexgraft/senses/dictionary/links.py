"""The links of a new word: what it is derived from, like or opposed to, and a verb's hypernym.

A model scores them. It learnt from the wordnet's own links, with a dictionary's definitions.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from operator import eq

import numpy as np
import polars as pl

from lexgraft.core.edges import MAIN_LINKS
from lexgraft.core.schemas import EDGES, Origin
from lexgraft.lexicon.glosses import Glosses
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding.additions import LIKELY_LINK, Link
from lexgraft.senses.adding.candidates import SenseCandidate
from lexgraft.senses.placing.terms import Term
from lexgraft.senses.shipped import shipped_for_dictionaries
from lexgraft.text.definitions import definition_tokens
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.text.keys import name_key

_OF_WORD = ("by_suffix", "by_prefix", "mentioned", "position", "is_whole_clause", "negated", "near")
RELATIONS = ("derivation", "pertainym", "similar", "antonym", "also", "hypernym")
FEATURES = (
    *_OF_WORD,
    *RELATIONS,
    *("of_adverb", "of_verb", "of_noun", "shared_start", "inflected", "log_polysemy", "dominance"),
    *("is_first", "cosine", "cosine_margin", "cosine_lead", "static", "is_satellite", "is_name"),
    *("content_words", "relational_gloss", "has_base", "negating_prefix", "gloss_cosine"),
    *("is_phrase", "generality"),
)
_SHORTEST_STEM, _LONGEST_ENDING, _LONGEST_PREFIX = 3, 7, 7
_FEWEST_PAIRS = 8  # of the wordnet's, for two endings to count as a way of deriving words
_NEAREST = 3
_NEGATIONS = ("not", "non", "no", "without", "lacking")
_RELATIONAL = ("relating", "pertaining", "related", "concerning")
_USAGE_DOMAINS = {
    **dict.fromkeys(("offensive", "derogatory", "pejorative", "slur"), "disparagement"),
    **dict.fromkeys(("informal", "colloquial"), "colloquialism"),
    **{"ethnic slur": "ethnic slur", "vulgar": "obscenity", "slang": "slang"},
}
Endings = dict[tuple[str, str], dict[tuple[str, str], float]]


class Linker:
    def __init__(self, wordnet: Inventory) -> None:
        self._wordnet = wordnet

    def links(self, candidates: Sequence[SenseCandidate]) -> list[list[Link]]:
        """Those of each, the likeliest first. Articles and phrases have none."""
        found: list[list[Link]] = [[] for _ in candidates]
        asked = [
            at
            for at, one in enumerate(candidates)
            if one.origin is not Origin.WIKIPEDIA and one.definitions and not one.is_name
        ]
        if not asked:
            return found
        pairs = self.pairs([candidates[at].term for at in asked])
        scored = pairs.with_columns(shipped_for_dictionaries("links")(pairs))
        best = scored.sort("term", -pl.col("score"), "synset").unique(
            ["term", "relation", "word"], keep="first", maintain_order=True
        )
        # A word has one base, and is like one cluster, but may have several relatives.
        is_first = pl.int_range(pl.len()).over("term", "relation") == 0
        best = best.filter(is_first | (pl.col("relation") == "derivation"))
        # "See also" says least, so it is the last resort.
        is_told = pl.col("relation").is_in(MAIN_LINKS[:-1]) & (pl.col("score") >= LIKELY_LINK)
        best = best.remove(is_told.any().over("term"), relation="also")
        for term, *link in best["term", "relation", "synset", "lemma", "score"].iter_rows():
            relation, target, lemma, score = link
            lemma = None if relation in ("similar", "also", "hypernym") else lemma
            found[asked[term]].append(Link(relation, target, lemma, round(score, 4)))
        for at in asked:
            domains = {
                self._domains.get(_USAGE_DOMAINS.get(one, "")) for one in candidates[at].labels
            }
            found[at] += [
                Link("exemplifies", one, None, 1.0) for one in sorted(filter(None, domains))
            ]
        return found

    def nearest(self, term: Term) -> str | None:
        """Where a curator may start, if nothing else says where a word belongs."""
        numbers = self._glosses.nearest(self._wordnet.encoder.static([term.text]), term.pos, 1)
        return next(iter(self._wordnet.synsets["id"].gather(numbers[0])), None)

    def pairs(self, terms: Sequence[Term]) -> pl.DataFrame:
        """Each `term` with each `synset` that it may have a `relation` to, and FEATURES."""
        wordnet, synsets = self._wordnet, self._wordnet.synsets
        texts = [term.definition for term in terms]
        static = wordnet.encoder.static(texts)
        near = self._glosses.nearest(static, "a", _NEAREST)
        firsts = synsets["lemmas"].list.first()
        rows = [
            (at, *relative)
            for at, term in enumerate(terms)
            for alike in [firsts.gather(near[at]).drop_nulls() if term.pos == "a" else ()]
            for relative in self._relatives(term, list(map(name_key, alike)))
        ]
        schema = {"term": pl.UInt32, "key": pl.String, "pos": pl.String}
        words = pl.DataFrame(rows, schema | dict.fromkeys(_OF_WORD, pl.Float64), orient="row")
        own = pl.DataFrame(
            [_of_term(term) for term in terms],
            {
                "own": pl.String,
                "own_pos": pl.String,
                "content_words": pl.Float64,
                "relational_gloss": pl.Boolean,
            },
            orient="row",
        ).with_row_index("term")
        pairs = (
            wordnet.spelled(words.group_by("term", "key", "pos").max().sort("term", "key", "pos"))
            .join(own, "term", maintain_order="left")
            .filter(
                pl.col("word") != pl.col("own"), ~pl.col("inflected") | (pl.col("mentioned") > 0)
            )
            .with_columns(relation=_relations())
            .explode("relation")
            .drop_nulls("relation")
        )
        targets = synsets[pairs["number"]]
        left, right = wordnet.encoder(texts), wordnet.encoder(targets["text"].to_list())
        bare = wordnet.encoder(targets["definition"].fill_null("").to_list())
        starts = [_shared_start(*two) / len(two[0]) for two in pairs["own", "word"].iter_rows()]
        cosine, own_pos = pl.col("cosine"), pl.col("own_pos")
        return pairs.with_columns(
            *((pl.col("relation") == name).alias(name) for name in RELATIONS),
            of_adverb=own_pos == "r",
            of_verb=own_pos == "v",
            of_noun=own_pos == "n",
            shared_start=pl.Series(starts, dtype=pl.Float64),
            log_polysemy=pl.col("polysemy").log(),
            is_first=pl.col("rank") == 1,
            cosine=np.einsum("ij,ij->i", left[pairs["term"].to_numpy()], right).round(4),
            static=self._glosses.likeness(static, pairs["term"], pairs["number"]).round(4),
            is_satellite=pl.col("synset").str.ends_with("s"),
            gloss_cosine=np.einsum("ij,ij->i", left[pairs["term"].to_numpy()], bare).round(4),
            generality=np.log1p(wordnet.descendants[pairs["number"].to_numpy()]),
            is_phrase=pl.col("word").str.contains(" "),
            is_name=targets["instance"],
            negating_prefix=pl.col("own")
            .str.strip_suffix(pl.col("word"))
            .replace_strict(self._negating_prefixes, default=0.0),
            has_base=pl.col("by_suffix").max().over("term"),
        ).with_columns(
            cosine_margin=cosine - cosine.max().over("term", "word"),
            cosine_lead=cosine - cosine.max().over("term"),
        )

    def _relatives(self, term: Term, alike: Sequence[str]) -> Iterator[tuple[object, ...]]:
        """The key, pos and _OF_WORD of each word that its spelling or its definition points to."""
        word = name_key(term.lemma)
        for cut in range(max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING), len(word) + 1):
            for (ending, pos), rate in self._endings.get((word[cut:], term.pos), {}).items():
                yield word[:cut] + ending, pos, rate, 0, 0, 0, 0, 0, 0
        tokens = [name_key(token) or token for token in definition_tokens(term.definition)]
        for cut in range(1, min(_LONGEST_PREFIX, len(word) - _SHORTEST_STEM)):
            yield word[cut:].strip(), term.pos, 0, 1, 0, 0, 0, 0, 0
        yield from ((key, "a", 0, 0, 0, 0, 0, 0, 1) for key in alike)
        padded = [";", ";", *tokens, ";"]
        for at, token in enumerate(tokens):
            if token in FUNCTION_WORDS or token in _RELATIONAL:
                continue
            is_whole = padded[at + 1] in (";", ",", "not") and padded[at + 3] in ";,"
            is_negated = any(one in _NEGATIONS for one in padded[at : at + 2])
            for key in (token, f"{token} {padded[at + 3]}"):
                for pos in "nvar":
                    yield key, pos, 0, 0, 1, 1 / (1 + at / 4), is_whole, is_negated, 0

    @cached_property
    def _glosses(self) -> Glosses:
        return Glosses(self._wordnet)

    @cached_property
    def _endings(self) -> Endings:
        """How often two words that differ in these endings are linked, where both exist."""
        edges = self._wordnet.tables.scan(EDGES).filter(pl.col("relation").is_in(RELATIONS[:2]))
        lemmas = pl.col("source_lemma", "target_lemma").str.to_lowercase()
        classes = pl.col("source", "target").str.tail(1).replace("s", "a")
        linked: Counter[tuple[str, str, str, str]] = Counter()
        for word, other, pos, other_pos in (
            edges.select(lemmas, classes).drop_nulls().unique().collect().rows()
        ):
            if (cut := _shared_start(word, other)) >= _SHORTEST_STEM:
                linked[word[cut:], pos, other[cut:], other_pos] += 1
        words = set(self._wordnet.senses["word", "pos"].iter_rows())
        stems: dict[tuple[str, str], list[str]] = defaultdict(list)
        common = {way: count for way, count in linked.items() if count >= _FEWEST_PAIRS}
        used = {way[:2] for way in common}
        for word, pos in words:
            for cut in range(max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING), len(word) + 1):
                if (word[cut:], pos) in used and " " not in word:
                    stems[word[cut:], pos].append(word[:cut])
        endings: Endings = defaultdict(dict)
        for (ending, pos, other, other_pos), count in sorted(common.items()):
            both = sum((stem + other, other_pos) in words for stem in stems[ending, pos])
            endings[ending, pos][other, other_pos] = count / (max(both, count) + 2)
        return endings

    @cached_property
    def _negating_prefixes(self) -> dict[str, float]:
        """The logarithm of how many antonyms differ by just each prefix."""
        antonyms = self._wordnet.tables.scan(EDGES).filter(relation="antonym").collect()
        word, base = pl.col("source_lemma"), pl.col("target_lemma")
        prefixes = antonyms.filter(word.str.ends_with(base)).group_by(word.str.strip_suffix(base))
        return dict(prefixes.agg(pl.len().log1p()).iter_rows())

    @cached_property
    def _domains(self) -> dict[str, str]:
        """The synset of each word that the wordnet most often takes for a usage domain."""
        edges = self._wordnet.tables.scan(EDGES).filter(relation="exemplifies")
        used = edges.group_by(synset="target").len().collect().join(self._wordnet.senses, "synset")
        return dict(used.sort("len", "synset")["word", "synset"].iter_rows())


def _shared_start(word: str, other: str) -> int:
    return sum(1 for _ in takewhile(bool, map(eq, word, other)))


def _of_term(term: Term) -> tuple[str, str, float, bool]:
    tokens = [token.lower() for token in definition_tokens(term.definition)]
    content = sum(token not in FUNCTION_WORDS for token in tokens)
    is_relational = any(token in _RELATIONAL for token in tokens[:7])
    return term.lemma.lower(), term.pos, float(np.log1p(content)), is_relational


def _relations() -> pl.Expr:
    """Those that WordNet has between words of these parts of speech."""
    pair = pl.concat_str("own_pos", "pos")
    is_relative = pl.col("by_suffix") > 0
    allowed = {
        "derivation": is_relative & (pl.col("own_pos") != "r") & (pl.col("pos") != "r"),
        "pertainym": (pair == "an") | ((pair == "ra") & (is_relative | (pl.col("mentioned") > 0))),
        "similar": (pair == "aa") & (pl.col("negated") == 0),
        "hypernym": pair == "vv",
        "also": pair.is_in(["aa", "rr"]),
        "antonym": pair.is_in(["aa", "rr"]) & (pl.col("by_prefix") > 0),
    }
    return pl.concat_list(pl.when(test).then(pl.lit(name)) for name, test in allowed.items())
