"""People who play by reading their private chat and tapping its buttons, and by nothing else."""

import asyncio
import random
import re
from typing import NamedTuple

from engine import Verb
from tgbot.domain.callback_data import Callback, CallbackKind

NAMES = ("Ana", "Luis", "Marta", "Omar", "Sofía", "Kai", "Nora", "Pablo", "Vera")
GAINS = (Verb.DRAW, Verb.DRAW_TWO, Verb.TAKE_DISCARD)
MOVES = (CallbackKind.MOVE, CallbackKind.AIM, CallbackKind.SHOUT)


def with_a_pace(arguments):
    """Most tests want every turn asked for. "default" stands for no pace."""
    if "default" in arguments or re.search("live|brisk|slow", arguments):
        return arguments.replace("default", "")
    return f"slow {arguments}"


class Choice(NamedTuple):
    label: str
    data: str
    button: Callback


def addressed(telegram, text):
    """A command as a group's menu sends it, which reaches the bot in privacy mode too."""
    return re.sub(r"^/\w++(?!@)", rf"\g<0>@{telegram.bot.username}", text)


def choices(message):
    """The buttons of a message that make a move or aim one, with Draw's row first."""
    if message is None:
        return []
    keys = [
        Choice(key.text, key.data, Callback.decode(key.data)) for key in message.buttons if key.data
    ]
    moves = [key for key in keys if key.button.kind in MOVES]
    return sorted(moves, key=lambda key: key.button.value not in GAINS)


def prompt_in(chat):
    """The newest message that asks for a move."""
    return next((m for m in reversed(chat.by_id.values()) if m.from_bot and choices(m)), None)


def sensibly(offered, dice):
    """Spare cards come first and so does Draw, so the first button leads to a win in the end."""
    discarding = offered[0].button.value.startswith("discard")
    return offered[0] if discarding or dice.random() < 0.6 else dice.choice(offered)


def result_in(chat, topic=None):
    last = chat.with_button("Rematch") or chat.with_button("Revancha")
    return last if last and topic in (None, last.thread_id) else None


async def keep_playing(telegram, user, *, seed=0, choose=sensibly, think=None, on_tap=None):
    """Tap once for each decision, until cancelled. A tap that was lost would stall the game."""
    dice, answered = random.Random(seed), set()

    def new_decision():
        for message in reversed(user.chat.by_id.values()):  # a crash can leave a second copy
            if (offered := choices(message)) and _decision(offered) not in answered:
                return message, offered
        return None

    while True:
        message, offered = await telegram.until(new_decision, timeout=None, chat=user.chat)
        answered.add(_decision(offered))
        if think:
            await think()
        choice = choose(offered, dice)
        tap = telegram.tap_data(user, message, choice.data)
        if on_tap:
            on_tap(tap, choice)


def _decision(offered):
    """Aiming keeps the prompt's number, and changes its first button."""
    return offered[0].data


async def play_out(telegram, chat, users, *, timeout=120, topic=None, **style):
    """Play until the result is posted, and return it."""
    earlier = result_in(chat, topic)
    seats = [
        asyncio.create_task(keep_playing(telegram, user, seed=seat, **style))
        for seat, user in enumerate(users)
    ]
    try:
        return await telegram.until(
            lambda: (result := result_in(chat, topic)) is not earlier and result, timeout, chat=chat
        )
    finally:
        for seat in seats:
            seat.cancel()


async def open_game(telegram, chat, people, pace="", *, timeout=60):
    """From /new to the deal, by what the group shows. Returns the game's number."""
    newest = chat.last_message_id

    def lobby():
        message = chat.with_button("Deal")
        return message if message and message.id > newest else None

    def all_seated():
        return (message := lobby()) and message.text.count("✅") == len(people) and message

    telegram.say(people[0], chat, addressed(telegram, f"/new {with_a_pace(pace)}"))
    empty = await telegram.until(lobby, timeout, chat=chat)
    for person in people:
        telegram.tap(person, empty, "Join")
    full = await telegram.until(all_seated, timeout, chat=chat)
    return Callback.decode(telegram.tap(people[0], full, "Deal").data).game


def new_group(telegram, size, title="Friday club"):
    people = [telegram.user(name) for name in NAMES[:size]]
    for person in people:
        telegram.say(person, person.chat, "/start")
    return telegram.group(title, people, with_bot=True), people
