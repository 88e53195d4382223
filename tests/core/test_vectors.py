"""Sentence vectors and their cache."""

import shutil
from hashlib import sha256

import pytest

from lexgraft.core.errors import InputError
from lexgraft.core.sentence_model import CHECKSUM, REVISION, sentence_model
from lexgraft.core.vectors import Encoder

TEXTS = ["an oak", "a yew tree", "elms", "an oak"]


@pytest.fixture
def encoder(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXGRAFT_CACHE", str(tmp_path))
    return Encoder(sentence_model())


def test_a_vector_is_the_same_alone_in_a_batch_and_from_the_cache(encoder):
    alone = [encoder([text])[0].tolist() for text in TEXTS]
    assert alone == encoder(TEXTS).tolist() == encoder(TEXTS).tolist()
    assert alone[1] == encoder.one(TEXTS[1]).tolist()


@pytest.mark.parametrize("content", [b"x" * 999, b"\x93NUMPY"])
@pytest.mark.parametrize(("suffix", "method"), [("sqlite", "__call__"), ("tokens.npy", "static")])
def test_a_damaged_cache_is_named(encoder, suffix, method, content):
    encoder._cache_file(suffix).write_bytes(content)
    with pytest.raises(InputError, match=f"{suffix}: this cache is damaged"):
        getattr(encoder, method)(TEXTS)


@pytest.mark.parametrize("name", ["onnx/model_quantized.onnx", "tokenizer.json"])
def test_a_model_that_is_not_the_pinned_one_is_refused(name, tmp_path, monkeypatch):
    model = sentence_model()
    (tmp_path / "onnx").mkdir()
    shutil.copyfile(model.weights, tmp_path / "onnx/model_quantized.onnx")
    shutil.copyfile(model.tokenizer, tmp_path / "tokenizer.json")
    with (tmp_path / name).open("ab") as file:
        file.write(b" ")  # it would still load
    monkeypatch.setenv("LEXGRAFT_MODEL", str(tmp_path))
    with pytest.raises(InputError, match=f"{name}: this is not .* at revision {REVISION}"):
        sentence_model()


def test_the_recorded_checksum_is_the_models():
    model = sentence_model()
    assert sha256(model.weights.read_bytes() + model.tokenizer.read_bytes()).hexdigest() == CHECKSUM


def test_a_temporary_cache_serves_only_if_it_is_private(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("LEXGRAFT_CACHE", str(tmp_path / "file"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert Encoder(sentence_model())(TEXTS).shape == (4, 384)
    [cache] = tmp_path.glob("lexgraft-*")
    assert list(cache.glob("vectors/*.sqlite"))
    cache.chmod(0o777)
    with pytest.raises(InputError, match="others can reach"):
        Encoder(sentence_model())(TEXTS)
