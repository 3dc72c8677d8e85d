"""All that knows an older format.

A stored value is brought up to date, as plain JSON, each time that it is read. What has to move
from one key to another is moved once, by upgrade.py, with the functions at the end of this file.
"""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import to_builtins

from engine.titles import Streak, Title
from tgbot import screens
from tgbot.domain.callback_data import decode_action
from tgbot.domain.documents import FinishedGame, Record, Result, Standings
from tgbot.domain.pace import DAY, HOUR, Pace
from tgbot.domain.room import labels, records
from tgbot.domain.state import Room
from tgbot.store.messages import DesiredMessage

Json = dict[str, Any]

DAMAGE = (LookupError, TypeError, AttributeError, ValueError, msgspec.MsgspecError)
# Of the descriptions that format 1's release wrote without keeping a record.
FIRST_DESCRIPTIONS = "24d74fb0b059bacb e245f3dd7486c06a 42500db31435e377 e7607c582d1633b6"

_RENAMED = {"edition": "generation", "allowance": "quota", "button": "callback"}
_FIRST_SLOW = {"live": False, "turn": DAY, "hide": 4 * HOUR}
_OLD_BRISK = {"live": False, "turn": DAY, "hide": 16 * HOUR, "brisk": True}
_ANY_PROMPT = 2**62


def _to_format_2(kind: Any, data: Any) -> Any:
    if kind is DesiredMessage:
        return data | {"replaced": screens.replaced(screens.Locale("en", "", in_group=False))}
    if kind is Room:
        with suppress(*DAMAGE):
            data["recorded"] = len(data.pop("records"))  # see `documents_in`
    return data


def _to_format_3(kind: Any, data: Any) -> Any:
    data = _in_any_value(data)
    if kind is FinishedGame:
        return data | {"place": _place(data), "setup": _setup(data, is_to_come=True)}
    if kind is DesiredMessage and (trophy := data.get("trophy")):
        return data | {"photo": [trophy | {"type": "Trophy"}, data["text"]]}
    if kind is Standings:
        return data | {"champions": [data["champion"]] if data.get("champion") else []}
    return _room(data) if kind is Room else _record(data) if kind is Record else data


# From each format to the next. Each is given the wanted type, and may leave fields that are gone.
MIGRATIONS: dict[int, Callable[[Any, Any], Any]] = {1: _to_format_2, 2: _to_format_3}


def _in_any_value(data: Any) -> Any:
    if isinstance(data, list):
        return list(map(_in_any_value, data))
    if not isinstance(data, dict):
        return data
    data = {_RENAMED.get(name, name): _in_any_value(value) for name, value in data.items()}
    if data.get("type") == "Receipt" and data.get("prompt") is None:
        data["prompt"] = _ANY_PROMPT
    if isinstance(profile := data.get("profile"), dict):
        if profile.get("language_chosen"):
            profile["offered"] = [*profile.get("offered", ()), "language"]
        elif profile.get("language_chosen") is None:  # unknown, so it stays, and they are asked
            profile["language_chosen"] = True
    return data


def _room(room: Json) -> Json:
    """A damaged part is left as it is, so that the rest can be salvaged."""
    venue = str(room.get("address"))[:1]
    if venue == "i":
        room["recorded"] = 0  # see `merged`
    with suppress(*DAMAGE):
        room["pace"] = msgspec.convert(room["pace"], Pace).name
    with suppress(*DAMAGE):
        for last in room["last_games"].values():
            last["setup"] = _setup(last, is_to_come=True)
    for table in room["tables"] if isinstance(room.get("tables"), list) else ():
        with suppress(*DAMAGE):
            table |= _table(table, is_solo=venue == "s")
    return room


def _of(data: Json, *names: str) -> Json:
    return {name: data[name] for name in names if data.get(name) is not None}


def _place(data: Json) -> list[int]:
    return [data["topic"], data.get("thread", 0)]


def _setup(data: Json, *, is_to_come: bool) -> Json:
    """A game to come has today's usual clocks. One that runs keeps its clocks and orders."""
    setup, pace = _of(data, "pace", "variant", "level"), data["pace"]
    if is_to_come and pace in (_FIRST_SLOW, _OLD_BRISK):
        return setup | {"pace": to_builtins(msgspec.convert(pace, Pace).usual)}
    return setup | ({"hiding": "always"} if pace.get("brisk") and not is_to_come else {})


def _table(table: Json, is_solo: bool) -> Json:
    board = _of(table, "generation", "pinned", "pinned_at", "posted_in", "posted_at")
    board |= _of(table, "shown_turn", "log_from")
    if table.get("aiming"):
        board["aiming_at"] = table["prompt"]
    stage = {"type": "Lobby"} | _of(table, "opener", "token")
    if table.get("game"):
        stage = _playing(table, is_solo)
    topic = table["topic"] if is_solo else 0
    return {
        "setup": _setup(table, is_to_come=not table.get("game")) | {"is_timed": not is_solo},
        "stage": stage,
        "place": _place(table),
        "players": [_player(player, topic) for player in table.get("players", ())],
        "former": [_player(player, topic) for player in table.get("former", ())],
        "board": board,
    }


def _playing(table: Json, is_solo: bool) -> Json:
    play: Json = {"type": "Playing", "moves": None}
    play |= _of(table, "game", "moves", "log", "prompt", "overdue_turn", "stride")
    were_people = {seat: player["id"] >= 0 for seat, player in enumerate(table.get("players", ()))}
    for change, seat in reversed(re.findall(r"([GJ])(\d)", table.get("moves") or "")):
        were_people[int(seat)] = change == "G"  # handed on, rather than taken
    play["dealt_to_people"] = [seat for seat, was_person in were_people.items() if was_person]
    play["dealt_at"] = table["touched"]  # or earlier
    if (cards := table.get("unseen_draw")) is not None:
        play |= {"unseen_draw": {"cards": cards, "prompt": table["prompt"] - 1}}
    if (until := table.get("carry_on_at")) is not None:
        return play | {"waiting": {"type": "Breather", "until": until}}
    if not (clock := table.get("clock")):
        return play
    question = {
        "type": "Question",
        "generation": 0,
        "prompt": clock.get("prompt") or table["prompt"],
    }
    question |= _of(clock, "seat", "turn", "news_after", "generation") | _of(table, "tip")
    question |= _of(clock, "reminded", "extended", "nudged")
    question["clock"] = None if is_solo else _clock(clock, table["pace"]["live"])
    return play | {"waiting": question}


def _clock(old: Json, is_live: bool) -> Json:
    rest = old["length"] * (4 if old.get("extended") else 2) + (0 if is_live else 17 * HOUR)
    clock = {"type": "Undelivered", "announced": 0, "rest": max(0, rest - old.get("rested", 0))}
    clock |= _of(old, "length", "left", "downtime", "announced")
    if old.get("since") is not None:
        return clock | {"type": "Running", "since": old["since"]}
    if old.get("changed_at") and not old.get("delivered"):
        return clock | {"type": "Stopped", "at": old["changed_at"]}
    return clock


def _player(old: Json, topic: int) -> Json:
    menu: Json = {"type": "Known" if old.get("shows_known") else "Closed"}
    if old.get("aiming"):
        menu = {"type": "Targets", "attack": to_builtins(decode_action(old["aiming"]))}
    elif old.get("history"):
        menu = {"type": "History", "page": old["history"]}
    elif old.get("shows_more"):
        menu = {"type": "More"}
    offer = {"offer": old.get("offer"), "turn": old.get("offered_in", 0)}
    return old | {
        "reach": "awaited" if old.get("awaited") else "blocked" if old.get("blocked") else "open",
        "exit": "removed" if old.get("removed") else "left" if old.get("left") else None,
        "absence": _of(old, "timeouts", "missed_turns") | {"is_away": old.get("away", False)},
        "suggestion": offer if offer["offer"] else None,
        "message": {"menu": menu, "topic": topic} | _of(old, "generation", "asked_for", "topic"),
    }


def _record(old: Json) -> Json:
    points = old.get("wins", 0) + old.get("bonus", 0)
    return old | {"score": {"points": points} | _of(old, "wins", "games")}


def holds_records(stored: bytes) -> bool:
    """Whether a state is of format 1, which was also left out of the operator's figures."""
    return stored.startswith(b'{"format":1,')


def documents_in(stored: bytes, now: float) -> tuple[dict[str, object], int]:
    """The records in a state of format 1, as documents, and how many games they prove."""
    room, found, taken = msgspec.json.decode(stored)["data"], dict[int, Record](), set[str]()
    numbers = Counter[str]()
    for user, old in room["records"].items():
        with suppress(*DAMAGE):  # which then costs no other record
            found[int(user)] = msgspec.convert(_record(old), Record)
    for record in found.values():
        name = record.name
        while labels.document_name(record.name) in taken:  # namesakes had no numbers
            numbers[name] += 1
            record.name = f"{name} {numbers[name] + 1}"
        taken.add(labels.document_name(record.name))
    if (streak := room.get("streak")) and streak["holder"] in found:  # the whole group had one
        found[streak["holder"]].streak = msgspec.convert(streak, Streak)
    scores = [record.score for record in found.values()]
    games = max(sum(score.wins for score in scores), *(score.games for score in scores))
    return records.documents(found, Standings(), now), games


def merged(user: int, by_link: list[Record]) -> Record:
    """Format 2 kept a record for each link. Only their last games' times say which came first."""
    total = Record("")
    for record in sorted(by_link, key=lambda each: max(each.replays.values(), default=2**62)):
        has_lost = record.score.wins < record.score.games
        before, after = total.streak, record.streak
        if before and after and not has_lost:
            runs_on = before.colour is after.colour and after.in_colour == after.wins
            in_colour = after.in_colour + (before.in_colour if runs_on else 0)
            earned = Title(min(in_colour, Title.INCREDIBLE))
            title = max(before.title, after.title, earned)
            record.streak = Streak(user, before.wins + after.wins, after.colour, in_colour, title)
        total.name = record.name
        total.add(user, Result(record, ends_streak=has_lost or after is not None))
    return total
