"""Running queries in worker processes, which are kept for the next query or ended at a limit."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from lexgraft.core.errors import BuildError, QueryError
from lexgraft.graph.querying import worker
from lexgraft.graph.querying.limits import LimitError, Limits, TooSlowError

_GLANCE = 0.02  # seconds between two looks at a busy worker
# Oxigraph allocates several times for each row. With GNU's libc, this saves a tenth of its time.
_ALLOCATOR = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=1000"}


@dataclass(frozen=True)
class Reply:
    media_type: str
    content: bytes


class Runner:
    """Gives each thread that asks a worker of its own. Nicer workers give way to other work."""

    def __init__(self, folder: Path, base: str, niceness: int = 0) -> None:
        self._arguments = (folder, base, niceness)
        self._idle: list[_Worker] = []

    def ask(self, request: Mapping[str, object], limits: Limits) -> Reply:
        """Have a worker answer. `worker.respond` says what a request holds."""
        process = self._take()
        try:
            head, content = process.exchange({**request, "result_mb": limits.result_mb}, limits)
        except BaseException:  # Ctrl-C too
            process.end()
            raise
        self._idle.append(process)
        if "error" in head:
            raise worker.ERRORS[head["error"]](content.decode())
        return Reply(head["type"], content)

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().end()

    def _take(self) -> "_Worker":
        with suppress(IndexError):
            while not (process := self._idle.pop()).is_usable():
                pass
            return process
        return _Worker(*self._arguments)


_Message = tuple[dict[str, Any], bytes]


class _Worker:
    def __init__(self, folder: Path, base: str, niceness: int) -> None:
        search_path = os.pathsep.join(map(str, filter(None, sys.path)))
        # Unlike multiprocessing, this does not run the caller's script again.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", worker.__name__, str(folder), base, str(niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**_ALLOCATOR, **os.environ, "PYTHONPATH": search_path},
            process_group=0,  # Ctrl-C is the parent's to handle
        )
        self._owner = os.getpid()
        self._messages: SimpleQueue[_Message | None] = SimpleQueue()
        pipe = (self._process.stdout, self._messages)
        threading.Thread(target=_relay, args=pipe, daemon=True).start()
        if (greeting := self._messages.get()) is None:
            _end(self._process, self._process.pid, self._owner)
            raise BuildError(f"{folder}: the store cannot be opened; build it again")
        # In a virtual environment on Windows, the process that was started only launches this one.
        self._pid: int = greeting[0]["pid"]
        self.end = weakref.finalize(self, _end, self._process, self._pid, self._owner)

    def is_usable(self) -> bool:
        """False after a fork, when the pipes are another process's, or once it has ended."""
        return self._owner == os.getpid() and self._process.poll() is None

    def exchange(self, request: object, limits: Limits) -> _Message:
        started = time.monotonic()
        if self._process.stdin:
            with suppress(BrokenPipeError):  # the missing reply will tell
                self._process.stdin.write(f"{json.dumps(request)}\n".encode())
                self._process.stdin.flush()
        try:
            message = self._messages.get(timeout=_GLANCE)
        except Empty:
            message = self._watch(limits, started)
        if message is None:
            raise QueryError("the query ended its process: it is nested too deeply, or too large")
        return message

    def _watch(self, limits: Limits, started: float) -> _Message | None:
        """Wait for the reply to a query that is not a quick one, and hold it to its limits."""
        cpu_before, _ = self._usage()
        while True:
            cpu, memory_mb = self._usage()
            if limits.seconds and time.monotonic() - started > limits.seconds:
                raise LimitError(
                    f"timeout: the query was stopped after {limits.seconds:g} s; "
                    "narrow it, or allow more time"
                )
            if limits.memory_mb and memory_mb > limits.memory_mb:
                raise LimitError(
                    f"the query was stopped at {limits.memory_mb:g} MB of memory; "
                    "narrow it, or allow more"
                )
            if limits.abandoned and limits.abandoned.is_set():
                raise LimitError("the query was stopped: nobody waits for its answer")
            if limits.cpu_seconds and cpu - cpu_before > limits.cpu_seconds:
                raise TooSlowError(f"the query was stopped after {limits.cpu_seconds:g} CPU s")
            with suppress(Empty):
                message = self._messages.get(timeout=_GLANCE)
                if limits.memory_mb and memory_mb > limits.memory_mb / 2:
                    self.end()  # or the memory that it keeps would count against the next query
                return message

    def _usage(self) -> tuple[float, float]:
        """The CPU seconds so far, and the MB of memory now."""
        import psutil

        try:
            process = psutil.Process(self._pid)
            return sum(process.cpu_times()[:2]), process.memory_info().rss / 1e6
        except psutil.NoSuchProcess:
            return 0, 0


def _relay(pipe: IO[bytes], messages: "SimpleQueue[_Message | None]") -> None:
    """Pass on a worker's whole messages, then None. A queue can be waited on for a time."""
    with pipe:
        while (line := pipe.readline()).endswith(b"\n"):
            head = json.loads(line)
            if len(content := pipe.read(head["bytes"])) == head["bytes"]:
                messages.put((head, content))
    messages.put(None)


def _end(process: "subprocess.Popen[bytes]", pid: int, owner: int) -> None:
    if os.getpid() == owner:
        if pid != process.pid and process.poll() is None:
            with suppress(OSError):
                os.kill(pid, signal.SIGTERM)
        process.kill()
        process.wait()
        if process.stdin:
            with suppress(BrokenPipeError):
                process.stdin.close()
