from collections import Counter
from itertools import combinations, pairwise

import polars as pl
import pytest
from evidence.corpora import index_of, pairs_of
from hypothesis import given
from hypothesis import strategies as st

from lexgraft.evidence.protocol import PAIR_BOUNDS
from lexgraft.relations.patterns import find_patterns
from lexgraft.relations.settings import RelationSettings

EVERY = RelationSettings(pattern_frequency=1)
READ_AS = {
    "a": ["a"],
    "Used": ["use"],
    "uses": ["use"],
    ",": [","],
    "not": ["not"],
    "isn't": ["is", "not"],
    "1984": ["D"],
    "oaks": ["X"],  # a second use of the first term
}
runs = st.lists(st.sampled_from(list(READ_AS)), max_size=5)
snippet_lists = st.lists(st.tuples(st.integers(0, 2), st.booleans(), runs, runs, runs), max_size=6)
any_settings = st.builds(
    RelationSettings,
    pattern_length=st.integers(2, 5),
    longest_skip=st.integers(0, 3),
    total_skip=st.integers(0, 4),
    pattern_frequency=st.integers(1, 3),
)


def as_counter(patterns):
    found = patterns.frequencies.tocoo()
    assert patterns.texts.is_unique().all()
    return {
        (patterns.texts[int(pattern)], pair): count
        for pattern, pair, count in zip(found.row, found.col, found.data, strict=True)
    }


def naive_patterns(words, ends, settings):
    others = [at for at, word in enumerate(words) if word not in "XY"]
    for extra in range(settings.pattern_length - 1):
        for chosen in combinations(others, extra):
            taken = sorted([*chosen, *ends])
            skips = [words[a + 1 : b] for a, b in pairwise(taken)]
            if (
                max(map(len, skips)) <= settings.longest_skip
                and sum(map(len, skips)) <= settings.total_skip
                and not any("not" in skip for skip in skips)
            ):
                yield " ".join(words[at] for at in taken)


@given(snippet_lists, any_settings)
def test_patterns_equal_a_naive_enumeration(snippets, settings):
    rows, counts = [], Counter()
    for pair, swapped, before, between, after in snippets:
        terms = [("X", ["oak"]), ("Y", ["yew", "tree"])][:: -1 if swapped else 1]
        tokens, words, bounds, ends = [], [], {}, []
        for run, (name, term) in zip((before, between, after), [*terms, ("", [])], strict=True):
            words += [word for token in run for word in READ_AS[token]]
            tokens += run + term
            if name:
                bounds[name] = (len(tokens) - len(term), len(tokens))
                ends.append(len(words))
                words.append(name)
        rows.append((pair, [f" {token}" for token in tokens], *bounds["X"], *bounds["Y"]))
        counts.update((text, pair) for text in set(naive_patterns(words, ends, settings)))
    totals = Counter(text for text, _ in counts.elements())
    frequent = {key: n for key, n in counts.items() if totals[key[0]] >= settings.pattern_frequency}

    columns = {"pair": int, "tokens": pl.List(pl.String)} | dict.fromkeys(PAIR_BOUNDS, int)
    table = pl.DataFrame(rows, columns, orient="row")
    assert as_counter(find_patterns(table, 3, settings)) == frequent


def patterns_in(text, first, second, folder):
    snippets = index_of([[("A", text)]], folder).snippets(pairs_of((first, second)), limit=9)
    return set(find_patterns(snippets, 1, EVERY).texts)


def test_a_pattern_skips_words_and_takes_in_those_around_the_pair(tmp_path):
    found = patterns_in("The yew, a slow, poisonous tree that lives long", "yew", "tree", tmp_path)
    assert {"X , a slow Y", "X a poison Y", "X , slow Y live", "the X slow Y"} <= found
    assert not {"X Y", "X , Y", "X , a slow , Y"} & found


@pytest.mark.parametrize("denial", ["is not", "isn't", "isn’t"])
def test_a_denial_is_never_skipped(tmp_path, denial):
    found = patterns_in(f"A whale {denial} a fish", "whale", "fish", tmp_path)
    assert "X is not a Y" in found
    assert all("not" in pattern.split() for pattern in found)
