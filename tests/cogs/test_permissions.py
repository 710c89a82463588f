"""Who may use each command, button, menu and form; and that none reaches another server.

To add one, add its row. A `{name}` in a custom id is filled by that function in scenes.py.
"""

import re
from string import Formatter
from typing import NamedTuple

import discord
import pytest
import simcord
from discord import AppCommandOptionType as Type
from discord import app_commands

from tests.cogs import scenes
from tests.cogs.isolation import Elsewhere, everything_in, messages, stored
from tests.support.components import choose, component_names, press, submit
from tests.support.world import controls, labels, refusal, text


class Who(NamedTuple):
    served: str
    refused: dict[str, str]
    """Who is turned away, and with what words."""


NO_MODERATOR, NO_ORGANISER = "Manage Messages", "Manage Server"
NO_PLAYER, NO_OWNER = "Only the players", "That preview has expired"

ANYONE = Who("ben", {})
PLAYERS = Who("ben", {"outsider": NO_PLAYER, "boss": NO_PLAYER})
AT_THE_TABLE = Who("ben", {"outsider": NO_PLAYER, "organiser": NO_PLAYER})
CHALLENGER = Who("ann", PLAYERS.refused | {"ben": "Only the challenger"})
SUBSTITUTE = Who("outsider", {"ann": "in this match already"})
REPORTER = Who("ann", PLAYERS.refused | {"ben": "Only whoever reported"})
CLAIMANT = Who("ben", dict.fromkeys(["outsider", "boss"], "Only whoever made a claim"))
MODERATORS = Who("mod", dict.fromkeys(["outsider", "ann", "organiser"], NO_MODERATOR))
ORGANISERS = Who("organiser", dict.fromkeys(["outsider", "ann", "mod"], NO_ORGANISER))
ADMINISTRATORS = Who("admin", dict.fromkeys(["outsider", "mod", "boss"], "Administrator"))
OWNER = Who("boss", dict.fromkeys(["outsider", "mod", "organiser"], NO_OWNER))
REFEREES = Who("referee", dict.fromkeys(["outsider", "ann", "boss"], "Only a referee"))
OWNING_REFEREE = Who("referee", dict.fromkeys(["outsider", "boss"], NO_OWNER))
WITNESSES = Who("outsider", {"ann": "given your word"})
OWNING_MODERATOR = Who("boss", MODERATORS.refused | {"mod": NO_OWNER})
OWNING_ORGANISER = Who("boss", ORGANISERS.refused | {"organiser": NO_OWNER})

COMMANDS = {
    "challenge": ANYONE,
    "challenges": ANYONE,
    "chart": ANYONE,
    "claim": ANYONE,
    "help": ANYONE,
    "history": ANYONE,
    "leaderboard": ANYONE,
    "privacy": ANYONE,
    "profile": ANYONE,
    "queue": ANYONE,
    "record": ANYONE,  # All see it. Its rule turns away whoever isn't a referee.
    "report": ANYONE,
    "suggest": ANYONE,
    "table": ANYONE,
    "versus": ANYONE,
    "mod ban": MODERATORS,
    "mod disputes": MODERATORS,
    "mod edit": MODERATORS,
    "mod erase-guest": MODERATORS,
    "mod log": MODERATORS,
    "mod matches": MODERATORS,
    "mod merge": MODERATORS,
    "mod unmerge": MODERATORS,
    "mod record": MODERATORS,
    "mod restore": MODERATORS,
    "mod unban": MODERATORS,
    "mod void": MODERATORS,
    "mod void-pair": MODERATORS,
    "ladder archive": ORGANISERS,
    "ladder audit": ORGANISERS,
    "ladder board": ORGANISERS,
    "ladder channel": ORGANISERS,
    "ladder create": ORGANISERS,
    "ladder default": ORGANISERS,
    "ladder delete": ORGANISERS,
    "ladder end-season": ORGANISERS,
    "ladder export": ORGANISERS,
    "ladder import": ORGANISERS,
    "ladder link": ORGANISERS,
    "ladder list": ORGANISERS,
    "ladder queue-panel": ORGANISERS,
    "ladder remove-tier": ORGANISERS,
    "ladder rename": ORGANISERS,
    "ladder reopen": ORGANISERS,
    "ladder resume-season": ORGANISERS,
    "ladder settings": ORGANISERS,
    "ladder tier": ORGANISERS,
    "ladder undo-import": ORGANISERS,
}

COMPONENTS = {
    "accept:{offered}": PLAYERS,
    "decline:{offered}": PLAYERS,
    "cancel:{offered}": CHALLENGER,
    "cancel:{playing}": PLAYERS,
    "play-on:{cancelling}": PLAYERS,
    "sub-out:{doubles_playing}": PLAYERS,
    "step-in:{place_on_offer}": SUBSTITUTE,
    "guest-sub:{looking_for_a_substitute}": PLAYERS,
    "guest-subbed:{looking_for_a_substitute}": Who("ann", PLAYERS.refused | {"ben": "other side"}),
    "confirm:{reported_with_a_guest}": WITNESSES,
    "referee-teams:0:{refereed_teams}": REFEREES,
    "referee-same-game:{referee_question}": OWNING_REFEREE,
    "referee-another-game:{referee_asked}": OWNING_REFEREE,
    "result:{accepted}": PLAYERS,
    "result-of-series:{series_playing}:2:1": PLAYERS,
    "score:{playing}": PLAYERS,
    "score-given:{playing}": PLAYERS,
    "same-game:{question}": OWNER,
    "another-game:{asked}": OWNER,
    "confirm-all:{reported_twice}": PLAYERS,
    "confirm:{reported}": PLAYERS,
    "dispute:{reported}": PLAYERS,
    "withdraw:{reported}": REPORTER,
    "rematch:{counted}": PLAYERS,
    "fix:{counted}": PLAYERS,
    "fix-result:{counted}:1": PLAYERS,
    "fix-result-of-series:{series_counted}:2:1": PLAYERS,
    "fix-not-played:{counted}": PLAYERS,
    "confirm:{fixing}": PLAYERS,
    "dispute:{fixing}": PLAYERS,
    "withdraw:{fixing}": REPORTER,
    "join-table:{lobby}": Who("outsider", {"ann": "at this table already"}),
    "leave-table:{lobby}": PLAYERS,
    "start-table:{lobby}": PLAYERS,
    "team-up:{team_lobby}": PLAYERS,
    "again:{table_counted}": AT_THE_TABLE,
    "table-players:{lobby}": AT_THE_TABLE,
    "table-changed:{lobby}": AT_THE_TABLE,
    "enter-order:{lobby}": AT_THE_TABLE,
    "order-tap:{draft}:1": OWNER,
    "order-pick:{draft}": OWNER,
    "order-absent:{doubted}": OWNER,
    "order-show:{draft}": OWNER,
    "order-tie:{draft}": OWNER,
    "order-undo:{draft}": OWNER,
    "low-wins:{draft}:1": OWNER,
    "points:{draft}": OWNER,
    "points-given:{draft}": OWNER,
    "send-order:{draft}": OWNER,
    "referee-order:{referees_draft}": Who("outsider", {"ann": NO_OWNER, "boss": NO_OWNER}),
    "rule-order:{draft}": OWNING_MODERATOR,
    "decide-order:{lobby}": MODERATORS,
    "uphold:{reported}": MODERATORS,
    "repost": PLAYERS,
    "show:{offered}": PLAYERS,
    "why:1": ANYONE,
    "challenge:{ladder}:{ann}": ANYONE,
    "team-challenge:{teams}": ANYONE,
    "team-series:3:{teams}": ANYONE,
    "team-report:1:{teams}": ANYONE,
    "join-queue:{ladder}": ANYONE,
    "leave-queue:{queued}": ANYONE,
    "board:{ladder}:0:1": ANYONE,
    "my-place:{ladder}:0": ANYONE,
    "history:{ladder}:{ann}:1": ANYONE,
    "history-of:{ladder}:{ann}": ANYONE,
    "chart-of:{ladder}:{ann}": ANYONE,
    "help:Playing": ANYONE,
    "help:Ratings": ANYONE,
    "help:Staff": ANYONE,
    "claim:{guest}": ANYONE,
    "withdraw-claim:{claimed}": CLAIMANT,
    "my-data": ANYONE,
    "erase": ANYONE,
    "erase-me": ANYONE,
    "keep-me": ANYONE,
    "disputes:{page_of_disputes}": MODERATORS,
    "settle:{disputed}:1": MODERATORS,
    "dismiss:{disputed}": MODERATORS,
    "settle-fix:{fixing}:1": MODERATORS,
    "open-matches:{page_of_disputes}": MODERATORS,
    "open-match": MODERATORS,
    "swap:{playing}": MODERATORS,
    "swapped:{playing}": MODERATORS,
    "mod-same-game:{staff_question}": OWNING_MODERATOR,
    "mod-another-game:{staff_asked}": OWNING_MODERATOR,
    "review:{ladder}:{farmed}": MODERATORS,
    "clear-alert:{farmed}": MODERATORS,
    "reopen-alert:{cleared}": MODERATORS,
    "approve-claim:{claimed}": MODERATORS,
    "refuse-claim:{claimed}": MODERATORS,
    "log:1": MODERATORS,
    "team-record:0:{teams}": MODERATORS,
    "tune:{ladder}:200:0.05": ORGANISERS,
    "undo-import:{imported}": ORGANISERS,
    "confirm-tier:{ladder}:{tier_role}:0:1": ADMINISTRATORS,
    "link-guests": ORGANISERS,
    "link-page:1": ORGANISERS,
    "link-guest:1": ORGANISERS,
    "link-picked:1:{guest}": ORGANISERS,
    "link-all:{suggested}": OWNING_ORGANISER,
    "link-some:{suggested}": OWNING_ORGANISER,
    "import-ask-date:{upload}": ORGANISERS,
    "discard:{ending}": OWNER,
    "pick-again:{refused_picker}": OWNER,
    "moderator-agrees:{voiding}": OWNING_MODERATOR,
    "organiser-agrees:{ending}": OWNING_ORGANISER,
    "import:{upload}": OWNING_ORGANISER,
    "import-preview:{upload}": OWNING_ORGANISER,
    "import-columns:{upload}": OWNING_ORGANISER,
    "import-column:{upload}:date": OWNING_ORGANISER,
    "import-order:{upload}:day": OWNING_ORGANISER,
    "import-date:{upload}": OWNING_ORGANISER,
    "import-answer:{upload}:0": OWNING_ORGANISER,
    "import-back:{upload}": OWNING_ORGANISER,
    "import-sheets:{upload}": OWNING_ORGANISER,
    "import-sheet:{upload}": OWNING_ORGANISER,
    "import-repeats:{upload}:1": OWNING_ORGANISER,
}

# What is chosen in each menu, and entered in each form. The other components are buttons.
MENUS = {
    "order-pick": "1",
    "order-absent": "1",
    "team-up": "{ann}",
    "repost": "{offered}",
    "open-match": "{offered}",
    "import-column": "1",
    "import-sheet": "1",
    "link-guest": "{guest}",
    "link-some": "1",
}
FORMS = {
    "table-changed": {"guests": "Gran"},
    "points-given": {"0": "3", "1": "2", "2": "1"},
    "team-challenge": {"0": ["ann"], "1": ["cat", "dan"]},
    "team-series": {"0": ["ann"], "1": ["cat", "dan"]},
    "team-report": {"0": ["ann"], "1": ["cat", "dan"]},
    "team-record": {"0": ["ann", "ben"], "1": ["cat", "dan"]},
    "referee-teams": {"0": ["ann", "ben"], "1": ["cat", "dan"]},
    "guest-subbed": {"out": ("{dan}",), "guest": "Zed"},
    "import-date": {"date": "2025-01-01"},
    "link-picked": {"member": ["cat"]},
    "score-given": {"score": "3-1"},
    "swapped": {"out": ("{ann}",), "in": ["cat"]},
}

SECRETS = re.compile(r"Secret|\b(Ann|Ben|Cat|Dan)\b")
TURNED_AWAY = re.compile(f"{NO_MODERATOR}|{NO_ORGANISER}|{NO_PLAYER}|{NO_OWNER}|no longer does")


def name_of(custom_id):
    return custom_id.partition(":")[0]


def every_command(world):
    tree = world.bot.tree
    found = (c for kind in discord.AppCommandType for c in tree.walk_commands(type=kind))
    return {c.qualified_name: c for c in found if not isinstance(c, app_commands.Group)}


async def test_the_tables_have_everything_and_nothing_else(world):
    assert COMMANDS.keys() == every_command(world).keys()
    assert set(map(name_of, COMPONENTS)) == component_names(world.bot)
    assert {*MENUS, *FORMS} <= component_names(world.bot)
    topics = {item["custom_id"] for item in controls(await world.run(world.ann, "help"))}
    assert topics == {row for row in COMPONENTS if name_of(row) == "help"}


