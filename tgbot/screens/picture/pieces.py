"""Cards, dice and lines of text for a table. Each is drawn once, and never changed."""

from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from engine import Card
from tgbot.screens.picture import shapes
from tgbot.screens.picture.lettering import Label, font, phrase
from tgbot.screens.picture.palette import BACK, BACK_LINE, INK, NIGHT, PAPER, SLATE, WHITE

CARD = WIDTH, HEIGHT = 60, 80
DIE = 60
_PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}  # in a grid of nine


class Line(NamedTuple):
    mask: Image.Image
    ascent: int  # from the mask's top to the baseline

    @property
    def width(self) -> int:
        return self.mask.width


@lru_cache(maxsize=2048)  # the names at some hundreds of tables
def line(label: Label, size: int, room: int) -> Line:
    text, lettering = label.fitted(size, room)
    left, top, right, bottom = map(round, lettering.getbbox(text, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, lettering, anchor="ls")
    return Line(mask, -top)


@lru_cache(maxsize=128)
def face(card: Card, name: str) -> Image.Image:
    """`name` is an action card's."""
    if card.colour and card.letter:
        image, ink = Image.new("RGB", CARD, PAPER), INK[card.colour]
        ImageDraw.Draw(image).text((WIDTH / 2, 44), card.letter, ink, font(46), anchor="ms")
        image.paste(ink, (WIDTH // 2 - 12, 50), shapes.suit(card.colour, 24))
        return _rounded(image, 8)
    # Along the card, where a word has room to be read.
    image, label = Image.new("RGB", (HEIGHT, WIDTH), SLATE), phrase(name)
    text, lettering = (label if label.text else phrase(card)).fitted(22, HEIGHT - 4)
    ImageDraw.Draw(image).text((HEIGHT / 2, WIDTH / 2), text, NIGHT, lettering, anchor="mm")
    return _rounded(image.transpose(Image.Transpose.ROTATE_90), 8)


@cache
def back() -> Image.Image:
    image = Image.new("RGB", CARD, BACK)
    ImageDraw.Draw(image).rounded_rectangle((6, 6, WIDTH - 7, HEIGHT - 7), 5, None, BACK_LINE, 2)
    return _rounded(image, 8)


@cache
def die(number: int) -> Image.Image:
    image = Image.new("RGB", (DIE, DIE), WHITE)
    for pip in map(int, _PIPS[number]):
        image.paste(NIGHT, (9 + pip % 3 * 15, 9 + pip // 3 * 15), shapes.rounded((12, 12), 6))
    return _rounded(image, 12)


def _rounded(image: Image.Image, radius: int) -> Image.Image:
    image.putalpha(shapes.rounded(image.size, radius))
    return image
