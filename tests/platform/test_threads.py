"""Forums, and threads that are archived, locked or private."""

import pytest

from tests.support.world import DAY, HOUR, WEEK, refusal, text


def posts_in(world, forum):
    return [c for c in world.env.backend.channels.values() if c.parent_id == forum.id]


@pytest.mark.parametrize("crashed", [False, True])
async def test_a_recap_in_a_forum_is_one_post(world, monkeypatch, crashed):
    forum = world.guild.create_forum_channel("games")
    world.channel = world.thread(forum)
    await world.play(world.ann, world.ben)
    with monkeypatch.context() as patch:
        if crashed:

            def lose_power(*args):
                raise OSError

            patch.setattr("bot.ladder.upkeep.announcements.finish", lose_power)
        await world.wait(WEEK)
    await world.wait(HOUR)
    _played_in, recap = posts_in(world, forum)
    assert "the week" in recap.name
    assert len(world.requests("POST", f"/channels/{forum.id}/threads")) == 1


@pytest.mark.parametrize(
    ("panel", "command", "words"), [("board", None, "Ann"), ("queue-panel", "queue", "1")]
)
async def test_a_panel_in_an_archived_thread_stays_current(world, panel, command, words):
    thread = world.thread()
    await world.boss.slash(thread, f"ladder {panel}")
    await world.tick()
    (before,) = map(text, thread.history())
    await world.archive(thread)
    await (world.run(world.ann, command) if command else world.play(world.ann, world.ben))
    await world.tick()
    (after,) = map(text, thread.history())
    assert after != before and words in after
    assert not world.posts("I can't update")


async def test_a_card_in_an_archived_thread_stays_current(world):
    thread = world.thread()
    card = await world.ann.slash(thread, "challenge", opponent=world.ben)
    await world.archive(thread)
    await world.wait(3 * DAY)
    assert "Challenge expired" in text(card)


async def test_a_locked_thread_is_left_shut_and_the_organisers_are_told(world):
    thread = world.thread()
    await world.boss.slash(thread, "ladder board")
    await world.tick()
    await world.archive(thread, locked=True)
    await world.play(world.ann, world.ben)
    await world.tick()
    assert len(world.posts("deleted or locked")) == 1
    assert world.env.backend.get_channel(thread.id).thread_metadata.archived


async def test_threads_have_a_permission_of_their_own(world):
    only_threads = world.thread(world.channel_denying(send_messages=False))
    no_threads = world.thread(world.channel_denying(world.bot.user, send_messages_in_threads=False))
    assert "Posted" in text(await world.boss.slash(only_threads, "ladder board"))
    assert "in Threads" in refusal(await world.boss.slash(no_threads, "ladder board"))


async def test_a_private_thread_needs_the_bot_in_it(world):
    thread = world.thread(private=True)
    assert "Mention me" in refusal(await world.boss.slash(thread, "ladder board"))


async def test_a_hidden_channel_is_blamed_on_the_bots_permissions(world):
    hidden = world.channel_denying(view_channel=False)
    assert "I need View Channel" in refusal(
        await world.run(world.member("Admin", administrator=True), "ladder board", channel=hidden)
    )
