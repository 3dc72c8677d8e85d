"""Imports point one way: loops → store, screens → table → engine."""

import ast
import sys

import pytest

from tests.support.processes import ROOT

PURE = {"engine", "tgbot.domain", "msgspec"}
ALLOWED = {
    "engine": {"engine"},
    "tgbot/table": PURE | {"babel", "regex"},
    "tgbot/screens": PURE | {"tgbot.screens", "babel", "regex", "PIL"},
    "tgbot/store": PURE | {"tgbot.store", "tgbot.errors", "tgbot.settings", "redis"},
    "tgbot/playground": {"tgbot.demo.fake_api", "aiohttp", "yarl", "PIL"},
}
IMPURE = {"asyncio", "os", "secrets", "socket", "subprocess", "time"}


def imports(folder):
    """Each import as a full name, such as `engine.cards.Card`."""
    paths = list((ROOT / folder).rglob("*.py"))
    assert paths
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def within(name, packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


@pytest.mark.parametrize("folder", ALLOWED)
def test_each_part_imports_only_what_lies_below_it(folder):
    allowed = ALLOWED[folder] | sys.stdlib_module_names
    assert {name for name in imports(folder) if not within(name, allowed)} == set()


@pytest.mark.parametrize("folder", ["engine", "tgbot/table", "tgbot/screens"])
def test_the_pure_parts_have_no_clock_and_no_network(folder):
    assert {name for name in imports(folder) if within(name, IMPURE)} == set()


def test_screens_and_strategies_are_never_given_the_game_itself():
    secrets = {"engine.Game", "engine.state.Game"}
    secrets |= {f"tgbot.domain.state.{name}" for name in ("Room", "Table", "Player")}
    assert not secrets & {*imports("tgbot/screens"), *imports("engine/strategy")}


def test_only_the_store_and_the_doctor_talk_to_redis():
    users = {
        path.relative_to(ROOT / "tgbot").parts[0]
        for path in (ROOT / "tgbot").rglob("*.py")
        if "from redis" in path.read_text()
    }
    assert users == {"store", "doctor.py"}
