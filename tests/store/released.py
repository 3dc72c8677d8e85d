"""Today's values, told in the fields of formats 1 and 2, to see that a migration loses nothing.

It is written from the types, and shares no code with the migrations.
"""

import json

from tests.store.schema import STORED, as_far_as, in_full
from tgbot.domain.documents import FinishedGame, Record
from tgbot.domain.pace import HOUR
from tgbot.domain.state import Room
from tgbot.domain.table.clock import Running
from tgbot.domain.table.state import Breather, Exit, History, Known, More, Reach, Targets
from tgbot.store import codec, migrations
from tgbot.store.messages import DesiredMessage

OLD_NAMES = {"generation": "edition", "quota": "allowance", "callback": "button"}
SETS = ("tips_given", "offered", "slow_only", "pauses")


def as_released(stored, kind):
    """What today's code makes of `stored`, after writing it and reading it again."""
    value = codec.decode(codec.encode(codec.decode(stored, STORED[kind])), STORED[kind])
    if isinstance(value, Room):
        value = _room(value, stored)
    elif isinstance(value, Record):
        value = _record(value)
    elif isinstance(value, DesiredMessage):
        assert not value.photo or value.photo.caption == value.text
        value = in_full(value) | {"trophy": value.photo and value.photo.picture}
    elif isinstance(value, FinishedGame):
        value = in_full(value) | in_full(value.setup) | value.place._asdict()
    return _with_old_names(in_full(value))


def check_whole(stored, kind, means=None):
    """`means` is all that a release read in it, where that is more than it wrote."""
    if json.loads(stored)["format"] == codec.FORMAT:
        again = codec.encode(codec.decode(stored, STORED[kind]))
        now, then = _sorted(json.loads(again)["data"]), _sorted(json.loads(stored)["data"])
    else:
        now, then = as_released(stored, kind), _expected(means or json.loads(stored)["data"])
    assert as_far_as(now, then) == then


def _each(data, change):
    if isinstance(data, list):
        return [_each(item, change) for item in data]
    if isinstance(data, dict):
        return change({name: _each(value, change) for name, value in data.items()})
    return data


def _with_old_names(data):
    return _each(data, lambda fields: {OLD_NAMES.get(n, n): value for n, value in fields.items()})


def _sorted(data):
    return _each(data, lambda fields: {n: sorted(v) if n in SETS else v for n, v in fields.items()})


def _expected(data):
    """All but the changes that are meant."""

    def change(fields):
        for name in ("history_to", "too_long", "no_photos"):  # an open page, a reason, a retry
            fields.pop(name, None)
        if fields.get("language_chosen"):
            fields["offered"] = [*fields.get("offered", ()), "language"]
        is_to_come = "game" not in fields and "players" not in fields and not fields.get("variant")
        is_lobby = "touched" in fields and not fields.get("game")
        if (is_to_come or is_lobby) and fields.get("pace", {}).get("hide") == 4 * HOUR:
            fields["pace"]["hide"] = 16 * HOUR
        if is_lobby:  # made-up values, which no lobby had
            fields |= {"log": [], "clock": None}
        if "address" in fields and "pace" in fields:  # only its name was ever read
            fields["pace"] = {
                name: fields["pace"][name] for name in {"live", "brisk"} & {*fields["pace"]}
            }
        if "address" in fields and not fields.get("records"):
            fields.pop("streak", None)
        if fields.get("allowance") == {}:
            del fields["allowance"]
        if str(fields.get("address")).startswith("i"):
            fields.pop("recorded", None)
        if str(fields.get("address")).startswith("s"):  # its clock never ran
            for clock in filter(None, (table.get("clock") for table in fields.get("tables", ()))):
                for name in ("length", "left", "downtime", "announced"):
                    clock.pop(name, None)
        return fields

    return _sorted(_each(data, change))


def _room(room, stored):
    told = in_full(room) | {"pace": room.usual_pace, "tables": list(map(_table, room.tables))}
    told["last_games"] = {t: in_full(g) | in_full(g.setup) for t, g in room.last_games.items()}
    told |= {"records": {}, "streak": None}
    if json.loads(stored)["data"].get("records"):
        for name, document in migrations.documents_in(stored, 0)[0].items():
            if isinstance(document, Record):
                told["records"][name.partition(":")[2]] = _record(document)
                told["streak"] = document.streak or told["streak"]
    return told


def _record(record):
    score = record.score
    return in_full(record) | in_full(score) | {"bonus": score.points - score.wins}


def _table(table):
    told = {"game": None, "log": [], "prompt": 0, "stride": 1, "overdue_turn": 0, "ending": None}
    told |= in_full(table) | in_full(table.setup) | table.place._asdict() | in_full(table.board)
    told |= in_full(table.stage) | {"clock": None, "carry_on_at": None, "tip": None}
    told |= {name: list(map(_player, getattr(table, name))) for name in ("players", "former")}
    told["aiming"] = table.board.aiming_at == told["prompt"]
    if table.game and table.play.unseen_draw:
        told["unseen_draw"] = table.play.unseen_draw.cards
    if table.game and isinstance(table.play.waiting, Breather):
        told["carry_on_at"] = table.play.waiting.until
    if question := table.question:
        told["tip"], told["clock"] = question.tip, _clock(table, question)
    return told


def _clock(table, question):
    clock = question.clock
    told = {"since": None, "defending": table.game.phase.kind == "defending"} | in_full(question)
    if clock:
        longest = clock.length * (4 if question.extended else 2)
        told |= in_full(clock) | {"changed_at": getattr(clock, "at", 0)}
        told["rested"] = longest + (0 if table.setup.pace.live else 17 * HOUR) - clock.rest
    return told | {"delivered": isinstance(clock, Running)}


def _player(player):
    menu, suggestion = player.message.menu, player.suggestion
    return (in_full(player) | in_full(player.absence) | in_full(player.message)) | {
        "awaited": player.reach is Reach.AWAITED,
        "blocked": player.reach is Reach.BLOCKED,
        "left": player.exit is not None,
        "removed": player.exit is Exit.REMOVED,
        "away": player.absence.is_away,
        "offer": suggestion and suggestion.offer,
        "offered_in": suggestion.turn if suggestion else 0,
        "aiming": str(menu.attack) if isinstance(menu, Targets) else "",
        "history": menu.page if isinstance(menu, History) else [],
        "shows_known": isinstance(menu, Known),
        "shows_more": isinstance(menu, More),
    }
