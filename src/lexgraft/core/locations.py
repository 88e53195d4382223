"""Where lexgraft finds its own data, and where it keeps what it can fetch or work out again."""

import os
from pathlib import Path

from platformdirs import user_cache_path

DEFAULT_BUILD = Path("output/current")

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the data folders inside the package; a checkout has them at its top.
_DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]

BUILDERS = _DATA / "builders"
ONTOLOGY = _DATA / "ontology"
QUERIES = _DATA / "queries"


def cache_folder(name: str) -> Path:
    """A folder that all of a user's builds share, under `LEXGRAFT_CACHE` if that is set."""
    folder = Path(os.environ.get("LEXGRAFT_CACHE") or user_cache_path("lexgraft")) / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder
