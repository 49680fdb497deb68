from io import BytesIO
from xml.etree import ElementTree

from PIL import Image

from gamelib.core import Picture, Rect, Sprite, beside
from gamelib.core.picture import text_picture
from gamelib.rendering import png, svg


def square(colour):
    return Picture(10, 10, (Sprite(0, 0, (Rect(0, 0, 10, 10, colour),)),), colour)


def test_text_stays_text():
    nasty = '</text><b onclick="x">&'
    drawing = ElementTree.fromstring(svg.render(text_picture(nasty)))
    assert "".join(drawing.itertext()) == drawing.get("aria-label") == nasty


def test_pictures_side_by_side_on_a_clear_background():
    image = Image.open(BytesIO(png.render(beside(square("red"), square("blue"), gap=10))))
    red, gap, blue = (image.convert("RGBA").getpixel((x, 10)) for x in (10, 30, 50))
    assert (red, gap[3], blue) == ((255, 0, 0, 255), 0, (0, 0, 255, 255))


def test_a_clear_shape_leaves_what_is_under_it():
    red, clear = Rect(0, 0, 20, 20, "#ff0000"), Rect(0, 0, 20, 20, "#00000000")
    plain, covered = (Picture(20, 20, (Sprite(0, 0, each),), "") for each in [(red,), (red, clear)])
    assert png.render(covered) == png.render(plain)
