"""Usage as the WSD model counts it in a build's running text."""

import polars as pl
import pytest

from lexgraft.core.schemas import FORMS
from lexgraft.evidence.index.reading import LocalIndex
from lexgraft.evidence.index.writing import write_index
from lexgraft.wsd.usage.counting import counted_usage

RIVER_BANK = "09213565-n"


def test_the_text_moves_a_words_shares_and_leaves_its_total(model):
    senses = model.inventory.senses.filter(pl.col("word").is_in(["bank", "yew"]))
    even = senses.select("word", "synset", usage=1 / pl.len().over("word"), contexts=3)
    even = even.with_columns(share=pl.col("usage") / 2, pages=pl.col("usage") * 10)
    counted = counted_usage(even, ["Reeds grew on the muddy bank of the river."] * 9, model)
    assert counted.filter(synset=RIVER_BANK)["usage"].item() > 0.6
    totals = counted.filter(word="bank").select("usage", "share", "pages").sum().row(0)
    assert totals == pytest.approx((1, 0.5, 10), abs=1e-4)
    assert counted.filter(word="yew").equals(even.filter(word="yew"))


def test_running_text_is_spread_over_the_pages_and_has_no_gloss(tmp_path):
    pages = {
        f"{kind} {n}": f"{kind} number {n}." for n in range(100) for kind in ("Page", "Gloss of")
    }
    pl.DataFrame({"title": list(pages), "text": list(pages.values())}).write_parquet(tmp_path / "t")
    write_index([tmp_path / "t"], tmp_path / "index")
    index = LocalIndex(tmp_path / "index", FORMS.empty())
    assert list(index.running_text(10**6)) == [f"Page number {n}.\n" for n in range(100)]
    assert list(index.running_text(50)) == [f"Page number {n}.\n" for n in range(9, 100, 10)]
    assert list(index.running_text(0)) == []
