"""A tournament's best three, on their steps."""

from io import BytesIO

import msgspec
from PIL import Image, ImageDraw

from tgbot.screens.picture import shapes
from tgbot.screens.picture.lettering import Label, font, name_labels, phrase
from tgbot.screens.picture.palette import ALARM, GOLD, MUTED, NIGHT, PALE, SLATE, WHITE

_WIDTH, _HEIGHT, _FLOOR, _STEP = 960, 760, 680, 280
_STEPS = ((340, 300, GOLD), (44, 210, SLATE), (636, 150, ALARM))  # left, height and colour
_CROWN = ((0, 20), (30, 44), (55, 0), (80, 44), (110, 20), (98, 76), (12, 76))


class Podium(msgspec.Struct, frozen=True, tag=True):
    names: tuple[str, ...]  # the champion first
    headline: str
    bot: str


def draw(podium: Podium) -> bytes:
    image, names = Image.new("RGB", (_WIDTH, _HEIGHT), NIGHT), name_labels(podium.names)
    pen = ImageDraw.Draw(image)

    def write(label: Label, at: tuple[int, int], size: int, room: int, colour: str) -> None:
        text, lettering = label.fitted(size, room)
        pen.text(at, text, colour, lettering, anchor="ms")

    write(names[0], (_WIDTH // 2, 120), 88, _WIDTH - 80, WHITE)
    write(phrase(podium.headline), (_WIDTH // 2, 184), 42, _WIDTH - 80, PALE)
    image.paste(GOLD, (_WIDTH // 2 - 55, 226), shapes.polygon((110, 76), _CROWN))
    for place, (name, (left, height, colour)) in enumerate(zip(names, _STEPS, strict=False), 1):
        top, middle = _FLOOR - height, left + _STEP // 2
        image.paste(colour, (left, top), shapes.rounded((_STEP, height), 20))
        pen.text((middle, top + height // 2), str(place), NIGHT, font(96), anchor="mm")
        write(name, (middle, top - 20), 46, _STEP, WHITE)
    write(phrase(f"@{podium.bot}"), (_WIDTH // 2, _HEIGHT - 28), 32, _WIDTH - 80, MUTED)
    file = BytesIO()
    image.save(file, "JPEG", quality=90)
    return file.getvalue()
