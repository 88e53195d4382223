"""Tagging whole documents with senses, beside NLTK's tokeniser, tagger and Lesk."""

import json
import lzma
import os
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from served_graph import build_folder
from timing import DATA, Comparison, by_command, measure

ARTICLES = DATA / "wikipedia/enwiki-2015/part-01.jsonl.xz"
LESK_POS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


def articles(skip: int, count: int) -> list[str]:
    with lzma.open(ARTICLES) as file:
        return [json.loads(line)["text"] for line in islice(file, skip, skip + count)]


def with_lexgraft(folder, texts, met_before):
    import lexgraft

    ontology = lexgraft.open(folder)
    ontology.annotate_all([{"text": text} for text in met_before]).to_frame()
    return lambda: ontology.annotate_all([{"text": text} for text in texts]).to_frame()


def with_nltk(texts, met_before):
    """Its tagger is trained here, since it no longer reads the format of conda-forge's."""
    from nltk.corpus import conll2000, wordnet
    from nltk.tag import PerceptronTagger
    from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
    from nltk.wsd import lesk

    tagger = PerceptronTagger(load=False)
    tagger.train(list(conll2000.tagged_sents("train.txt")), nr_iter=1)
    sentences, words = PunktSentenceTokenizer().tokenize, NLTKWordTokenizer().tokenize

    def annotate(documents):
        return [
            lesk(tokens, wordnet.morphy(word.lower(), pos) or word, pos)
            for text in documents
            for tokens in map(words, sentences(text))
            for word, tag in tagger.tag(tokens)
            if (pos := LESK_POS.get(tag[:2]))
        ]

    annotate(met_before)
    return lambda: annotate(texts)


def run():
    folder, first = build_folder(), articles(0, 1)
    with TemporaryDirectory() as scratch:
        for count in (1, 20):
            texts = articles(1, count)
            task = f"annotate {sum(len(text.split()) for text in texts):,} words"
            peer = measure(with_nltk, texts, first)
            os.environ["LEXGRAFT_CACHE"] = f"{scratch}/{count}"
            for state in ("with no gloss cached", "with the glosses cached"):
                ours = measure(with_lexgraft, folder, texts, first)
                yield Comparison(f"{task}, {state}", ours, "NLTK", peer, "2x")
            (path := Path(scratch, "articles.txt")).write_text("\n\n".join(texts), encoding="utf-8")
            command = measure(by_command, "annotate", path, "--graph", folder, "--format", "tsv")
            yield Comparison(f"{task}, by command", command, "NLTK, once loaded", peer, "")
        del os.environ["LEXGRAFT_CACHE"]


if __name__ == "__main__":
    for row in run():
        print(row, flush=True)
