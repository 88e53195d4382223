"""Counts, snippets and patterns on Simple English Wikipedia, beside a Tantivy search per pair.

The pairs are the lemmas along WordNet's hypernym and part edges. Both sides get the same words and
match no inflections. Tantivy counts pages; lexgraft counts passages too.
"""

import lzma
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
import tantivy
from timing import DATA, Comparison, Result, measure

from lexgraft.evidence.index.reading import SNIPPET_MARGIN, LocalIndex
from lexgraft.evidence.index.writing import write_index
from lexgraft.relations.measures import pair_counts
from lexgraft.relations.patterns import find_patterns
from lexgraft.relations.settings import RelationSettings
from lexgraft.relations.symbols import stems
from lexgraft.sources.wordnet.locate import locate_wordnet
from lexgraft.sources.wordnet.reading import read_wordnet
from lexgraft.text.tokens import BREAK, fold, spelled, tokenise

RELATIONS = ["hypernym", "instance_hypernym", "mero_part", "mero_member", "mero_substance"]
SETTINGS, LIMIT, GAP, LINE = RelationSettings(), 30, 5, "¶¶"
CHECKED = 5_000
BATCHES = {1: 300, 100: 50, 5_000: 10}  # of each size, so that there is enough to time
FIRST_CALL = """
import sys, pathlib, polars as pl
from lexgraft.evidence.index.reading import LocalIndex
folder = pathlib.Path(sys.argv[1])
index = LocalIndex(folder / "index", pl.read_parquet(folder / "forms.parquet"))
index.pair_counts(pl.DataFrame({"first": "oak", "second": "tree"}))
"""


def prepare(folder):
    articles = lzma.decompress((DATA / "wikipedia/simplewiki-2017/articles.jsonl.xz").read_bytes())
    pages = pl.read_ndjson(articles).select("title", "text")
    shard = pl.col("text").str.len_chars().cum_sum() // 20_000_000
    parts = pages.with_columns(shard=shard).partition_by("shard", include_key=False)
    files = [folder / f"{number}.parquet" for number in range(len(parts))]
    (folder / "tantivy").mkdir()
    schema = tantivy.SchemaBuilder().add_text_field("text", True, tokenizer_name="whitespace")
    writer = tantivy.Index(schema.build(), str(folder / "tantivy")).writer(1_000_000_000, 1)
    words = tokenise(pl.col("text")).list.eval(fold(pl.element()).replace(BREAK, LINE))
    for file, part in zip(files, parts, strict=True):
        part.write_parquet(file)
        for text in part.select(words.list.join(" ")).to_series():
            writer.add_document(tantivy.Document(text=text))
    writer.commit()
    writer.wait_merging_threads()
    write_index(files, folder / "index")

    lexicon = read_wordnet(locate_wordnet(None))
    terms = lexicon.senses.select("synset", word=spelled(pl.col("word")))
    pairs = (
        lexicon.edges.filter(pl.col("relation").is_in(RELATIONS))
        .join(terms.select(source="synset", first="word"), "source")
        .join(terms.select(target="synset", second="word"), "target")
        .select("first", "second")
        .sort("first", "second")
    )
    pairs.sample(fraction=1, shuffle=True, seed=0).write_parquet(folder / "pairs.parquet")
    terms.select("word", form="word").write_parquet(folder / "forms.parquet")
    return pl.read_parquet(folder / "pairs.parquet")


class Lexgraft:
    def __init__(self, folder):
        self.index = LocalIndex(folder / "index", pl.read_parquet(folder / "forms.parquet"))

    def counts(self, pairs):
        return self.index.joint_counts(pairs)["pages"]

    def everything(self, pairs, limit=LIMIT):
        counts = pair_counts(pairs, self.index)
        met = (counts["joint_pages"] > 0).arg_true()  # the peer too seeks no snippets for the rest
        snippets = self.index.snippets(pairs[met], limit, GAP)
        snippets = snippets.with_columns(pair=met.gather(snippets["pair"]))
        return counts, find_patterns(snippets, pairs.height, SETTINGS)


