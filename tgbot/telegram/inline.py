"""Answering an inline query. Its buttons name their host, so they are signed."""

import hmac
from functools import partial

from telegram import InlineQueryResultArticle, InputTextMessageContent
from telegram.constants import ParseMode

from tgbot.domain.parsing.durations import setups_matching
from tgbot.screens import Locale
from tgbot.screens.inline import offer
from tgbot.telegram.api import Api
from tgbot.telegram.markup import NO_PREVIEW, inline_keyboard
from tgbot.telegram.updates import Query


def signed(token: str, value: str) -> str:
    return f"{value}.{hmac.digest(token.encode(), value.encode(), 'sha256').hex()[:12]}"


def is_signed(token: str, value: str) -> bool:
    return hmac.compare_digest(value, signed(token, value.rpartition(".")[0]))


async def answer_query(api: Api, query: Query, locale: Locale) -> None:
    results = []
    for pace, variant in setups_matching(query.text):
        title, about, screen = offer(
            query.sender, pace, variant, partial(signed, api.token), locale
        )
        content = InputTextMessageContent(
            screen.text, ParseMode.HTML, link_preview_options=NO_PREVIEW
        )
        results.append(
            InlineQueryResultArticle(
                f"{pace.name} {variant}",
                title,
                content,
                inline_keyboard(screen.keyboard),
                description=about,
            )
        )
    await api.answer_inline_query(query.id, results, cache_time=0, is_personal=True)