@pytest.fixture
async def world(world):
    """Ann has beaten Ben on the ladder Secret. The outsider has never used the bot."""
    world.outsider = world.member("Outsider")
    world.referee_role = world.guild.create_role("Referee")
    referee = world.env.create_user("Referee")
    world.referee = world.guild.add_member(referee, roles=[world.referee_role])
    world.admin = world.member("Admin", administrator=True)
    world.organiser = world.member("Organiser", manage_guild=True)
    await world.run(world.boss, "ladder create", name="Secret")
    await world.play(world.ann, world.ben)
    return world


def guesses(command, opponent, role):
    by_type = {Type.user: opponent, Type.role: role, Type.attachment: ("f.csv", b"")}
    by_type |= {Type.integer: 1, Type.string: "1"}
    needed = "opponent", "winner", "loser", "into"  # Unless a guest is named.
    required = (
        p for p in command.parameters if p.required or p.type is Type.role or p.name in needed
    )
    return {p.name: p.choices[0].value if p.choices else by_type[p.type] for p in required}


@pytest.mark.parametrize("name", COMMANDS)
async def test_a_command_is_for_its_audience_alone(world, name):
    who = COMMANDS[name]
    options = guesses(every_command(world)[name], world.cat, world.guild.create_role("Tier"))
    for member in who.refused:
        with pytest.raises(simcord.SetupError, match="default-member-permissions"):
            await world.run(getattr(world, member), name, **options)
    member = world.outsider if who is ANYONE else getattr(world, who.served)
    reply = await world.run(member, name, **options)
    assert name == "help" or not TURNED_AWAY.search(await everything_in(reply))


async def test_no_command_reaches_another_server(world, database):
    await world.play(world.boss, world.ben)
    for scene in scenes.imported, scenes.upload, scenes.disputed, scenes.offered, scenes.queued:
        await scene(world)
    await world.run(world.boss, "mod void", match="2", reason="Secret")
    await world.tick()
    before = stored(database)
    there = await Elsewhere().begin(world, world.boss)
    role = there.guild.create_role("Tier")
    theirs = {"ladder": "Secret", "guest": f"player:{await scenes.ann(world)}"}

    for name, command in every_command(world).items():
        options = guesses(command, there.local, role)
        aimed = {p.name: theirs[p.name] for p in command.parameters if p.name in theirs}
        for given in options | aimed, options:
            shown = await everything_in(await there.visitor.slash(there.channel, name, **given))
            assert not SECRETS.search(shown.replace("called “Secret”", "")), name
        for option in (p.name for p in command.parameters if p.autocomplete):
            for typed in "", "Sec":
                choices = await there.visitor.autocomplete(there.channel, name, option, typed)
                assert not SECRETS.search(str(choices)), name
        assert before <= stored(database), name


def entered(world, value, ids):
    match value:
        case list():
            return [getattr(world, who) for who in value]
        case tuple():
            return tuple(choice.format(**ids) for choice in value)
    return value


def scenes_for(row):
    name = name_of(row)
    templates = [row, MENUS.get(name, ""), *map(str, FORMS.get(name, {}).values())]
    return [field for _, field, _, _ in Formatter().parse("".join(templates)) if field]


async def use(world, member, channel, row, ids):
    name, custom_id = name_of(row), row.format(**ids)
    if name in MENUS:
        return await choose(world, member, channel, custom_id, MENUS[name].format(**ids))
    if name in FORMS:
        fields = {field: entered(world, value, ids) for field, value in FORMS[name].items()}
        return await submit(world, member, channel, custom_id, fields)
    return await press(world, member, channel, custom_id)


@pytest.mark.parametrize("row", COMPONENTS)
async def test_a_component_is_for_its_audience_alone(world, database, row):
    who = COMPONENTS[row]
    served = getattr(world, who.served)
    ids = {scene: await getattr(scenes, scene)(world) for scene in scenes_for(row)}
    await world.tick()
    before = stored(database)

    for member, words in who.refused.items():
        assert words in refusal(await use(world, getattr(world, member), world.channel, row, ids))
        assert stored(database) == before

    there = await Elsewhere().begin(world, served)
    for given in ids, ids | {"ladder": there.ladder}:
        reply = await use(world, there.visitor, there.channel, row, given)
        assert not SECRETS.search(await everything_in(reply))
        assert before <= stored(database)

    # The same custom id works for the right member, so it was not what was wrong above.
    for message in messages(await use(world, served, world.channel, row, ids)):
        if message.ephemeral and not (message.embeds or message.attachments):
            assert "Show its card here" in labels(message), text(message)
    if who is ANYONE:
        reply = await use(world, world.outsider, world.channel, row, ids)
        assert name_of(row) == "help" or not TURNED_AWAY.search(await everything_in(reply))
