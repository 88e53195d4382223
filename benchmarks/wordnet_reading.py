"""Reading all of WordNet 3.0, beside NLTK. Set NLTK_DATA to a folder with corpora/wordnet."""

import os
import warnings
from pathlib import Path

from timing import Comparison, measure

NLTK_RELATIONS = {
    "hypernyms": "hypernym",
    "hyponyms": "hyponym",
    "instance_hypernyms": "instance_hypernym",
    "instance_hyponyms": "instance_hyponym",
    "part_meronyms": "mero_part",
    "part_holonyms": "holo_part",
    "member_meronyms": "mero_member",
    "member_holonyms": "holo_member",
    "substance_meronyms": "mero_substance",
    "substance_holonyms": "holo_substance",
    "topic_domains": "domain_topic",
    "in_topic_domains": "has_domain_topic",
    "region_domains": "domain_region",
    "in_region_domains": "has_domain_region",
    "usage_domains": "exemplifies",
    "in_usage_domains": "is_exemplified_by",
    "entailments": "entails",
    "causes": "causes",
    "similar_tos": "similar",
    "verb_groups": "similar",
    "also_sees": "also",
    "attributes": "attribute",
}
# The only ones that WordNet 3.0 has between senses. NLTK has no method for participles.
NLTK_SENSE_POINTERS = ("!", "+", "\\", "<", "^", "$", ";c", "-c", ";r", "-r", ";u", "-u")


def with_lexgraft(folder):
    from lexgraft.sources.wordnet.locate import locate_wordnet
    from lexgraft.sources.wordnet.reading import read_wordnet

    return lambda: read_wordnet(locate_wordnet(folder))


def with_nltk(folder):
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    nltk.data.path.append(folder)

    class Reader(WordNetCorpusReader):
        def map_wn(self, version="wordnet"):
            """Skip the slow mapping to other languages, which is no part of the job."""

    def read():
        warnings.simplefilter("ignore")  # that there are no other languages
        wordnet = Reader(folder, None)
        synsets, senses, edges = [], [], set()
        for synset in wordnet.all_synsets():
            source = synset.offset(), synset.pos()
            synsets.append((source, synset.definition(), synset.examples(), synset.lexname()))
            for method, relation in NLTK_RELATIONS.items():
                for target in getattr(synset, method)():
                    edges.add((source, relation, target.offset(), target.pos()))
            for lemma in synset.lemmas():
                senses.append((source, lemma.name(), lemma.key()))
                for symbol in NLTK_SENSE_POINTERS:
                    for other in lemma._related(symbol):
                        target = other.synset().offset(), other.synset().pos()
                        edges.add((source, lemma.name(), symbol, target, other.name()))
        return synsets, senses, edges

    return read


def check(folder):
    ours, (synsets, senses, edges) = with_lexgraft(folder)(), with_nltk(folder)()
    assert (ours.synsets.height, ours.edges.height) == (len(synsets), len(edges))
    assert sorted(ours.senses["key"]) == sorted(key for *_, key in senses)


def run() -> list[Comparison]:
    """lexgraft's time also covers what NLTK is spared: ranks, tag counts, forms, ids and checks."""
    folder = str(Path(os.environ["NLTK_DATA"], "corpora/wordnet"))
    check(folder)
    ours, peer = measure(with_lexgraft, folder), measure(with_nltk, folder)
    return [Comparison("Read WordNet 3.0", ours, "NLTK", peer, "5x")]


if __name__ == "__main__":
    print(*run(), sep="\n")
