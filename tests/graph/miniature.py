"""A small build with one of everything: loops, instances, odd lemmas, new senses, mined edges."""

import polars as pl

from lexgraft.core import schemas
from lexgraft.core.edges import one_per_id, with_inverses
from lexgraft.core.history import EDGE_HISTORY, SENSE_HISTORY
from lexgraft.core.ids import new_synset_id
from lexgraft.core.roles import ROLES
from lexgraft.core.tables import Tables

BASE = "https://lexgraft.example/"
NOTICE = 'Copyright by <Us> & "them".\nKeep this notice.'
AWKWARD = 'a "quoted" <b>tag</b> & a \\u0041 backslash,\ttab\nline\r\x00\x0b\x1b\u2028]]> é 🍎'
ODD_LEMMAS = ["and/or", "o'clock", "C++", "x-ray", "x ray", "x_ray", "Jr.", "Bass (fish)", "café"]

_OLD = {  # name: part of speech, lemmas
    "entity": ("n", ["entity"]),
    "fruit": ("n", ["fruit"]),
    "apple": ("n", ["apple"]),
    "tree": ("n", ["tree"]),
    "apple_tree": ("n", ["apple", "Malus pumila"]),
    "cooker": ("n", ["cooking apple"]),
    "core": ("n", ["core"]),
    "company": ("n", ["company", "firm"]),
    "phone": ("n", ["phone"]),
    "city": ("n", ["city"]),
    "paris": ("n", ["Paris"]),
    "deity": ("n", ["deity"]),
    "fate": ("n", ["Fate"]),  # an instance that has instances
    "clotho": ("n", ["Clotho"]),
    "odd": ("n", ODD_LEMMAS),
    "restrain": ("v", ["restrain"]),
    "inhibit": ("v", ["inhibit"]),
    "curb": ("v", ["curb"]),
    "hot": ("a", ["hot"]),
    "cold": ("a", ["cold"]),
    "warm": ("s", ["warm"]),
}
ID = {name: f"{number:08}-{pos}" for number, (name, (pos, _)) in enumerate(_OLD.items(), 1)}
_NEW = {  # name: title, lemmas, confidence
    "apple_inc": ("Apple Inc.", ["Apple Inc.", "Apple"], 0.9),
    "smartphone": ("Smartphone", ["smartphone"], 0.8),
    "doubtful": ("Core (band)", ["Core"], 0.6),
}
ID |= {name: new_synset_id(title) for name, (title, _, _) in _NEW.items()}
OWN_ID = new_synset_id("=fold phone#0")

_OLD_EDGES = [  # source, relation, target, weight
    *((n, "hypernym", "entity", 0.1) for n in ("fruit", "tree", "core", "company", "phone")),
    *((n, "hypernym", "entity", 0.1) for n in ("city", "deity", "odd")),
    ("apple", "hypernym", "fruit", 0.7),
    ("apple_tree", "hypernym", "tree", 0.4),
    ("cooker", "hypernym", "apple", 0.05),
    ("apple_tree", "mero_part", "apple", 0.6),
    ("apple", "mero_part", "core", 0.2),
    ("paris", "instance_hypernym", "city", 0.55),
    ("paris", "mero_part", "tree", 0.01),
    ("fate", "instance_hypernym", "deity", 0.3),
    ("clotho", "instance_hypernym", "fate", 0.3),
    ("restrain", "hypernym", "inhibit", 0.3),
    ("inhibit", "hypernym", "restrain", 0.3),
    ("curb", "hypernym", "restrain", 0.3),
    ("warm", "similar", "hot", 0.5),
]
_ADDED_EDGES = [  # source, relation, target, weight, origin, confidence
    ("apple_inc", "instance_hypernym", "company", 0.8, "wikipedia", 0.9),
    ("smartphone", "hypernym", "phone", 0.65, "wikipedia", 0.5),
    ("doubtful", "hypernym", "company", 0.15, "wikipedia", 0.3),
    ("apple_inc", "related", "smartphone", 0.95, "mined", 0.85),
]
TYPED_EDGES = [  # source, relation, target, confidence, and whether it is an axiom
    ("core", "hypernym", "fruit", 0.95, True),
    ("apple_inc", "instance_hypernym", "deity", 0.9, True),
    ("tree", "hypernym", "fruit", 0.85, False),
    ("apple_inc", "hypernym", "phone", 0.9, False),  # would make a class of an individual
    ("smartphone", "hypernym", "apple_inc", 0.9, False),
    ("doubtful", "instance_hypernym", "city", 0.9, False),  # and an individual of a class
    ("phone", "hypernym", "smartphone", 0.99, False),  # a loop with a less sure placing
    ("fruit", "hypernym", "core", 0.92, False),  # a loop with a surer mined edge
    ("paris", "holo_part", "company", 0.9, False),
    ("phone", "domain_topic", "apple_inc", 0.9, False),
]
SNIPPETS = [
    {"page": "Smartphone", "text": "Apple makes a smartphone"},
    {"page": "notes.txt", "text": AWKWARD},
]
REJECTED = new_synset_id("Core (film)")
MINED_EDGE = "/related/".join(sorted([ID["apple_inc"], ID["smartphone"]]))
_ROLES = [
    (MINED_EDGE, ID["apple_inc"], "produces", ID["smartphone"]),
    (MINED_EDGE, ID["smartphone"], "produced_by", ID["apple_inc"]),
]
_CORE_EDGE = f"{ID['apple']}/mero_part/{ID['core']}"
_EDGE_TRENDS = {  # date: the value then, and the trend since
    "2009": {_CORE_EDGE: (0.6, "fell"), f"{ID['apple']}/hypernym/{ID['fruit']}": (0.8, "fell")},
    "2015-05": {_CORE_EDGE: (0.5, "fell")},
}
_EDGE_TRENDS["2009"][MINED_EDGE] = (0.1, "rose")
_TRENDS = {
    "2009": {ID["apple_inc"]: (0.2, "rose"), ID["apple"]: (0.7, "fell")},
    "2015-05": {ID["apple_inc"]: (0.55, "steady")},
}
_LINKS = [  # synset, position, title, url
    ("apple", 1, "Apple", "https://en.wikipedia.org/wiki/Apple"),
    ("apple_inc", 1, "Apple Inc.", "https://en.wikipedia.org/wiki/Apple_Inc."),
    ("apple_inc", 2, "Apple Computer", "https://simple.wikipedia.org/wiki/Apple_Computer"),
    ("odd", 1, '"And/or" (100%)', 'https://en.wikipedia.org/wiki/"And/or"_(100%)'),
    ("paris", 1, "Paris, France", None),
]


