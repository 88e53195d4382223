"""Turning each source of labelled text into sentences to fine-tune on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from lexgraft.core.batching import batched
from lexgraft.core.spelling import as_word
from lexgraft.lexicon.inventory import Inventory
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.text.keys import name_key
from lexgraft.text.tags import TAGS, WORD_CLASSES
from lexgraft.text.tokens import token_spans, tokens_of
from lexgraft.training.wsd.corpora import as_written, conll_sentences, document_of, universal_tag
from lexgraft.training.wsd.examples import (
    UNLABELLED,
    Phrase,
    Sentence,
    Target,
)
from lexgraft.wsd.phrases import Phrases

_AUXILIARIES = frozenset(
    "am is are was were be been being has have had having do does did 's 're 'm 've 'd".split()  # noqa: SIM905
)
_REACH = 16  # tokens either side of a link


class Labeller:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        senses = inventory.senses.with_columns(number=inventory.numbers(inventory.senses["synset"]))
        self._by_key = dict(senses.select("key", "number").iter_rows())
        self._old_senses: dict[tuple[str, str], tuple[int, ...]] = defaultdict(tuple)
        old = senses.filter(origin="wordnet").unique(["word", "synset"], maintain_order=True)
        for word, pos, number in old.sort("rank").select("word", "pos", "number").iter_rows():
            self._old_senses[word, pos] += (number,)
        self._phrases = Phrases(inventory.spellings["key"].unique().to_list())

    def semcor(self, records: list[dict[str, Any]], tags: dict[str, list[str]]) -> list[Sentence]:
        written = [as_written(record["tokens"]) for record in records]
        texts = tokens_of([text for text, _ in written])
        return [
            self._sense_tagged(
                record, tokens, token_spans(tokens, spans), tags.get(record["id"], [])
            )
            for record, tokens, (_, spans) in zip(records, texts, written, strict=True)
        ]

    def conll(self, path: Path) -> Iterator[Sentence]:
        for words, penn in conll_sentences(path):
            text, spans = as_written(words)
            [tokens] = tokens_of([text])
            # Its tags do not say whether these are auxiliaries.
            tags = [
                None if word.lower() in _AUXILIARIES and tag != "POS" else universal_tag(tag)
                for word, tag in zip(words, penn, strict=True)
            ]
            yield Sentence("", tokens, _spread(tags, words, token_spans(tokens, spans)))

    def wordnet_examples(self) -> Iterator[Sentence]:
        """The examples that show an ambiguous word. They cover the senses that SemCor lacks."""
        spellings = self._inventory.spellings.filter(pl.col("polysemy") > 1)
        members = {
            (key, number): (word, pos)
            for key, number, word, pos in spellings["key", "number", "word", "pos"].iter_rows()
        }
        rows = self._inventory.synsets.select("number", "examples").explode("examples").drop_nulls()
        for number, tokens in zip(
            rows["number"], tokens_of(rows["examples"].to_list()), strict=True
        ):
            for first, stop in self._spans(tokens):
                entry = members.get((name_key("".join(tokens[first:stop])), number))
                if entry and number in (candidates := self._old_senses[entry]):
                    target = Target(first, stop, *entry, candidates, (number,))
                    yield Sentence.untagged(f"example {number}", tokens, [target])
                    break

    def links(self, uses: pl.DataFrame) -> Iterator[Sentence]:
        """`uses` has `word`, `text` and the `right` synsets. Their rivals are old and new."""
        nouns = self._inventory.spellings.filter(pos="n").group_by("key").agg("number")
        senses = dict(nouns.iter_rows())
        numbers = self._inventory.numbers(uses["right"].list.first())
        texts = uses["text"].to_list()
        rows = zip(uses["word"], texts, tokens_of(texts), numbers, strict=True)
        for word, text, tokens, number in rows:
            candidates, start = senses.get(key := name_key(word), ()), text.find(word)
            if len(candidates) > 1 and number in candidates and start >= 0:
                [(first, stop)] = token_spans(tokens, [(start, start + len(word))])
                cut = max(first - _REACH, 0)
                target = Target(first - cut, stop - cut, key, "n", tuple(candidates), (number,))
                yield Sentence.untagged(text, tokens[cut : stop + _REACH], [target])

    def _spans(self, tokens: Sequence[str]) -> Iterable[tuple[int, int]]:
        return [*self._phrases.within(tokens), *((at, at + 1) for at in range(len(tokens)))]

    def _sense_tagged(
        self,
        record: dict[str, Any],
        tokens: list[str],
        spans: list[tuple[int, int]],
        penn: list[str],
    ) -> Sentence:
        words, marked = record["tokens"], {one["token"]: one for one in record["targets"]}
        # A few of SemCor's sentences share an id.
        tags = list(
            map(universal_tag, penn if len(penn) == len(words) else ["unknown"] * len(words))
        )
        for at, word in enumerate(words):
            if tags[at] == "VERB" and at not in marked and word.lower() in _AUXILIARIES:
                tags[at] = "AUX"
        sentence = Sentence(document_of(record), tokens, _spread(tags, words, spans))
        for at, one in marked.items():
            word, pos, (first, stop) = as_word(one["lemma"]), one["pos"], spans[at]
            candidates = self._old_senses[word, pos]
            right = tuple(n for key in one["keys"] if (n := self._by_key.get(key)) in candidates)
            if right and not one.get("name"):
                sentence.targets.append(Target(first, stop, word, pos, candidates, right))
        classes = {spans[at]: WORD_CLASSES.index(one["pos"]) for at, one in marked.items()}
        # In a file with only its verbs tagged, any other phrase may or may not be a unit.
        others = len(WORD_CLASSES) if sentence.is_fully_tagged else UNLABELLED
        for first, stop in self._phrases.within(tokens):
            in_a_unit = any(a <= first and stop <= b for a, b in spans)
            label = classes.get((first, stop), UNLABELLED if in_a_unit else others)
            sentence.phrases.append(Phrase(first, stop, label))
        return sentence


def _spread(
    tags: Sequence[str | None], words: Sequence[str], spans: Sequence[tuple[int, int]]
) -> list[int]:
    """Each of our tokens' tag, from those of a corpus's words. "Don't" takes that of "do"."""
    spread = [UNLABELLED] * spans[-1][1]
    for tag, word, (first, stop) in reversed(list(zip(tags, words, spans, strict=True))):
        if tag and (stop - first == 1 or word[0] == "'" or tag == "PROPN"):
            spread[first:stop] = [TAGS.index(tag)] * (stop - first)
    return spread


def as_keywords(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Runs of a few content words in lower case, as searchers type them."""
    for sentence in sentences:
        words = [token.lower().strip(" -") for token in sentence.tokens]
        kept = [
            at for at, word in enumerate(words) if word.isalpha() and word not in FUNCTION_WORDS
        ]
        for run in batched(kept, 3 + len(words) % 3):
            targets = [
                one._replace(first=run.index(one.first), stop=run.index(one.first) + 1)
                for one in sentence.targets
                if one.first in run and one.stop == one.first + 1
            ]
            if any(one.pos == "n" and len(one.candidates) > 1 for one in targets):
                yield Sentence.untagged(sentence.document, [f" {words[at]}" for at in run], targets)
