"""The weekly recap, and a season's podium."""

from collections.abc import Iterator

from bot.ladder.core.ladders import Ladder
from bot.ladder.core.notices import SeasonOver, WeekEnded
from bot.ladder.upkeep.announcements import Podium
from bot.ladder.views.recaps import Recap
from bot.words import Message, _, joined, ngettext
from cogs.cards.board import entry
from cogs.cards.odds import chance_to_win
from cogs.cards.placings import some_names
from cogs.cards.staff import move_line
from cogs.common import text
from cogs.common.card import AMBER, GREY, Card, button, embed, route, with_sections
from cogs.common.text import GAP, Text, lines, name, when

SECTION_LENGTH = 900


def recap_card(recap: Recap) -> Card:
    # A message has only one plural, so the second count is a message of its own.
    played = ngettext(
        "{count:,} match by {players} in the week to {date}.",
        "{count:,} matches by {players} in the week to {date}.",
        recap.matches,
        players=ngettext("{count:,} player", "{count:,} players", recap.players),
        date=when(recap.ended, "D"),
    )
    since = None
    if recap.new_season:
        since = _("Counted from the start of season {season}.", season=recap.new_season)
    top = (entry(recap.ladder.settings, row) for row in recap.top)
    card = embed(_week_title(recap.ladder), lines(played, since, GAP, *top))
    busiest = (
        joined(" ", name(player), ngettext("{count:,} match", "{count:,} matches", matches))
        for player, matches in recap.busiest
    )
    card.url = recap.ladder.link()
    with_sections(
        card,
        (_("📈 Climbers"), text.fitted(map(move_line, recap.climbers), SECTION_LENGTH)),
        (_("⚡ Biggest upset"), text.fitted(_upsets(recap), SECTION_LENGTH)),
        (_("🔥 Most active"), text.fitted(busiest, SECTION_LENGTH)),
        (_("✅ Newly established"), text.fitted(map(name, recap.established), SECTION_LENGTH)),
    )
    return Card(card)


def _week_title(ladder: Ladder) -> Message:
    return _("{ladder}: the week", ladder=ladder.name)


def _season_title(ladder: Ladder, season: int) -> Message:
    return _("🏆 {ladder}: season {season}", ladder=ladder.name, season=season)


def retracted_card(ladder: Ladder, topic: WeekEnded | SeasonOver) -> Card:
    if isinstance(topic, SeasonOver):
        resumed = _("This season was resumed, so its podium no longer stands.")
        return Card(embed(_season_title(ladder, topic.season), resumed, GREY))
    empty = _("No match from the week to {date} counts any more.", date=when(topic.at, "D"))
    return Card(embed(_week_title(ladder), empty, GREY))


def _upsets(recap: Recap) -> Iterator[Text]:
    if not (upset := recap.upset):
        return
    facts = {
        "winners": some_names(upset.winners),
        "chance": chance_to_win(upset.chances, upset.side),
    }
    if (sides := len(upset.chances)) > 2:
        yield _("{winners} won a table of {sides}, with a {chance} chance", sides=sides, **facts)
    else:
        losers = some_names(upset.losers)
        yield _("{winners} beat {losers}, with a {chance} chance", losers=losers, **facts)


def podium_card(ladder: Ladder, podium: Podium) -> Card:
    body = lines(
        lines(*(entry(ladder.settings, row) for row in podium.top)) or _("Nobody was ranked."),
        GAP,
        _("Season {season} has begun.", season=podium.season + 1),
        _("Tier roles are taken back, until players are placed again.")
        if podium.takes_roles
        else None,
    )
    title = _season_title(ladder, podium.season)
    final = button(_("Final standings"), route("board", ladder.id, podium.season, 1))
    return Card(embed(title, body, AMBER), [[final]])
