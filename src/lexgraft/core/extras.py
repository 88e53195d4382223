"""Libraries that only some features need."""

from importlib.util import find_spec

from lexgraft.core.errors import LexgraftError

_MODULES = {
    "cluster": ("distributed",),
    "nltk": ("nltk",),
    "owl": ("owlready2",),
    "retrieval": ("bm25s", "ir_measures"),
    "train": ("torch",),
}


def require_extra(extra: str, feature: str) -> None:
    if not all(map(find_spec, _MODULES[extra])):
        raise LexgraftError(
            f"{feature} needs the extra {extra!r}. In lexgraft's folder: pip install '.[{extra}]'"
        )
