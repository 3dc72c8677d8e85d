"""The whole picture, from the top: the hand, the winner, the chart, the bot's name."""

from io import BytesIO

from PIL import Image, ImageDraw

from tgbot.screens.picture import shapes
from tgbot.screens.picture.chart import chart_height, paint_chart
from tgbot.screens.picture.hand import WIDTH, paint_hand
from tgbot.screens.picture.lettering import Label, name_labels, phrase
from tgbot.screens.picture.palette import GOLD, MUTED, NIGHT, PALE, WHITE
from tgbot.screens.picture.trophy import Trophy

_MARGIN = 36
_TEXT_WIDTH = WIDTH - 4 * _MARGIN
_NAME_BASELINE, _HEADLINE_BASELINE = 530, 596
_BADGE_TOP, _BADGE_HEIGHT = 636, 68
_SIGNATURE_HEIGHT = 40


def draw(trophy: Trophy) -> bytes:
    """A JPEG. Safe to call from several threads at once."""
    names, title = name_labels(trophy.names), phrase(trophy.title)
    panel_top = _BADGE_TOP + (_BADGE_HEIGHT + _MARGIN if title.text else 8)
    height = panel_top + chart_height(len(names)) + _MARGIN
    height += _SIGNATURE_HEIGHT if trophy.bot else 0
    # Each part is painted straight on this, since an image of its own would take megabytes.
    poster = Image.new("RGB", (WIDTH, height), NIGHT)
    paint_hand(poster, trophy.colour, trophy.variant)
    _centre(poster, names[trophy.winner], 96, _NAME_BASELINE, WHITE)
    _centre(poster, phrase(trophy.headline), 42, _HEADLINE_BASELINE, PALE)
    if title.text:
        _badge(poster, title)
    paint_chart(poster, panel_top, trophy, names)
    if trophy.bot:  # a forwarded picture still says where to play
        _centre(poster, phrase("@" + trophy.bot.removeprefix("@")), 32, height - 28, MUTED)
    file = BytesIO()
    poster.save(file, "JPEG", quality=92, subsampling="4:4:4")
    return file.getvalue()


def _centre(poster: Image.Image, words: Label, size: int, baseline: int, colour: str) -> None:
    text, face = words.fitted(size, _TEXT_WIDTH)
    ImageDraw.Draw(poster).text((WIDTH / 2, baseline), text, colour, face, anchor="ms")


def _badge(poster: Image.Image, title: Label) -> None:
    size = 38
    text, face = title.fitted(size, _TEXT_WIDTH)
    width = round(face.getlength(text)) + _BADGE_HEIGHT
    outline = shapes.rounded((width, _BADGE_HEIGHT), _BADGE_HEIGHT // 2)
    poster.paste(GOLD, ((WIDTH - width) // 2, _BADGE_TOP), outline)
    _centre(poster, title, size, _BADGE_TOP + 47, NIGHT)
