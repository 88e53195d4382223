"""Finding the sentence model's files, and fetching them the first time."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lexgraft.core.errors import DownloadError, InputError
from lexgraft.core.files import sha256
from lexgraft.core.progress import log

# Every shipped model was fitted on the embeddings of exactly these files.
NAME, REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
_FILES = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
CHECKSUM = "6ea94d8f890e7e0ec326cd8e75eacdcbed9611a0c3d7cbff4e5eac08969213a8"  # of both, end to end
_SECONDS = (10, 60)  # to connect, which a firewall may leave unanswered, and for a slow mirror


@dataclass(frozen=True)
class SentenceModel:
    weights: Path
    tokenizer: Path


def sentence_model() -> SentenceModel:
    """The model from the folder that `LEXGRAFT_MODEL` names, or else from Hugging Face."""
    return _located(os.environ.get("LEXGRAFT_MODEL"))


@cache
def _located(folder: str | None) -> SentenceModel:
    paths = {name: _in_folder(folder, name) if folder else _from_hub(name) for name in _FILES}
    for name, path in paths.items():
        if sha256(path) != _FILES[name]:
            raise InputError(
                path.resolve(),
                f"this is not {name} of the sentence model {NAME} at revision {REVISION}: it is "
                "damaged, another version, or a Git LFS pointer. Delete it and fetch it again",
            )
    return SentenceModel(*paths.values())


def _in_folder(folder: str, name: str) -> Path:
    if not (path := Path(folder, name)).is_file():
        raise InputError(folder, f"LEXGRAFT_MODEL names this folder, but it has no {name}")
    return path


def _from_hub(name: str) -> Path:
    from huggingface_hub import (
        get_hf_file_metadata,
        hf_hub_download,
        hf_hub_url,
        try_to_load_from_cache,
    )

    if isinstance(cached := try_to_load_from_cache(NAME, name, revision=REVISION), str):
        return Path(cached)
    log.info("Fetching %s of the sentence model %s", name, NAME)
    try:
        # This fails at once with no network, where the download would retry for half a minute.
        address = hf_hub_url(NAME, name, revision=REVISION)
        get_hf_file_metadata(address, timeout=_SECONDS)  # type: ignore[arg-type]
        return Path(hf_hub_download(NAME, name, revision=REVISION))
    except Exception as error:  # the hub's client raises its transport's errors as they come
        raise DownloadError(
            f"could not fetch the sentence model {NAME} from huggingface.co "
            f"({type(error).__name__}). Connect once, or set LEXGRAFT_MODEL to a folder that "
            f"holds its {' and '.join(_FILES)}"
        ) from error
