"""Fine-tuning the encoder, and scoring WSD on sense-tagged text."""

import json

import numpy as np
import pytest
import torch

import lexgraft
from lexgraft.core.errors import InputError
from lexgraft.core.sentence_model import sentence_model
from lexgraft.pipeline.folder import open_build
from lexgraft.text.encoder.pieces import WordPieces
from lexgraft.training.wsd import encoder
from lexgraft.training.wsd.batches import Batches, Source
from lexgraft.training.wsd.bi_encoder import BiEncoder
from lexgraft.training.wsd.labelling import Labeller
from lexgraft.wsd.disambiguator import Disambiguator
from lexgraft.wsd.features import NONE
from lexgraft.wsd.questions import Question, windows_of

DOG, FRUMP = "dog%1:05:00::", "dog%1:18:01::"
WORDS = ["The", "dog", "did", "n't", "bark", "."]


def record(number, key):
    target = {"token": 1, "lemma": "dog", "pos": "n", "keys": [key]}
    return {"id": f"d{number}.s1", "tokens": WORDS, "targets": [target]}


@pytest.fixture(scope="module")
def tuned(small_build):
    """Fine-tunes on a sense that the base model would not choose."""
    inventory = open_build(small_build).readers().inventory
    tags = {"d0.s1": ["DT", "NN", "VBD", "RB", "VB", "."]}
    sources = [Source(Labeller(inventory).semcor([record(0, FRUMP)], tags) * 8)]

    def tune(checkpoint, noise=0.0):
        model, batches = (
            BiEncoder(sources, inventory),
            Batches(sources, WordPieces(sentence_model())),
        )
        encoder.fine_tune(model, batches, 24, checkpoint)
        with torch.no_grad():
            for weights in model.encoder.parameters():
                weights += noise * torch.randn_like(weights)
            scores = model.outputs(batches.made(sources[0], sources[0].sentences[:1], None))[2][0]
        return model, dict(
            zip(sources[0].sentences[0].targets[0].candidates, scores.tolist(), strict=True)
        )

    return inventory, tune


@pytest.mark.slow
def test_what_is_trained_is_what_runs_and_a_stopped_run_goes_on(tuned, tmp_path, monkeypatch):
    inventory, tune = tuned
    monkeypatch.setattr(encoder, "_STEPS_PER_CHECKPOINT", 20)
    _, scores = tune(tmp_path / "checkpoint.npz")
    frump = inventory.numbers(inventory.senses.filter(key=FRUMP)["synset"]).item()
    assert max(scores, key=scores.get) == frump
    # Where the processor has bf16, a score has only two or three digits.
    assert tune(tmp_path / "checkpoint.npz")[1] == pytest.approx(scores, abs=0.03)

    # So few steps move a weight less than 8 bits can show. The noise stands for a long training.
    model, scores = tune(tmp_path / "checkpoint.npz", noise=0.01)
    model.write(tmp_path / "encoder.npz")
    running = Disambiguator(inventory, tmp_path / "encoder.npz")
    windows = windows_of([Question("dog", "The dog didn't bark.", "n")], running)
    _, rows, features = running.options(list(windows.values()))
    expected = [scores[number] for number in running.candidates.columns["number"][rows[:-1]]]
    assert rows[-1] == NONE
    assert np.abs(features["score"][:-1] - expected).max() < 0.15 * np.ptp(expected)


def test_sense_tagged_text_scores_it_and_a_bad_line_is_named(small_build, tmp_path):
    ontology, path = lexgraft.open(small_build), tmp_path / "gold.jsonl"
    path.write_text(
        "\n".join(json.dumps(record(*one)) for one in enumerate([DOG, DOG, DOG, FRUMP]))
    )
    figures = [row["value"] for row in ontology.evaluate(path) if row["measure"] == "F1"]
    assert figures == [0.75] * 4
    path.write_text(json.dumps(record(0, DOG)) + '\n{"id": "a", "tokens": [], "targets": [{}]}')
    with pytest.raises(InputError, match=r"gold\.jsonl, line 2"):
        ontology.evaluate(path)
