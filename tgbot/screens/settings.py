"""A person's settings: language, standing orders and quiet hours."""

from engine import Colour
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.parsing.names import tidy
from tgbot.domain.profile import AUTOPILOT_LABELS, HIDE_LABELS, Profile
from tgbot.domain.quiet_hours import QuietHours
from tgbot.domain.views.types import Page, SettingsView
from tgbot.screens.buttons import chat_button, option_button, pairs, rows
from tgbot.screens.cards import SUITS, colour_name
from tgbot.screens.language_choice import language_rows
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Button, Screen, escape, lines, paragraphs
from tgbot.screens.zones import common_zones, time_there, zone_label

_USUAL_NIGHTS = ((22, 7), (23, 8), (0, 8), (1, 10))


def of_person(view: SettingsView, locale: Locale) -> Screen:
    match view.page:
        case Page.HIDE:
            return _hide(view.profile, locale)
        case Page.AUTOPILOT:
            return _autopilot(view.profile, locale)
        case Page.QUIET:
            return _quiet(view, locale)
        case Page.ZONE:
            return _zone(view, locale)
        case Page.LANGUAGE:
            text = locale.gettext("🗣 <b>Which language should I speak to you?</b>")
            return Screen(text, [*language_rows(locale), _back(locale)])
    return _summary(view, locale)


def _summary(view: SettingsView, locale: Locale) -> Screen:
    profile = view.profile
    autopilot = locale.gettext(AUTOPILOT_LABELS[profile.autopilot])
    if profile.colour:
        autopilot += f" {SUITS[profile.colour]}"
    text = paragraphs(
        locale.gettext(
            "⚙️ <b>Your settings</b>\nThey hold in all your games, and only you see them."
        ),
        lines(
            locale.gettext(
                "🛡 Hiding: <b>{order}</b>", order=locale.gettext(HIDE_LABELS[profile.hide])
            ),
            locale.gettext("🤖 Autopilot: <b>{order}</b>", order=autopilot),
            _hours(profile.quiet, locale),
            _place(view, locale),
        ),
    )
    pages = [
        chat_button(locale.gettext("🛡 Hiding"), CallbackKind.OPEN, Page.HIDE),
        chat_button(locale.gettext("🤖 Autopilot"), CallbackKind.OPEN, Page.AUTOPILOT),
        chat_button(locale.gettext("🌙 Quiet hours"), CallbackKind.OPEN, Page.QUIET),
        chat_button(locale.gettext("🌍 Time zone"), CallbackKind.OPEN, Page.ZONE),
    ]
    language = locale.gettext("🗣 Language")
    if "Language" not in language:  # for whoever cannot read the rest
        language += " · Language"
    return Screen(
        text, [*rows(pages, 2), [chat_button(language, CallbackKind.OPEN, Page.LANGUAGE)]]
    )


def _hide(profile: Profile, locale: Locale) -> Screen:
    text = locale.gettext(
        "🛡 <b>When should I hide your hand?</b>\n"
        "An order answers an attack at once, so nobody waits for you.\n\n"
        "“With 5+ letters” hides only when you hold 5 or more of the word. "
        "An order spends HIDE, and WILD only if you allow it.\n\n"
        "SHOW takes no card. Allow it, and an order keeps your HIDE for a worse attack.\n\n"
        "The others may notice an instant HIDE, and guess that you are close."
    )
    orders = [
        option_button(locale.gettext(name), f"hide={order}", order is profile.hide)
        for order, name in HIDE_LABELS.items()
    ]
    wild = [
        option_button(locale.gettext("Keep WILD"), "spend_wild=false", not profile.spend_wild),
        option_button(locale.gettext("Spend WILD"), "spend_wild=true", profile.spend_wild),
    ]
    show = [
        option_button(locale.gettext("Block SHOW"), "allow_show=false", not profile.allow_show),
        option_button(locale.gettext("Allow SHOW"), "allow_show=true", profile.allow_show),
    ]
    return Screen(text, [*rows(orders, 2), wild, show, _back(locale)])


