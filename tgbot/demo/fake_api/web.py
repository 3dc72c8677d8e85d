"""The demo page's routes."""

import asyncio
import contextlib
from collections.abc import Sequence
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from tgbot.demo.fake_api.errors import Json
from tgbot.demo.fake_api.markup import utf16_length
from tgbot.demo.fake_api.scene import GROUP_TITLES, Scene
from tgbot.demo.fake_api.server import Server
from tgbot.demo.fake_api.writes import MAX_TEXT

_PAGE = Path(__file__).with_name("page")
_LOOPBACK_NAMES = ("127.0.0.1", "localhost")
_SHARED = ("group", "friends")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def add_page(telegram: Server, languages: Sequence[str] = tuple(GROUP_TITLES)) -> dict[str, Scene]:
    """Serve the demo page at `telegram.url`. Call it before `start()`.

    Returns the scenes by language. Each is set when a page first asks for it: the bot guesses a
    group's language only once, and switching language should not cost anyone their game.
    """
    page = _Page(telegram, languages)
    telegram.extend_app = page.install
    return page.scenes


class _Page:
    def __init__(self, telegram: Server, languages: Sequence[str]) -> None:
        self.telegram, self.languages = telegram, languages
        self.scenes: dict[str, Scene] = {}

    def install(self, app: web.Application) -> None:
        app.middlewares.append(_refuse_foreign_requests)
        scene = "/scene/{language:" + "|".join(GROUP_TITLES) + "}"
        app.router.add_get("/", self._index)
        app.router.add_static("/page", _PAGE)
        app.router.add_get("/photo/{id}", self._photo)
        app.router.add_get(scene, self._watch)
        app.router.add_post(scene, self._act)

    def _scene(self, request: web.Request) -> Scene:
        language = request.match_info["language"]
        if language not in self.scenes:
            self.scenes[language] = Scene(self.telegram, language, self.languages)
        return self.scenes[language]

    async def _index(self, request: web.Request) -> web.FileResponse:
        return web.FileResponse(_PAGE / "index.html")

    async def _photo(self, request: web.Request) -> web.Response:
        if photo := self.telegram.photos.get(request.match_info["id"]):
            return web.Response(body=photo.data, content_type=photo.mime_type)
        raise web.HTTPNotFound

    async def _watch(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        pushing = asyncio.create_task(self._push(self._scene(request), socket))
        try:
            await socket.receive()  # the page sends nothing, so this waits for it to close
        finally:
            pushing.cancel()
        return socket

    async def _push(self, scene: Scene, socket: web.WebSocketResponse) -> None:
        shown: Json = {}

        def news() -> Json | None:
            state = scene.to_json()
            return state if state != shown else None

        with contextlib.suppress(ConnectionError):
            while True:
                shown = await self.telegram.until(news, timeout=None)
                await socket.send_json(shown)

    async def _act(self, request: web.Request) -> web.Response:
        try:
            return web.json_response(
                await self._perform(self._scene(request), await request.json())
            )
        except (LookupError, ValueError, TimeoutError):
            raise web.HTTPBadRequest(text="No such action, person or chat.") from None

    async def _perform(self, scene: Scene, action: object) -> Json:
        match action:
            case {"do": "resize", "count": int(count)}:
                scene.resize(count)
            case {"do": "language", "person": str(name), "code": str(code)} if (
                not code or code in scene.languages
            ):
                scene.people[name].language_code = code or None
                self.telegram.changed(scene.chats[name])
            case {"do": "server", "support": "10.4" | "10.2" | "none" as support}:
                self.telegram.ephemeral_support = support
                self.telegram.changed(scene.group)
            case {"do": "open", "person": str(name), "url": str(url)}:
                scene.telegram.open_link(scene.people[name], url)
            case {"do": "friends"}:
                scene.open_friends()
            case {"do": "query", "person": str(name), "text": str(text)}:
                results = await self.telegram.query(scene.people[name], text)
                return {"titles": [result.title for result in results]}
            case {
                "do": "post",
                "person": str(name),
                "chat": str(key),
                "text": str(text),
                "title": title,
            }:
                person = scene.people[name]
                [result] = (r for r in await self.telegram.query(person, text) if r.title == title)
                self.telegram.post_result(person, scene.chats[key], result)
            case {"do": "start", "person": str(name)}:
                if scene.people[name].sees_start_button:  # a double click comes too late
                    self.telegram.tap_start(scene.people[name])
            case {"do": "say", "person": str(name), "chat": str(key), "text": str(text)} if (
                key in (*_SHARED, name) and 0 < utf16_length(text.strip()) <= MAX_TEXT
            ):
                self.telegram.say(scene.people[name], scene.chats[key], text)
            case {
                "do": "tap",
                "person": str(name),
                "chat": str(key),
                "message": int(message_id),
                "data": str(data),
            } if key in (*_SHARED, name):
                # The bot may have deleted the message just before the click.
                if message := scene.find_message(key, message_id):
                    tap = self.telegram.tap_data(scene.people[name], message, data)
                    try:
                        answer = await tap.answered(self.telegram.answer_within)
                    except TimeoutError:
                        return {"unanswered": True}
                    return {"text": answer.text, "alert": answer.alert, "url": answer.url}
            case _:
                raise ValueError(action)
        return {}


@web.middleware
async def _refuse_foreign_requests(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Other sites can reach loopback through the browser: directly, or by rebinding their name."""
    own_origin = f"http://{request.host}"
    if (
        request.host.partition(":")[0] not in _LOOPBACK_NAMES
        or request.headers.get("Origin", own_origin) != own_origin
    ):
        raise web.HTTPForbidden(text="The demo answers only its own page, on this machine.")
    response = await handler(request)
    response.headers.update(_HEADERS)
    return response
