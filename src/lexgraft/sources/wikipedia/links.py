"""The links in articles' running text."""

import re
from collections.abc import Iterator

import polars as pl

from lexgraft.sources.wikipedia.dumps import Site
from lexgraft.sources.wikipedia.prose import where
from lexgraft.sources.wikipedia.titles import article_link
from lexgraft.sources.wikipedia.wikitext import blocks, flatten, plain
from lexgraft.text.sentences import sentence_ends

# Letters that follow a link are shown as part of it: [[oak]]s.
_LINK = r"\[\[([^\[\]|]+)(?:\|([^\[\]]+))?\]\]([a-z]*)"
_NEEDS_NORMALISING = r"[^ -~]|[%&_#:<>{}]|^ | $|  "

# Private-use characters, which carry a link's number and extent through the cleaning.
_MARKED = re.compile("\ue000(\\d+)\ue001([^\ue000\ue002]*)\ue002")
_MARK = re.compile("\ue000\\d*|[\ue001\ue002]")


def count_anchors(markup: pl.Series) -> pl.DataFrame:
    """How often these lines of flattened wikitext link each `text` to each `title`."""
    links = markup.str.extract_all(_LINK).explode().drop_nulls().alias("link")
    counts = links.value_counts(name="links")
    targets = counts["link"].str.slice(2).str.splitn("]]", 2).struct[0].str.splitn("|", 2).struct[0]
    titles = where(targets, _NEEDS_NORMALISING, _titles)
    titles = where(titles, "^[a-z]", lambda s: s.str.head(1).str.to_uppercase() + s.str.slice(1))
    anchors = counts.select(
        text=plain(counts["link"]).str.to_lowercase(), title=titles, links="links"
    )
    return anchors.filter(pl.col("text") != "", pl.col("title") != "")


def linked_sentences(wikitext: str) -> Iterator[tuple[str, str, str]]:
    """Each link of an article, as its words, its title and the clean sentence around it.

    >>> list(linked_sentences("It is calm. We fish for [[bass (fish)|bass]].{{fact}} They bite."))
    [('bass', 'Bass (fish)', 'We fish for bass.')]
    """
    titles: list[str] = []

    def marked(link: re.Match[str]) -> str:
        if (target := article_link(link[1])) is None:
            return link[0]
        titles.append(target[0])
        return f"\ue000{len(titles) - 1}\ue001{link[0]}\ue002"

    markup = flatten(pl.Series([wikitext])).markup.fill_null("")
    lines = [
        re.sub(_LINK, marked, _MARK.sub("", line)) for line in blocks(markup, Site())["markup"]
    ]
    for line in plain(pl.Series(lines, dtype=pl.String)):
        text = _MARK.sub("", line)
        ends = sentence_ends(text)
        start = end = offset = read = 0
        for link in _MARKED.finditer(line):
            offset += len(_MARK.sub("", line[read : link.start()]))
            read = link.start()
            while end <= offset < len(text):
                start, end = end, next(ends)
            while end < offset + len(link[2]):
                end = next(ends)
            if words := link[2].strip():
                yield words, titles[int(link[1])], text[start:end].strip()


def _titles(targets: pl.Series) -> pl.Series:
    links = map(article_link, targets.to_list())
    return pl.Series([link[0] if link else "" for link in links], dtype=pl.String)