def _autopilot(profile: Profile, locale: Locale) -> Screen:
    colour = colour_name(profile.colour, locale) if profile.colour else locale.gettext("your best")
    text = paragraphs(
        locale.gettext(
            "🤖 <b>Which turns should I play?</b>\n\n"
            "<b>Routine turns:</b> I draw and discard, or play a SHOW. "
            "I never give up a letter you need, and I call you for any real choice.\n\n"
            "<b>Everything:</b> for a holiday. I play your action cards too.\n\n"
            "An instant move may tell the others that you had no good attack."
        ),
        locale.gettext(
            "Colour to collect: <b>{colour}</b>\nI change if another gets two letters ahead.",
            colour=colour,
        )
        if profile.colour
        else locale.gettext("Colour to collect: <b>{colour}</b>", colour=colour),
    )
    modes = [
        [option_button(locale.gettext(name), f"autopilot={mode}", mode is profile.autopilot)]
        for mode, name in AUTOPILOT_LABELS.items()
    ]
    colours = [
        option_button(SUITS[each], f"colour={each}", each is profile.colour) for each in Colour
    ]
    any_colour = option_button(locale.gettext("Any colour"), "colour=", profile.colour is None)
    return Screen(text, [*modes, colours, [any_colour], _back(locale)])


def _quiet(view: SettingsView, locale: Locale) -> Screen:
    quiet = view.profile.quiet
    text = paragraphs(
        lines(_hours(quiet, locale), _place(view, locale)),
        locale.gettext(
            "In these hours your clock stands still and my messages are silent. "
            "Live games ignore them."
        ),
        locale.gettext("Tap your night, or type it, like <code>23:30-7</code>."),
    )
    nights = [
        option_button(
            _span(60 * start, 60 * end),
            f"hours={start}-{end}",
            (quiet.start, quiet.end) == (60 * start, 60 * end),
        )
        for start, end in _USUAL_NIGHTS
    ]
    none = option_button(locale.gettext("None"), "hours=off", quiet.start == quiet.end)
    zone = chat_button(locale.gettext("🌍 Time zone"), CallbackKind.OPEN, Page.ZONE)
    return Screen(text, [*rows(nights, 2), [none, zone], _back(locale)])


def _zone(view: SettingsView, locale: Locale) -> Screen:
    quiet, typed = view.profile.quiet, escape(tidy(view.typed, width=30))
    if view.zones:
        task = locale.gettext(
            "I’m not sure of “{text}”. Tap the place that shows your time, "
            "or type your city and country.",
            text=typed,
        )
    else:
        task = paragraphs(
            typed and locale.gettext("I don’t know “{text}”.", text=typed),
            locale.gettext(
                "Tap a city that shows your time. Or type your own city, "
                "or the time on your clock, like <code>14:05</code>.\n\n"
                "<code>UTC-3</code> and the like work too, but do not follow daylight saving."
            ),
        )
    zones = [
        option_button(
            f"{time_there(zone, view.now, locale)} {zone_label(zone, locale.language)}",
            f"zone={zone}",
            zone == quiet.zone,
        )
        for zone in view.zones or common_zones(locale)
    ]
    hours = _hours(quiet, locale) if quiet.start != quiet.end else ""
    text = paragraphs(lines(hours, _place(view, locale)), task)
    return Screen(text, [*pairs(zones), _back(locale)])


def _hours(quiet: QuietHours, locale: Locale) -> str:
    span = locale.gettext("None") if quiet.start == quiet.end else _span(quiet.start, quiet.end)
    return locale.gettext("🌙 Quiet hours: <b>{hours}</b>", hours=span)


def _span(start: int, end: int) -> str:
    return "–".join(f"{minutes // 60}:{minutes % 60:02}" for minutes in (start, end))


def _place(view: SettingsView, locale: Locale) -> str:
    zone = view.profile.quiet.zone
    city, time = escape(zone_label(zone, locale.language)), time_there(zone, view.now, locale)
    return locale.gettext("🌍 Time zone: <b>{zone}</b>", zone=city) + f" · {time}"


def _back(locale: Locale) -> list[Button]:
    return [chat_button(locale.gettext("↩️ Back"), CallbackKind.OPEN, Page.SETTINGS)]
