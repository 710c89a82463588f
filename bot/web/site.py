"""The web server: finding the ladder, keeping pages, turning away floods, and the headers."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from hashlib import blake2b
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

from aiohttp import web
from aiohttp.typedefs import Handler
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import SlidingWindowCounterRateLimiter

from bot import store
from bot.errors import HostError, LadderError
from bot.ladder.core import ladders
from bot.ladder.core.context import Context
from bot.settings import Settings
from bot.store.engine.connection import Connection
from bot.web import api, pages
from bot.web.readers import Busy, Reader, catch_up
from bot.web.visit import BadRequest, Body, Route, Visit
from bot.words import Words, _, speaking

STATIC = Path(__file__).with_name("static")
PAGES_KEPT = 100
FLOOD_PAUSE = 1
"""Seconds before a refusal. Answered at once, a flood would take the event loop all the same."""

_POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'"
)
_HEADERS = {
    "Content-Security-Policy": f"{_POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",  # An address may be a secret.
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-cache",  # So that unpublishing, or hiding a name, is prompt.
}


class _Page(NamedTuple):
    status: int
    body: Body
    etag: str | None = None


class _Behind(Exception):
    """Its arguments are the server and the ladder."""


def _refusal(path: str, status: int, words: Words) -> _Page:
    return _Page(status, api.refusal(words) if "/api/" in path else pages.refusal(status, words))


class Site:
    def __init__(
        self, settings: Settings, now: Callable[[], int], is_well: Callable[[], bool]
    ) -> None:
        self._path, self._now, self._is_well = settings.database, now, is_well
        self._quick, self._slow = Reader(self._path, 64), Reader(self._path, 4)
        self._limit = RateLimitItemPerMinute(settings.web_requests_per_minute)
        self._limiter = SlidingWindowCounterRateLimiter(MemoryStorage())
        self._kept = OrderedDict[str, tuple[tuple[int, int], _Page]]()
        self._catching_up = asyncio.Lock()

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._guard, _to_the_page_meant])
        app.router.add_get("/healthz", self._health)
        app.router.add_static("/static", STATIC)
        for route in *pages.ROUTES, *api.ROUTES:
            app.router.add_get(f"/l/{{address}}/{route.path}", partial(self._serve, route))
        app.on_response_prepare.append(self._add_headers)
        app.on_cleanup.append(self._close)
        return app

    async def _close(self, app: web.Application) -> None:
        await self._quick.close()
        await self._slow.close()

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        response.headers["Server"] = "glicko-ladder"

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            if not self._limiter.hit(self._limit, _client(request)):
                raise Busy
            return await handler(request)
        except Busy:
            await asyncio.sleep(FLOOD_PAUSE)
            response = _response(
                _refusal(request.path, 429, _("Too many requests. Try again in a minute."))
            )
            response.headers["Retry-After"] = "60"
            return response
        except web.HTTPNotFound:
            return _response(_refusal(request.path, 404, _("There is no such page.")))

    async def _health(self, request: web.Request) -> web.Response:
        await self._quick.run(store.public.version)
        if not self._is_well():
            return web.Response(status=503, text="Not connected to Discord\n")
        return web.Response(text="ok\n")

    async def _serve(self, route: Route, request: web.Request) -> web.Response:
        try:
            page = await self._page(route, request, caught_up=False)
        except _Behind as behind:
            async with self._catching_up:
                await asyncio.to_thread(catch_up, self._path, self._now(), *behind.args)
            page = await self._page(route, request, caught_up=True)
        is_known = any(tag.value == page.etag for tag in request.if_none_match or ())
        response = web.Response(status=304) if is_known else _response(page)
        response.etag = page.etag
        if route.may_be_framed:
            response.headers["Content-Security-Policy"] = _POLICY
        if page.body.type == api.JSON:
            response.headers["Access-Control-Allow-Origin"] = "*"
        return response

    async def _page(self, route: Route, request: web.Request, *, caught_up: bool) -> _Page:
        """A page is kept until anything is written, or the minute is over."""
        key, now = request.path_qs, self._now()
        state = await self._quick.run(store.public.version), now // 60
        if (kept := self._kept.get(key)) and kept[0] == state:
            self._kept.move_to_end(key)
            return kept[1]
        reader = self._slow if route.is_slow(request.query) else self._quick
        page = await reader.run(partial(_draw, route, request, now, caught_up))
        self._kept[key] = state, page
        if len(self._kept) > PAGES_KEPT:
            self._kept.popitem(last=False)
        return page


def _draw(route: Route, request: web.Request, now: int, caught_up: bool, db: Connection) -> _Page:
    with db.reading():
        if not (found := store.ladders.published_at(db, request.match_info["address"].lower())):
            raise web.HTTPNotFound
        ctx = Context(db, now, found[0])
        ladder = ladders.stored(ctx, found[1])
        if not caught_up and ladder.period_at(now) != ladder.period:
            raise _Behind(*found)
        visit = Visit(
            ctx, ladder, ladder.path or "", int(request.match_info.get("id", 0)), request.query
        )
        with speaking("en" if route in api.ROUTES else ladder.language):
            try:
                body = route.draw(visit)
            except LadderError as error:
                status = 400 if isinstance(error, BadRequest) else 404
                return _refusal(request.path, status, error.words)
    return _Page(200, body, blake2b(body.content, digest_size=12).hexdigest())


@web.middleware
async def _to_the_page_meant(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Only a ladder's own page ends in a slash."""
    parts = [part for part in request.rel_url.raw_path.split("/") if part]
    meant = f"/{'/'.join(parts)}{'/' if len(parts) == 2 else ''}"
    if parts[:1] == ["l"] and meant != request.rel_url.raw_path:
        raise web.HTTPPermanentRedirect(
            request.rel_url.with_path(meant, encoded=True, keep_query=True)
        )
    return await handler(request)


def _response(page: _Page) -> web.Response:
    return web.Response(
        status=page.status, body=page.body.content, content_type=page.body.type, charset="utf-8"
    )


def _client(request: web.Request) -> str:
    """Behind the host's own proxy, that is whoever the proxy says it last heard from."""
    peer, forwarded = request.remote or "", request.headers.get("X-Forwarded-For")
    if forwarded and (not peer or ip_address(peer).is_private):
        return forwarded.rpartition(",")[2].strip()[:45]
    return peer


@asynccontextmanager
async def serving(
    settings: Settings, now: Callable[[], int], is_well: Callable[[], bool] = lambda: True
) -> AsyncIterator[str]:
    """Yields where it listens."""
    runner = web.AppRunner(
        Site(settings, now, is_well).application(), access_log=None, shutdown_timeout=1
    )
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, settings.web_host, settings.web_port).start()
        except OSError as error:
            where = f"{settings.web_host}, port {settings.web_port}"
            raise HostError(
                f"The web pages can't be served on {where}: {error.strerror}."
            ) from None
        host = f"[{settings.web_host}]" if ":" in settings.web_host else settings.web_host
        yield f"http://{host}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
