"""Finding articles' Wikidata items in dumps, records and tables."""

import gzip
import lzma

import pytest
from sources.wiki_files import Built, dump_xml, json_lines, saved

from lexgraft.core.errors import InputError
from lexgraft.core.tables import Tables
from lexgraft.sources.live.mediawiki import Site, _page
from lexgraft.sources.live.pages import write_dump
from lexgraft.sources.wikidata.items import find_items, item_files

TEXT = "It is a thing that people talk about."
PROPS = (
    b"-- Host: db1    Database: enwiki\nINSERT INTO `page_props` VALUES "
    b"(1,'displaytitle','(2,\\'wikibase_item\\',\\'Q666\\'',NULL),(1,'wikibase_item','Q144',NULL),"
    b"(2,'wikibase_item','Q146',NULL),(9,'wikibase_item','Q9',NULL);\n"
)


def numbered_dump(folder):
    dump = dump_xml({"Dog": TEXT, "Cat's paw": TEXT})
    for number in (1, 2):
        dump = dump.replace(b"</ns><revision>", b"</ns><id>%d</id><revision><id>9</id>" % number, 1)
    return saved(folder / "wiki.xml", dump)


def items(folder, source, *paths):
    Built(folder / "out", [source])
    files = [file for path in paths for file in item_files(path)]
    return dict(find_items(files, Tables([folder / "out"])).rows())


def test_page_props_go_by_the_page_ids_of_their_own_wiki(tmp_path):
    dump, props = numbered_dump(tmp_path), saved(tmp_path / "props.sql.gz", gzip.compress(PROPS))
    assert items(tmp_path, dump, props) == {"Dog": "Q144", "Cat's paw": "Q146"}
    simple = saved(tmp_path / "simple.sql", PROPS.replace(b"enwiki", b"simplewiki"))
    with pytest.raises(InputError, match="no source gives the page ids of simplewiki"):
        items(tmp_path, dump, simple)


def test_a_page_dump_beside_them_gives_the_titles(tmp_path):
    pages = saved(
        tmp_path / "wiki.jsonl", json_lines({"title": "Cat's paw", "text": TEXT, "id": 1})
    )
    props = saved(tmp_path / "enwiki-1-page_props.sql", PROPS)
    with pytest.raises(InputError, match=r"Put the page\.sql dump"):  # the id may number the rows
        items(tmp_path, pages, props)
    rows = b"INSERT INTO `page` VALUES\n(1,4,'Cat\\'s_paw',0),\n(2,0,'Cat\\'s_paw',0);"
    saved(tmp_path / "enwiki-1-page.sql", rows)
    assert items(tmp_path, pages, props) == {"Cat's paw": "Q146"}


def test_real_dumps_give_nothing_to_another_languages_article(tmp_path, shared_data):
    records = [
        {"title": title, "text": TEXT, "url": f"https://{language}.wikipedia.org/wiki/{title}"}
        for language, title in (("rm", "Turitg"), ("en", "Obergesteln"))
    ]
    pages = saved(tmp_path / "wiki.jsonl", json_lines(*records))
    props = shared_data / "wikidata/rmwiki-20240301-page_props.sql.gz"
    assert items(tmp_path, pages, props) == {"Turitg": "Q72"}


@pytest.mark.parametrize(
    "record",
    [
        {"title": "Dog", "namespace": 0, "text": TEXT, "wikibase_item": "Q144"},
        {"name": "Dog", "article_body": {"wikitext": TEXT}, "main_entity": {"identifier": "Q144"}},
    ],
)
def test_a_record_may_carry_its_item(tmp_path, record):
    assert items(tmp_path, saved(tmp_path / "wiki.jsonl", json_lines(record))) == {"Dog": "Q144"}


def test_an_api_reply_may_carry_its_item(tmp_path):
    reply = {"ns": 0, "title": "Dog", "pageprops": {"wikibase_item": "Q144"}}
    page = _page(reply | {"revisions": [{"slots": {"main": {"content": TEXT}}}]})
    site = Site("Wikipedia", "en.wikipedia.org", "https://en.wikipedia.org/wiki/", 1, False)
    write_dump(site, [page], tmp_path / "wiki.xml")
    assert items(tmp_path, tmp_path / "wiki.xml") == {"Dog": "Q144"}


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("items.tsv.xz", lzma.compress(b"title\titem\nDog\tQ144\nCat's paw\tQ1\nCat's paw\tQ2\n")),
        (
            "items.csv",
            b"Our links\n\nItem;Title\nhttp://www.wikidata.org/entity/Q144;dog\n;Cat's_paw\n",
        ),
    ],
)
def test_a_table_is_read_as_it_was_saved(tmp_path, name, table):
    assert items(tmp_path, numbered_dump(tmp_path), saved(tmp_path / name, table)) == {
        "Dog": "Q144"
    }


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("items.csv", b"title,item\nDog,144\n", r"line 2.*'144' is no Wikidata item"),
        ("items.csv", b"title,qid\nDog,Q144\n", "item is missing"),
        ("links.sql", b"INSERT INTO `pagelinks` VALUES (1,0);", "no SQL dump of a wiki's table"),
        ("page.sql", b"INSERT INTO `page` VALUES (1,0,'Dog');", "Give the page_props dump"),
        ("props.sql.gz", gzip.compress(PROPS)[:-12], "cut off"),
    ],
)
def test_a_bad_file_is_named(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        items(tmp_path, numbered_dump(tmp_path), saved(tmp_path / name, content))
