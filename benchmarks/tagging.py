"""The POS tagger's accuracy beside spaCy's, on NLTK's sample of the Penn Treebank.

    micromamba create -p SPACY -c conda-forge click spacy spacy-model-en_core_web_sm
    python benchmarks/tagging.py SPACY/bin/python

Penn's tags do not tell auxiliaries from verbs, so here the two count as one.
"""

import json
import subprocess
import sys

import numpy as np
from nltk.corpus import treebank

from lexgraft.core.sentence_model import sentence_model
from lexgraft.text.encoder.model import TextEncoder
from lexgraft.text.tags import TAGS
from lexgraft.text.tokens import token_spans, tokens_of
from lexgraft.training.wsd.corpora import as_written, universal_tag

SPACY = """
import json, sys, spacy
nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner"])
docs = (spacy.tokens.Doc(nlp.vocab, words) for words in json.load(sys.stdin))
json.dump([token.tag_ for doc in nlp.pipe(docs) for token in doc], sys.stdout)
"""


def our_tags(sentences):
    encoder = TextEncoder(sentence_model())
    for words in sentences:
        text, spans = as_written(words)
        [tokens] = tokens_of([text])
        places = np.array(token_spans(tokens, spans)).T
        yield from (TAGS[at] for at in encoder(tokens).mean("tags", *places).argmax(axis=1))


def main(python: str) -> None:
    tagged = [[pair for pair in one if pair[1] != "-NONE-"] for one in treebank.tagged_sents()]
    sentences = [[word for word, _ in one] for one in tagged]
    gold = np.array([universal_tag(tag) for one in tagged for _, tag in one])
    said = subprocess.check_output([python, "-c", SPACY], input=json.dumps(sentences), text=True)
    answers = {"lexgraft": our_tags(sentences), "spaCy": map(universal_tag, json.loads(said))}
    gold[gold == "AUX"] = "VERB"
    is_simple = np.array([word.isalpha() for words in sentences for word in words])
    for name, tags in answers.items():
        hits = np.array(["VERB" if tag == "AUX" else tag for tag in tags]) == gold
        print(f"{name}: {hits.mean():.2%} of {len(hits):,} tokens", end="; ")
        print(f"{hits[is_simple].mean():.2%} of the {is_simple.sum():,} that are letters alone")


if __name__ == "__main__":
    main(sys.argv[1])
