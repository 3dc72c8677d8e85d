"""Each player's letters of the word, turn by turn.

A strip for each player, because eight lines over eight values would hide one another.
"""

from collections.abc import Sequence
from itertools import count

from PIL import Image, ImageDraw

from tgbot.screens.picture import shapes
from tgbot.screens.picture.lettering import Label, font, phrase
from tgbot.screens.picture.palette import LIGHT, MUTED, PALE, PANEL, TRACK
from tgbot.screens.picture.trophy import Trophy

_PANEL_LEFT, _PANEL_WIDTH = 36, 888
_TEXT_LEFT, _TEXT_RIGHT = _PANEL_LEFT + 28, _PANEL_LEFT + _PANEL_WIDTH - 28
_HEADER, _FOOTER = 72, 58
_PLOT_LEFT, _PLOT_WIDTH = _PANEL_LEFT + 244, 544
_INSET = 8  # room inside a strip for the line's thickness and its dot
_GAP = 8
_MOST_TICKS = 5


def chart_height(players: int) -> int:
    return _HEADER + _row_height(players) * players + _FOOTER


def paint_chart(poster: Image.Image, top: int, trophy: Trophy, names: Sequence[Label]) -> None:
    size = _PANEL_WIDTH, chart_height(len(names))
    poster.paste(PANEL, (_PANEL_LEFT, top), shapes.rounded(size, 24))
    row_height, bottom = _row_height(len(names)), top + size[1] - _FOOTER
    pen = ImageDraw.Draw(poster)
    heading, face = phrase(trophy.chart_label).fitted(30, _TEXT_RIGHT - _TEXT_LEFT)
    pen.text((_TEXT_LEFT, top + 50), heading, MUTED, face, anchor="ls")

    samples, length = max(map(len, trophy.progress)), trophy.variant.length
    score_font, tick_font = font(32), font(26)
    for seat, (name, progress) in enumerate(zip(names, trophy.progress, strict=True)):
        winning = seat == trophy.winner
        colour = LIGHT[trophy.colour] if winning else MUTED
        row_top, height = top + _HEADER + seat * row_height, row_height - _GAP
        strip = _strip(progress, samples, length, height, colour)
        poster.paste(strip, (_PLOT_LEFT, row_top), shapes.rounded(strip.size, 8))
        baseline = row_top + height // 2 + 11
        text, face = name.fitted(32, _PLOT_LEFT - _TEXT_LEFT - 12)
        pen.text((_TEXT_LEFT, baseline), text, colour if winning else PALE, face, anchor="ls")
        score = f"{progress[-1]}/{length}" if progress and len(progress) == samples else "–"
        pen.text((_TEXT_RIGHT - 27, baseline), score, colour, score_font, anchor="ms")

    text, face = phrase(trophy.turn_label).fitted(26, _PLOT_LEFT - _TEXT_LEFT - 24)
    pen.text((_PLOT_LEFT - 24, bottom + 28), text, MUTED, face, anchor="rs")
    for turn in _ticks(trophy.turns):
        x = _PLOT_LEFT + _across(turn, trophy.turns)
        pen.text((x, bottom + 28), str(turn), MUTED, tick_font, anchor="ms")


def _row_height(players: int) -> int:
    return max(60, min(104, 300 // players))


def _strip(progress: str, samples: int, length: int, height: int, colour: str) -> Image.Image:
    strip = Image.new("RGB", (_PLOT_WIDTH, height), TRACK)
    if not progress:
        return strip
    if samples == 1:  # won at the deal: a level line reads better than a lone dot
        progress, samples = progress * 2, 2
    step = (height - 2 * _INSET) / length
    points = [
        (_across(sample, samples - 1), height - _INSET - step * int(letters))
        for sample, letters in enumerate(progress)
    ]
    under = shapes.polygon(strip.size, [(_INSET, height), *points, (points[-1][0], height)])
    strip.paste(colour, mask=under.point(lambda alpha: alpha // 4))
    strip.paste(colour, mask=shapes.line(strip.size, points, width=4))
    return strip


def _across(part: int, whole: int) -> float:
    return _INSET + (_PLOT_WIDTH - 2 * _INSET) * part / max(whole, 1)


def _ticks(turns: int) -> list[int]:
    """Round numbers, then the last turn in place of any that would crowd it."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if turns <= step * _MOST_TICKS)
    return [*(turn for turn in range(0, turns, step) if turn < 0.87 * turns), turns]
