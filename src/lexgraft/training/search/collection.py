"""Reading a search collection: a folder of documents, queries and TREC judgements."""

from dataclasses import dataclass
from pathlib import Path

from lexgraft.core.errors import InputError
from lexgraft.sources.corpora.records import read_json_lines
from lexgraft.sources.decoding import read_text
from lexgraft.sources.tabular import read_table

_LAYOUT = "a search collection is a folder with docs.jsonl, queries.tsv and qrels.txt"


@dataclass(frozen=True)
class Collection:
    """Texts by id. `queries` has only those with a relevant document."""

    documents: dict[str, str]
    queries: dict[str, str]
    grades: dict[str, dict[str, int]]  # by query and document; above 0 is relevant


def read_collection(folder: Path) -> Collection:
    documents_file, queries_file, grades_file = (
        _one_of(folder, *names)
        for names in (
            ("docs.jsonl", "docs.jsonl.gz", "docs.jsonl.bz2", "docs.jsonl.xz"),
            ("queries.tsv", "queries.csv"),
            ("qrels.txt",),
        )
    )
    grades = _read_grades(grades_file)
    queries: dict[str, str] = {}
    for line, name, text in read_table(queries_file, ["id", "text"]).iter_rows():
        if name is None or name in queries:
            raise InputError(queries_file, "each query needs an id of its own", line)
        queries[name] = text or ""
    judged = {q: text for q, text in queries.items() if max(grades.get(q, {"": 0}).values()) > 0}
    if not judged:
        raise InputError(grades_file, f"no query of {queries_file.name} has a relevant document")
    documents: dict[str, str] = {}
    for record in read_json_lines(documents_file, ("id", "_id"), lambda _: None):
        if record.title in documents:
            raise InputError(documents_file, f"two documents have the id {record.title}")
        documents[record.title] = record.text
    if not any(documents.keys() & grades[name] for name in judged):
        raise InputError(grades_file, f"none of the judged documents is in {documents_file.name}")
    return Collection(documents, judged, {name: grades[name] for name in judged})


def _one_of(folder: Path, *names: str) -> Path:
    for name in names:
        if (folder / name).is_file():
            return folder / name
    raise InputError(folder, f"there is no {names[0]}; {_LAYOUT}")


def _read_grades(path: Path) -> dict[str, dict[str, int]]:
    grades: dict[str, dict[str, int]] = {}
    for line, text in enumerate(read_text(path).splitlines(), 1):
        if text.strip():
            try:
                query, _, document, grade = text.split()
                grades.setdefault(query, {})[document] = int(grade)
            except ValueError:
                cause = "a judgement is a query's id, 0, a document's id and a whole number"
                raise InputError(path, cause, line) from None
    return grades
