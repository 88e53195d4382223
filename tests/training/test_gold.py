"""Gold files as people write them."""

import pytest

from lexgraft.core.errors import InputError
from lexgraft.pipeline.folder import open_build
from lexgraft.training.gold import Kind, read_gold

DOG = "02084071-n"
PLACED = "lemma,pos,definition,gold,operation\npug,noun,a small dog,dog#n#1,"


@pytest.fixture
def gold(small_build, tmp_path):
    def read(text):
        (file := tmp_path / "gold.csv").write_text(text, encoding="utf-8")
        return read_gold(file, open_build(small_build).tables)

    return read


def test_a_further_column_does_not_change_the_test(gold):
    assert gold(f"word,title,text,senses\ndog,Dog,It barks.,{DOG}\n").kind is Kind.USES


@pytest.mark.parametrize(
    ("text", "column", "value"),
    [
        (f"{PLACED}Attach", "gold_operation", "attach"),
        (f"title,verdict,kind,synsets\nPug,New,Name,{DOG}", "kind", "name"),
        (f"query,word,senses\nhot dog,dog,{DOG} | {DOG}", "senses", f"{DOG}|{DOG}"),
        (f"source,relation,target,right\n{DOG},Related,{DOG},TRUE", "relation", "related"),
    ],
)
def test_case_and_spaces_change_no_label(gold, text, column, value):
    assert gold(text).rows[column].to_list() == [value]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("word1,word2,score,relation\na,b,1,none", "its columns fit several tests"),
        (f"{PLACED}add", "line 2: operation is attach or merge"),
        ("query,word,senses\nhot dog,dog,dog.n.01", "line 2: senses takes synset ids"),
        (f"source,relation,target,right\n{DOG},related,cat,true", "line 2: target takes synset"),
        ("title,verdict,kind,synsets\n", "no rows under its header"),
    ],
)
def test_a_label_that_could_never_be_met_is_refused(gold, text, cause):
    with pytest.raises(InputError, match=cause):
        gold(text)


def test_rows_that_are_left_out_are_told_of(gold, caplog):
    assert gold(f"synset,title\n{DOG},Dog\n2084071,Dog\n").rows.height == 1
    assert "such as line 3" in caplog.text
