"""Commands as people type them."""

import re
import unicodedata
from typing import NamedTuple

LONGEST_ARGUMENT = 200
_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?[.,:!?]*(.*)", re.DOTALL)
_COMMANDS = {
    "start": "empezar inicio",
    "help": "ayuda",
    "rules": "reglas",
    "new": "newgame play nueva nuevo jugar",
    "table": "mesa",
    "hand": "mano",
    "leave": "salir",
    "kick": "expulsar echar",
    "end": "terminar fin",
    "pause": "pausa pausar",
    "resume": "reanudar seguir continuar",
    "settings": "ajustes",
    "stats": "estadisticas",
    "games": "partidas",
    "forgetme": "olvidame",
}
_NAMES = {word: name for name, others in _COMMANDS.items() for word in (name, *others.split())}


class Typed(NamedTuple):
    name: str  # in English, if it is one of ours; empty for plain text
    text: str
    addressee: str = ""  # a bot's username, in lower case


def read_typed(raw: str) -> Typed:
    text = raw.encode(errors="replace").decode().strip()  # half a surrogate pair cannot be stored
    if not (command := _COMMAND.fullmatch(unicodedata.normalize("NFC", text))):
        return Typed("", text[:LONGEST_ARGUMENT])
    word = re.sub(r"\W", "", unicodedata.normalize("NFKD", command[1].casefold()))
    return Typed(
        _NAMES.get(word, word[:32]),
        command[3].strip()[:LONGEST_ARGUMENT],
        (command[2] or "").lower(),
    )
