"""Servers on loopback that stand in for the services that tests cannot reach."""

import json
import random
import re
import threading
from collections import Counter, defaultdict
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit


class Request(NamedTuple):
    method: str
    path: str
    headers: dict
    body: str

    @property
    def params(self):
        return dict(parse_qsl(self.body or urlsplit(self.path).query, keep_blank_values=True))


class Reply(NamedTuple):
    body: object  # text is sent as it is, and the rest as JSON
    status: int = 200
    headers: tuple = ()


class StandIn(ThreadingHTTPServer):
    """Gives each of `faults` once, and then what `answer` makes of a request."""

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.faults, self.requests = answer, [], []
        self.url = f"http://127.0.0.1:{self.server_port}"


class _Handler(BaseHTTPRequestHandler):
    def _reply(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        server = self.server
        server.requests.append(request := Request(self.command, self.path, self.headers, body))
        reply = (server.faults and server.faults.pop(0)) or server.answer(request)
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        content = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        for name, value in ({"Content-Length": len(content)} | dict(reply.headers)).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else content)

    do_GET = do_HEAD = do_POST = do_PUT = _reply  # noqa: N815

    def log_message(self, *_):
        pass


@contextmanager
def serving(answer):
    with StandIn(answer) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class InfiniGram:
    """infini-gram's contract over some documents.

    A token is up to four letters, so "bass" begins "bassoon". Every count is `scale` times too
    high, which brings a small text up to where the service takes samples.
    """

    INDEX = "v4_rpj_llama_s4"

    def __init__(self, documents, scale=1):
        self._scale, self._ids, self._lots = scale, {}, random.Random(0)
        self._documents = [[*self._encode(text), self._id("</s>")] for text in documents]
        self._places = defaultdict(list)
        for number, tokens in enumerate(self._documents):
            for at, token in enumerate(tokens):
                self._places[token].append((number, at))

    def __call__(self, request):
        if request.method != "POST":
            return Reply("Method Not Allowed", 405)
        options = json.loads(request.body)
        if (index := options.pop("index")) != self.INDEX:
            return Reply({"error": f"no index {index}"}, 400)
        kind, text = options.pop("query_type"), options.pop("query", None)
        query = options.pop("query_ids") if text is None else self._parse(text)
        is_plain = not query or isinstance(query[0], int)
        if is_plain and options.keys() & {"max_clause_freq", "max_diff_tokens"}:
            return Reply({"error": "an option of CNF queries"}, 500)
        if not is_plain and max(len(query), *map(len, query)) > 4:
            return {"error": "too many clauses or terms"}
        if not query:
            return {"count": self._scale * sum(map(len, self._documents)), "approx": False}
        clauses = [[query]] if is_plain else query
        places, factor = (self._find(query), 1) if is_plain else self._near(query, options)
        count = int(len(places) * factor * self._scale)
        reply = {"token_ids": query, "approx": factor > 1}
        if kind == "count":
            return reply | {"count": count}
        if kind == "ntd":
            return reply | {"prompt_cnt": count, "result_by_token_id": self._next(places, query)}
        drawn = self._lots.choices(places, k=options["maxnum"]) if places else []
        shown = [self._show(*place, clauses, options["max_disp_len"]) for place in drawn]
        return reply | {"cnt": count, "documents": shown}

    def _id(self, token):
        return self._ids.setdefault(token, len(self._ids))

    def _encode(self, text):
        pieces = re.findall(r" ?(?:[^\W_]{1,4}|\S)|\n", f" {text}")
        return [self._id(piece.replace(" ", "▁").replace("\n", "<0x0A>")) for piece in pieces]

    def _decode(self, tokens):
        names = list(self._ids)
        text = "".join(names[token] for token in tokens)
        return text.replace("▁", " ").replace("<0x0A>", "\n").removeprefix(" ")

    def _parse(self, text):
        if " AND " not in text and " OR " not in text:
            return self._encode(text)
        return [list(map(self._encode, clause.split(" OR "))) for clause in text.split(" AND ")]

    def _find(self, run):
        places = self._places[run[0]]
        return [(doc, at) for doc, at in places if self._documents[doc][at : at + len(run)] == run]

    def _next(self, places, run):
        names = list(self._ids)
        counts = Counter(self._documents[doc][at + len(run)] for doc, at in places)
        return {
            token: {"token": names[token], "cont_cnt": count * self._scale}
            for token, count in counts.items()
        }

    def _near(self, clauses, options):
        """The rarer clause's places that have the other near, and what each stands for."""
        most, factor, samples = options.get("max_clause_freq", 50_000) // self._scale, 1, []
        for clause in clauses:
            places = [place for run in clause for place in self._find(run)]
            samples.append(self._lots.sample(places, most) if len(places) > most else places)
            factor *= max(len(places) / most, 1)
        rarer, *others = sorted(samples, key=len)
        reach = options.get("max_diff_tokens", 100)
        for other in map(set, others):
            steps = range(-reach, reach + 1)
            rarer = [(doc, at) for doc, at in rarer if any((doc, at + s) in other for s in steps)]
        return rarer, factor

    def _show(self, doc, at, clauses, length):
        tokens = self._documents[doc][:-1][max(at - length // 2, 0) : at + length // 2]
        runs = [(run, str(number)) for number, clause in enumerate(clauses) for run in clause]
        spans, start, at = [], 0, 0
        while at < len(tokens):
            run, label = next((r for r in runs if tokens[at : at + len(r[0])] == r[0]), ([], None))
            if run:
                spans += [(tokens[start:at], None), (run, label)]
                start = at + len(run)
            at += len(run) or 1
        spans.append((tokens[start:], None))
        texts = [(self._decode(part), label) for part, label in spans if part]
        return {"doc_ix": doc, "token_ids": tokens, "spans": texts}
