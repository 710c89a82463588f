"""/help: the commands, and why ratings move as they do."""

from collections.abc import Iterator

from discord import app_commands

from bot.app import LadderBot
from bot.ladder.views.features import Features, in_use
from bot.translator import DESCRIPTION
from bot.words import Words, _, pgettext, spoken
from cogs.common.call import Call, Interaction
from cogs.common.card import Card, button, embed, route
from cogs.common.cog import LadderCog, component
from cogs.common.router import Audience
from cogs.common.text import GAP, Markup, Text, lines, paragraphs

PLAYING = _(
    "1. **/challenge** someone, and they tap **Accept**.\n"
    "2. Play.\n"
    "3. Tap **I won** or **I lost**. A loss counts at once; a win, when it's confirmed.\n"
    "\n"
    "Already played? **/report** it. There's no signing up, and ignoring a challenge "
    "costs nothing."
)

RATINGS = (
    _(
        "**Your rating** is the ladder's best guess at your skill. **RD**, the number after "
        "±, is how unsure that guess is. Playing shrinks it, and weeks off let it grow."
    ),
    _(
        "**Surprises move you most.** Beating someone stronger earns a lot, and beating "
        "someone weaker earns little."
    ),
    _(
        "**New players move fast.** With a high RD, one game can be worth over 100 points; "
        "once you're settled, about 10. A `?` marks a rating that is still provisional. Games"
        " against such players count for less, since nobody knows yet how good they are."
    ),
    _(
        "**A week is weighed as a whole,** against everyone's ratings as it began. Your live "
        "rating is what you'd get if it closed now, so the close brings no surprise."
    ),
    _(
        "**The board sorts by score,** which is rating − 2 × RD: a level that you have very "
        "likely reached. Time off never lowers your rating, but it does wear down your score,"
        " and after a long break you are unranked until you play again."
    ),
    _(
        "**Play different people.** Until you have met three, your score can't pass the"
        " starting rating."
    ),
    _("Tap **Why?** on any of your results to see all this with your own numbers."),
)

TABLES = (
    _(
        "1. **/table** opens a table, and the others tap **Join**. Or let **/queue** fill one.\n"
        "2. Play.\n"
        "3. Anyone at the table taps **Result**, then the names in finishing order. Points will do"
        " too, or only the winner.\n"
        "4. It counts once over half of you agree. **Again** starts the next game."
    ),
    _("### What it does to ratings"),
    _(
        "**You are rated against everyone at the table:** you beat those below you, and lost to"
        " those above. A table of 4 is worth 1.8 duels, and a race of 12 is worth 2.5."
    ),
    _("**Those who don't finish** share last place, and aren't compared with each other."),
)

GUESTS = (
    _(
        "**A guest** is someone who plays with you but isn't on Discord. Type their name in the"
        " `guest` option of **/report**, or add them to a **/table**. Use the same name each time,"
        " and they keep one rating."
    ),
    _(
        "**A result with a guest takes a second word:** another member's, or a referee's. If you"
        " were the only member in the game, ask someone who saw it to tap **Confirm**."
    ),
    _("**If a guest joins the server,** they can **/claim** their record."),
)


def _topics(features: Features) -> Iterator[tuple[str, Words]]:
    yield "Playing", pgettext("help topic", "Playing")
    if features.tables:
        yield "Tables", _("Tables")
    if features.guests:
        yield "Guests", _("Guests")
    yield "Ratings", _("Ratings")
    yield "Staff", _("Staff")


def _listing(bot: LadderBot, *, staff: bool) -> list[Text]:
    """By their English names, as in every message. Those work in any language."""
    catalogue = spoken().catalogue
    return [
        Markup(
            f"**/{command.qualified_name}** {catalogue.pgettext(DESCRIPTION, command.description)}"
        )
        for command in bot.tree.walk_commands()
        if isinstance(command, app_commands.Command) and bool(command.parent) == staff
    ]


def help_card(bot: LadderBot, features: Features, topic: str) -> Card:
    match topic:
        case "Tables":
            page = embed(_("How to play a free-for-all"), paragraphs(*TABLES))
        case "Guests":
            page = embed(_("Playing with guests"), paragraphs(*GUESTS))
        case "Ratings":
            page = embed(_("Why ratings move as they do"), paragraphs(*RATINGS))
        case "Staff":
            page = embed(_("For moderators and organisers"), lines(*_listing(bot, staff=True)))
        case _:
            body = lines(PLAYING, GAP, *_listing(bot, staff=False))
            named = _("Discord lists the commands under translated names. These work too.")
            page = embed(_("How to play"), body, footer=None if spoken().code == "en" else named)
    row = [button(label, route("help", key), off=key == topic) for key, label in _topics(features)]
    return Card(page, [row])


class Help(LadderCog):
    @app_commands.command(name="help")
    async def show_help(self, interaction: Interaction) -> None:
        """Explain the commands, and why ratings move as they do."""
        call = Call(interaction, private=True)
        features = await call.read(in_use)
        await call.send(
            help_card(call.bot, features, "Tables" if features.tables_here else "Playing")
        )

    @component("help", Audience.EVERYONE)
    async def turn_help(self, call: Call, topic: str) -> None:
        await call.update(help_card(call.bot, await call.read(in_use), topic))


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Help(bot))
