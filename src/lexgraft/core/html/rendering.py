"""Filling a page's template. Every value is escaped, but for the drawing of a figure."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from matplotlib.figure import Figure

from lexgraft.core.plots import inline_svg


def render(template: Path, **values: object) -> str:
    """A template may extend `page.html`, and import `table` and `plot` from `parts.html`."""
    environment = Environment(
        loader=FileSystemLoader([template.parent, Path(__file__).parent]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["svg"] = _svg
    return environment.get_template(template.name).render(values)


def _svg(figure: Figure) -> Markup:
    return Markup(inline_svg(figure))
