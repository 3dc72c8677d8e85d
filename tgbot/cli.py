"""The `cheater-bot` program."""

import argparse
import asyncio
import gc
import re
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from importlib.metadata import version
from typing import TYPE_CHECKING

from tgbot.errors import StartupError

if TYPE_CHECKING:
    from tgbot.settings import Settings


def main() -> None:
    arguments = _parser().parse_args()
    try:
        sys.exit(_run(arguments))
    except StartupError as error:
        sys.exit(f"cheater-bot: {error}")
    except KeyboardInterrupt:  # before the loop could take the signal
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cheater-bot",
        description="A Telegram bot for the card game Cheater. With no command, it runs the bot.",
        epilog="Settings come from the environment or from ./.env. Only BOT_TOKEN is needed.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('cheater-bot')}")
    commands = parser.add_subparsers(dest="command", metavar="command")
    demo = commands.add_parser("demo", help="play in a browser, with no token")
    demo.add_argument("--port", type=_port, metavar="N", help="for the page (default: a free one)")
    doctor = commands.add_parser("doctor", help="check the token, the webhook and Redis")
    doctor.add_argument(
        "--chat", type=_telegram_id, metavar="ID", help="try each kind of message in this chat"
    )
    backup = commands.add_parser("backup", help="save every game to a file, while the bot runs")
    backup.add_argument("file", metavar="FILE", help="or - for the standard output")
    restore = commands.add_parser("restore", help="put a backup back, while the bot is stopped")
    restore.add_argument("file", metavar="FILE", help="a backup, an RDB file, or - for the input")
    restore.add_argument("--force", action="store_true", help="replace the games that Redis holds")
    stats = commands.add_parser("stats", help="count groups, people and games")
    stats.add_argument("--json", action="store_true", help="print one JSON object")
    for name, summary in (("ban", "ignore a person or a chat"), ("unban", "lift a ban")):
        commands.add_parser(name, help=summary).add_argument(
            "id", type=_telegram_id, metavar="ID", help="a person's id, or a chat's with its minus"
        )
    return parser


def _telegram_id(text: str) -> int:
    number = text.strip().replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    if not re.fullmatch(r"-?[1-9][0-9]{0,18}", number):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not an id: use a number, such as 12345678 for a person or "
            "-1001234567890 for a group. A bot cannot look up a @username"
        )
    return int(number)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: use a number up to 65535")
    return int(text)


def _run(arguments: argparse.Namespace) -> int:
    # Imported late, so that --help is quick and each command loads only what it uses.
    import uvloop

    from tgbot.ops.logs import configure_logging
    from tgbot.settings import load_settings

    if arguments.command == "demo":
        from tgbot.demo.run import run_demo

        uvloop.run(_until_stopped(run_demo(arguments.port)))
        return 0
    settings = load_settings()
    configure_logging(settings.bot_token)
    if arguments.command == "doctor":
        from tgbot.ops.doctor import doctor

        return 0 if uvloop.run(doctor(settings, arguments.chat)) else 1
    if arguments.command:
        return 0 if uvloop.run(_until_stopped(_operate(arguments, settings))) else 130
    from tgbot.app import run_bot

    # By default the collector takes a fifth of a busy bot's CPU, in pauses of up to 0.1 s.
    gc.freeze()
    gc.set_threshold(50_000)
    uvloop.run(_until_stopped(run_bot(settings)))
    return 0


async def _operate(arguments: argparse.Namespace, settings: "Settings") -> None:
    from tgbot.ops import backup, bans, restore, stats

    match arguments.command:
        case "backup":
            await backup.backup(settings, arguments.file)
        case "restore":
            await restore.restore(settings, arguments.file, force=arguments.force)
        case "stats":
            await stats.stats(settings, as_json=arguments.json)
        case "ban":
            await bans.ban(settings, arguments.id)
        case "unban":
            await bans.unban(settings, arguments.id)


async def _until_stopped(work: Coroutine[object, object, None]) -> bool:
    """False if a signal stopped the work."""
    task = asyncio.create_task(work)

    def stop() -> None:
        if not task.cancelling():  # Ctrl-C under make arrives twice
            task.cancel()

    stops = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as it is under nohup
        stops.append(signal.SIGHUP)  # or closing the terminal would leave the Redis running
    for number in stops:
        asyncio.get_running_loop().add_signal_handler(number, stop)
    with suppress(asyncio.CancelledError):
        await task
    return not task.cancelled()
