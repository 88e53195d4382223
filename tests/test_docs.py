"""The docs' examples run, and their links lead somewhere.

A block fenced as `sh` or `python` runs on the starter build, with its page's earlier blocks before
it. One that needs the reader's own files, a server or a download is fenced as `bash` or `py`.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from command import COMMAND, run

from lexgraft.cli.main import cli
from lexgraft.pipeline.recipe import load_recipe

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "benchmarks/labels/README.md"]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(page, language):
    fenced = FENCED.findall(page.read_text(encoding="utf-8"))
    return [code for fence, code in fenced if fence == language]


def pages_with(*languages):
    chosen = [page for page in PAGES if any(blocks(page, language) for language in languages)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.stem)


@pages_with("sh", "python")
def test_the_examples_run(page, starter_build, tmp_path):
    (tmp_path / "output").mkdir()
    (tmp_path / "output/current").symlink_to(starter_build)
    variables = os.environ | {"PATH": f"{COMMAND.parent}{os.pathsep}{os.environ['PATH']}"}
    for command, language in ((["bash", "-euo", "pipefail"], "sh"), ([sys.executable], "python")):
        script = "\n".join(blocks(page, language))
        done = subprocess.run(
            [*command, "-c", script], cwd=tmp_path, env=variables, capture_output=True, text=True
        )
        assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr


@pages_with("sparql")
def test_the_queries_have_answers(page, starter_build, tmp_path):
    for text in blocks(page, "sparql"):
        (tmp_path / "query.rq").write_text(text, encoding="utf-8")
        word = ["--set", "word=bank"] * ("$word" in text)
        rows = run(
            "query", tmp_path / "query.rq", *word, "--graph", starter_build, "--format", "tsv"
        )
        assert len(rows.stdout.splitlines()) > 1


@pages_with("toml")
def test_the_recipes_load(page, tmp_path):
    for text in blocks(page, "toml"):
        (tmp_path / "recipe.toml").write_text(text, encoding="utf-8")
        assert load_recipe(tmp_path / "recipe.toml") != load_recipe("starter")


@pages_with("bash")
def test_the_other_examples_use_real_commands_and_options(page):
    script = "\n".join(blocks(page, "bash")).replace("\\\n", " ")
    for name, rest in re.findall(r"\blexgraft ([a-z]+)([^#|\n]*)", script):
        options = {option for parameter in cli.commands[name].params for option in parameter.opts}
        assert set(re.findall(r" (--[a-z-]+)", rest)) <= options, rest


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_links_lead_somewhere(page):
    prose = FENCED.sub("", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]
            assert anchor in slugs, f"{path}#{anchor}"


def test_every_command_and_page_is_listed():
    commands, readme = (
        (ROOT / name).read_text("utf-8") for name in ("docs/commands.md", "README.md")
    )
    assert [name for name in cli.commands if f"`{name}`" not in commands] == []
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []
