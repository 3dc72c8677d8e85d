"""Inline mode: a query's results, and the messages that people post from them."""

from tgbot.demo.fake_api import writes
from tgbot.demo.fake_api.errors import bad_request
from tgbot.demo.fake_api.keyboards import parse_keyboard
from tgbot.demo.fake_api.model import Article, Message
from tgbot.demo.fake_api.params import Params
from tgbot.demo.fake_api.world import World

MAX_RESULTS, MAX_ID_BYTES, USUAL_CACHE_SECONDS = 50, 64, 300


def answer_inline_query(world: World, params: Params) -> bool:
    query = world.open_queries.pop(params.text("inline_query_id"), None)
    if query is None:
        raise bad_request("query is too old and response timeout expired or query ID is invalid")
    results = [Params(each) for each in params.structure("results") or []]
    ids = [result.text("id") for result in results]
    if len(ids) > MAX_RESULTS:
        raise bad_request("RESULTS_TOO_MUCH")
    if len(set(ids)) < len(ids) or not all(0 < len(each.encode()) <= MAX_ID_BYTES for each in ids):
        raise bad_request("RESULT_ID_INVALID")
    query.results = articles = [_article(result) for result in results]
    seconds = params.integer("cache_time")
    until = world.clock() + (USUAL_CACHE_SECONDS if seconds is None else seconds)
    reader = query.user.id if params.flag("is_personal") else None
    world.cached_results[reader, query.text] = until, articles
    world.changes.announce()
    return True


def _article(result: Params) -> Article:
    content = Params(result.structure("input_message_content") or {})
    if result.text("type") != "article" or not result.text("title"):
        raise bad_request("can't parse inline query result")
    html = content.text("message_text")
    parsed = writes.parse_text(Params(content.values | {"text": html}))
    keyboard = parse_keyboard(result.structure("reply_markup"))
    return Article(result.text("title"), result.text("description"), html, parsed, keyboard)


def edit(world: World, method: str, params: Params) -> Message:
    message = world.inline_messages.get(params.text("inline_message_id"))
    if message is None or message.deleted:
        raise bad_request("MESSAGE_ID_INVALID")
    if method == "editMessageText":
        return writes.edit(world, params, message, params.text("text"), writes.parse_text(params))
    if method == "editMessageReplyMarkup":
        return writes.edit(world, params, message, message.html, message.content)
    raise bad_request("invalid message content specified")  # it can upload no file
