"""A real `lexgraft serve`, and small builds for it to serve."""

import re
import shutil
import signal
import time
from contextlib import contextmanager
from dataclasses import dataclass
from subprocess import Popen

import polars as pl
import psutil
import requests
from command import start
from graph.miniature import BASE, write_miniature

from lexgraft.core.schemas import CREDITS, FORMS, SENSES
from lexgraft.graph.loading import write_store
from lexgraft.pipeline.folder import claim

RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"


@dataclass
class Site:
    url: str
    process: Popen

    def request(self, method, path, **options):
        return requests.request(method, self.url + path, timeout=60, **options)

    def get(self, path, accept="*/*", **parameters):
        return self.request("GET", path, params=parameters, headers={"Accept": accept})

    def ask(self, query, accept="text/csv", **parameters):
        return self.get("/sparql", accept, query=query, **parameters)


@contextmanager
def serving(folder, *options):
    """Afterwards, Ctrl-C must end the server quietly."""
    with start("serve", "--graph", folder, "--port", "0", *options) as process:
        try:
            greeting = next((line for line in process.stderr if not line.startswith("Loading")), "")
            address = re.search(r"http://127\.0\.0\.1:\d+", greeting)
            assert address, greeting + process.stderr.read()
            yield Site(address[0], process)
            process.send_signal(signal.SIGINT)
            _, complaints = process.communicate(timeout=60)
            assert process.returncode == 0 and "Traceback" not in complaints, complaints
        finally:
            process.kill()


def publish(folder, edition, lemmas=None, base=BASE, fill_store=None, own_text=False):
    """Publish the miniature tables as a build does, which deletes the edition before."""
    names = ("lexicon", "pages", "index", "senses", "store", "report")
    steps = {name: f"{name}-{edition.encode().hex():0>12}" for name in names}
    with claim(folder) as workspace:
        scratch = folder / "scratch"
        tables = write_miniature(scratch, lemmas)
        FORMS.write(tables.read(SENSES).with_columns(form="word"), scratch)
        credits = tables.read(CREDITS)
        unlicensed = credits.filter(kind="corpus").with_columns(licence=None)
        kept = [credits.remove(kind="corpus"), *[CREDITS.conform(unlicensed)] * own_text]
        CREDITS.write(pl.concat(kept), scratch)
        writers = {
            "lexicon": lambda step: shutil.copytree(scratch, step, dirs_exist_ok=True),
            "store": fill_store or (lambda step: write_store(tables, base, step)),
        }
        for name, step in steps.items():
            workspace.make(step, writers.get(name, lambda _: None))
        (scratch / "report").touch()
        workspace.publish({"steps": steps, "settings": {"base": base}}, scratch / "report")
        shutil.rmtree(scratch)
    return folder


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def working(site):
    """The CPU seconds that the server's living workers have used."""
    try:
        return sum(one.cpu_times().user for one in psutil.Process(site.process.pid).children())
    except psutil.NoSuchProcess:
        return working(site)


def is_at_rest(site):
    before = working(site)
    time.sleep(0.4)
    return working(site) == before
