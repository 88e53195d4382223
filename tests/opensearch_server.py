"""A pytest plugin: a real OpenSearch on loopback, one for all of pytest-xdist's workers."""

import fcntl
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from filelock import FileLock

_SETTINGS = """
discovery.type: single-node
network.host: 127.0.0.1
http.port: {http}
transport.port: {transport}
path.data: {folder}/data
path.logs: {folder}/logs
cluster.routing.allocation.disk.threshold_enabled: false
"""
# A short life does not repay the optimising compiler.
_JAVA_OPTIONS = """
-Xms512m
-Xmx512m
-XX:+UseSerialGC
-XX:TieredStopAtLevel=1
-Djava.io.tmpdir={folder}
-javaagent:agent/opensearch-agent.jar
"""


@pytest.fixture(scope="session")
def opensearch(need, _session_folder):
    """The server's URL. Tests share it, so each makes indexes with names of its own.

    To spare the start, set TEST_OPENSEARCH to the URL of a server that may be written to.
    """
    if running := os.environ.get("TEST_OPENSEARCH"):
        yield running
        return
    program = need(shutil.which("opensearch"), "OpenSearch on the PATH; see .ci/opensearch")
    address = _session_folder / "opensearch.url"
    turn = FileLock(_session_folder / "opensearch.lock")
    with ExitStack() as started, (_session_folder / "opensearch.users").open("w") as users:
        with turn:
            if mine := not address.exists():
                address.write_text(started.enter_context(serving(program)))
            fcntl.flock(users, fcntl.LOCK_SH)
            url = address.read_text()
        yield url
        if mine:
            with turn:
                fcntl.flock(users, fcntl.LOCK_EX)  # waits for the other workers
                address.unlink()


@contextmanager
def serving(program):
    """Start conda-forge's `opensearch`, and give its URL."""
    program = program.resolve()  # it looks for its other scripts beside itself
    home = program.parents[1]
    with tempfile.TemporaryDirectory(prefix="opensearch-") as name:
        folder = Path(name)
        url = _configure(folder, home)
        # OpenSearch refuses to run as root.
        user = {"user": "nobody", "group": "nogroup"} if os.geteuid() == 0 else {}
        if user:
            shutil.chown(folder, **user)
        environment = {
            "PATH": os.defpath,
            "OPENSEARCH_JAVA_HOME": str(home.parents[1] / "lib/jvm"),
            "OPENSEARCH_PATH_CONF": name,
            "OPENSEARCH_TMPDIR": name,
        }
        log = folder / "server.log"
        with log.open("w") as output:
            server = subprocess.Popen(
                [program], cwd=folder, env=environment, stdout=output, stderr=output, **user
            )
        try:
            deadline = time.monotonic() + 400
            while "indices into cluster_state" not in log.read_text():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            yield url
        finally:
            server.kill()
            server.wait()


def _configure(folder, home):
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as two,
    ):
        http, transport = one.getsockname()[1], two.getsockname()[1]
    settings = _SETTINGS.format(http=http, transport=transport, folder=folder)
    (folder / "opensearch.yml").write_text(settings)
    (folder / "jvm.options").write_text(_JAVA_OPTIONS.format(folder=folder))
    shutil.copy(home / "config/log4j2.properties", folder)
    return f"http://127.0.0.1:{http}"
