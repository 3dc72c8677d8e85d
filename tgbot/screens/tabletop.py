"""What goes into the picture of a table. It is given only what everyone can see."""

import regex

from engine import Did, Seat
from engine.cards import best_colour, best_progress
from tgbot.domain.parsing.names import tidy
from tgbot.domain.table.log import attack_in
from tgbot.domain.table.state import Turn
from tgbot.domain.views.types import PlayerViews, Position
from tgbot.screens.cards import attack_name, card_name, word_first
from tgbot.screens.choices import ROOM_FOR_A_NAME
from tgbot.screens.locales import Locale
from tgbot.screens.picture.tabletop import Attack, SeatRow, Tabletop
from tgbot.screens.screen import escape
from tgbot.screens.story import CARD_ATTACKS

# Those of the font that we bring.
_OWN_LETTERS = regex.compile(r"[\p{Latin}\p{Greek}\p{Cyrillic}]+")


def tabletop(
    players: PlayerViews,
    game: Position,
    current: Seat | None,
    attack: Attack | None,
    locale: Locale,
) -> Tabletop:
    on_show = [game.top_discard, *(card for player in players for card in player.known)]
    numbered = _seats_to_number(players)
    return Tabletop(
        tuple(_row(seat, players, game, seat in numbered) for seat in range(len(players))),
        current,
        game.cheater,
        # Translators: the player who holds the marker, in a word.
        locale.gettext("🎭 Cheater"),
        game.to_draw,
        game.top_discard,
        game.dice,
        {card: card_name(card, locale) for card in on_show if card and not card.colour},
        attack,
    )


def attack_of(turn: Turn, seats: int, locale: Locale, *, is_over: bool) -> Attack | None:
    """None too if one of the two has given their seat up since."""
    event = attack_in(turn)
    if not event or event.other is None or max(event.seat, event.other) >= seats:
        return None
    name = locale.gettext("🎭 Steal")
    if event.did is not Did.TRIED_STEAL:
        name = attack_name(CARD_ATTACKS[event.did], event.cards[0], locale)
    defence = next((each.cards[0] for each in turn.events if each.did is Did.HID), None)
    name += f" \N{MULTIPLICATION SIGN} {card_name(defence, locale)}" if defence else ""
    return Attack(event.seat, event.other, name, is_over, is_blocked=defence is not None)


def numbered_names(players: PlayerViews) -> str:
    """For a caption: those that the picture may be able to show only as a number."""
    seats = _seats_to_number(players)
    return " · ".join(f"#{seat + 1} {escape(players[seat].name)}" for seat in seats)


def _seats_to_number(players: PlayerViews) -> list[Seat]:
    """Also those whom the target buttons must tell from another by a number."""
    room = ROOM_FOR_A_NAME[2 if len(players) <= 6 else 3]
    on_buttons = [tidy(player.name, width=room) for player in players]
    return [
        seat
        for seat, player in enumerate(players)
        if on_buttons.count(on_buttons[seat]) > 1 or not _has_only_own_letters(player.name)
    ]


def _has_only_own_letters(name: str) -> bool:
    letters = "".join(filter(str.isalpha, name))
    return bool(_OWN_LETTERS.fullmatch(letters))


def _row(seat: Seat, players: PlayerViews, game: Position, is_numbered: bool) -> SeatRow:
    player = players[seat]
    name, known, variant = player.name, player.known, game.variant
    letters = best_progress(known, variant)
    return SeatRow(
        f"#{seat + 1} {name}" if is_numbered else name,
        word_first(known, variant),
        player.hidden,
        f"{letters}/{variant.length}" if letters else "",
        best_colour(known, variant) if letters else None,
    )
