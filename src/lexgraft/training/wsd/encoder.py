"""Fine-tuning the shipped encoder: what it reads, and for how long."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from lexgraft.core.batching import batched
from lexgraft.core.progress import bar, log
from lexgraft.core.sentence_model import sentence_model
from lexgraft.lexicon.inventory import Inventory
from lexgraft.pipeline.dependencies import code_digest
from lexgraft.pipeline.fingerprints import digest
from lexgraft.text.encoder.pieces import WordPieces
from lexgraft.training.fitting import Fitted
from lexgraft.training.gold import Gold
from lexgraft.training.metrics import Figures
from lexgraft.training.optimising import descend, load_checkpoint, save_checkpoint
from lexgraft.training.wsd.batches import Batches, Source
from lexgraft.training.wsd.bi_encoder import BiEncoder
from lexgraft.training.wsd.corpora import semcor_tags, sense_tagged
from lexgraft.training.wsd.examples import Sentence
from lexgraft.training.wsd.labelled_uses import labelled_uses
from lexgraft.training.wsd.labelling import Labeller, as_keywords
from lexgraft.training.wsd.splitting import part_of_semcor

_EPOCHS = 5
_STEPS_PER_CHECKPOINT = 500
_MOST_LINKS = 50_000


def fit_encoder(
    inventory: Inventory, semcor: Path, pos_tags: Path, conll: Path, links: Gold, checkpoints: Path
) -> Fitted:
    labeller = Labeller(inventory)
    tagged = labeller.semcor(list(sense_tagged(semcor)), semcor_tags(pos_tags))
    kept = [one for one in tagged if part_of_semcor(one.document) == "kept"]
    linked = list(labeller.links(labelled_uses(links, inventory.tables, _MOST_LINKS)))
    sources = [
        Source([one for one in kept if one.is_fully_tagged], is_running_text=True),
        Source([one for one in kept if one.targets and not one.is_fully_tagged], 0.5, True),
        Source(list(labeller.wordnet_examples()), has_prior=False, is_in_descriptions=True),
        Source(linked, 0.7, has_prior=False),
        Source(list(as_keywords(kept)), 0.15),
        Source(list(as_keywords(linked)), 0.4, has_prior=False),
        Source(list(labeller.conll(conll)), 0.2),
    ]
    unseen = [o for o in tagged if o.is_fully_tagged and part_of_semcor(o.document) != "kept"]
    model = BiEncoder(sources, inventory, unseen)
    batches = Batches(sources, WordPieces(sentence_model()))
    same_run = digest(
        [code_digest([__file__]), model.names, [len(one.sentences) for one in sources]]
    )
    fine_tune(model, batches, _EPOCHS, checkpoints / f"checkpoint-{same_run[:12]}.npz")
    return Fitted({"encoder.npz": model}, _held_out_figures(model, batches, unseen))


def fine_tune(model: BiEncoder, batches: Batches, epochs: int, checkpoint: Path) -> None:
    """A run that was stopped goes on from its `checkpoint`, with the same batches."""
    plan = [one for epoch in range(epochs) for one in batches.plan(np.random.default_rng(epoch))]
    schedules = model.schedules(len(plan))
    if done := load_checkpoint(checkpoint, schedules):
        log.info("Going on from step %d of %d", done, len(plan))
    for step in bar(range(done, len(plan)), "fine-tuning", unit="batch"):
        torch.manual_seed(step)
        descend(model.loss(batches.made(*plan[step], np.random.default_rng(step))), schedules)
        if (step + 1) % _STEPS_PER_CHECKPOINT == 0:
            save_checkpoint(checkpoint, schedules)
    model.heads.eval()
    model.encoder.eval()


def _held_out_figures(model: BiEncoder, batches: Batches, unseen: Sequence[Sentence]) -> Figures:
    hits: dict[str, list[bool]] = {"POS tags": [], "phrases": [], "senses, with no prior": []}
    for part in batched(sorted(unseen, key=lambda one: len(one.tokens)), 32):
        batch = batches.made(Source(part), part, None)
        with torch.no_grad():
            tags, phrases, scores, _ = (one.numpy() for one in model.outputs(batch))
        chosen = np.where(batch.candidates >= 0, scores, -np.inf).argmax(axis=1)
        verdicts = (
            tags.argmax(axis=1) == batch.tags,
            phrases.argmax(axis=1) == batch.phrase_labels,
            batch.right[np.arange(len(chosen)), chosen],
        )
        for own, more in zip(hits.values(), verdicts, strict=True):
            own += more.tolist()
    figure = {"gold": "SemCor's held-out files", "method": "accuracy"}
    return [
        {**figure, "measure": name, "value": round(float(np.mean(own)), 4)}
        for name, own in hits.items()
    ]
