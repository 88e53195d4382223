"""No shipped model may be stale, or missing from the registry."""

import os
from copy import deepcopy
from pathlib import Path

import pytest

from lexgraft.core.errors import InputError
from lexgraft.training.rebuilding import rebuild
from lexgraft.training.registry import ENTRIES, PACKAGE, faults, read_record

LABELS = Path(__file__).parents[2] / "benchmarks/labels"


def test_every_model_is_registered_fresh_and_small():
    folders = {folder for folder in PACKAGE.rglob("models") if folder.is_dir()}
    assert folders == {PACKAGE / entry.folder for entry in ENTRIES.values()}
    assert list(faults(read_record(), {"labels": LABELS})) == []
    assert sum(file.stat().st_size for folder in folders for file in folder.iterdir()) < 30e6


def test_the_public_files_are_those_that_were_fitted_on(shared_data, need):
    nltk = need(os.environ.get("NLTK_DATA"), "NLTK's data in NLTK_DATA")
    assert list(faults(read_record(), {"data": shared_data, "nltk": nltk})) == []


def test_an_entry_comes_after_those_that_it_rests_on():
    names = list(ENTRIES)
    assert all(set(ENTRIES[name].rests_on) <= set(names[:at]) for at, name in enumerate(names))


def test_a_changed_model_or_training_file_is_noticed(tmp_path):
    record = deepcopy(read_record())
    record["senses"]["files"]["novelty.json"] = "0"
    record["wsd"]["rests_on"]["encoder"] = {}
    for file in LABELS.glob("*-train.tsv"):
        (tmp_path / file.name).write_bytes(file.read_bytes() + b"\n" * ("edges" in file.name))
    assert [name for name, _ in faults(record, {"labels": tmp_path})] == ["senses", "wsd", "edges"]


def test_a_missing_file_is_named_before_any_work(tmp_path):
    with pytest.raises(InputError, match=r"simlex999\.tsv.*missing"):
        rebuild(["similarity"], {"data": tmp_path}, tmp_path / "work")
    assert not (tmp_path / "work").exists()
