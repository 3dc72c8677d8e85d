"""Each language's names for the commands, read from Telegram's updates."""

import pytest

from tgbot.languages import LANGUAGES
from tgbot.languages.words import Topic, words_of
from tgbot.telegram.updates import read_update

PRIVATE, GROUP = {"id": 7, "type": "private"}, {"id": -7, "type": "supergroup"}


def read(text, chat):
    message = {"message_id": 1, "from": {"id": 7, "first_name": "Ana"}, "chat": chat, "text": text}
    incoming = read_update({"update_id": 1, "message": message}, "our_bot")
    return incoming and incoming.item.name


def aliases(language):
    return [word for word in words_of(language) if word.topic == Topic.COMMAND]


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_alias_is_its_command_unless_it_is_for_another_bot(language):
    assert aliases(language)
    for _, name, alias in aliases(language):
        assert read(f"/{alias}", PRIVATE) == read(f"/{alias}@Our_bot", GROUP) == name
        assert read(f"/{alias}@other_bot", GROUP) is None


@pytest.mark.parametrize("typed", ["/Новая", "/нова", "/جدید", "/नया", "/YENİ", "/neu!"])
def test_an_alias_is_read_as_it_is_typed(typed):
    assert read(typed, PRIVATE) == "new"


def test_a_group_gives_other_languages_names_to_its_other_bots():
    assert [read(typed, GROUP) for typed in ("/new", "/play", "/nueva")] == ["new"] * 3
    for typed in ("/jogar", "/правила", "/статистика", "/skor", "/main", "/hilfe"):
        assert read(typed, GROUP) is None
