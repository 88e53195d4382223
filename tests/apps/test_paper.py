"""The papers' method, on real words in a made-up text that states the wordnet's synonyms."""

from dataclasses import asdict

import polars as pl
import pytest

from lexgraft.apps.similarity.methods import PAPERS_METHODS
from lexgraft.core.errors import LexgraftError
from lexgraft.core.schemas import SENSES, TEXTS
from lexgraft.evidence.index.writing import write_index
from lexgraft.pipeline.folder import open_build
from lexgraft.pipeline.readers import Readers
from lexgraft.relations.settings import RelationSettings
from lexgraft.training.gold import read_gold
from lexgraft.training.similarity.paper import score_paper
from lexgraft.training.trial import Trial

OWN_PAGES = [
    *["The blick, also called a wug, is rare."] * 6,
    *["A dax fell on the fep today."] * 6,
    *["Dogs chase zorbs."] * 8,
    *["A dog sleeps."] * 8,
    *["A zorb rolls."] * 24,
]


def pairs_of(*rows):
    return pl.DataFrame(rows, {"first": pl.String, "second": pl.String}, orient="row")


def reading(build, texts, folder, **relations):
    """The build's readers, with `texts` for its pages."""
    TEXTS.write(pl.DataFrame({"text": texts}).with_row_index("title"), folder)
    index = folder / f"index-{folder.name}"
    write_index([TEXTS.path(folder)], index)
    readers = open_build(build).readers()
    chosen = {**readers.settings, "relations": asdict(RelationSettings(**relations))}
    return Readers({**readers.steps, "index": index}, chosen)


@pytest.fixture(scope="module")
def readers(small_build, tmp_path_factory):
    senses = open_build(small_build).readers().wordnet.read(SENSES).filter(pos="n")
    senses = senses.filter(pl.col("word").str.contains("^[a-z]{4,}$"))
    synonyms = senses.join(senses, "synset").filter(pl.col("word") < pl.col("word_right"))
    texts = [
        f"The {a}, also called a {b}, is rare."
        for a, b in synonyms.select("word", "word_right").sort(pl.all()).rows()
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXGRAFT_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield reading(small_build, texts + OWN_PAGES, tmp_path_factory.mktemp("stated"))


def test_the_pattern_of_synonyms_counts_and_mere_nearness_does_not(readers):
    pairs = pairs_of(("blick", "wug"), ("dax", "fep"), ("blick", "fep"))
    stated, near, apart = readers.paper.scores(pairs, "paper")["score"]
    assert stated > 0.9 and near < stated and apart < 0.5


def test_count_measures_follow_their_formulas_in_any_inflection(readers):
    pages = readers.evidence.size.pages
    measures = readers.paper.measures(pairs_of(("Dogs", "zorb"))).row(0, named=True)
    assert (measures["jaccard"], measures["overlap"]) == (8 / 40, 8 / 16)
    assert measures["dice"] == pytest.approx(16 / 48)
    assert 2 ** measures["pmi"] == pytest.approx(8 * pages / (16 * 32))
    assert (pages / 16) ** (1 - measures["ngd"]) == pytest.approx(32 / 8)


@pytest.mark.parametrize("method", PAPERS_METHODS)
def test_order_does_not_matter_and_an_unseen_word_is_null(readers, method):
    pairs = pairs_of(
        ("blick", "wug"), ("wug", "blick"), ("wug", "wugg"), ("", "wug"), (None, "wug"),
        ("dog", "02084071-n"), ("wug", "dog"),
    )  # fmt: skip
    forth, back, *unknown, same, apart = readers.paper.scores(pairs, method)["score"]
    assert forth == back > apart < same and unknown == [None] * 3
    assert readers.paper.scores(pairs.clear(), method)["score"].is_empty()


def test_no_pair_is_scored_by_an_svm_that_met_its_words(readers):
    panel = readers.panel
    met = panel.training.unpivot(["first", "second"], index="set").select("set", "value").unique()
    assert met["value"].is_unique().all() and met["set"].n_unique() == 3
    some = met.sort("value").head(150)
    pairs = some.select(first="value").join(some.select(second="value"), how="cross")
    judged = pairs.with_columns(set=panel.judges(pairs).cast(pl.Int64))
    assert judged["set"].null_count() == 0
    for end in ("first", "second"):
        assert judged.join(met, left_on=["set", end], right_on=["set", "value"]).is_empty()


def test_negatives_share_no_synset(readers):
    synsets = {}
    for word, synset in readers.wordnet.read(SENSES).select("word", "synset").rows():
        synsets.setdefault(word, set()).add(synset)
    training = readers.panel.training
    for first, second, synonymous in training.select("first", "second", "synonymous").rows():
        assert bool(synsets[first] & synsets[second]) == synonymous


def test_a_score_does_not_depend_on_its_batch(readers):
    paper, pairs = readers.paper, readers.panel.training.sample(40, seed=0)
    in_parts = pl.concat(paper.scores(part, "paper")["score"] for part in (pairs[:1], pairs[1:]))
    assert paper.scores(pairs, "paper")["score"].equals(in_parts)


def test_the_fit_is_reused_until_a_setting_changes(readers, caplog):
    pairs = pairs_of(("blick", "wug"))
    first = readers.paper.scores(pairs, "paper")["score"]
    caplog.set_level("INFO", "lexgraft")
    caplog.clear()
    reopened = Readers(readers.steps, readers.settings).paper
    assert reopened.scores(pairs, "paper")["score"].equals(first) and not caplog.text
    strict = {"relations": {"joint_threshold": 6, "pattern_frequency": 10**6}}
    other = Readers(readers.steps, strict).paper
    assert (
        other.scores(pairs, "paper")["score"][0] < 0.9
        and other.scores(pairs, "dice")["score"][0] == 0
    )


def test_the_ablation_table_has_every_row(readers, tmp_path):
    rated = "blick\twug\t4\ndax\tfep\t2\ndog\tzorb\t2\nblick\tfep\t0\nwug\tdog\t1\n"
    (tmp_path / "rated.tsv").write_text("word1\tword2\tscore\n" + rated)
    rows = score_paper(read_gold(tmp_path / "rated.tsv", readers.wordnet), Trial(readers))
    spearman = {row["method"]: row for row in rows if row["measure"] == "Spearman"}
    assert len(spearman) == 10 and set(PAPERS_METHODS) < set(spearman)
    assert spearman["paper"]["low"] < spearman["paper"]["value"] > 0.5


def test_too_little_text_is_named(small_build, tmp_path):
    paper = reading(small_build, OWN_PAGES, tmp_path).paper
    with pytest.raises(LexgraftError, match="too few of the wordnet's synonyms"):
        paper.scores(pairs_of(("blick", "wug")), "paper")
