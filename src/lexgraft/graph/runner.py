"""Running queries in worker processes, which are kept for the next query or ended in time."""

import json
import os
import subprocess
import sys
import threading
import weakref
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from lexgraft.core.errors import BuildError, QueryError
from lexgraft.graph import worker


class Runner:
    """Gives each thread that asks a worker of its own."""

    def __init__(self, folder: Path, base: str) -> None:
        self._folder, self._base = folder, base
        self._idle: list[_Worker] = []

    def ask(
        self, query: str, bindings: Mapping[str, worker.Term], timeout: float | None
    ) -> dict[str, list[worker.Value]]:
        encoded = {name: worker.encode(term) for name, term in bindings.items()}
        process = self._take()
        try:
            reply = process.exchange({"query": query, "bindings": encoded}, timeout)
        except BaseException:  # Ctrl-C too
            process.end()
            raise
        self._idle.append(process)
        if "error" in reply:
            raise QueryError(reply["error"])
        return dict(reply["columns"])

    def close(self) -> None:
        while self._idle:
            self._idle.pop().end()

    def _take(self) -> "_Worker":
        with suppress(IndexError):
            while not (process := self._idle.pop()).is_usable():
                pass
            return process
        return _Worker(self._folder, self._base)


class _Worker:
    def __init__(self, folder: Path, base: str) -> None:
        # Unlike multiprocessing, this does not run the caller's script again.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", worker.__name__, str(folder), base],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, filter(None, sys.path)))},
            start_new_session=True,  # Ctrl-C is the parent's to handle
        )
        self._owner = os.getpid()
        self.end = weakref.finalize(self, _end, self._process, self._owner)
        if not self._read():
            raise BuildError(f"{folder}: the store cannot be opened; build it again")

    def is_usable(self) -> bool:
        """False after a fork, when the pipes are another process's, or once it has died."""
        return self._owner == os.getpid() and self._process.poll() is None

    def exchange(self, request: object, timeout: float | None) -> Any:
        late = threading.Event()

        def stop() -> None:
            late.set()
            self._process.kill()

        alarm = threading.Timer(min(timeout or threading.TIMEOUT_MAX, threading.TIMEOUT_MAX), stop)
        alarm.daemon = True
        alarm.start()
        try:
            self._write(json.dumps(request))
            reply = self._read()
        finally:
            alarm.cancel()
            alarm.join()
        if late.is_set():
            raise QueryError(
                f"timeout: the query was stopped after {timeout:g} s; narrow it, or allow more time"
            )
        if not reply.endswith(b"\n"):
            raise QueryError("the query ended its process: it is nested too deeply, or too large")
        return json.loads(reply)

    def _write(self, line: str) -> None:
        if self._process.stdin:
            with suppress(BrokenPipeError):  # the missing reply will tell
                self._process.stdin.write(f"{line}\n".encode())
                self._process.stdin.flush()

    def _read(self) -> bytes:
        return self._process.stdout.readline() if self._process.stdout else b""


def _end(process: "subprocess.Popen[bytes]", owner: int) -> None:
    if os.getpid() == owner:
        with suppress(BrokenPipeError), process:
            process.kill()
