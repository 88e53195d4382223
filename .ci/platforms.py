"""Check that pip finds the pinned dependencies, ready built, for each supported platform."""

import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
GLIBC = ["2014", *(f"_2_{minor}" for minor in range(17, 29))]
PLATFORMS = {
    "macOS 13, Intel": ["macosx_13_0_x86_64"],
    "macOS 13, Apple silicon": ["macosx_13_0_arm64"],
    "Linux, x86-64": [f"manylinux{version}_x86_64" for version in GLIBC],
    "Linux, Arm": [f"manylinux{version}_aarch64" for version in GLIBC],
    "Windows": ["win_amd64"],
}

project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
with TemporaryDirectory() as folder:
    for name, tags in PLATFORMS.items():
        print(name, flush=True)
        subprocess.run(
            [
                *(sys.executable, "-m", "pip", "download", "--quiet", "--only-binary", ":all:"),
                *("--dest", folder, "--constraint", ROOT / "constraints.txt"),
                *(f"--platform={tag}" for tag in tags),
                *project["dependencies"],
            ],
            check=True,
        )
