"""A real MediaWiki on loopback: Debian's, on SQLite, with no extension loaded."""

import os
import secrets
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from xml.sax.saxutils import escape

HOME = Path("/usr/share/mediawiki")

# A wiki otherwise reports to its makers, and parses pages while it answers.
_SETTINGS = "$wgPingback = false;\n$wgJobRunRate = 0;\n"
_PAGE = (
    "<page><title>{}</title><ns>0</ns><revision><timestamp>2020-01-01T00:00:00Z</timestamp>"
    "<contributor><ip>127.0.0.1</ip></contributor><text>{}</text></revision></page>"
)


@contextmanager
def mediawiki(folder, pages):
    """Install a wiki in `folder`, import the wikitext of each title, and give its api.php."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"127.0.0.1:{listener.getsockname()[1]}"
    settings = folder / "LocalSettings.php"
    environment = os.environ | {"MW_CONFIG_FILE": str(settings)}

    def maintain(script, *arguments):
        command = ["php", HOME / "maintenance" / script, *arguments]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    maintain(
        "install.php",
        *("--dbtype=sqlite", f"--dbpath={folder}", f"--confpath={folder}", "--skins="),
        *(f"--server=http://{address}", "--scriptpath=", f"--pass={secrets.token_hex()}"),
        *("Test wiki", "Admin"),
    )
    settings.write_text(settings.read_text() + _SETTINGS)
    dump = "".join(_PAGE.format(escape(title), escape(text)) for title, text in pages.items())
    (folder / "pages.xml").write_text(f"<mediawiki>{dump}</mediawiki>", encoding="utf-8")
    maintain("importDump.php", folder / "pages.xml")
    maintain("initSiteStats.php", "--update")

    log = folder / "server.log"
    with log.open("w") as output:
        command = ["php", "-d", "opcache.enable_cli=1", "-S", address, "-t", HOME]
        server = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
    try:
        while "started" not in log.read_text():
            assert server.poll() is None, log.read_text()
            time.sleep(0.05)
        yield f"http://{address}/api.php"
    finally:
        server.kill()
        server.wait()
