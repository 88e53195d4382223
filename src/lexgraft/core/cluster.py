"""A Dask cluster, with clear errors for one that cannot do the work."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import dask.config
from distributed import Client, KilledWorker
from distributed.client import FutureCancelledError
from distributed.comm.core import CommClosedError

from lexgraft.core.errors import BuildError

T = TypeVar("T")
R = TypeVar("R")

CONNECTING_SECONDS = 10.0  # for the scheduler to answer, and again for a first worker to join
DESERTED_SECONDS = 60.0  # for a worker to come back, once a build has lost them all


@contextmanager
def connected(address: str) -> Iterator["Cluster"]:
    try:
        client = Client(address, timeout=CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BuildError(
            f"no Dask scheduler answers at {address}. Start one with `dask scheduler`, and give "
            "the address that it prints, such as tcp://HOST:8786"
        ) from error
    try:
        # Pages travel inside their tasks, so that workers need not see the sources.
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "4GB"}):
            yield Cluster(address, client)
    finally:
        client.close()


class Cluster:
    def __init__(self, address: str, client: Any) -> None:
        self.address, self._client = address, client
        self.threads = self._await_workers(CONNECTING_SECONDS)

    def ask_workers(self, question: Callable[[], R]) -> dict[str, R | Exception]:
        """What each worker answers or raises, by its address."""
        return dict(self._client.run(question, on_error="return"))

    def ask_scheduler(self, question: Callable[[], R]) -> R | Exception:
        try:
            answer: R = self._client.run_on_scheduler(question)
        except Exception as error:  # whatever the question raises there
            return error
        return answer

    @contextmanager
    def starting(self, work: Callable[[T], R]) -> Iterator[Callable[[T], Callable[[], R]]]:
        """Gives a function that starts `work` on a shard, and returns one that waits for it."""
        submit = partial(self._client.submit, pure=False)

        def start(shard: T) -> Callable[[], R]:
            return partial(self._result, submit(_apply, sent, _Sealed(shard)))

        try:
            # Sent once. Unlike scattered data, a task's result outlives the worker that held it.
            sent = submit(_Sealed.opened, _Sealed(work))
            yield start
        except KilledWorker as error:
            raise BuildError(
                f"several workers of {self.address} died on one shard, perhaps for want of memory"
            ) from error
        except (CommClosedError, FutureCancelledError) as error:
            raise BuildError(f"the Dask scheduler at {self.address} has gone") from error

    def _result(self, future: Any) -> Any:
        while True:
            with suppress(TimeoutError):
                future.exception(timeout=1)  # waits, without raising the work's own time-outs
            if future.done():
                return future.result()
            self._await_workers(DESERTED_SECONDS)

    def _await_workers(self, seconds: float) -> int:
        """How many threads the workers have, once there are any."""
        deadline = time.monotonic() + seconds
        while not (threads := sum(self._client.nthreads().values())):
            if time.monotonic() > deadline:
                raise BuildError(
                    f"the Dask scheduler at {self.address} has no workers. "
                    f"Start some with `dask worker {self.address}`"
                )
            time.sleep(0.1)
        return int(threads)


class _Sealed:
    """Dask looks for tasks inside lists and tuples, but not inside this."""

    def __init__(self, content: Any) -> None:
        self.content = content

    def opened(self) -> Any:
        return self.content


def _apply(work: Callable[[Any], R], shard: _Sealed) -> R:
    return work(shard.opened())
