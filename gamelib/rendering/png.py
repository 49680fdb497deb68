"""Pictures as PNG, for the places that will not show SVG."""

from base64 import b64encode
from dataclasses import replace
from functools import cache
from importlib.metadata import distribution
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from gamelib.core.picture import Circle, Label, Line, Picture, Point, Rect, Shape

SCALE = 4
"""Pillow draws hard edges, so we draw large and halve: smooth, and sharp on dense screens."""

CLEAR = "#00000000"
ANCHORS = {"start": "lm", "middle": "mm", "end": "rm"}


def render(picture: Picture) -> bytes:
    """The picture at twice its size, on a clear background."""
    size = (max(2, round(picture.width * SCALE)), max(2, round(picture.height * SCALE)))
    image = Image.new("RGBA", size)
    pen = ImageDraw.Draw(image)
    for sprite in picture.sprites:
        for shape in sprite.shapes:
            _draw(pen, shape, (sprite.x, sprite.y))
    file = BytesIO()
    image.reduce(2).quantize(128).save(file, "PNG")
    return file.getvalue()


def render_base64(picture: Picture) -> str:
    """The PNG as a notebook stores it."""
    return b64encode(render(picture)).decode()


def _draw(pen: ImageDraw.ImageDraw, shape: Shape, origin: Point) -> None:
    def at(x: float, y: float) -> Point:
        return (origin[0] + x) * SCALE, (origin[1] + y) * SCALE

    # Pillow paints a clear fill as a hole. Such a shape is only there to take clicks.
    if not isinstance(shape, Label) and shape.fill == CLEAR:
        if not shape.stroke:
            return
        shape = replace(shape, fill=None)
    match shape:
        case Rect(x, y, width, height, fill, radius, stroke):
            corners = [at(x, y), at(x + width, y + height)]
            pen.rounded_rectangle(corners, radius * SCALE, fill, stroke or fill, _edge(shape))
        case Circle(x, y, radius, fill, stroke):
            pen.circle(at(x, y), radius * SCALE, fill, stroke or fill, _edge(shape))
        case Line(points, stroke, _, None):
            pen.line([at(*point) for point in points], stroke, _edge(shape), joint="curve")
        case Line(points, stroke, _, fill):
            pen.polygon([at(*point) for point in points], fill, stroke, _edge(shape))
        case Label(x, y, text, size, fill, bold, anchor, mono):
            pen.text(at(x, y), text, fill, _font(size, bold, mono), ANCHORS[anchor])


def _edge(shape: Rect | Circle | Line) -> int:
    return round(shape.stroke_width * SCALE) if shape.stroke else 0


@cache
def _font(size: float, bold: bool, mono: bool) -> ImageFont.FreeTypeFont:
    # Matplotlib ships these fonts, so they are the same on every system.
    name = f"DejaVuSans{'Mono' * mono}{'-Bold' * bold}.ttf"
    path = distribution("matplotlib").locate_file(f"matplotlib/mpl-data/fonts/ttf/{name}")
    return ImageFont.truetype(str(path), size * SCALE * (1 if mono else 0.92))