def iri(name):
    return f"{BASE}synset/{ID[name]}"


def write_miniature(folder, lemmas=None):
    """Write the tables. `lemmas` takes the place of the odd ones."""
    old = _OLD | ({"odd": ("n", lemmas)} if lemmas else {})
    synsets = [
        {"id": ID[name], "pos": pos, "definition": f"the {name}", "origin": "wordnet"}
        for name, (pos, _) in old.items()
    ]
    synsets[2] |= {"ili": "i123", "examples": ["an apple a day"], "lexfile": "noun.food"}
    synsets[14] |= {"definition": AWKWARD, "other_definitions": ["a second"], "ili": "in"}
    synsets += [
        {"id": ID[n], "pos": "n", "definition": f"the {n}", "origin": "wikipedia", "confidence": c}
        for n, (_, _, c) in _NEW.items()
    ]
    members = [(name, pos, words, "wordnet") for name, (pos, words) in old.items()]
    members += [(name, "n", words, "wikipedia") for name, (_, words, _) in _NEW.items()]
    senses = pl.DataFrame(
        {"synset": ID[name], "position": place, "lemma": lemma, "pos": pos, "origin": origin}
        for name, pos, words, origin in members
        for place, lemma in enumerate(words, 1)
    ).with_columns(word=pl.Series([lemma.lower() for _, _, words, _ in members for lemma in words]))
    senses = senses.with_columns(
        rank=pl.int_range(1, pl.len() + 1).over("word"),
        key=pl.when(origin="wordnet").then(pl.col("word") + "%1:00:00::"),
        tagged=(pl.col("synset") == ID["apple"]) * 3,
    )
    shares = {ID["apple"]: 0.3, ID["apple_tree"]: 0.1, ID["apple_inc"]: 0.6}
    usage = senses.unique(["word", "synset"]).with_columns(
        usage=pl.when(word="apple")
        .then(pl.col("synset").replace_strict(shares, default=None))
        .otherwise(1 / pl.len().over("word"))
    )
    links = [
        {"synset": ID[name], "position": place, "title": title, "url": url}
        for name, place, title, url in _LINKS
    ]
    edges, weights = _edges()
    folder.mkdir(exist_ok=True)
    for table, rows in {
        schemas.SYNSETS: pl.DataFrame(synsets),
        schemas.SENSES: senses,
        schemas.USAGE: usage,
        schemas.EDGES: edges,
        schemas.WEIGHTS: weights,
        ROLES: pl.DataFrame(_ROLES, list(ROLES.columns), orient="row"),
        schemas.LINKS: pl.DataFrame(links).with_columns(source=pl.lit("a wiki"), confidence=0.75),
        schemas.CREDITS: _credits(),
        schemas.DECISIONS: _decisions(),
        EDGE_HISTORY: _history(weights, "weight", pl.col("id"), _EDGE_TRENDS),
        SENSE_HISTORY: _history(usage.filter(word="apple"), "usage", pl.col("synset"), _TRENDS),
        schemas.CITATIONS: pl.DataFrame(SNIPPETS).with_columns(
            url=pl.Series(["https://en.wikipedia.org/wiki/Smartphone", None]),
            private=pl.Series([False, True]),
        ),
    }.items():
        table.write(rows, folder)
    return Tables([folder])


