"""Whole games in other scripts, where any Latin word is English that slipped through."""

import asyncio
import re

import pytest

from tests.support.players import keep_playing
from tests.support.positions import BLUE
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.screens.cards import SUITS

CLUBS = {
    "ru": ("Пятничный клуб", ("Юля", "Дмитрий", "Лиза")),
    "fa": ("دورهمی جمعه", ("مریم", "کیان", "شیرین")),
}
# The word, the name of the game, and commands.
UNTRANSLATED = re.compile(r"CHEAT(ER)?|Cheater|UTC|/[a-z]+(@\w+)?")
SUIT = f"(?:{'|'.join(SUITS.values())})"
CARD = re.compile(f"{SUIT}[CHEATR]")
PROGRESS = re.compile(f"{SUIT} (?:[CHEATR_] )*+ ?\\d/7")
LEFT_TO_RIGHT = re.compile("\u2066([^\u2066\u2069\n]*)\u2069")


def button_for(kind, chat):
    """The newest message with a button of that kind, and the button's data."""
    for message in reversed(chat.by_id.values()):
        for key in message.buttons:
            if key.data and Callback.decode(key.data).kind is kind:
                return message, key.data
    return None


async def play_in(language, club, telegram):
    """The texts and buttons of a game, from the welcome to the replay."""
    shown = []
    telegram.on_write.append(
        lambda _, message: shown.extend([message.text, *(key.text for key in message.buttons)])
    )

    async def tap(person, kind, chat):
        answer = await club.tap_data(person, *button_for(kind, chat))
        shown.append(answer.text or "")

    title, names = CLUBS[language]
    chat, people = await club.group(3, language=language, title=title, names=names, admin=False)
    await club.deal(chat, people)
    for _ in range(12):
        await club.move(club.on_turn(people))
    person = club.on_turn(people)
    await tap(person, CallbackKind.PEEK, chat)
    await tap(person, CallbackKind.HISTORY, person.chat)
    for command in ("/rules", "/hand"):
        await club.say(person, person.chat, command)

    async with asyncio.TaskGroup() as group:
        seats = [
            group.create_task(keep_playing(telegram, user, seed=seat))
            for seat, user in enumerate(people)
        ]
        await telegram.until(lambda: button_for(CallbackKind.REMATCH, chat), 120, chat=chat)
        for seat in seats:
            seat.cancel()
    await club.settle()
    assert sum([(await club.record(chat, user)).score.wins for user in people]) == 1

    await tap(person, CallbackKind.REPLAY, person.chat)
    await club.say(person, chat, "/stats")
    assert telegram.count(status=400) == 0
    return set(shown)


@pytest.mark.parametrize("language", CLUBS)
async def test_a_whole_game_has_no_english_in_it(club, telegram, language):
    shown = await play_in(language, club, telegram)

    assert any("🏆" in text for text in shown)
    assert not {
        line
        for text in shown
        for line in text.splitlines()
        if re.search("[A-Za-z]{2}", UNTRANSLATED.sub("", line))
    }


async def test_in_persian_the_cards_and_the_words_letters_run_from_left_to_right(club, telegram):
    shown = await play_in("fa", club, telegram)

    # A button that is one card has no Persian in it to turn it round.
    lines = {
        line
        for text in shown
        if not CARD.fullmatch(text.rstrip("✅💔"))
        for line in text.splitlines()
    }
    outside = {LEFT_TO_RIGHT.sub("□", line) for line in lines}
    assert not {line for line in outside if CARD.search(line) or PROGRESS.search(line)}
    assert not {line for line in outside if "□ □" in line}, "a row is one run, or it is reversed"

    runs = {run for line in lines for run in LEFT_TO_RIGHT.findall(line)}
    words = [run.split()[1:-1] for run in runs if "_" in run and PROGRESS.fullmatch(run)]
    assert words
    for word in words:
        assert all(letter in (due, "_") for letter, due in zip(word, "CHEATER", strict=True))
    assert any(" ".join(suit + each for each in "CHEATER") in runs for suit in SUITS.values())


async def test_in_persian_a_hints_card_runs_from_left_to_right(club):
    _, _, (person, _) = await club.game("rC rH rE rA yT pT TAKE", BLUE, group={"language": "fa"})
    await club.move(person)

    hint = await club.tap_data(person, *button_for(CallbackKind.HINT, person.chat))

    assert CARD.search(hint.text)
    assert not CARD.search(LEFT_TO_RIGHT.sub("", hint.text))