class Tantivy:
    def __init__(self, folder):
        index = tantivy.Index.open(str(folder / "tantivy"))
        self.schema, self.searcher = index.schema, index.searcher()

    def phrase(self, text, slop=0):
        if " " in text:
            return tantivy.Query.phrase_query(self.schema, "text", text.split(" "), slop)
        return tantivy.Query.term_query(self.schema, "text", text, "basic")

    def count(self, *queries):
        both = tantivy.Query.boolean_query([(tantivy.Occur.Must, query) for query in queries])
        return self.searcher.search(both, 1).count

    def counts(self, pairs):
        query = cache(self.phrase)
        return [self.count(query(first), query(second)) for first, second in pairs.iter_rows()]

    def everything(self, pairs, limit=LIMIT):
        pages = cache(lambda term: self.count(self.phrase(term)))
        stem = cache(lambda word: stems([word])[0].split())
        counts, by_pair, totals = [], [], Counter()
        for (first, second), joint in zip(pairs.iter_rows(), self.counts(pairs), strict=True):
            counts.append((pages(first), pages(second), joint))
            found = Counter()
            for snippet in self.snippets(first, second, limit, stem) if joint else ():
                found.update(patterns_of(snippet))
            totals.update(found)
            by_pair.append(found)
        least = SETTINGS.pattern_frequency
        return counts, [{p: n for p, n in found.items() if totals[p] >= least} for found in by_pair]

    def snippets(self, first, second, limit, stem):
        if " " in first + second:  # Tantivy's slop loses some matches of three words or more
            clauses = [(tantivy.Occur.Must, self.phrase(term)) for term in (first, second)]
        else:
            orders = (f"{first} {second}", f"{second} {first}")
            clauses = [(tantivy.Occur.Should, self.phrase(text, GAP)) for text in orders]
        near = tantivy.Query.boolean_query(clauses)
        x, y, snippets = first.split(" "), second.split(" "), []
        repeats = {stem(term[0])[0] for term in (x, y) if len(term) == 1} - {"not"}

        def read(words):
            return [None if part in repeats else part for word in words for part in stem(word)]

        for _, address in self.searcher.search(near, limit, count=False).hits:
            for line in self.searcher.doc(address)["text"][0].split(LINE):
                words = line.split() if first in line and second in line else []
                for (one, name), (other, then) in [((x, "X"), (y, "Y")), ((y, "Y"), (x, "X"))]:
                    for start in starts(words, one, 0, len(words)):
                        end = start + len(one)
                        for at in starts(words, other, end, end + GAP + 1):
                            before = words[max(start - SNIPPET_MARGIN, 0) : start]
                            after = words[at + len(other) :][:SNIPPET_MARGIN]
                            between = read(words[end:at])
                            snippets.append([*read(before), name, *between, then, *read(after)])
            if len(snippets) >= limit:
                break
        return snippets[:limit]


def starts(words, term, low, high):
    candidates = (at for at, word in enumerate(words[low:high], low) if word == term[0])
    return [at for at in candidates if words[at : at + len(term)] == term]


def patterns_of(snippet):
    opening, closing = sorted(map(snippet.index, "XY"))
    found = set()

    def grow(pattern, left, right, spare, turned):
        if right >= closing:
            found.add(pattern)
        if len(pattern) == SETTINGS.pattern_length:
            return
        for step in (-1,) if turned else (1, -1) if right >= closing else (1,):
            for skip in range(min(SETTINGS.longest_skip, spare) + 1):
                at = (right if step > 0 else left) + step * (skip + 1)
                if not 0 <= at < len(snippet):
                    break
                word = snippet[at]
                if word and step > 0:
                    grow((*pattern, word), left, at, spare - skip, False)
                elif word:
                    grow((word, *pattern), at, right, spare - skip, True)
                if word == "not" or at == closing:
                    break

    grow((snippet[opening],), opening, opening, SETTINGS.total_skip, False)
    return found


def job(side, task, folder, size, count):
    pairs, work = pl.read_parquet(folder / "pairs.parquet"), getattr(side(folder), task)
    work(pairs.tail(200))  # opens the files, and loads lexgraft's compiled loops
    batches = [pairs.slice(number * size, size) for number in range(count)]
    return lambda: [work(batch) for batch in batches]


def first_call(folder):
    return lambda: subprocess.run([sys.executable, "-c", FIRST_CALL, folder], check=True)


def check(folder, pairs):
    # Tantivy lets "oak tree" count for both itself and "tree"; lexgraft does not.
    firsts, seconds = (pl.col(end).str.split(" ") for end in pairs.columns)
    pairs = pairs.filter(firsts.list.set_intersection(seconds).list.len() == 0)
    ours, peer = Lexgraft(folder), Tantivy(folder)
    counts, patterns = ours.everything(pairs, limit=100_000)
    peer_counts, peer_patterns = peer.everything(pairs, limit=100_000)
    assert counts.select("first_pages", "second_pages", "joint_pages").rows() == peer_counts
    texts, table = patterns.texts.to_list(), patterns.frequencies.tocoo()
    found = set(zip((texts[row] for row in table.row), table.col, table.data, strict=True))
    expected = {
        (" ".join(pattern), pair, count)
        for pair, counted in enumerate(peer_patterns)
        for pattern, count in counted.items()
    }
    assert found == expected, (len(found - expected), len(expected - found), len(expected))


def run() -> list[Comparison | Result]:
    tasks = [
        ("counts", "Joint counts", "a Tantivy query per pair", "2x"),
        ("everything", "Counts, snippets and patterns", "Tantivy and plain Python", "10x"),
    ]
    with TemporaryDirectory() as name:
        pairs = prepare(folder := Path(name))
        check(folder, pairs.head(CHECKED))
        comparisons = [
            Comparison(
                f"{label}, a batch of {size:,}",
                measure(job, Lexgraft, task, folder, size, count).each(count),
                peer,
                measure(job, Tantivy, task, folder, size, count).each(count),
                target,
            )
            for task, label, peer, target in tasks
            for size, count in (BATCHES | {pairs.height: 1}).items()
        ]
        return [
            *comparisons,
            Result("One pair's counts in a new process", measure(first_call, folder)),
        ]


if __name__ == "__main__":
    print(*run(), sep="\n")
