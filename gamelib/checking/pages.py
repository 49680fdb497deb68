"""HTML for reports and listings. Everything is escaped unless a filter here made it."""

import re
from base64 import b64encode
from functools import cache

from jinja2 import Environment, PackageLoader
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from gamelib.core import Picture
from gamelib.rendering import svg


def render(template: str, **values: object) -> str:
    """One of the templates, filled in."""
    return _environment().get_template(template).render(**values)


def load_templates() -> None:
    """Compile the report's template and Python's colouring now, rather than at first use."""
    _environment().get_template("report.html")
    _python("pass")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("gamelib.checking"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["prose"] = prose
    environment.filters["python"] = _python
    environment.filters["image"] = _image
    return environment


def _image(picture: Picture) -> Markup:
    # An untrusted notebook loses inline SVG, but keeps an image.
    encoded = b64encode(svg.render(picture).encode()).decode()
    tag = Markup('<img src="data:image/svg+xml;base64,{}" alt="{}" style="max-width:100%">')
    return tag.format(encoded, picture.description)


def prose(text: str) -> Markup:
    """Text in which `backticks` mark code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _python(source: str) -> Markup:
    # JupyterLab colours these classes to suit its theme.
    coloured = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    style = "margin:4px 0;padding:8px;overflow-x:auto;white-space:pre;font-size:12px"
    return Markup(f'<div class="highlight"><pre style="{style}">{coloured.rstrip()}</pre></div>')
