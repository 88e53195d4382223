"""The JSON that wikis publish: CirrusSearch's dumps, and Wikimedia Enterprise's records."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lexgraft.sources.corpora.web_pages import html_prose

Fields = dict[str, Any]


def is_bulk_action(fields: Fields) -> bool:
    """In a CirrusSearch dump, such a line stands before each page."""
    return len(fields) == 1 and isinstance(fields.get("index"), dict)


def wiki_fields(fields: Fields, path: Path) -> tuple[Fields, Fields]:
    """The fields under the names that any record uses, and what a wiki's record says beside."""
    if "name" in fields and "text" not in fields and {"article_body", "is_part_of"} & set(fields):
        wikitext = _within(fields, "article_body", "wikitext")
        namespace = _within(fields, "namespace", "identifier")
        redirects = [_within(one, "name") for one in _objects(fields, "redirects")]
        common = {
            "title": fields["name"],
            "text": wikitext or _enterprise_prose(fields, path),
            "url": fields.get("url"),
            "wiki": _within(fields, "is_part_of", "identifier"),
            "page_id": fields.get("identifier"),
            "wikibase_item": _within(fields, "main_entity", "identifier"),
        }
    elif isinstance(namespace := fields.get("namespace"), int):
        wikitext = fields.get("source_text")
        leading_here = (one for one in _objects(fields, "redirect") if not one.get("namespace"))
        redirects = [one.get("title") for one in leading_here]
        common = fields | {"text": wikitext or fields.get("text")}
    else:
        return fields, {}
    return common, {
        "is_wikitext": bool(wikitext),
        "is_article": not namespace,
        "redirects": tuple(title for title in redirects if isinstance(title, str)),
    }


def _enterprise_prose(fields: Fields, path: Path) -> Any:
    """A record without wikitext has HTML, or is one of the Structured Contents."""
    if isinstance(html := _within(fields, "article_body", "html"), str):
        return html_prose(html, path, also_skipped=("table", "figure"))
    return "\n".join(_paragraphs(_objects(fields, "sections"))) or fields.get("abstract")


def _paragraphs(parts: list[Fields]) -> Iterator[str]:
    for part in parts:
        if part.get("type") == "paragraph":
            yield str(part.get("value", ""))
        yield from _paragraphs(_objects(part, "has_parts"))


def _within(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _objects(fields: Fields, key: str) -> list[Fields]:
    listed = fields.get(key)
    return [one for one in listed if isinstance(one, dict)] if isinstance(listed, list) else []
