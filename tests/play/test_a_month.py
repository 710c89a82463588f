"""A club plays for a month on each preset, carelessly, across restarts and Discord's errors."""

from collections import Counter
from random import Random

import pytest
from simcord.builders import ChannelHandle

from bot import store
from bot.records.games import OPEN
from tests.staff.test_setting_up import pick
from tests.support.cli import ladder
from tests.support.times import configure
from tests.support.world import DAY, HOUR, WEEK, labels, text

# How readily each button is tapped.
TAPS = {"Accept": 6, "Ready": 12, "Take it": 6, "Join": 6, "Confirm": 8, "That suits me": 6}
TAPS |= {"I won": 3, "I lost": 2, "We won": 3, "We lost": 2, "Result": 4, "Start": 1, "Time": 2}
TAPS |= dict.fromkeys(
    ["Decline", "Dispute", "Withdraw", "Cancel", "Rematch", "Again", "Leave"], 0.3
)


class Club:
    def __init__(self, world, preset):
        self.world, self.chance, self.preset = world, Random(preset), preset
        self.members = [world.member(f"Player {number}") for number in range(8)]
        self.reminders = {}

    def messages(self):
        world = self.world
        rooms = [c for c in world.env.backend.channels.values() if c.parent_id == world.channel.id]
        handles = [world.channel, *(ChannelHandle(world.env, world.guild, room) for room in rooms)]
        return [message for handle in handles for message in handle.history()]

    async def look_for_a_game(self):
        world, (one, other) = self.world, self.chance.sample(self.members, 2)
        if self.chance.random() < 0.05:
            await world.run(one, "away", until="in 3 days")
        elif self.preset.startswith("in-house"):
            for member in self.chance.sample(self.members, 4):
                await world.run(member, "queue")
        elif self.preset == "game-night" or self.chance.random() < 0.3:
            await world.run(one, "challenge")
        else:
            await world.run(one, "challenge", opponent=other)

    async def tap_something(self):
        offered = [
            (message, button.label)
            for message in self.messages()[-25:]
            for row in message.components
            for button in row.children
            if getattr(button, "label", None) in TAPS and not button.disabled
        ]
        if not offered:
            return
        [(message, label)] = self.chance.choices(offered, [TAPS[label] for _, label in offered])
        named = [m for m in self.members if m.name in text(message) or m.mention in text(message)]
        member = self.chance.choice(
            self.members if label in ("Join", "Take it") else named or self.members
        )
        reply = await self.world.click(member, message, label)
        if reply.modal:
            await member.submit_modal(
                reply, {"time": self.chance.choice(["in 5 hours", "in 2 days"])}
            )
        elif reply.response and "Send" in labels(reply):
            for label in labels(reply)[0], "Send":
                await self.world.click(member, reply, label)
            if "Everyone played" in labels(reply):
                await self.world.click(member, reply, "Everyone played")

    async def wait(self, seconds):
        if self.chance.random() < 0.15:
            method = self.chance.choice(["POST", "PATCH", "DELETE"])
            self.world.env.inject_error(
                method, "/channels/*", status=self.chance.choice([500, 429])
            )
        await (self.world.restart if self.chance.random() < 0.03 else self.world.wait)(seconds)
        self.reminders |= {m.id: m.content for m in self.messages() if m.content.startswith("⏰")}


@pytest.mark.parametrize("preset", ["duels", "club", "in-house-2", "game-night"])
async def test_nobody_is_reminded_twice_or_left_stuck(world, preset):
    card = await world.run(world.boss, "ladder setup")
    await pick(world, card, "preset", preset)
    await world.click(world.boss, card, "Start the ladder")
    await configure(world, reminders=True, match_rooms=preset != "duels", queue_minutes=90)
    club = Club(world, preset)
    for _day in range(30):
        await club.look_for_a_game()
        for _tap in range(14 if preset == "in-house-2" else 8):
            await club.tap_something()
        for _part in range(4):
            await club.wait(6 * HOUR)

    world.env.backend.faults.clear()
    for _day in range(3):
        await world.wait(WEEK)
    while "Dismiss" in labels(case := await world.run(world.mod, "mod disputes")):
        await world.click(world.mod, case, "Dismiss")
    await world.wait(DAY)

    assert sum(row.games for row in (await world.board()).values()) >= 10
    assert set(Counter(club.reminders.values()).values()) == {1}
    ladder_id = (await world.ladder()).id
    left = await world.ask(lambda ctx: store.games.in_states(ctx.db, ctx.guild_id, ladder_id, OPEN))
    assert [game for game in left if not game.with_staff] == []
    assert not [m for m in club.messages() if m.content.startswith(("⏰", "<@")) and not m.embeds]
    assert await world.ask(lambda ctx: ctx.db.all("SELECT * FROM chore WHERE failures")) == []
    ladder("check")
