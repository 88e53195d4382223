"""Wikitext to clean paragraphs, for many pages at once.

Whatever nests (templates, tables) is taken apart by a single pass in Python. The rest is done by
Polars, whose regular expressions never backtrack.
"""

import html
import re
from dataclasses import dataclass

import polars as pl

from lexgraft.sources.wikipedia.dumps import Site
from lexgraft.sources.wikipedia.prose import GAP, LOST, mend, where
from lexgraft.sources.wikipedia.template_words import SIMPLE_FORMULA
from lexgraft.sources.wikipedia.templates import Template, TooDeepError, expand_templates
from lexgraft.sources.wikipedia.titles import ENTITY

_OPAQUE = (
    "(?:math|chem|ce|gallery|imagemap|timeline|score|graph|mapframe|hiero|source|syntaxhighlight"
    "|pre|references|includeonly|templatedata|inputbox|categorytree|table)"
)
# Each pattern has one way to end, so that an unclosed tag is searched past only once.
_UNREAD = (
    rf"(?s)<!--.*?(?:-->|\z)|<(?i-u:ref|nowiki|{_OPAQUE})(?:\s[^<>]*)?/\s*>",
    r"(?s)<(?i-u:ref)(?:\s[^<>]*)?>.*?</(?i-u:ref)\s*>",
    rf"(?s)<{_OPAQUE}(?:\s[^<>]*)?>.*?</{_OPAQUE}\s*>",
)
_FORMULA_IN_A_LINE = r"((?-u:[\w,\]]) )(<(?:math|chem|ce)[ >])"
_COPULA = r" (?:is|are|was|were|means|refers?) "
_NOWIKI = re.compile(r"<nowiki>((?:[^<]|<(?!/?nowiki>))*+)</nowiki>")
_AS_ENTITIES = {ord(sign): f"&#{ord(sign)};" for sign in "[]{}|<>'=*_"}
_TABLE_EDGE = re.compile(r"\n(?=[ \t:]*+(\{\||\|\}|==))")

_LINK_BODY = r"(?:[^\[\]]|\[\[[^\[\]]*\]\]|\[[^\[\]]*\])*"
_END_MATTER = (
    r"(?i)^=+\s*(?:see also|related pages|references?|(?:foot|end)?notes|citations|sources"
    r"|(?:notes|references|sources) and \w+|bibliography|further reading|works cited"
    r"|external links?|other websites)\s*=+$"
)
_LINE_BREAK = r"</?(?i-u:br|p|div|li|dd|dt|hr|blockquote)(?:[ /][^<>]*)?>"
_TAG = (
    r"</?(?i-u:abbr|b|bdi|big|center|cite|code|del|dfn|dl|em|font|h[1-6]|i|ins|kbd|mark|noinclude"
    r"|nowiki|ol|onlyinclude|poem|q|ref|r[bpt]|ruby|s|samp|section|small|span|strike|strong|sub"
    rf"|sup|t[dhrt]|templatestyles|time|u|ul|var|wbr|{_OPAQUE})(?:[ /][^<>]*)?>"
)
_WEB_LINK = r"\[(?:https?:|ftp:|mailto:|//)[^\s\[\]]*[ ]?((?:[^\[\]]|\[\[[^\[\]]*\]\])*)\]"


@dataclass(frozen=True)
class Flattened:
    """Pages less their comments, references, templates and tables. Links and lists remain."""

    markup: pl.Series  # null for a page that nests too deeply
    templates: list[list[Template]]


def flatten(wikitext: pl.Series) -> Flattened:
    """Take out of each page what is not part of its running text."""
    wikitext = wikitext.str.replace_all(f"<math>({SIMPLE_FORMULA.pattern})</math>", "$1")
    wikitext = wikitext.str.replace_all(_FORMULA_IN_A_LINE, f"${{1}}{LOST}$2")
    for pattern in _UNREAD:
        wikitext = wikitext.str.replace_all(pattern, "")
    markup: list[str | None] = []
    templates: list[list[Template]] = []
    for page in wikitext.to_list():
        try:
            text, silent = expand_templates(_NOWIKI.sub(_escaped, page))
        except TooDeepError:
            markup.append(None)
            templates.append([])
        else:
            markup.append(_without_tables(text) if "{|" in text else text)
            templates.append(silent)
    return Flattened(pl.Series("markup", markup, pl.String), templates)


def categories(markup: pl.Series, site: Site) -> pl.Series:
    """The names of each page's categories."""
    names = _any_of("Category", site.category_namespace)
    name = pl.element().str.splitn(":", 2).struct[1].str.replace_all("_", " ").str.strip_chars()
    links = markup.str.extract_all(rf"\[\[ *{names} *:[^\[\]|\n]+")
    return links.list.eval(name).list.unique(maintain_order=True)


def without_media(markup: pl.Series, site: Site) -> pl.Series:
    """Drop pictures with their captions, categories and links to other languages."""
    names = _any_of("File", "Image", "Category", site.file_namespace, site.category_namespace)
    language = r"(?:[a-z]{2,3}(?:-[a-z]+)*|simple):[^\[\]|]*"
    return markup.str.replace_all(rf"\[\[(?: *{names} *:{_LINK_BODY}|{language})\]\]", "")


