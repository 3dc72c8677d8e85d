"""Commands as people type them."""

import unicodedata
from typing import NamedTuple

import regex

from tgbot.languages.words import Topic, Word, fold, vocabulary, words_of

LONGEST_ARGUMENT = 200
# Each language's names would take more commands from a group's other bots, such as /jogar.
IN_GROUPS = ("en", "es")
# Chinese needs no space after a name, so a name ends where Han begins or ends: /new慢速, /开局2天.
_COMMAND = regex.compile(
    r"/(\p{Han}+|[^\W\p{Han}]+)(?:@([^\W\p{Han}]+))?[.,:!?。，：！？]*(.*)", regex.DOTALL
)


class Typed(NamedTuple):
    name: str  # in English, if it is one of ours; empty for plain text
    text: str
    addressee: str = ""  # a bot's username, in lower case
    is_foreign: bool = False  # a name from a language other than `IN_GROUPS`


def read_typed(raw: str) -> Typed:
    text = raw.encode(errors="replace").decode().strip()  # half a surrogate pair cannot be stored
    if not (command := _COMMAND.fullmatch(unicodedata.normalize("NFC", text))):
        return Typed("", text[:LONGEST_ARGUMENT])
    word = regex.sub(r"\W", "", fold(command[1]))
    name = vocabulary(Topic.COMMAND).get(word, word[:32])
    is_usual = any(Word(Topic.COMMAND, name, word) in words_of(each) for each in IN_GROUPS)
    return Typed(
        name,
        command[3].strip()[:LONGEST_ARGUMENT],
        (command[2] or "").lower(),
        is_foreign=name != word and not is_usual,
    )
