"""The types alone keep a hand out of the group."""

import re
import subprocess
import sys
from enum import Enum
from pathlib import Path
from typing import get_args, get_type_hints

import engine
from tgbot.domain.views.types import HandView, PublicView

SNIPPET = """\
from engine import Game
from tgbot.domain.context import RoomContext, UserContext
from tgbot.domain.effects import MessageSpec
from tgbot.domain.views.types import HandView, Page

def handle(room: RoomContext, user: UserContext, game: Game, hand: HandView) -> None:
    room.reply(Page.HELP)
    user.reply(hand)
    room.reply(hand)  # refused
    room.rewrite(hand)  # refused
    room.reply(game)  # refused
    room.rewrite(game)  # refused
    user.reply(game)  # refused
    user.rewrite(game)  # refused
    room.step.reply(room.request, game, "en")  # refused
    room.step.rewrite(room.request, game, "en")  # refused
    MessageSpec(None, 1, game, "en")  # refused
"""


def test_mypy_refuses_a_secret_as_the_view_of_a_reply(tmp_path):
    options = ["--config-file="]
    options += ["--follow-imports=silent", f"--cache-dir={tmp_path}"]
    mypy = subprocess.run(
        [sys.executable, "-m", "mypy", *options, "-c", SNIPPET],
        cwd=Path(engine.__file__).parents[1],
        capture_output=True,
        text=True,
    )

    errors = re.findall(r"^<string>:(\d+): error: .*\[([\w-]+)\]$", mypy.stdout, re.MULTILINE)
    lines = enumerate(SNIPPET.splitlines(), start=1)
    refused = [(str(number), "arg-type") for number, line in lines if line.endswith("# refused")]
    assert errors == refused, mypy.stdout + mypy.stderr


def secrets_in(kind, path="", within=()):
    """The path to each field that could hold a secret, however deep."""
    if kind in (engine.View, engine.Game):
        yield path
    elif kind not in within:
        for argument in get_args(kind):
            yield from secrets_in(argument, path, (*within, kind))
        if isinstance(kind, type) and not issubclass(kind, Enum):
            for name, field in get_type_hints(kind).items():
                here = f"{path}/{kind.__name__}.{name}"
                if name in ("hand", "fresh"):
                    yield here
                yield from secrets_in(field, here, (*within, kind))


def test_no_view_for_a_group_has_a_field_for_a_secret():
    assert list(secrets_in(PublicView)) == []


def test_the_search_finds_secrets_that_are_nested():
    class Careless:
        hands: tuple[HandView, ...] | None
        games: dict[int, list[engine.Game]]
        view: engine.View | None

    assert set(secrets_in(PublicView | Careless)) >= {
        "/Careless.hands/HandView.hand",
        "/Careless.hands/HandView.fresh",
        "/Careless.games",
        "/Careless.view",
    }
