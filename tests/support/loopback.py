"""A stand-in for Discord on 127.0.0.1, for running the real process: to kill it, or to time it."""

import asyncio
import json
import os
import sys
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from email.utils import formatdate
from itertools import count
from pathlib import Path
from time import perf_counter, time
from typing import NamedTuple

from aiohttp import web

ROOT = Path(__file__).parents[2]
APP = "1"
TOKEN = "a-token-that-must-stay-secret"
EVERYTHING = str(2**53 - 1)
ROLE = {"id": "5", "name": "Gold", "position": 1, "colors": {}}
OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10}
EDIT = 7  # An answer that redraws the message that was tapped.


class Member(NamedTuple):
    guild: int
    id: int


class File(NamedTuple):
    data: bytes


def user(user_id):
    return {"id": str(user_id), "username": f"p{user_id}", "discriminator": "0", "avatar": None}


def member(user_id):
    return {"user": user(user_id), "roles": [], "flags": 0, "permissions": EVERYTHING}


def channel(guild):
    """A server has one, with the server's own id."""
    return {"id": str(guild), "type": 0, "name": "ladder", "position": 0, "guild_id": str(guild)}


def controls(message):
    return [item for row in message["components"] for item in row["components"]]


def labels(message):
    return [item.get("label") for item in controls(message)]


def answer(body, status=200):
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


