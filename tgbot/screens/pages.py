"""The pages that are the same for everyone."""

from tgbot.domain.callback_data import Do
from tgbot.domain.room import permissions
from tgbot.domain.views.types import Page
from tgbot.screens.buttons import (
    chat_key,
    dangerous,
    help_key,
    rules_key,
    settings_key,
    ways_to_start,
)
from tgbot.screens.locales import Voice
from tgbot.screens.menus import commands
from tgbot.screens.rules import rules
from tgbot.screens.screen import Screen, lines, paragraphs


def page(view: Page, voice: Voice) -> Screen:
    pages = {Page.WELCOME: _welcome, Page.HELP: _help, Page.RULES: rules, Page.FORGET: _forget}
    return pages[view](voice)


def _welcome(voice: Voice) -> Screen:
    game = voice.say(
        "🃏 <b>Cheater</b>\nA card game for 2 to 8 players. Be the first to spell CHEATER in one "
        "colour. Roll doubles and you may cheat."
    )
    if voice.in_group:
        start = voice.say(
            "The table is here, and your cards come in private. Tap New game to begin."
        )
    else:
        start = voice.say(
            "Learn by playing the computer, or add me to a group to play with friends."
        )
    more = [rules_key(voice), settings_key(voice), help_key(voice)]
    return Screen(paragraphs(game, start), [*ways_to_start(voice), more])


def _help(voice: Voice) -> Screen:
    # With the bot's name, a command fills a line by itself.
    gap = "\n\N{EM SPACE}" if voice.in_group else " · "
    listed = {name: f"{voice.command(name)}{gap}{purpose}" for name, purpose in commands(voice)}
    if voice.in_group:
        hosts_only = [listed.pop(name) for name in tuple(listed) if name in permissions.COMMANDS]
        notes = paragraphs(
            lines(voice.say("<b>For the host and the admins</b>"), *hosts_only),
            voice.say(
                "<b>To choose the clocks</b>\n<code>{new} live</code>\n"
                "<code>{new} turn=12h</code>\n<code>{new} hide=30m</code>",
                new=voice.command("new"),
            ),
        )
    else:
        notes = voice.say("/end stops a game against the computer.")
    text = paragraphs(
        voice.say("❓ <b>Commands</b>\nA game itself needs only the buttons."),
        lines(*listed.values()),
        notes,
    )
    return Screen(text, [*ways_to_start(voice), [rules_key(voice), settings_key(voice)]])


def _forget(voice: Voice) -> Screen:
    text = voice.say(
        "<b>Delete all that I keep about you?</b>\n"
        "You leave every game, and your settings, wins and titles are erased for good. "
        "Messages that I have already sent stay in their chats."
    )
    forget = dangerous(chat_key(voice.say("🗑 Delete my data"), Do.FORGET))
    return Screen(text, [[forget], [chat_key(voice.say("Keep it"), Do.OPEN, Page.WELCOME)]])
