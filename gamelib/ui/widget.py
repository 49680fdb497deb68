"""What the board and the viewer share as Jupyter widgets."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from gamelib.core import Picture
from gamelib.rendering import png
from gamelib.ui.scene import Json


def static(*names: str) -> str:
    """Files from `static`, joined. A widget is given one script, which can import no other."""
    folder = Path(__file__).with_name("static")
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


class GameWidget(anywidget.AnyWidget):
    """Sends frames to the browser, and answers its requests."""

    _css = static("widgets.css")
    frame = traitlets.Dict().tag(sync=True)
    picture: Picture

    def __init__(self, frame: Json, requests: Mapping[str, Callable[..., object]]) -> None:
        super().__init__(frame=frame)
        self._requests = requests
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: Json, _buffers: object) -> None:
        details = dict(message)
        self._requests[details.pop("request")](**details)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        # A stored notebook keeps the PNG, which stands in for the widget until its cell is run.
        forms, metadata = super()._repr_mimebundle_() or ({}, {})
        still = {"image/png": png.render_base64(self.picture)}
        return forms | still, metadata | {"image/png": {"width": round(self.picture.width)}}
