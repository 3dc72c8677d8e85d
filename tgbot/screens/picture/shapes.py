"""Smooth outlines, as masks. Pillow's shapes are jagged, so each is drawn large and reduced."""

from collections.abc import Iterable
from functools import cache
from math import cos, pi, sin

from PIL import Image, ImageDraw

from engine.cards import Colour

Point = tuple[float, float]

_OVERSAMPLING = 3


def polygon(size: tuple[int, int], points: Iterable[Point]) -> Image.Image:
    mask = _large(size)
    ImageDraw.Draw(mask).polygon(_enlarged(points), fill=255)
    return mask.reduce(_OVERSAMPLING)


def line(size: tuple[int, int], points: Iterable[Point], width: int) -> Image.Image:
    """With round corners, and a dot at its end."""
    mask, path = _large(size), _enlarged(points)
    pen, thickness = ImageDraw.Draw(mask), width * _OVERSAMPLING
    pen.line(path, fill=255, width=thickness)
    for point in path:
        pen.circle(point, thickness / 2 - 1, fill=255)
    pen.circle(path[-1], 1.7 * thickness, fill=255)
    return mask.reduce(_OVERSAMPLING)


def rounded(size: tuple[int, int], radius: int) -> Image.Image:
    """Only a corner is drawn large: the whole of a panel would take megabytes."""
    large = _large((radius, radius))
    ImageDraw.Draw(large).ellipse((0, 0, 2 * large.width, 2 * large.height), fill=255)
    corner, mask = large.reduce(_OVERSAMPLING), Image.new("L", size, 255)
    right, bottom = mask.width - radius, mask.height - radius
    for place in ((0, 0), (0, bottom), (right, bottom), (right, 0)):
        mask.paste(corner, place)
        corner = corner.transpose(Image.Transpose.ROTATE_90)
    return mask


@cache
def suit(colour: Colour, side: int) -> Image.Image:
    """The shape by which a colour can be told without seeing colours."""
    angles = [2 * pi * step / 120 for step in range(120)]
    match colour:
        case Colour.RED:
            outline = [_on_heart(angle) for angle in angles]
        case Colour.YELLOW:
            tips = zip([1.04, 0.5] * 5, angles[::12], strict=True)
            outline = [(reach * sin(angle), 0.09 - reach * cos(angle)) for reach, angle in tips]
        case Colour.PURPLE:
            outline = [(0.9 * sin(angle), 0.9 * cos(angle)) for angle in angles]
        case Colour.BLUE:
            outline = [(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)]
    return polygon((side, side), (((1 + x) * side / 2, (1 + y) * side / 2) for x, y in outline))


def _on_heart(angle: float) -> Point:
    height = 13 * cos(angle) - 5 * cos(2 * angle) - 2 * cos(3 * angle) - cos(4 * angle)
    return 0.98 * sin(angle) ** 3, -(height + 2) / 16


def _large(size: tuple[int, int]) -> Image.Image:
    return Image.new("L", (size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING))


def _enlarged(points: Iterable[Point]) -> list[Point]:
    return [(x * _OVERSAMPLING, y * _OVERSAMPLING) for x, y in points]