class Discord:
    """Each interaction returns the message that it led to, with `took` and `first` in seconds."""

    def __init__(self, guilds):
        self.guilds, self.posts = guilds, defaultdict(list)
        self._ids, self._answers, self._files = count(10**18), {}, {}
        self._tapped = {}
        self._ignored = None
        self.weeks_ahead = 0
        self.rate_limits = {}
        """The seconds for which to refuse each HTTP method in channels."""

    def now(self):
        return time() + self.weeks_ahead * 7 * 86400

    async def _date(self, request, response):
        response.headers["Date"] = formatdate(self.now(), usegmt=True)

    @asynccontextmanager
    async def serving(self):
        app = web.Application(client_max_size=1 << 30)
        app.add_routes([web.get("/ws", self._gateway), web.route("*", "/{path:.*}", self._http)])
        app.on_response_prepare.append(self._date)
        runner = web.AppRunner(app, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    async def spawn(self, database, *arguments, log=None, **settings):
        """The `ladder` command, as tests/support/child.py runs it."""
        environment = {"LADDER_DATABASE": str(database), "DISCORD_TOKEN": TOKEN, "URL": self.url}
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.support.child", *map(str, arguments)),
            env=os.environ | environment | {"PYTHONPATH": str(ROOT)} | settings,
            cwd=database.parent,
            stdout=asyncio.subprocess.PIPE,
            stderr=log or asyncio.subprocess.PIPE,
        )

    @asynccontextmanager
    async def bot(self, database, weeks_ahead=0, **settings):
        """Running until the block ends, and then killed."""
        self._connected, self.weeks_ahead = asyncio.Event(), weeks_ahead
        with database.with_name("bot.log").open("ab") as log:
            process = await self.spawn(database, "run", log=log, **settings)
        try:
            await asyncio.wait_for(self._connected.wait(), 60)
            yield process
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def slash(self, who, command, /, *, until="", focused=None, **values):
        """An option that is itself called `until` is given as `until_`."""
        options, resolved = [], defaultdict(dict)
        for name, value in values.items():
            kind = OPTION_TYPES.get(type(value))
            if isinstance(value, Member):
                kind, value = 6, str(value.id)
                resolved["users"][value], resolved["members"][value] = user(value), member(value)
            elif isinstance(value, File):
                self._files[key := str(next(self._ids))] = value.data
                url = f"{self.url}/files/{key}"
                facts = {"filename": "file", "size": len(value.data), "url": url, "proxy_url": url}
                kind, value, resolved["attachments"][key] = 11, key, {"id": key, **facts}
            elif value is ROLE:
                resolved["roles"][value["id"]], kind, value = value, 8, value["id"]
            option = {"name": name.removesuffix("_"), "type": kind, "value": value}
            options.append(option | {"focused": name == focused})
        root, *sub = command.split()
        options = [{"name": sub[0], "type": 1, "options": options}] if sub else options
        data = {"id": "2", "type": 1, "name": root, "options": options, "resolved": resolved}
        return await self._interact(who, 4 if focused else 2, data, until)

    async def click(self, who, message, label, *, until=""):
        items = controls(message)
        found = [item["custom_id"] for item in items if label in item.get("label", "")]
        assert found, (label, message)
        data = {"custom_id": found[0], "component_type": 2}
        return await self._interact(who, 3, data, until, message=message)

    async def new_game(self, who, reply):
        """The card of a game just reported, having said that it is another if asked."""
        if "Another game" not in labels(reply):
            return reply
        return await self.click(who, reply, "Another game", until='"embeds": [{')

    async def report(self, who, opponent, result, **options):
        reply = await self.slash(who, "report", opponent=opponent, result=result, **options)
        return await self.new_game(who, reply)

    async def choose(self, who, message):
        """The first option of its menu."""
        menu = next(item for item in controls(message) if "options" in item)
        data = {"custom_id": menu["custom_id"], "component_type": 3}
        data["values"] = [menu["options"][0]["value"]]
        return await self._interact(who, 3, data, "", message=message)

    async def fill_in(self, who, form, message=None, /, **fields):
        """Each field is a text, or a list of members. `message` has the button that opened it."""
        answers, picked = [], set()
        for name, value in fields.items():
            if isinstance(value, str):
                answers.append({"type": 4, "custom_id": name, "value": value})
            else:
                picked.update(ids := [str(player.id) for player in value])
                answers.append({"type": 5, "custom_id": name, "values": ids})
        data = {
            "custom_id": form["custom_id"],
            "components": [{"type": 18, "component": answer} for answer in answers],
            "resolved": {
                "users": {i: user(i) for i in picked},
                "members": {i: member(i) for i in picked},
            },
        }
        return await self._interact(who, 5, data, "", **{"message": message} if message else {})

    async def _interact(self, who, kind, data, until, **more):
        token = str(next(self._ids))
        self._answers[token] = answers = asyncio.Queue()
        event = {"id": token, "token": token, "application_id": APP, "version": 1, "type": kind}
        event |= {"guild_id": str(who.guild), "channel": channel(who.guild), "data": data}
        event |= {
            "member": member(who.id),
            "attachment_size_limit": 10 << 20,
            "app_permissions": EVERYTHING,
            **more,
        }
        self._tapped[token] = more.get("message")
        start, first = perf_counter(), None
        await self._dispatch("INTERACTION_CREATE", event)
        try:
            while True:
                arrived, message = await asyncio.wait_for(answers.get(), 300)
                first = first or arrived
                if message is not None and until in json.dumps(message, ensure_ascii=False):
                    return message | {"took": arrived - start, "first": first - start}
        finally:
            del self._answers[token], self._tapped[token]

    async def go_silent(self):
        """Asks the bot to reconnect, and returns once it is waiting for a greeting."""
        self._ignored = asyncio.Event()
        await self._socket.send_json({"op": 7})
        await asyncio.wait_for(self._ignored.wait(), 60)

    async def _dispatch(self, name, data):
        await self._socket.send_json({"op": 0, "s": 1, "t": name, "d": data})

    async def _gateway(self, request):
        self._socket = socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        if self._ignored:
            self._ignored.set()
        else:
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            match frame.json():
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 2, "d": {"shard": shard}}:
                    await self._welcome(shard)
                case {"op": 8, "d": asked}:
                    found = {"members": [*map(member, asked.get("user_ids", []))]}
                    place = {"chunk_index": 0, "chunk_count": 1}
                    await self._dispatch("GUILD_MEMBERS_CHUNK", asked | found | place)
        return socket

    async def _welcome(self, shard):
        session = {"session_id": "s", "resume_gateway_url": f"ws{self.url[4:]}/ws", "shard": shard}
        us = {"user": user(APP), "application": {"id": APP, "flags": 0}, "guilds": []}
        await self._dispatch("READY", session | us)
        for guild in self.guilds:
            everyone = {
                "id": str(guild),
                "name": "@everyone",
                "permissions": EVERYTHING,
                "colors": {},
            }
            contents = {
                "channels": [channel(guild)],
                "roles": [everyone, ROLE],
                "members": [member(APP)],
            }
            await self._dispatch("GUILD_CREATE", {"id": str(guild), "owner_id": "99", **contents})
        self._connected.set()

    def _message(self, body):
        return {
            **dict.fromkeys(["embeds", "components", "mentions", "mention_roles"], ()),
            **dict.fromkeys(["pinned", "tts", "mention_everyone"], False),
            **{key: value for key, value in body.items() if value},
            "id": str((int(self.now() * 1000) - 1420070400000 << 22) + next(self._ids) % 4096),
            "content": body.get("content") or "",
            "type": 0,
            "author": user(APP),
            "attachments": [],
            "edited_timestamp": None,
            "channel_id": "0",
        }

    async def _http(self, request):
        body = {}
        if request.content_type == "multipart/form-data":
            body = json.loads((await request.post())["payload_json"])
        elif request.can_read_body:
            body = await request.json()
        match request.method, request.path.removeprefix("/api/v10").split("/")[1:]:
            case method, ["channels", *_] if method in self.rate_limits:
                refusal = answer({"retry_after": self.rate_limits[method]}, 429)
                refusal.headers["Via"] = "1.1 google"
                return refusal
            case "POST", ["interactions", _, token, "callback"]:
                message = self._message(body.get("data") or {})
                if body["type"] == EDIT and (tapped := self._tapped.get(token)):
                    message |= {"id": tapped["id"], "flags": tapped.get("flags", 0)}
                self._answered(token, None if body["type"] in (5, 6) else message)
                receipt = {"id": token, "type": 2, "response_message_id": message["id"]}
                return answer({"interaction": receipt})
            case "DELETE", ["channels", where, "messages", message_id]:
                self.posts[int(where)][:] = (
                    post for post in self.posts[int(where)] if post["id"] != message_id
                )
                return web.Response(status=204)
            case "DELETE", _:
                return web.Response(status=204)
            case _, ["webhooks", _, token, *_]:
                self._answered(token, message := self._message(body) if body else None)
                return answer(message)
            case "POST", ["channels", where, "messages"]:
                self.posts[int(where)].append(message := self._message(body))
                return answer(message)
            case "GET", ["channels", where, "messages"]:
                return answer(self.posts[int(where)][::-1][:99])
            case "PATCH", ["channels", *_]:
                return answer(self._message(body))
            case _, ["files", key]:
                return web.Response(body=self._files.pop(key))
            case _, ["users", "@me"]:
                if request.headers["Authorization"] != f"Bot {TOKEN}":
                    return answer({"message": "401: Unauthorized", "code": 0}, 401)
                return answer(user(APP))
            case _, ["oauth2", *_]:
                blank = dict.fromkeys(["name", "description", "icon", "verify_key", "bot_public"])
                return answer({"id": APP, "owner": user(APP), "bot_require_code_grant": 0, **blank})
        return answer([])

    def _answered(self, token, message):
        if answers := self._answers.get(token):
            answers.put_nowait((perf_counter(), message))
