"""The yardstick: a stock python-telegram-bot Application that answers a tap and edits a message."""

import os
from itertools import count

from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.ext import Application, CallbackQueryHandler, CommandHandler

TAPS = count()


def keyboard():
    keys = [InlineKeyboardButton(f"Card {n}", callback_data=f"card|{n}") for n in range(8)]
    return InlineKeyboardMarkup([keys[:4], keys[4:]])


async def start(update, _):
    await update.message.reply_text("Tap a card", reply_markup=keyboard())


async def tap(update, _):
    await update.callback_query.answer()
    await update.callback_query.edit_message_text(f"Tap {next(TAPS)}", reply_markup=keyboard())


if __name__ == "__main__":
    application = (
        Application.builder()
        .token(os.environ["BOT_TOKEN"])
        .base_url(os.environ["BOT_API_URL"] + "/bot")
        .concurrent_updates(int(os.environ["CONCURRENCY"]))
        .build()
    )
    application.add_handlers([CommandHandler("start", start), CallbackQueryHandler(tap)])
    application.run_polling()
