"""Each install goes into a folder of its own, and borrows only the libraries of this one."""

import re
import shutil
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution, requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.players import new_group, open_game, play_out
from tests.support.processes import NO_LIMITS, ROOT, BotProcess

OFFLINE = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation"]


def run(*command, cwd=None):
    subprocess.run(list(map(str, command)), check=True, cwd=cwd, capture_output=True)


def as_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", folder, ROOT)
    [wheel] = folder.glob("*.whl")
    return wheel


def as_git_url(folder):
    """Of a fresh repository, so that it holds today's files but nothing that git ignores."""
    for name in ("engine", "tgbot"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Everything"]):
        run(*git, *step, cwd=folder)
    return f"git+file://{folder}"


@pytest.fixture(params=[as_wheel, as_git_url])
def installed(request, tmp_path):
    (source := tmp_path / "source").mkdir()
    target = tmp_path / "installed"
    run(sys.executable, "-m", "pip", "install", *OFFLINE, "--target", target, request.param(source))
    shutil.rmtree(source)
    return target


async def test_an_install_plays_every_kind_of_game_outside_the_checkout(telegram, installed):
    # -S skips the .pth file by which this environment finds the checkout.
    program = (sys.executable, "-S", installed / "bin" / "cheater-bot")
    path = f"{installed}:{distribution('redis').locate_file('')}"
    with BotProcess(telegram, program=program, PYTHONPATH=path, **NO_LIMITS):
        ana = telegram.user("Ana", "es")
        telegram.say(ana, ana.chat, "/new")
        lobby = await telegram.until(lambda: ana.chat.with_button("Repartir"), 30)
        telegram.tap(ana, lobby, "Repartir")

        result = await play_out(telegram, ana.chat, [ana])

        chat, people = new_group(telegram, 3)
        await open_game(telegram, chat, people)
        assert "wins" in (await play_out(telegram, chat, people)).text
        assert "wins" in (await play_by_link(telegram)).text
        await play_twice_in_a_chat_of_two(telegram)

    assert "gana" in result.text
    assert result.photo
    assert not files_in(ROOT) - files_in(installed)


async def play_by_link(telegram):
    host, guest = telegram.user("Marta"), telegram.user("Omar")
    telegram.say(host, host.chat, "/invite")
    lobby = await telegram.until(lambda: host.chat.with_button("Deal"), 30)
    telegram.say(guest, guest.chat, "/start " + re.search(r"start=(\S+)", lobby.text)[1])
    await telegram.until(lambda: "Omar" in lobby.text, 30)
    telegram.tap(host, lobby, "Deal")
    return await play_out(telegram, host.chat, [host, guest])


async def play_twice_in_a_chat_of_two(telegram):
    host, guest = friends = [telegram.user(name) for name in ("Pia", "Kai")]
    for person in friends:
        telegram.say(person, person.chat, "/start")
    await telegram.until(lambda: host.chat.last and guest.chat.last)
    [result] = await telegram.query(host, "slow short")
    table = telegram.post_result(host, telegram.group("Pia & Kai", friends), result)
    for way_in in ("Join", "Rematch"):
        telegram.tap(host, table, way_in)
        await telegram.until(lambda: "✅ Pia" in table.text)
        await telegram.tap(guest, table, "Join")
        telegram.tap(host, table, "Deal")
        await play_out(telegram, host.chat, friends)
        await telegram.until(lambda: "wins" in table.text)


def files_in(folder):
    found = (path for name in ("engine", "tgbot") for path in (folder / name).rglob("*.*"))
    wanted = (path for path in found if "__pycache__" not in path.parts and path.name[0] != ".")
    return {path.relative_to(folder) for path in wanted}


def test_an_image_is_built_from_the_same_files():
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    assert {"!engine", "!tgbot", "!pyproject.toml", "!README.md"} <= set(rules)
    assert [rule for rule in rules if rule[0] not in "!#"] == ["*", "**/__pycache__"]


def test_the_pins_cover_what_any_supported_python_installs():
    lines = (ROOT / "deploy/constraints.txt").read_text().splitlines()
    pins = [Requirement(text) for line in lines if (text := line.partition("#")[0].strip())]
    assert all(str(pin.specifier).startswith("==") for pin in pins)  # which rules out a URL
    pinned = {canonicalize_name(pin.name) for pin in pins}
    oldest = {"python_full_version": "3.11.0", "python_version": "3.11"}

    for name in ("cheater-bot", *pinned):
        with suppress(PackageNotFoundError):  # needed only by another Python
            for needed in map(Requirement, requires(name) or []):
                if not needed.marker or needed.marker.evaluate() or needed.marker.evaluate(oldest):
                    assert canonicalize_name(needed.name) in pinned
