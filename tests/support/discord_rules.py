"""The rules of real Discord that simcord lacks, applied to every request that the bot sends.

What the bot could have known to be wrong is noted as broken. What it can only learn by trying, such
as that a thread is archived, is just refused as Discord would.
"""

import io

import discord
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.enums import ChannelType
from simcord.http import router

MIB = 2**20
UPLOAD_LIMIT, REPLY_UPLOAD_LIMIT = 10 * MIB, 25 * MIB
"""The second is what simcord's interactions say that they allow."""
INVALID_FORM = 50035
NEW_MESSAGE, DEFERRED_UPDATE, MODAL = 4, 6, 9


@router.route("GET", "/guilds/{guild_id}/members/search")
def search_members(ctx):
    guild, start = ctx.backend.get_guild(ctx.int_arg("guild_id")), ctx.params["query"].lower()
    found = [
        serializers.member_payload(ctx.backend, guild, member)
        for member in guild.members.values()
        for names in [(ctx.backend.users[member.user_id].name, member.nick or "")]
        if any(name.lower().startswith(start) for name in names)
    ]
    return found[: ctx.params["limit"]]


def _parts(value):
    """Every object in a payload, however deep."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for child in value:
            yield from _parts(child)


def _size(file):
    at = file.fp.tell()
    size = file.fp.seek(0, io.SEEK_END)
    file.fp.seek(at)
    return size


def _characters(command):
    keys = "name", "description", "value"
    return sum(len(str(part.get(key, ""))) for part in _parts(command) for key in keys)


def _payload_faults(path, body, files):
    in_form = path[-1] == "callback" and body["type"] == MODAL
    for part in _parts(body):
        if part.get("min_values") == 0 and part.get("required", in_form):
            yield "a required menu with min_values 0"
        if max(len(part.get("choices") or []), len(part.get("options") or [])) > 25:
            yield "over 25 choices or options"
        for choice in part.get("choices") or []:
            if not 1 <= len(choice["name"]) <= 100 or len(str(choice["value"])) > 100:
                yield "a choice that is empty or over 100 characters"
        if len(str(part.get("nonce", ""))) > 25:
            yield "a nonce of over 25 characters"
    commands = body if path[-1] == "commands" and isinstance(body, list) else []
    if len(commands) > 100 or any(_characters(command) > 8000 for command in commands):
        yield "over 100 commands, or one of over 8,000 characters"
    if path[-1] == "threads" and not 1 <= len(body["name"]) <= 100:
        yield "a thread's name that is empty or over 100 characters"
    for file in files:
        if _size(file) > (UPLOAD_LIMIT if path[0] == "channels" else REPLY_UPLOAD_LIMIT):
            yield "too large a file"
        if len(file.description or "") > 1024:
            yield "alt text of over 1,024 characters"


def _pinged(body):
    return {
        str(user)
        for part in _parts(body)
        for user in (part.get("allowed_mentions") or {}).get("users", [])
        if f"<@{user}>" in (part.get("content") or "")
    }


def _interaction(backend, path):
    if path[0] in ("interactions", "webhooks") and len(path) > 2:
        return backend.interactions.get(backend.interaction_tokens.get(path[2]))
    return None


def _act_as_a_thread(backend, thread, method, path, body):
    state, outside = thread.thread_metadata, backend.bot_user.id not in thread.thread_members
    if thread.type == ChannelType.PRIVATE_THREAD and outside:
        raise BackendError(403, 50001, "Missing Access")
    if not state.archived or method in ("GET", "DELETE"):
        return
    sends = (method, path[-1]) == ("POST", "messages")
    if state.locked or not (sends or (body or {}).get("archived") is False):
        raise BackendError(400, 50083, "Thread is archived")
    if sends:
        backend.edit_channel(thread.id, {}, thread_metadata={"archived": False})


class DiscordRules:
    def __init__(self, monkeypatch):
        self._broken = []
        self.notified = []
        """The id of a user, for each message that really pinged them."""
        self._named_in_edits = set()
        self._searched = set()
        self._dispatch = router.dispatch
        monkeypatch.setattr(router, "dispatch", self._request)
        query_members = discord.Guild.query_members

        async def query(guild, query=None, **options):
            if query and query not in self._searched:
                self._broken.append("a name looked up on the gateway, which misses nicknames")
            return await query_members(guild, query, **options)

        monkeypatch.setattr(discord.Guild, "query_members", query)

    def take_broken(self):
        broken, self._broken = self._broken, []
        if self._named_in_edits - set(self.notified):
            broken.append("a ping only in a deferred reply, which notifies nobody")
        self._named_in_edits.clear()
        return broken

    def _request(self, backend, method, url, **request):
        path, body = url.strip("/").split("/"), request.get("json")
        interaction = _interaction(backend, path)
        channel = backend.channels.get(int(path[1])) if path[0] == "channels" else None
        faults = list(_payload_faults(path, body, request.get("files") or []))
        if channel and channel.type == ChannelType.FORUM and path[2:3] == ["messages"]:
            faults.append("messages in a forum itself")
        defers_an_edit = path[-1] == "callback" and body["type"] == DEFERRED_UPDATE
        if defers_an_edit and interaction and not interaction.source_message_id:
            faults.append("a deferred update with no message")
        if faults:
            self._broken += [f"{fault}: {method} {url}" for fault in faults]
            raise BackendError(400, INVALID_FORM, faults[0])
        if channel and channel.is_thread:
            _act_as_a_thread(backend, channel, method, path, body)
        if path[-2:] == ["members", "search"]:
            self._searched.add(request["params"]["query"])

        fills_a_reply = interaction and interaction.loading
        try:
            answer = self._dispatch(backend, method, url, **request)
        except BackendError as error:
            if error.code == INVALID_FORM:  # One of the limits that simcord knows.
                self._broken.append(f"an invalid form: {method} {url}: {error}")
            raise
        updates = path[-1] == "callback" and body["type"] != NEW_MESSAGE
        if fills_a_reply:
            self._named_in_edits |= _pinged(body)
        elif method == "POST" and not updates:
            self.notified += _pinged(body)
        return answer
