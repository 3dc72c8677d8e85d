"""Imports point one way: from each folder to those listed before it."""

import ast
import sys

import pytest

from tests.support.processes import ROOT

LAYERS = [
    "engine",
    "tgbot.errors",
    "tgbot.retries",
    "tgbot.settings",
    "tgbot.languages",
    "tgbot.domain",
    "tgbot.screens",
    "tgbot.store",
    "tgbot.telegram",
    "tgbot.ops",
    "tgbot.runtime",
    "tgbot.app",
    "tgbot.demo",
    "tgbot.cli",
    "tgbot.__main__",
]
# Within the domain, its own files hold the state below these folders and the dispatch above them.
DOMAIN_LAYERS = [
    f"tgbot.domain.{name}"
    for name in ("parsing", "table", "views", "audience", "room", "tournament", "user")
]
LIBRARIES = {
    "engine": set(),
    "tgbot.domain": {"msgspec", "babel", "regex"},
    "tgbot.screens": {"msgspec", "babel", "regex", "PIL"},
    "tgbot.demo.fake_api": {"aiohttp", "yarl", "PIL"},
}

IMPURE = {"asyncio", "os", "secrets", "socket", "subprocess", "time"}


def imports(module):
    """Each import as a full name, such as `engine.cards.Card`."""
    place = ROOT / module.replace(".", "/")
    paths = list(place.rglob("*.py")) if place.is_dir() else [place.with_suffix(".py")]
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_every_part_of_the_bot_has_its_place():
    parts = {f"tgbot.{path.stem}" for path in (ROOT / "tgbot").iterdir() if path.name[0] != "_"}
    assert parts <= set(LAYERS)


def test_a_table_knows_nothing_of_its_room_or_of_who_asked():
    outside = [f"tgbot.domain.{name}" for name in ("state", "addresses", "inputs", "context")]
    assert not {name for name in imports("tgbot.domain.table") if within(name, outside)}


@pytest.mark.parametrize("layers", [LAYERS, DOMAIN_LAYERS])
def test_each_part_imports_only_what_lies_below_it(layers):
    for place, layer in enumerate(layers):
        assert not {name for name in imports(layer) if within(name, layers[place + 1 :])}, layer


@pytest.mark.parametrize("module", LIBRARIES)
def test_the_inner_parts_use_few_libraries(module):
    allowed = LIBRARIES[module] | sys.stdlib_module_names | {"engine", "tgbot"}
    assert {name for name in imports(module) if not within(name, allowed)} == set()


def test_the_fake_api_shares_no_code_with_the_bot():
    ours = {name for name in imports("tgbot.demo.fake_api") if within(name, ["tgbot", "engine"])}
    assert all(within(name, ["tgbot.demo.fake_api"]) for name in ours)


def within(name, packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


@pytest.mark.parametrize("module", ["engine", "tgbot.domain", "tgbot.screens"])
def test_the_pure_parts_have_no_clock_and_no_network(module):
    assert {name for name in imports(module) if within(name, IMPURE)} == set()


def test_screens_and_strategies_are_never_given_the_game_itself():
    secrets = {"engine.Game", "engine.state.Game"}
    secrets |= {f"tgbot.domain.table.state.{name}" for name in ("Table", "Player", "Playing")}
    secrets |= {"tgbot.domain.state.Room"}
    assert not secrets & {*imports("tgbot.screens"), *imports("engine.strategy")}


def test_only_the_store_and_the_operators_tools_talk_to_redis():
    users = {layer for layer in LAYERS if any(within(n, ["redis"]) for n in imports(layer))}
    assert users == {"tgbot.store", "tgbot.ops"}
