"""A real Virtuoso on loopback, with ports and a folder of its own."""

import socket
import subprocess
import time
from contextlib import contextmanager

_SETTINGS = """
[Parameters]
ServerPort = 127.0.0.1:{sql}
DisableUnixSocket = 1
DirsAllowed = {folder}
NumberOfBuffers = 50000
MaxDirtyBuffers = 37000

[HTTPServer]
ServerPort = 127.0.0.1:{http}

[SPARQL]
ResultSetMaxRows = {most_rows}
"""


@contextmanager
def virtuoso(folder, most_rows):
    """Load the N-Quads in `folder`, as docs/virtuoso.md says to, and give the endpoint."""
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as two,
    ):
        sql, http = one.getsockname()[1], two.getsockname()[1]
    settings = _SETTINGS.format(sql=sql, http=http, folder=folder, most_rows=most_rows)
    (folder / "virtuoso.ini").write_text(settings)
    log = folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            ["virtuoso-t", "+foreground"], cwd=folder, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 120
        while "Server online" not in log.read_text():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        load = (
            f"ld_dir('{folder}', '*.nq.gz', 'urn:lexgraft:about'); rdf_loader_run(); checkpoint; "
            "SELECT 'failed: ' || ll_error FROM DB.DBA.load_list WHERE ll_error IS NOT NULL;"
        )
        # A new database's login, as Virtuoso's manual gives it.
        command = ["isql-vt", f"127.0.0.1:{sql}", "dba", "dba", f"exec={load}"]
        loaded = subprocess.run(command, capture_output=True, text=True, check=True)
        assert "failed: " not in loaded.stdout and "Error" not in loaded.stderr, loaded
        yield f"http://127.0.0.1:{http}/sparql"
    finally:
        server.kill()
        server.wait()
