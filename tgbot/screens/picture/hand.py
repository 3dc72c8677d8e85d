"""The winning word, fanned out under a light of its colour."""

from io import BytesIO
from math import cos, radians, sin

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from engine.cards import Colour, Variant
from tgbot.screens.picture import shapes
from tgbot.screens.picture.lettering import font
from tgbot.screens.picture.palette import INK, PAPER

WIDTH, HEIGHT = 960, 640

_CARD = (214, 310)
_FAN_TOP = 48
_FAN_RADIUS = 850
_DEGREES_APART = 6.8
_BANDS = [(0, top, WIDTH, top + 128) for top in range(0, HEIGHT, 128)]

# As images, the eight scenes would hold 20 MB. In bands, none is ever unpacked whole.
_scenes: dict[tuple[Colour, Variant], list[bytes]] = {}


def paint_hand(poster: Image.Image, colour: Colour, variant: Variant) -> None:
    """At the top of a blank poster."""
    if (colour, variant) not in _scenes:
        _paint_scene(poster, colour, variant)
        _scenes[colour, variant] = [_compressed(poster.crop(box)) for box in _BANDS]
    # The first time too, so that a trophy always gives the same picture.
    for box, band in zip(_BANDS, _scenes[colour, variant], strict=True):
        poster.paste(Image.open(BytesIO(band)), box)


def _compressed(band: Image.Image) -> bytes:
    file = BytesIO()
    band.save(file, "JPEG", quality=98, subsampling="4:4:4")
    return file.getvalue()


def _paint_scene(poster: Image.Image, colour: Colour, variant: Variant) -> None:
    poster.paste(INK[colour], (0, 0), _glow())
    for place, letter in enumerate(variant.word):
        degrees = (place - (variant.length - 1) / 2) * _DEGREES_APART
        # The clear margin holds the shadow, and lets the turned edges come out smooth.
        card = ImageOps.expand(_card(colour, letter), 16)
        card = card.rotate(-degrees, Image.Resampling.BICUBIC, expand=True)
        x = WIDTH / 2 + _FAN_RADIUS * sin(radians(degrees))
        y = _FAN_TOP + _CARD[1] / 2 + _FAN_RADIUS * (1 - cos(radians(degrees)))
        left, top = round(x - card.width / 2), round(y - card.height / 2)
        shadow = card.getchannel("A").point(lambda alpha: alpha // 2)
        poster.paste("black", (left - 3, top + 5), shadow.filter(ImageFilter.GaussianBlur(7)))
        poster.paste(card, (left, top), card)


def _glow() -> Image.Image:
    fading = Image.radial_gradient("L").point(lambda far: 200 * max(0, 1 - far / 180) ** 1.5)
    return fading.resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR, box=(40, 70, 216, 256))


def _card(colour: Colour, letter: str) -> Image.Image:
    (width, height), ink = _CARD, INK[colour]
    card = Image.new("RGB", _CARD, PAPER)
    card.paste(ink, (70, 88), shapes.rounded((width - 140, height - 176), 12))
    card.paste(PAPER, (width // 2 - 28, height // 2 - 28), shapes.suit(colour, 56))
    for _corner in range(2):
        ImageDraw.Draw(card).text((42, 74), letter, ink, font(74), anchor="ms")
        card.paste(ink, (22, 86), shapes.suit(colour, 36))
        card = card.transpose(Image.Transpose.ROTATE_180)
    card.putalpha(shapes.rounded(_CARD, 18))
    return card
