"""The installed `lexgraft` command, run as a user runs it."""

import os
import subprocess
import sysconfig
from pathlib import Path

COMMAND = Path(sysconfig.get_path("scripts"), "lexgraft")


def run(*arguments, cwd=None, status=0, **variables):
    """Run the command with further environment variables. It must end with no traceback."""
    done = subprocess.run(
        [COMMAND, *arguments],
        cwd=cwd,
        env=os.environ | variables,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
    return done


def start(*arguments):
    """Start the command in a process group of its own, as a shell does."""
    return subprocess.Popen(
        [COMMAND, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        process_group=0,
    )
