"""/help: the commands, and why ratings move as they do."""

from discord import app_commands

from bot.app import LadderBot
from cogs.common.call import Call
from cogs.common.card import Card, button, embed, route
from cogs.common.commands import action, add_commands, slash
from cogs.common.text import GAP, lines, paragraphs

PLAYING = """\
1. **/challenge** someone, and they tap **Accept**.
2. Play.
3. Tap **I won** or **I lost**. A loss counts at once; a win, when it's confirmed.

Already played? **/report** it. There's no signing up, and ignoring a challenge costs nothing."""

RATINGS = """\
**Your rating** is the ladder's best guess at your skill. **RD**, the number after ±, is how \
unsure that guess is. Playing shrinks it, and weeks off let it grow.

**Surprises move you most.** Beating someone stronger earns a lot, and beating someone weaker \
earns little.

**New players move fast.** With a high RD, one game can be worth over 100 points; once you're \
settled, about 10. A `?` marks a rating that is still provisional. Games against such players \
count for less, since nobody knows yet how good they are.

**A week is weighed as a whole,** against everyone's ratings as it began. Your live rating is \
what you'd get if it closed now, so the close brings no surprise.

**The board sorts by score,** which is rating − 2 × RD: a level that you have very likely \
reached. Time off never lowers your rating, but it does wear down your score, and after a long \
break you are unranked until you play again.

Tap **Why?** on any of your results to see all this with your own numbers."""

TOPICS = "Playing", "Ratings", "Staff"


def help_card(bot: LadderBot, topic: str) -> Card:
    commands = [c for c in bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    listing = [
        f"**/{command.qualified_name}** {command.description}"
        for command in commands
        if bool(command.parent) == (topic == "Staff")
    ]
    title, body = {
        "Playing": ("How to play", lines(PLAYING, GAP, *listing)),
        "Ratings": ("Why ratings move as they do", paragraphs(RATINGS)),
        "Staff": ("For moderators and organisers", lines(*listing)),
    }[topic]
    row = [button(other, route("help", other), off=other == topic) for other in TOPICS]
    return Card(embed(title, body), [row])


@slash("help", private=True)
async def show_help(call: Call) -> None:
    """Explain the commands, and why ratings move as they do."""
    await call.send(help_card(call.bot, "Playing"))


@action("help")
async def turn_help(call: Call, topic: str) -> None:
    await call.update(help_card(call.bot, topic))


async def setup(bot: LadderBot) -> None:
    add_commands(bot, show_help)
