"""Small WN-LMF files, whole and damaged, and lexicons in the database of wn."""

import bz2
import gzip
import lzma
import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
import wn
from sources.fuzzing import outcomes, with_fields_changed

from lexgraft.core.errors import DownloadError, InputError
from lexgraft.core.ids import is_synset_id
from lexgraft.sources.notes import Note
from lexgraft.sources.wordnet.locate import locate_wordnet
from lexgraft.sources.wordnet.reading import read_wordnet

DTD = "http://globalwordnet.github.io/schemas/WN-LMF-1.3.dtd"
ABOUT = 'label="Pond" email="a@example.org" license="https://example.org/licence" version="1"'
POND = f"""<Lexicon id="pond" language="en" {ABOUT}>
<LexicalEntry id="pond-Newt"><Lemma writtenForm="Newt" partOfSpeech="n"/>
<Sense id="pond-Newt-1" synset="pond-name"/></LexicalEntry>
<LexicalEntry id="pond-newt"><Lemma writtenForm="newt" partOfSpeech="n"/>
<Form writtenForm="newten"/>
<Sense id="pond-newt__1.05.00.." synset="pond-00000010-n"><Count>3</Count><Count>4</Count></Sense>
</LexicalEntry>
<LexicalEntry id="pond-eft"><Lemma writtenForm="eft" partOfSpeech="n"/>
<Sense id="pond-eft-1" synset="pond-00000010-n" dc:identifier="eft%1:05:01::">
<Example>an eft hid</Example></Sense></LexicalEntry>
<LexicalEntry id="pond-swim"><Lemma writtenForm="swim" partOfSpeech="v"/>
<Sense id="pond-swim-1" synset="pond-00000010-v">
<SenseRelation relType="other" dc:type="agent" target="pond-eft-1"/>
<SenseRelation relType="other" dc:type="done by" target="pond-newt__1.05.00.."/>
<SenseRelation relType="domain_topic" target="pond-name"/>
</Sense></LexicalEntry>
<Synset id="pond-00000010-n" ili="i7" partOfSpeech="n" members="pond-eft-1 pond-newt__1.05.00..">
<Definition>a small
 salamander</Definition><Definition>a pond &amp; bog animal</Definition>
<SynsetRelation relType="also" target="pond-name"/><Example>a newt swam</Example></Synset>
<Synset id="pond-name" ili="" partOfSpeech="n"><Definition>a nickname</Definition></Synset>
<Synset id="pond-00000010-v" ili="in" partOfSpeech="v"><Definition>float on</Definition>
<ILIDefinition>to move along through the water</ILIDefinition></Synset>
</Lexicon>"""
EXTENSION = f"""<LexiconExtension id="bog" language="en" {ABOUT.replace("Pond", "Bog")}>
<Extends id="pond" version="1"/>
<LexicalEntry id="bog-olm"><Lemma writtenForm="olm" partOfSpeech="n"/>
<Sense id="bog-olm-1" synset="bog-00000010-n"/></LexicalEntry>
<Synset id="bog-00000010-n" ili="" partOfSpeech="n"><Definition>a cave newt</Definition>
<SynsetRelation relType="hypernym" target="pond-00000010-n"/></Synset>
<ExternalSynset id="pond-00000010-n">
<SynsetRelation relType="hyponym" target="bog-00000010-n"/></ExternalSynset>
</LexiconExtension>"""


def document(*lexicons):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<!DOCTYPE LexicalResource SYSTEM "{DTD}">\n'
        '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n'
        + "\n".join(lexicons)
        + "\n</LexicalResource>\n"
    )


