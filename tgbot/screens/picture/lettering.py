"""Text in any script, drawn properly or left out."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import regex
from PIL import ImageFont, features

# Pillow's built-in font has no accents. Lato covers Latin, Greek and Cyrillic.
_OWN_FONT = Path(__file__).with_name("Lato-Black.ttf")
_FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
)
_FACES_TO_COMPARE = 3
_MOST_CHARACTERS = 64
_NO_FONT_HAS = "\U0010ffff"

_EMOJI = regex.compile(r"(?![©®])[\p{ExtPict}\p{EMod}\p{RI}]\u200d?")
_UNSEEN = regex.compile(r"(?![\u200c\u200d])[\p{C}\p{DI}\u20e3]")
_JOINERS = "\u200c\u200d"
_NEEDS_SHAPING = regex.compile(
    r"[^\p{Latin}\p{Greek}\p{Cyrillic}\p{Armenian}\p{Georgian}"
    r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Common}]"
)


class Label(NamedTuple):
    """Text, and a font file that has all of it."""

    text: str
    face: Path = _OWN_FONT

    def fitted(self, size: int, width: int) -> tuple[str, ImageFont.FreeTypeFont]:
        """The text and its font: shrunk a little, and then cut, to be no wider than `width`."""
        whole = font(size, self.face)
        if (length := whole.getlength(self.text)) <= width:
            return self.text, whole
        shrunk = font(int(size * max(0.7, 0.99 * width / length)), self.face)
        text, graphemes = self.text, regex.findall(r"\X", self.text)
        ellipsis = "…" if _has_glyph(self.face, "…") else ""
        while graphemes and shrunk.getlength(text) > width:
            graphemes.pop()
            text = "".join(graphemes).rstrip() + ellipsis
        return text, shrunk


def font(size: int, face: Path = _OWN_FONT) -> ImageFont.FreeTypeFont:
    # Not cached: FreeType's faces must not be shared between threads.
    return ImageFont.FreeTypeFont(face, size)


def phrase(text: str) -> Label:
    """All of `text` in one font, or nothing: part of a sentence could say something else."""
    words = _words(text)
    characters = "".join(words)
    strangers = [c for c in characters if not _can_draw(_OWN_FONT, c)]
    for face in _system_faces() if strangers else (_OWN_FONT,):
        if all(_can_draw(face, c) for c in (*strangers, *characters)):
            return Label(" ".join(words), face)
    return Label("")


def label(text: str) -> Label:
    """As much of a name as one font can draw."""
    words = _words(text, _MOST_CHARACTERS)
    strangers = [c for c in "".join(words) if c.isalpha() and not _can_draw(_OWN_FONT, c)]
    faces = [_OWN_FONT, *(_system_faces_with(strangers[0]) if strangers else ())]
    labels = (Label(_drawable(words, face), face) for face in faces)
    best = max(labels, key=lambda each: len(each.text))
    # What is left of "李 2" without its letters names nobody.
    return Label("") if strangers and not any(map(str.isalpha, best.text)) else best


def name_labels(names: Sequence[str]) -> list[Label]:
    """The players' names, with the seat number where what can be drawn is blank or shared."""
    labels = [label(name) for name in names]
    return [
        each if each.text and labels.count(each) == 1 else label(f"#{seat} {each.text}")
        for seat, each in enumerate(labels, start=1)
    ]


def _words(text: str, most_characters: int | None = None) -> list[str]:
    # NFKC turns decorative alphabets into plain letters, but would spell out an ellipsis.
    plain = unicodedata.normalize("NFKC", text).replace("...", "…")[:most_characters]
    return [_UNSEEN.sub("", word) for word in _EMOJI.sub(" ", plain).split()]


def _drawable(words: list[str], face: Path) -> str:
    """A missing ornament is skipped. A missing letter takes its word along, not to misspell it."""
    kept = (
        "".join(c for c in word if _can_draw(face, c))
        for word in words
        if all(_can_draw(face, c) for c in word if c.isalpha())
    )
    return " ".join(word for word in kept if word.strip(_JOINERS))


def _can_draw(face: Path, character: str) -> bool:
    if _NEEDS_SHAPING.match(character) and not _can_shape():
        return False
    return character in _JOINERS or _has_glyph(face, character)


def _can_shape() -> bool:
    """Without Raqm, Arabic would come out unjoined and backwards."""
    return bool(features.check_feature("raqm"))


@lru_cache(maxsize=4096)
def _has_glyph(face: Path, character: str) -> bool:
    # Pillow does not expose the character map, so compare with the font's box for the unknown.
    try:
        probe = ImageFont.FreeTypeFont(face, 16, layout_engine=ImageFont.Layout.BASIC)
        glyph, box = (bytes(probe.getmask(each)) for each in (character, _NO_FONT_HAS))
    except OSError:  # a damaged font, or one of fixed-size bitmaps
        return False
    return any(glyph) and glyph != box


@lru_cache(maxsize=256)
def _system_faces_with(character: str) -> tuple[Path, ...]:
    faces = (face for face in _system_faces() if _can_draw(face, character))
    return tuple(islice(faces, _FACES_TO_COMPARE))


@cache
def _system_faces() -> tuple[Path, ...]:
    """Those most like our own font first."""
    faces = (
        path
        for folder in _FONT_FOLDERS
        for path in Path(folder).rglob("*.[ot]t[fc]")
        if not regex.search("(?i)italic|oblique|emoji|lastresort", path.name)
    )
    return tuple(sorted(faces, key=lambda f: ("Sans" not in f.name, "Bold" not in f.name, f.name)))
