"""A table from above: the piles and the dice, and then a row for each seat.

Nothing is told by colour alone. The turn has a pointer, and a suit its shape. An attack has an
arrow, which is thin once it is over, and ends in a bar if it was blocked.
"""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw

from engine import Card
from engine.cards import HAND_SIZE
from tgbot.screens.picture import pieces, shapes
from tgbot.screens.picture.lettering import Label, name_labels, phrase
from tgbot.screens.picture.palette import ALARM, GOLD, LIGHT, MUTED, NIGHT, PALE, PANEL, WHITE
from tgbot.screens.picture.tabletop import Attack, Tabletop

WIDTH = 720  # twice a small phone's
_HEADER, _ROW, _GAP = 104, 92, 4
_LEFT, _RIGHT = 28, WIDTH - 6  # of a row. An attack's arrow runs down the margin
_TEXT_LEFT, _CARDS_LEFT, _CARDS_RIGHT = _LEFT + 12, 262, _RIGHT - 8
_MIDDLE_WIDTH = 390  # between the piles and the dice


def draw(table: Tabletop) -> bytes:
    names = name_labels([row.name for row in table.rows])
    image = Image.new("RGB", (WIDTH, _top(len(names)) + _GAP), NIGHT)
    _paint_header(image, table)
    for seat, name in enumerate(names):
        _paint_seat(image, table, seat, name)
        _paint_cards(image, table, seat)
    if table.attack:
        _paint_attack(image, table.attack, names)
    file = BytesIO()
    image.save(file, "JPEG", quality=72, optimize=True)
    return file.getvalue()


def _top(seat: int) -> int:
    return _HEADER + seat * (_ROW + _GAP)


def _place(image: Image.Image, piece: Image.Image, left: float, top: int) -> None:
    image.paste(piece, (round(left), top), piece)


def _face(table: Tabletop, card: Card) -> Image.Image:
    return pieces.face(card, table.card_names.get(card, ""))


def _write(image: Image.Image, line: pieces.Line, at: tuple[int, int], colour: str) -> None:
    """`at` is on the baseline, at the left."""
    image.paste(colour, (at[0], at[1] - line.ascent), line.mask)


@cache
def _panel(is_current: bool) -> Image.Image:
    image, border = Image.new("RGB", (_RIGHT - _LEFT, _ROW), NIGHT), 3 if is_current else 0
    if is_current:
        image.paste(GOLD, (0, 0), shapes.rounded(image.size, 14))
    inside = shapes.rounded((image.width - 2 * border, _ROW - 2 * border), 14 - border)
    image.paste(PANEL, (border, border), inside)
    if is_current:
        pointer = shapes.polygon((18, 24), [(0, 0), (18, 12), (0, 24)])
        image.paste(GOLD, (_TEXT_LEFT - _LEFT, 17), pointer)
    return image


def _paint_header(image: Image.Image, table: Tabletop) -> None:
    _place(image, pieces.back(), _LEFT, 12)
    count = pieces.line(Label(str(table.to_draw)), 32, pieces.WIDTH)
    _write(image, count, (_LEFT + (pieces.WIDTH - count.width) // 2, 64), PALE)
    if table.top_discard:
        _place(image, _face(table, table.top_discard), _LEFT + pieces.WIDTH + 8, 12)
    for place, number in enumerate(reversed(table.dice), start=1):
        _place(image, pieces.die(number), _RIGHT - place * (pieces.DIE + 8), 22)


def _paint_seat(image: Image.Image, table: Tabletop, seat: int, name: Label) -> None:
    row, top, left = table.rows[seat], _top(seat), _TEXT_LEFT
    colour = WHITE if row.face_up or row.face_down else MUTED
    image.paste(_panel(seat == table.current), (_LEFT, top))
    if seat == table.current:
        colour, left = GOLD, left + 24  # past the pointer
    _write(image, pieces.line(name, 33, _CARDS_LEFT - 6 - left), (left, top + 41), colour)
    left = _TEXT_LEFT
    if row.colour:
        colour = LIGHT[row.colour]
        image.paste(colour, (left, top + 56), shapes.suit(row.colour, 24))
        _write(image, pieces.line(Label(row.progress), 31, 60), (left + 28, top + 79), colour)
        left += 88
    if seat == table.cheater:
        word = phrase(table.cheater_name)
        marker = pieces.line(word if word.text else Label("Cheater"), 24, 108)
        image.paste(GOLD, (left, top + 52), shapes.rounded((marker.width + 20, 32), 16))
        _write(image, marker, (left + 10, top + 76), NIGHT)


def _paint_cards(image: Image.Image, table: Tabletop, seat: int) -> None:
    """An eighth and a ninth overlap."""
    row = table.rows[seat]
    cards = [_face(table, card) for card in row.face_up] + [pieces.back()] * row.face_down
    apart = (_CARDS_RIGHT - _CARDS_LEFT - pieces.WIDTH) / (max(HAND_SIZE, len(cards)) - 1)
    for place, card in enumerate(cards):
        left, top = round(_CARDS_LEFT + place * apart), _top(seat) + (_ROW - pieces.HEIGHT) // 2
        if len(cards) > HAND_SIZE:
            image.paste(PANEL, (left - 2, top), card)  # an edge, against the card beneath
        _place(image, card, left, top)


def _paint_attack(image: Image.Image, attack: Attack, names: list[Label]) -> None:
    colour, half = MUTED if attack.is_over else ALARM, _MIDDLE_WIDTH // 2 - 28
    title = pieces.line(phrase(attack.name), 28, _MIDDLE_WIDTH)
    _write(image, title, ((WIDTH - title.width) // 2, 42), colour)
    attacker, target = (pieces.line(names[s], 32, half) for s in (attack.attacker, attack.target))
    _write(image, attacker, (WIDTH // 2 - 26 - attacker.width, 82), PALE)
    _write(image, target, (WIDTH // 2 + 26, 82), PALE)
    point, bar = [(0, 0), (18, 14), (0, 28)], [(0, 0), (7, 0), (7, 28), (0, 28)]
    head = shapes.polygon((18, 28), bar if attack.is_blocked else point)
    image.paste(colour, (WIDTH // 2 - 17, 68, WIDTH // 2, 74))
    image.paste(colour, (WIDTH // 2, 57), head)

    start, end = (_top(seat) + _ROW // 2 for seat in (attack.attacker, attack.target))
    width = 2 if attack.is_over else 6
    path = [(_LEFT - 1, start), (7, start), (7, end), (16, end)]
    ImageDraw.Draw(image).line(path, colour, width, "curve")
    image.paste(colour, (_LEFT - 12, end - 14), head)