def blocks(markup: pl.Series, site: Site) -> pl.DataFrame:
    """The pages' paragraphs and list items, in order, without the sections of references.

    The columns are `page` (the index in `markup`), `markup`, `listed` (in a list, or indented)
    and `opening` (above the first heading).
    """
    line = pl.col("markup")
    lines = (
        pl.DataFrame({"markup": without_media(markup, site).str.split("\n")})
        .with_row_index("page")
        .explode("markup")
        .with_columns(line.str.strip_chars(), sign=line.str.slice(0, 1))
    )
    is_heading = pl.col("sign") == "="
    is_top_heading = is_heading & ~line.str.starts_with("===")
    starts_page = pl.col("page").is_first_distinct()
    ends_prose = pl.when(is_top_heading).then(line).str.contains(_END_MATTER)
    in_end_matter = pl.coalesce(ends_prose, pl.when(starts_page).then(False)).forward_fill()
    opening = pl.when(is_heading).then(False).when(starts_page).then(True).forward_fill()
    listed = pl.col("sign").is_in(list("*#:"))
    is_code = (pl.col("sign") == " ") & ~line.str.contains(r"'''|\[\[|[.!?:][\"')]*$")
    is_debris = line.str.slice(0, 1).is_in(["", *"=;|!{}"]) | line.str.starts_with("----")
    is_hatnote = line.str.starts_with(":''")
    is_prose = ~(listed | is_code | is_debris)
    # Lines with no blank one between them are one paragraph.
    continues = is_prose & is_prose.shift(1, fill_value=False) & ~starts_page
    return (
        lines.with_columns(listed=listed, opening=opening, block=(~continues).cum_sum())
        .filter((is_prose | listed) & ~(in_end_matter | is_hatnote))
        .group_by("block", maintain_order=True)
        .agg(pl.col("page", "listed", "opening").first(), line)
        .select("page", line.list.join(" ").str.strip_chars_start("*#:; "), "listed", "opening")
    )


def plain(markup: pl.Series) -> pl.Series:
    """Lines of flattened wikitext as a reader sees them.

    >>> plain(pl.Series(["'''Bass''' (; ) are [[Fish (food)|fish]]&nbsp;too."])).item()
    'Bass are fish too.'
    """
    text = where(markup, "<", _without_tags)
    text = text.str.replace_all(_WEB_LINK, "$1")
    # In ''Titanic'''s, the third mark is an apostrophe.
    text = where(text, "'''s", lambda s: s.str.replace_all(r"((?:^|[^'])''[^']+)'''s", "$1&#39;s"))
    text = text.str.replace_all(r"\[\[(?:[^\[\]|]*\||:)?|\]\]|''+|__[A-Z]+__|\x{fffc}", "")
    return mend(where(text, "&", _without_entities))


def with_gaps(markup: pl.Series, text: pl.Series, in_subject: bool = False) -> pl.Series:
    """`text`, which is the plain `markup`, with a `GAP` where it has lost words.

    Those in brackets do not count, nor by default those before the verb, which are mostly names.

    >>> markup = pl.Series([f"An oar {LOST} (from {LOST}) is a pole of {LOST} for boats."])
    >>> with_gaps(markup, plain(markup)).item()
    'An oar is a pole of ⟨…⟩ for boats.'
    """
    if not len(rows := markup.str.contains(LOST, literal=True).arg_true()):
        return text

    def marked(line: str) -> str:
        line = re.sub(r"\([^()]*\)", lambda aside: aside[0].replace(LOST, ""), line)
        start = verb.start() if not in_subject and (verb := re.search(_COPULA, line)) else 0
        return line[:start] + line[start:].replace(LOST, GAP)

    return text.clone().scatter(rows, plain(pl.Series(map(marked, markup.gather(rows)))))


def _without_tags(text: pl.Series) -> pl.Series:
    return text.str.replace_all(_LINE_BREAK, " ").str.replace_all(_TAG, "")


def _without_entities(text: pl.Series) -> pl.Series:
    found = text.str.extract_all(ENTITY).explode().drop_nulls().unique().to_list()
    return text.str.replace_many(found, list(map(html.unescape, found))) if found else text


def _any_of(*names: str) -> str:
    return f"(?i:{'|'.join(map(pl.escape_regex, dict.fromkeys(names)))})"


def _escaped(nowiki: re.Match[str]) -> str:
    return nowiki[1].translate(_AS_ENTITIES)


def _without_tables(text: str) -> str:
    first, *rest = _TABLE_EDGE.split("\n" + text)
    kept, depth = [first], 0
    for edge, piece in zip(rest[::2], rest[1::2], strict=True):
        # A heading ends a table whose own end was written by a template.
        depth = {"{|": depth + 1, "|}": max(depth - 1, 0), "==": 0}[edge]
        if not depth:
            kept.append(piece.partition("|}")[2] if edge == "|}" else piece)
    return "\n".join(kept)
