"""A batch file with a header and no rows."""

import json

import pytest
from click.testing import CliRunner

from lexgraft.cli.main import cli


@pytest.mark.parametrize(
    ("command", "header", "row"),
    [
        (["place", "--terms"], "lemma,definition", "puppy,"),
        (["disambiguate", "--texts"], "word,text", "dog,"),
        (["expand", "--queries"], "id,text", "1,"),
        (["expand", "--as", "lucene", "--queries"], "id,text", "1,"),
    ],
)
def test_no_rows_still_give_every_column(small_build, tmp_path, command, header, row):
    def printed(text, style):
        (file := tmp_path / "batch.csv").write_text(text)
        options = [str(file), "--graph", str(small_build), "--format", style]
        return CliRunner().invoke(cli, [*command, *options], catch_exceptions=False).stdout

    (answer,) = json.loads(printed(f"{header}\n{row}\n", "json"))
    assert printed(header, "csv") == ",".join(answer) + "\n"
