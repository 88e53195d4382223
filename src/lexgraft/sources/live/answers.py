"""What a service has answered, each answer with its date."""

import json
import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from lexgraft.core.errors import InputError

_TABLE = "CREATE TABLE IF NOT EXISTS answers (question TEXT PRIMARY KEY, answer TEXT, date TEXT)"
_BEGAN = "began"


def question_text(topic: str, question: object) -> str:
    """The text that an answer is filed under.

    >>> question_text("counts", ("oak", "tree"))
    'counts ["oak", "tree"]'
    """
    return f"{topic} {json.dumps(question)}"


class Answers:
    """One service's folder in the cache. Answers are kept until they are all forgotten at once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._days: set[str] = set()

    def began(self) -> datetime:
        """When the folder was first used or last emptied. This tells one set of answers from the
        next, and stands for today wherever a question holds a date."""
        self.keep({_BEGAN: datetime.now(UTC).isoformat()})
        return datetime.fromisoformat(self.find([_BEGAN])[_BEGAN])

    def find(self, questions: Iterable[str]) -> dict[str, Any]:
        """The answers to those of the questions that have one."""
        found = {}
        with self._database() as database:
            for question in questions:
                query = "SELECT answer, date FROM answers WHERE question = ?"
                if row := database.execute(query, (question,)).fetchone():
                    found[question] = json.loads(row[0])
                    self._days.add(row[1][:10])
        return found

    def keep(self, answers: Mapping[str, object]) -> None:
        """Where two builds ask the same at once, the first answer stands."""
        now = datetime.now(UTC).isoformat(timespec="seconds")
        rows = [(question, json.dumps(answer), now) for question, answer in answers.items()]
        with self._database() as database:
            database.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?, ?)", rows)

    def forget(self) -> None:
        if self.folder.exists():
            shutil.rmtree(self.folder)

    @property
    def dates(self) -> str:
        """The day, or the first and last days, of the answers that `find` has given."""
        days = sorted(self._days)
        return " to ".join(dict.fromkeys(days[:1] + days[-1:]))

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        self.folder.mkdir(mode=0o700, exist_ok=True)  # the text may be from a private server
        path = self.folder / "answers.sqlite"
        try:
            with closing(sqlite3.connect(path, timeout=60)) as database, database:
                database.execute(_TABLE)
                yield database
        except sqlite3.OperationalError as error:  # such as a full disk: the answers are sound
            raise InputError(path, str(error)) from error
        except sqlite3.DatabaseError as error:
            cause = f"the cached answers are damaged ({error}). --refresh starts them anew"
            raise InputError(path, cause) from error
