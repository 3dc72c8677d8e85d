"""A group's settings."""

from tgbot.domain.pace import PACES
from tgbot.domain.views.types import GroupSettings, Page
from tgbot.screens.buttons import option_button, private_chat_button
from tgbot.screens.language_choice import language_rows
from tgbot.screens.locales import Locale
from tgbot.screens.questions import typed_answers
from tgbot.screens.screen import Screen, lines, paragraphs
from tgbot.screens.times import clocks, pace_name


def of_group(view: GroupSettings, locale: Locale) -> Screen:
    text = paragraphs(
        locale.gettext("⚙️ <b>This group’s settings</b>"),
        lines(
            locale.gettext("Pace of new games:"),
            pace_name(view.pace, locale) + ": " + clocks(view.pace, locale),
        ),
        locale.gettext(
            "The host and the admins can change these. "
            "Your own language, orders and quiet hours are in the private chat."
        ),
    )
    paces = [
        option_button(pace_name(pace, locale), f"pace={name}", pace == view.pace)
        for name, pace in PACES.items()
    ]
    pins = [
        option_button(locale.gettext("📌 Pin the table"), "pin=on", view.pinning),
        option_button(locale.gettext("Never pin"), "pin=off", not view.pinning),
    ]
    posts = [
        option_button(locale.gettext("📣 Big moments"), "posts=on", view.highlights),
        option_button(locale.gettext("Result only"), "posts=off", not view.highlights),
    ]
    tables = [
        option_button(locale.gettext("🖼 Picture table"), "table=picture", view.pictures),
        option_button(locale.gettext("Text table"), "table=text", not view.pictures),
    ]
    if view.by_typing:
        examples = ("language=es", "pace=live", "pin=off", "posts=off", "table=text")
        typed = [f"<code>{locale.command('settings')} {example}</code>" for example in examples]
        text = paragraphs(text, typed_answers(locale, *typed))
    return Screen(
        text,
        [
            *language_rows(locale),
            paces,
            pins,
            posts,
            tables,
            [private_chat_button(Page.SETTINGS, locale)],
        ],
    )
