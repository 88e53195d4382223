"""Drawing batches of labelled windows of text, with the noise that keeps the encoder general."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lexgraft.core.arrays import Flags, Floats, Ints
from lexgraft.text.encoder.pieces import WordPieces
from lexgraft.training.wsd.examples import UNLABELLED, Sentence, Target

_TOKENS_PER_BATCH = 1_100
_WINDOWS = (0, 50, 80)  # tokens that consecutive sentences are joined up to
_LOWER_CASE = 0.1  # of windows, as in search queries
_MASKED, _SWAPPED = 0.05, 0.02  # of targets
_UNSEEN_USES = 0.5


@dataclass(frozen=True)
class Source:
    sentences: Sequence[Sentence]
    share: float = 1.0  # of them that an epoch draws
    is_running_text: bool = False
    has_prior: bool = True  # its senses are as common as in running text
    is_in_descriptions: bool = False  # which would give its answers away


class Batch(NamedTuple):
    """Spans are the first and the stop of their pieces, counted through all the rows."""

    ids: Ints
    capitals: Ints
    tokens: Ints
    tags: Ints
    phrases: Ints
    phrase_labels: Ints
    targets: Ints
    candidates: Ints  # a row to each target, filled up with -1
    right: Flags
    log_prior: Floats
    is_in_descriptions: bool


class Batches:
    def __init__(self, sources: Sequence[Source], pieces: WordPieces) -> None:
        self._sources, self._pieces = sources, pieces
        [self._mask] = pieces.of_token("[MASK]")
        self._uses: Counter[tuple[str, int]] = Counter()
        self._own_uses: Counter[tuple[str, str, int]] = Counter()
        for sentence in (
            one for source in sources if source.is_running_text for one in source.sentences
        ):
            for target in sentence.targets:
                self._uses[target.word, target.right[0]] += 1
                self._own_uses[sentence.document, target.word, target.right[0]] += 1

    def plan(self, random: np.random.Generator) -> list[tuple[Source, list[Sentence]]]:
        """An epoch's batches. Each has windows of one source and about one length."""
        planned: list[tuple[Source, list[Sentence]]] = []
        for source in self._sources:
            windows = [one for one in _windows(source, random) if random.random() < source.share]
            windows.sort(key=lambda one: len(one.tokens) + 3 * random.random())
            while windows:
                count = _TOKENS_PER_BATCH // (len(windows[-1].tokens) + 2) + 1
                planned.append((source, windows[-count:]))
                del windows[-count:]
        return [planned[at] for at in random.permutation(len(planned))]

    def made(
        self, source: Source, windows: Sequence[Sentence], random: np.random.Generator | None
    ) -> Batch:
        """With no `random` there is no noise."""
        windows = _with_noise(windows, random) if random else windows
        pieces = [self._pieces(one.tokens) for one in windows]
        ids, capitals = np.zeros((2, len(pieces), max(len(one.ids) for one in pieces)), np.int64)
        tokens, phrases, targets = list[tuple[int, int, int]](), [], []
        for row, (window, one) in enumerate(zip(windows, pieces, strict=True)):
            ids[row, : len(one.ids)], capitals[row, : len(one.ids)] = one.ids, one.capitals
            at = (one.offsets + row * ids.shape[1]).tolist()
            tokens += zip(at, at[1:], window.tags, strict=False)
            phrases += [(at[first], at[stop], label) for first, stop, label in window.phrases]
            targets += [(at[target.first], at[target.stop]) for target in window.targets]
        for first, stop in targets:
            if random and random.random() < _MASKED:
                ids.reshape(-1)[first:stop] = self._mask
        tagged, phrased = (np.array(one, np.int64).reshape(-1, 3) for one in (tokens, phrases))
        tagged, phrased = (one[one[:, 2] != UNLABELLED] for one in (tagged, phrased))
        return Batch(
            *(ids, capitals, tagged[:, :2], tagged[:, 2], phrased[:, :2], phrased[:, 2]),
            np.array(targets, np.int64).reshape(-1, 2),
            *self._senses(source, windows),
            source.is_in_descriptions,
        )

    def _senses(self, source: Source, windows: Sequence[Sentence]) -> tuple[Ints, Flags, Floats]:
        """The prior counts the other documents only, as it will for a user's text."""
        targets = [(one.document, target) for one in windows for target in one.targets]
        shape = len(targets), max((len(target.candidates) for _, target in targets), default=1)
        candidates, uses = np.full(shape, -1), np.zeros(shape, np.float32)
        right = np.zeros(shape, np.bool_)
        for row, (document, target) in enumerate(targets):
            for column, number in enumerate(target.candidates):
                candidates[row, column], right[row, column] = number, number in target.right
                if source.has_prior:
                    own = self._own_uses[document, target.word, number]
                    uses[row, column] = self._uses[target.word, number] - own
        return candidates, right, np.log(uses + _UNSEEN_USES)


def _windows(source: Source, random: np.random.Generator) -> Iterator[Sentence]:
    if not source.is_running_text:
        yield from source.sentences
        return
    window, room = source.sentences[0], 0
    for sentence in source.sentences[1:]:
        length = len(window.tokens) + len(sentence.tokens)
        if sentence.document == window.document and length <= room:
            window += sentence
        else:
            yield window
            window, room = sentence, random.choice(_WINDOWS)
    yield window


def _with_noise(windows: Sequence[Sentence], random: np.random.Generator) -> list[Sentence]:
    """A word that is swapped for another teaches what it is for no sense to fit."""
    words: dict[str, list[tuple[str, Target]]] = {}
    for window in windows:
        for target in window.targets:
            if target.stop - target.first == 1:
                words.setdefault(target.pos, []).append((window.tokens[target.first], target))
    noisy = []
    for window in windows:
        tokens, targets = list(window.tokens), list(window.targets)
        for at, target in enumerate(targets):
            if target.stop - target.first == 1 and random.random() < _SWAPPED:
                token, other = words[target.pos][random.integers(len(words[target.pos]))]
                if set(other.candidates).isdisjoint(target.candidates):
                    tokens[target.first] = token
                    targets[at] = other._replace(first=target.first, stop=target.stop, right=())
        if random.random() < _LOWER_CASE:
            tokens = [token.lower() for token in tokens]
        noisy.append(replace(window, tokens=tokens, targets=targets))
    return noisy
