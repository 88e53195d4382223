"""Keep WordNet current: Wikipedia's senses, mined relations and usage weights, as RDF/OWL."""

import os
from typing import TYPE_CHECKING

from lexgraft.core.errors import LexgraftError
from lexgraft.core.forking import notice_pool

if TYPE_CHECKING:
    from lexgraft.api.ontology import Ontology, build, open

__all__ = ["LexgraftError", "Ontology", "build", "open"]

# These libraries report their use to their makers, unless they are told not to before they load.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=notice_pool)


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> object:
    # Imported on first use, so that `lexgraft --help` and the query process start quickly.
    if name in __all__:
        from lexgraft.api import ontology

        return getattr(ontology, name)
    raise AttributeError(f"module 'lexgraft' has no attribute {name!r}")
