"""HTML for the panel and the stepper. Everything is escaped unless a filter here made it."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from gamelib.checking.pages import prose
from gamelib.core import Picture
from gamelib.rendering import svg
from gamelib.workshops.text import printable

Parts = dict[str, str]
"""HTML for each named place on the page."""


def render(template: str, **values: object) -> Parts:
    """Each block of a template, filled in."""
    page = _environment().get_template(template)
    context = page.new_context(values)
    return {name: "".join(block(context)).strip() for name, block in page.blocks.items()}


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("gamelib.workshops.panel"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    environment.filters |= {"prose": prose, "python": _python, "svg": _svg, "visible": printable}
    environment.globals["bits"] = environment.get_template("bits.html").module
    return environment


def _python(source: str) -> Markup:
    # JupyterLab colours these classes to suit its theme.
    return Markup(highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)))


def _svg(picture: Picture) -> Markup:
    return Markup(svg.render(picture))
