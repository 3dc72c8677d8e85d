"""The `cheater-bot` program."""

import argparse
import asyncio
import gc
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from importlib.metadata import version

from tgbot.errors import StartupError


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
    commands.add_parser("doctor", help="check the token, the webhook and Redis")
    return parser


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
    configure_logging(settings.bot_token.get_secret_value())
    if arguments.command == "doctor":
        from tgbot.ops.doctor import doctor

        return 0 if uvloop.run(doctor(settings)) else 1
    from tgbot.app import run_bot

    # By default the collector takes a fifth of a busy bot's CPU, in pauses of up to 0.1 s.
    gc.freeze()
    gc.set_threshold(10_000)
    uvloop.run(_until_stopped(run_bot(settings)))
    return 0


async def _until_stopped(work: Coroutine[object, object, None]) -> None:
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
