"""The pictures' colours."""

from engine.cards import Colour

NIGHT = "#12151f"
PANEL = "#1d2230"
TRACK = "#262c3d"
MUTED = "#98a2bb"
PALE = "#dde2ee"
WHITE = "#ffffff"
PAPER = "#fffcf4"
GOLD = "#ffd166"
ALARM = "#ff8a5c"
BACK, BACK_LINE = "#2e3a57", "#46557d"  # of a card
SLATE = "#c9d3ea"  # an action card

# Printed on a card, and lit against the night.
INK = {
    Colour.RED: "#d6243a",
    Colour.YELLOW: "#dd9500",
    Colour.PURPLE: "#7d35c4",
    Colour.BLUE: "#1668d4",
}
LIGHT = {
    Colour.RED: "#ff6677",
    Colour.YELLOW: "#ffc83d",
    Colour.PURPLE: "#bf8aff",
    Colour.BLUE: "#5eabff",
}
