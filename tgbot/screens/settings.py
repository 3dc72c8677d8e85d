"""A group's settings, and a person's: language, standing orders and quiet hours."""

from engine import Colour
from engine.orders import HideOrder
from tgbot.domain.callback_data import Do
from tgbot.domain.parsing.places import COMMON_ZONES, zone_label
from tgbot.domain.parsing.quiet_hours import QuietHours
from tgbot.domain.profile import LANGUAGES, Autopilot, Profile
from tgbot.domain.views.types import GroupSettings, Page, SettingsView
from tgbot.screens.buttons import chat_key, private_chat_key, rows
from tgbot.screens.cards import SUITS, colour_name
from tgbot.screens.locales import Voice, phrase
from tgbot.screens.questions import typed_answers
from tgbot.screens.screen import Key, Screen, escape, lines, paragraphs
from tgbot.screens.times import clocks, pace_name

_LANGUAGE_NAMES = {"en": "English", "es": "Español"}  # each in itself, for whoever is lost
_HIDE_ORDERS = {
    HideOrder.ASK: phrase("Ask me"),
    HideOrder.ALWAYS: phrase("Always"),
    HideOrder.WHEN_CLOSE: phrase("With 5+ letters"),
    HideOrder.NEVER: phrase("Never"),
}
_AUTOPILOTS = {
    Autopilot.OFF: phrase("Off"),
    Autopilot.ROUTINE: phrase("Routine turns"),
    Autopilot.EVERYTHING: phrase("Everything"),
}
_USUAL_NIGHTS = ((22, 7), (23, 8), (0, 8), (1, 10))


def of_group(view: GroupSettings, voice: Voice) -> Screen:
    text = paragraphs(
        voice.say("⚙️ <b>This group’s settings</b>"),
        lines(
            voice.say("Pace of new games:"),
            pace_name(view.pace.live, voice) + ": " + clocks(view.pace, voice),
        ),
        voice.say(
            "The host and the admins can change these. "
            "Your own language, orders and quiet hours are in the private chat."
        ),
    )
    paces = [
        _option(pace_name(live, voice), f"pace={name}", live == view.pace.live)
        for name, live in (("slow", False), ("live", True))
    ]
    pins = [
        _option(voice.say("📌 Pin the table"), "pin=on", view.pinning),
        _option(voice.say("Never pin"), "pin=off", not view.pinning),
    ]
    if view.by_typing:
        examples = ("language=es", "pace=live", "pin=off")
        typed = [f"<code>{voice.command('settings')} {example}</code>" for example in examples]
        text = paragraphs(text, typed_answers(voice, *typed))
    return Screen(text, [_languages(voice), paces, pins, [private_chat_key(Page.SETTINGS, voice)]])


def of_person(view: SettingsView, voice: Voice) -> Screen:
    match view.page:
        case Page.HIDE:
            return _hide(view.profile, voice)
        case Page.AUTOPILOT:
            return _autopilot(view.profile, voice)
        case Page.QUIET:
            return _quiet(view.profile.quiet, voice)
        case Page.ZONE:
            return _zone(view, voice)
    return _summary(view.profile, voice)


def _summary(profile: Profile, voice: Voice) -> Screen:
    autopilot = voice.say(_AUTOPILOTS[profile.autopilot])
    if profile.colour:
        autopilot += f" {SUITS[profile.colour]}"
    text = paragraphs(
        voice.say("⚙️ <b>Your settings</b>\nThey hold in all your games, and only you see them."),
        lines(
            voice.say("🛡 Hiding: <b>{order}</b>", order=voice.say(_HIDE_ORDERS[profile.hide])),
            voice.say("🤖 Autopilot: <b>{order}</b>", order=autopilot),
            _hours(profile.quiet, voice),
            _place(profile.quiet, voice),
        ),
    )
    pages = [
        chat_key(voice.say("🛡 Hiding"), Do.OPEN, Page.HIDE),
        chat_key(voice.say("🤖 Autopilot"), Do.OPEN, Page.AUTOPILOT),
        chat_key(voice.say("🌙 Quiet hours"), Do.OPEN, Page.QUIET),
        chat_key(voice.say("🌍 Time zone"), Do.OPEN, Page.ZONE),
    ]
    return Screen(text, [*rows(pages, 2), _languages(voice)])


def _hide(profile: Profile, voice: Voice) -> Screen:
    text = voice.say(
        "🛡 <b>When should I hide your hand?</b>\n"
        "An order answers an attack at once, so nobody waits for you.\n\n"
        "“With 5+ letters” hides only when you hold 5 or more of the word. "
        "An order spends HIDE, and WILD only if you allow it.\n\n"
        "SHOW takes no card. Allow it, and an order keeps your HIDE for a worse attack.\n\n"
        "The others may notice an instant HIDE, and guess that you are close."
    )
    orders = [
        _option(voice.say(name), f"hide={order}", order is profile.hide)
        for order, name in _HIDE_ORDERS.items()
    ]
    wild = [
        _option(voice.say("Keep WILD"), "spend_wild=false", not profile.spend_wild),
        _option(voice.say("Spend WILD"), "spend_wild=true", profile.spend_wild),
    ]
    show = [
        _option(voice.say("Block SHOW"), "allow_show=false", not profile.allow_show),
        _option(voice.say("Allow SHOW"), "allow_show=true", profile.allow_show),
    ]
    return Screen(text, [*rows(orders, 2), wild, show, _back(voice)])


def _autopilot(profile: Profile, voice: Voice) -> Screen:
    colour = colour_name(profile.colour, voice) if profile.colour else voice.say("your best")
    text = paragraphs(
        voice.say(
            "🤖 <b>Which turns should I play?</b>\n\n"
            "<b>Routine turns:</b> I draw and discard, or play a SHOW. "
            "I never give up a letter you need, and I call you for any real choice.\n\n"
            "<b>Everything:</b> for a holiday. I play your action cards too.\n\n"
            "An instant move may tell the others that you had no good attack."
        ),
        voice.say(
            "Colour to collect: <b>{colour}</b>\nI change if another gets two letters ahead.",
            colour=colour,
        )
        if profile.colour
        else voice.say("Colour to collect: <b>{colour}</b>", colour=colour),
    )
    modes = [
        [_option(voice.say(name), f"autopilot={mode}", mode is profile.autopilot)]
        for mode, name in _AUTOPILOTS.items()
    ]
    colours = [_option(SUITS[each], f"colour={each}", each is profile.colour) for each in Colour]
    any_colour = _option(voice.say("Any colour"), "colour=", profile.colour is None)
    return Screen(text, [*modes, colours, [any_colour], _back(voice)])


def _quiet(quiet: QuietHours, voice: Voice) -> Screen:
    text = paragraphs(
        lines(_hours(quiet, voice), _place(quiet, voice)),
        voice.say(
            "In these hours your clock stands still and my messages are silent. "
            "Live games ignore them."
        ),
        voice.say("Tap your night, or type it, like <code>23:30-7</code>."),
    )
    nights = [
        _option(
            _span(60 * start, 60 * end),
            f"hours={start}-{end}",
            (quiet.start, quiet.end) == (60 * start, 60 * end),
        )
        for start, end in _USUAL_NIGHTS
    ]
    none = _option(voice.say("None"), "hours=off", quiet.start == quiet.end)
    zone = chat_key(voice.say("🌍 Time zone"), Do.OPEN, Page.ZONE)
    return Screen(text, [*rows(nights, 2), [none, zone], _back(voice)])


def _zone(view: SettingsView, voice: Voice) -> Screen:
    quiet = view.profile.quiet
    if view.zones:
        task = voice.say("That could be several places. Tap the one that keeps your time.")
    else:
        task = voice.say(
            "Tap a city that keeps your time, or type your own city or country.\n\n"
            "<code>UTC-3</code> and the like work too, but do not follow daylight saving."
        )
    zones = [
        _option(zone_label(zone, voice.language), f"zone={zone}", zone == quiet.zone)
        for zone in view.zones or COMMON_ZONES
    ]
    text = paragraphs(_place(quiet, voice), task)
    return Screen(text, [*rows(zones, 2), _back(voice)])


def _hours(quiet: QuietHours, voice: Voice) -> str:
    span = voice.say("None") if quiet.start == quiet.end else _span(quiet.start, quiet.end)
    return voice.say("🌙 Quiet hours: <b>{hours}</b>", hours=span)


def _span(start: int, end: int) -> str:
    return "–".join(f"{minutes // 60}:{minutes % 60:02}" for minutes in (start, end))


def _place(quiet: QuietHours, voice: Voice) -> str:
    city = escape(zone_label(quiet.zone, voice.language))
    return voice.say("🌍 Time zone: <b>{zone}</b>", zone=city)


def _languages(voice: Voice) -> list[Key]:
    return [
        _option(_LANGUAGE_NAMES[language], f"language={language}", language == voice.language)
        for language in LANGUAGES
    ]


def _option(text: str, setting: str, chosen: bool) -> Key:
    return chat_key(f"✅ {text}" if chosen else text, Do.SET, setting)


def _back(voice: Voice) -> list[Key]:
    return [chat_key(voice.say("↩️ Back"), Do.OPEN, Page.SETTINGS)]