def read(folder, content, name="pond.xml"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_wordnet(locate_wordnet(str(folder / name)))


def test_a_small_lexicon(tmp_path):
    lexicon = read(tmp_path, document(POND))
    newt, swim, name = lexicon.synsets.rows(named=True)
    assert (newt["id"], newt["ili"], swim["ili"]) == ("00000010-n", "i7", None)
    assert newt["definition"] == "a small salamander"
    assert newt["other_definitions"] == ["a pond & bog animal"]
    assert newt["examples"] == ["an eft hid", "a newt swam"]
    assert is_synset_id(name["id"])
    assert lexicon.senses.select("lemma", "position", "rank", "key", "tagged").rows() == [
        ("eft", 1, 1, "eft%1:05:01::", 0),
        ("newt", 2, 1, "newt%1:05:00::", 7),
        ("swim", 1, 1, None, 0),
        ("Newt", 1, 2, None, 0),
    ]
    assert lexicon.edges["id"].to_list() == [
        "00000010-v/swim/agent/00000010-n/eft",
        "00000010-v/swim/other_done_by/00000010-n/newt",
        *[f"00000010-v/domain_topic/{name['id']}", f"00000010-n/also/{name['id']}"] * 2,
    ]
    assert "newten" in lexicon.forms["form"]
    assert f"pond-name is {name['id']}" in lexicon.notes["example"]
    assert lexicon.credits.select("name", "licence", "synset_prefix").rows() == [
        ("Pond", "https://example.org/licence", None)
    ]


@pytest.mark.parametrize(
    ("lemma", "id_", "key"),
    [
        ("Ma'am", "ma-ap-am__1.18.00..", "ma'am%1:18:00::"),
        ("Ma'am", "ma-apos-am__1.18.00..", "ma'am%1:18:00::"),
        ("x-ray", "x--ray__1.19.00..", "x-ray%1:19:00::"),
        ("my-ex-wife", "my-ex-wife__1.18.00..", "my-ex-wife%1:18:00::"),
        ("at ease", "at_ease__5.00.00.well-sp-off.01", "at_ease%5:00:00:well_off:01"),
    ],
)
def test_sense_keys_in_the_escapes_of_2024_and_2025(tmp_path, lemma, id_, key):
    text = POND.replace("newt__1.05.00..", id_).replace('"newt"', f'"{lemma}"')
    assert read(tmp_path, document(text)).senses.filter(lemma=lemma)["key"].item() == key


@pytest.mark.parametrize(
    ("name", "convert"),
    [
        ("a.xml.gz", gzip.compress),
        ("a.xml.bz2", bz2.compress),
        ("a.xml.xz", lzma.compress),
        ("a.xml", lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")),
        ("a.xml", lambda text: text.decode().replace("UTF-8", "UTF-16").encode("utf-16")),
    ],
)
def test_ways_to_save_a_file(tmp_path, name, convert):
    content = convert(document(POND).encode())
    assert read(tmp_path, content, name).synsets.equals(read(tmp_path, document(POND)).synsets)
    with pytest.raises(InputError, match=name):
        read(tmp_path, content[:-30], name)


def test_several_lexicons(tmp_path):
    french = POND.replace("pond", "mare").replace('"en"', '"fr"')
    lexicon = read(tmp_path, document(french, POND, EXTENSION))
    assert lexicon.credits["name"].to_list() == ["Pond", "Bog"]
    assert ("lexicons in other languages, left out", 1, "mare") in lexicon.notes.rows()
    olm = lexicon.senses.filter(lemma="olm")["synset"].item()  # its offset is taken
    assert lexicon.edges["id"].to_list().count(f"{olm}/hypernym/00000010-n") == 2
    assert lexicon.synsets["id"].n_unique() == 4
    assert set(read(tmp_path, document(french)).forms["form"]) == {"eft", "newt", "newten", "swim"}


@pytest.mark.parametrize(
    ("stated", "implied"),
    [("hypernym", "hyponym"), ("hyponym", "hypernym"), ("mero_location", "holo_location")],
)
def test_a_link_that_is_stated_one_way_is_there_from_both_ends(tmp_path, stated, implied):
    edges = read(tmp_path, document(POND.replace('"also"', f'"{stated}"'))).edges
    [(source, target)] = edges.filter(relation=stated).select("source", "target").rows()
    assert edges.filter(relation=implied).select("source", "target").rows() == [(target, source)]


def test_an_extension_of_another_lexicon_is_left_out_and_noted(tmp_path):
    stranger = EXTENSION.replace("pond", "lake")
    lexicon = read(tmp_path, document(POND, stranger))
    assert lexicon.senses.equals(read(tmp_path, document(POND)).senses)
    assert (Note.EXTENSION, 1, "bog") in lexicon.notes.rows()


@pytest.mark.parametrize("inner", ["pond", "waters/pond"], ids=["package", "collection"])
@pytest.mark.parametrize("packing", [None, "tar", "gztar", "xztar"])
def test_the_packages_of_wn_are_read(tmp_path, inner, packing):
    expected = read(tmp_path, document(POND))
    (package := tmp_path / "unpacked" / inner).mkdir(parents=True)
    (tmp_path / "pond.xml").rename(package / "pond.xml")
    (package / "README.md").write_text("A pond.")
    (package / "notes.xml").write_text("<notes/>")
    given = tmp_path / "unpacked" / inner.partition("/")[0]
    if packing:
        given = shutil.make_archive(tmp_path / "packed", packing, tmp_path / "unpacked")
    assert read_wordnet(locate_wordnet(str(given))).senses.equals(expected.senses)


def test_the_json_form_is_named(tmp_path):
    with pytest.raises(InputError, match=r"WN-LMF's JSON form.* XML, a WNDB folder, or OntoLex"):
        read(tmp_path, b'{"@graph": []}', "pond.json")


def test_other_parts_of_speech_are_left_out_and_counted(tmp_path):
    lexicon = read(tmp_path, document(POND.replace('partOfSpeech="v"', 'partOfSpeech="x"')))
    assert lexicon.edges["relation"].to_list() == ["also", "also"]
    assert ("synsets of other parts of speech, left out", 1, "pond-00000010-v") in (
        lexicon.notes.rows()
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('target="pond-eft-1"', 'target="gone"', "line 16: the target gone is not defined"),
        ('synset="pond-name"', 'synset="gone"', "line 6: the synset gone is not defined"),
        ('id="pond-swim-1"', 'id="pond-eft-1"', "line 15: the id pond-eft-1 is used twice"),
        (' synset="pond-name"', "", "line 6: <Sense> lacks the attribute 'synset'"),
        ("<Count>3", "<Count>many", "line 9: 'many' is not a count"),
        ('"eft"', '"&eacute;ft"', "line 11: .*undefined entity"),
        ("</LexicalResource>", "", "line 29: this is not whole"),
        ("<LexicalResource", "<html", "line 3: this is not WN-LMF"),
        ("a nickname", "<b>" * 40, "nested more than"),
        (f'SYSTEM "{DTD}"', '[<!ENTITY a "aa"><!ENTITY b "&a;&a;">]', "may not declare entities"),
        (POND, EXTENSION, "bog only extends pond"),
        (POND, '<Lexicon id="a"><Synset id="b-n"/></Lexicon>', "none of its synsets has a word"),
    ],
)
def test_damage_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(InputError, match=rf"pond\.xml.*{message}"):
        read(tmp_path, document(POND).replace(old, new))


def test_a_damaged_file_is_read_or_refused(tmp_path):
    def read_damaged(random):
        text = with_fields_changed(random, document(POND, EXTENSION), '(?<==")[^"]*')
        return read(tmp_path, text)

    found = outcomes(read_damaged, range(30))
    assert found["read"] > 5 and len(found) > 3


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A local server of `tmp_path`, with its `url` and the paths it was `asked` for."""

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            self.server.asked.append(self.path)

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        server.url, server.asked = f"http://127.0.0.1:{server.server_port}", []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_the_dtd_is_not_fetched(tmp_path, server):
    assert read(tmp_path, document(POND).replace(DTD, f"{server.url}/a.dtd")).synsets.height == 3
    assert server.asked == []


@pytest.fixture
def wn_folder(tmp_path, monkeypatch):
    """An empty database, and an empty index so that nothing is fetched from outside."""
    before = wn.config.data_directory
    wn.config.data_directory = tmp_path / "wn"
    monkeypatch.setattr(wn.config, "_projects", {})
    yield tmp_path / "wn"
    wn.config.data_directory = before


def test_a_lexicon_installed_in_wn_reads_like_its_file(tmp_path, wn_folder):
    expected = read(tmp_path, document(POND, EXTENSION))
    for text in (POND, EXTENSION):
        (tmp_path / "part.xml").write_text(document(text))
        wn.add(tmp_path / "part.xml", progress_handler=None)
    source = locate_wordnet("bog")
    assert (source.name, source.files) == ("pond:1 bog:1", [wn_folder / "wn.db"])
    lexicon = read_wordnet(source)
    assert lexicon.synsets.equals(expected.synsets)
    assert lexicon.senses.equals(expected.senses)
    assert sorted(lexicon.edges["id"]) == sorted(expected.edges["id"])


def test_wn_fetches_what_its_index_lists(tmp_path, wn_folder, server):
    wn.config.add_project("pond")
    wn.config.add_project_version("pond", "1", url=f"{server.url}/pond.xml")
    with pytest.raises(InputError, match="no such file or folder, and wn has no such lexicon"):
        locate_wordnet("lake:1")
    with pytest.raises(DownloadError, match=r"404.*python -m wn download pond:1"):
        locate_wordnet("pond:1")
    (tmp_path / "pond.xml").write_text(document(POND))
    assert read_wordnet(locate_wordnet("pond:1")).synsets.height == 3


@pytest.mark.parametrize("content", ["not a database, " * 100, ""], ids=["junk", "other schema"])
def test_a_broken_database_is_named(wn_folder, content):
    wn_folder.mkdir(exist_ok=True)
    (wn_folder / "wn.db").write_text(content)
    with pytest.raises(InputError, match=r"wn\.db: wn cannot use its database"):
        locate_wordnet("pond:1")
