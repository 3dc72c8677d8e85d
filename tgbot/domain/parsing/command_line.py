"""Commands as people type them."""

import unicodedata
from typing import NamedTuple

import regex

from tgbot.languages.words import Topic, fold, vocabulary

LONGEST_ARGUMENT = 200
_COMMAND = regex.compile(r"/(\w+)(?:@(\w+))?[.,:!?]*(.*)", regex.DOTALL)


class Typed(NamedTuple):
    name: str  # in English, if it is one of ours; empty for plain text
    text: str
    addressee: str = ""  # a bot's username, in lower case


def read_typed(raw: str) -> Typed:
    text = raw.encode(errors="replace").decode().strip()  # half a surrogate pair cannot be stored
    if not (command := _COMMAND.fullmatch(unicodedata.normalize("NFC", text))):
        return Typed("", text[:LONGEST_ARGUMENT])
    word = regex.sub(r"\W", "", fold(command[1]))
    return Typed(
        vocabulary(Topic.COMMAND).get(word, word[:32]),
        command[3].strip()[:LONGEST_ARGUMENT],
        (command[2] or "").lower(),
    )
