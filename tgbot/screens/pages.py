"""The pages that are the same for everyone."""

from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.commands import ROOM_COMMANDS
from tgbot.domain.routes import Who
from tgbot.domain.views.types import LanguageOffer, Page
from tgbot.languages import name_of
from tgbot.screens import buttons
from tgbot.screens.locales import Locale
from tgbot.screens.menus import commands
from tgbot.screens.rules import rules
from tgbot.screens.screen import Screen, lines, paragraphs

_HOSTS = (Who.HOST, Who.HOST_OR_RETURNING)


def page(view: Page, locale: Locale) -> Screen:
    pages = {Page.WELCOME: _welcome, Page.HELP: _help, Page.RULES: rules, Page.FORGET: _forget}
    return pages[view](locale)


def _welcome(locale: Locale) -> Screen:
    game = locale.gettext(
        "🃏 <b>Cheater</b>\nA card game for 2 to 8 players. Be the first to spell CHEATER in one "
        "colour. Roll doubles and you may cheat."
    )
    if locale.in_group:
        start = locale.gettext(
            "The table is here, and your cards come in private. Tap New game to begin."
        )
    else:
        start = locale.gettext(
            "Learn by playing the computer, invite friends by a link, or add me to a group."
        )
    more = [
        buttons.rules_button(locale),
        buttons.settings_button(locale),
        buttons.help_button(locale),
    ]
    return Screen(paragraphs(game, start), [*buttons.ways_to_start(locale), more])


def _help(locale: Locale) -> Screen:
    # With the bot's name, a command fills a line by itself.
    gap = "\n\N{EM SPACE}" if locale.in_group else " · "
    listed = {name: f"{locale.command(name)}{gap}{purpose}" for name, purpose in commands(locale)}
    if locale.in_group:
        hosts_only = [
            listed.pop(name) for name in tuple(listed) if ROOM_COMMANDS[name].who in _HOSTS
        ]
        notes = paragraphs(
            lines(locale.gettext("<b>For the host and the admins</b>"), *hosts_only),
            locale.gettext(
                "<b>To choose the game</b>\n<code>{new} live</code>\n"
                "<code>{new} brisk short</code>\n"
                "<code>{new} turn=12h</code>\n<code>{new} hide=30m</code>",
                new=locale.command("new"),
            ),
        )
    else:
        notes = locale.gettext(
            "In a game with no group, /leave, /pause, /resume, /kick and /end work here."
        )
    text = paragraphs(
        locale.gettext("❓ <b>Commands</b>\nA game itself needs only the buttons."),
        lines(*listed.values()),
        notes,
    )
    return Screen(
        text,
        [
            *buttons.ways_to_start(locale),
            [buttons.rules_button(locale), buttons.settings_button(locale)],
        ],
    )


def _forget(locale: Locale) -> Screen:
    text = locale.gettext(
        "<b>Delete all that I keep about you?</b>\n"
        "You leave every game, and your settings, wins and titles are erased for good. "
        "Messages that I have already sent stay in their chats."
    )
    forget = buttons.dangerous(
        buttons.chat_button(locale.gettext("🗑 Delete my data"), CallbackKind.FORGET)
    )
    return Screen(
        text,
        [
            [forget],
            [buttons.chat_button(locale.gettext("Keep it"), CallbackKind.OPEN, Page.WELCOME)],
        ],
    )


def language_offer(view: LanguageOffer, locale: Locale) -> Screen:
    # Translators: name your own language here, in place of English.
    text = locale.gettext("🌐 I speak English too. Shall I switch?")
    accept = buttons.chat_button(
        name_of(locale.language), CallbackKind.SET, f"language={locale.language}"
    )
    return Screen(text, [[buttons.primary(accept)]])
