"""What the panel and the stepper share as Jupyter widgets."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from gamelib.core import Picture
from gamelib.rendering import png
from gamelib.ui import widget as boards
from gamelib.ui.scene import Json

STATIC = Path(__file__).with_name("static")


def static(shared: str, *names: str) -> str:
    """One of the boards' files, and then some of ours."""
    own = ((STATIC / name).read_text(encoding="utf-8") for name in names)
    return "\n".join([boards.static(shared), *own])


class PageWidget(anywidget.AnyWidget):
    """Answers each request with a message. Its state never changes, so nor does the notebook."""

    _css = static("widgets.css", "workshop.css")
    model = traitlets.Unicode().tag(sync=True)
    """Its own id, by which a view finds its place in JupyterLab."""

    def __init__(self) -> None:
        super().__init__()
        self.model = self.model_id
        self.on_msg(lambda _widget, request, _buffers: self.receive(request))

    def answer(self, request: Json) -> Json:
        """The reply to one request from a view."""
        raise NotImplementedError

    def still(self) -> Picture:
        """What a stored notebook shows until the cell is run."""
        raise NotImplementedError

    def receive(self, request: Json) -> None:
        """Deal with a request. Each has a `ticket`, by which its view knows the reply."""
        reply: Json = {"failed": True}
        try:
            reply = self.answer(request)
        finally:  # A view sends nothing more until it has a reply.
            self.send(reply | {"ticket": request["ticket"]})

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        forms, metadata = super()._repr_mimebundle_() or ({}, {})
        picture = self.still()
        still = {"image/png": png.render_base64(picture)}
        return forms | still, metadata | {"image/png": {"width": round(picture.width)}}