def with_own_terms(tables, folder):
    """The same build with a user's terms: a synset, and two lemmas that join older synsets."""
    synset = {"id": OWN_ID, "pos": "n", "definition": "a phone that folds", "confidence": 1.0}
    senses = pl.DataFrame(
        [(OWN_ID, 1, "=fold phone", 1), (ID["phone"], 2, "blower", 1), (ID["city"], 2, "core", 3)],
        ["synset", "position", "lemma", "rank"],
        orient="row",
    ).with_columns(word="lemma", pos=pl.lit("n"), tagged=0)
    edge = {"source": OWN_ID, "relation": "hypernym", "target": ID["phone"], "confidence": 0.7}
    edges = with_inverses(schemas.EDGES.conform(pl.DataFrame([edge])))
    for table, rows in {
        schemas.SYNSETS: pl.DataFrame([synset]),
        schemas.SENSES: senses,
        schemas.EDGES: edges,
        schemas.WEIGHTS: edges.select("id", weight=0.123456789012, support=0.0).head(1),
    }.items():
        table.write(rows.with_columns(origin=pl.lit("user")), folder)
    return Tables([*tables.folders, folder])


def with_typed_edges(tables, folder):
    """The same build with mined edges of the wordnet's own types."""
    rows = pl.DataFrame(
        {"source": ID[s], "relation": r, "target": ID[t], "confidence": c, "origin": "mined"}
        for s, r, t, c, _ in TYPED_EDGES
    )
    edges = with_inverses(schemas.EDGES.conform(rows.with_columns(pattern=pl.lit("X in Y"))))
    schemas.EDGES.write(edges, folder)
    schemas.WEIGHTS.write(edges.select("id", weight=0.3, support=0.5).unique(), folder)
    return Tables([*tables.folders, folder])


def _edges():
    rows = [
        {"source": ID[s], "relation": r, "target": ID[t], "weight": w, "origin": o, "confidence": c}
        for s, r, t, w, o, c in [(*edge, "wordnet", None) for edge in _OLD_EDGES] + _ADDED_EDGES
    ]
    rows[-1] |= {"pattern": "X makes a Y", "snippets": SNIPPETS}
    opposites = {"source": ID["hot"], "relation": "antonym", "target": ID["cold"], "weight": 0.9}
    rows.append(opposites | {"source_lemma": "hot", "target_lemma": "cold", "origin": "wordnet"})
    stated = pl.DataFrame(rows)
    edges = with_inverses(schemas.EDGES.conform(stated))
    seen = pl.col("weight") > 0.1
    weights = one_per_id(edges).select(
        "id", weight=stated["weight"], source_passages=40.0, target_passages=50.0
    )
    return edges, weights.with_columns(
        low=pl.col("weight") / 2,
        high=1.0,
        evidence=pl.lit("a wiki"),
        support=seen * 0.5,
        frequency=seen * 2.5,
        passages=seen * 5,
    )


def _history(latest, value, key, trends):
    """Steady at every date, but for `trends`."""
    dated = [latest.with_columns(date=pl.lit("2023"), trend=pl.lit(None, pl.String))]
    for date, changed in trends.items():
        was = key.replace_strict({k: v for k, (v, _) in changed.items()}, default=pl.col(value))
        trend = key.replace_strict({k: t for k, (_, t) in changed.items()}, default="steady")
        dated.append(latest.with_columns(was.alias(value), date=pl.lit(date), trend=trend))
    return pl.concat(dated)


def _decisions():
    rows = pl.DataFrame(
        [
            ("sense", ID["apple_inc"], "accept", None, "Ann O'Nym / QA", AWKWARD, True),
            ("sense", ID["smartphone"], "move", ID["phone"], "Ann O'Nym / QA", None, True),
            ("sense", REJECTED, "reject", None, None, None, True),
            ("sense", "no such <id>", "move", "99999999-n", "", "", False),
            ("edge", MINED_EDGE, "accept", None, "B", None, True),
        ],
        ["kind", "subject", "decision", "hypernym", "curator", "comment", "applied"],
        orient="row",
    )
    return rows.with_columns(sheet=pl.lit("review.csv"), label=pl.when("applied").then("kind"))


def _credits():
    wordnet = {
        "name": "WordNet",
        "kind": "wordnet",
        "version": "3.0",
        "licence": "https://wordnet.example/licence",
        "notice": NOTICE,
        "synset_prefix": "http://wordnet-rdf.princeton.edu/pwn30/",
    }
    wiki = {
        "name": "a wiki",
        "kind": "wikipedia",
        "url": "https://en.wikipedia.org/",
        "licence": "https://creativecommons.org/licenses/by-sa/4.0/",
    }
    return pl.DataFrame([wordnet, wiki, {"name": "notes", "kind": "corpus", "licence": "ours"}])
