"""How wide a label is on a phone, with no need of its fonts.

The figures are Roboto Medium's at 14 px, and only rough for Arabic, Persian and Hindi.
tests/demo/test_small_phone.py holds them to a browser's.
"""

import unicodedata

import regex

KEYBOARD, GAP, PADDING = 319.6, 4, 8  # as the demo page draws a message in 360 px
EMOJI, FULL_WIDTH, UNLISTED = 17.5, 14, 10.5
_LETTERS = {
    3: "‘’,",
    3.5: " :ijlıі",
    4: "I·І!\N{ARABIC LETTER ALEF}",
    4.5: "-tł",
    5: "fr•",
    5.5: "/",
    6: "г",
    7: "svxyzзтухґ",
    7.5: "FLacekаесчьє",
    8: "+0123456789EJbdđghnopquŁГЕбвиклнопря",
    8.5: "#RSTYZЗТЯдц",
    9: "BCDKPUVXБВКРСУХ–",
    9.5: "AĐGOQАОЧ",
    10: "HNИЛНП",
    11.5: "жшыю",
    12.5: "mщMWМ",
    14: "ЖШЩЫЮ⋯",
}
_WIDTHS = {letter: width for width, letters in _LETTERS.items() for letter in letters}
_JOINED_SCRIPTS = {"ARABIC": 7.6, "DEVANAGARI": 8.2}  # means, since shapes depend on neighbours


def label_width(text):
    return sum(map(_width, unicodedata.normalize("NFD", text)))


def room_for_a_label(buttons_in_the_row):
    return (KEYBOARD + GAP) / buttons_in_the_row - GAP - PADDING


def _width(character):
    if character in _WIDTHS:
        return _WIDTHS[character]
    if regex.match(r"\p{Extended_Pictographic}", character):
        return EMOJI
    if (category := unicodedata.category(character)) in ("Mn", "Cf", "Mc"):
        return 3.5 if category == "Mc" else 0
    if unicodedata.east_asian_width(character) in ("W", "F"):  # Han and its marks fill a square
        return FULL_WIDTH
    return _JOINED_SCRIPTS.get(unicodedata.name(character).split()[0], UNLISTED)
