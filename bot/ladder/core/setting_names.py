"""What each setting is called, and the section of the settings card that it is in."""

from typing import NamedTuple

from bot.words import Words, _


class Setting(NamedTuple):
    section: str
    label: Words
    """Within a sentence."""
    title: Words
    """On its own. A form has room for 45 characters."""
    zero: Words | None = None
    """What 0 means, where it turns a rule off."""


SECTIONS = {
    "matches": _("Matches"),
    "challenges": _("Challenges and reminders"),
    "queue": _("Queue"),
    "week": _("Week and inactivity"),
    "ratings": _("Ratings"),
    "channels": _("Channels and language"),
    "roles": _("Who plays and referees"),
}
"""Each has room for five settings that are typed, five switches, and two channels or roles."""

SETTINGS = {
    "team_size": Setting("matches", _("team size"), _("The team size")),
    "smallest_table": Setting("matches", _("smallest table"), _("The smallest table")),
    "largest_table": Setting("matches", _("largest table"), _("The largest table")),
    "best_of": Setting("matches", _("best of"), _("The games in a series")),
    "confirm_hours": Setting("matches", _("confirm hours"), _("The hours to answer a report")),
    "allow_draws": Setting("matches", _("allow draws"), _("Draws")),
    "low_points_win": Setting("matches", _("low points win"), _("Low points win")),
    "match_rooms": Setting("matches", _("match rooms"), _("A thread per match")),
    "challenge_hours": Setting(
        "challenges", _("challenge hours"), _("The hours to accept a challenge")
    ),
    "challenge_reach": Setting(
        "challenges", _("challenge reach"), _("The places up that one may challenge"), _("any")
    ),
    "rematch_hours": Setting(
        "challenges", _("rematch hours"), _("The hours before a rematch"), _("no pause")
    ),
    "ignore_limit": Setting(
        "challenges",
        _("ignore limit"),
        _("The challenges that one may ignore in a row"),
        _("no limit"),
    ),
    "match_times": Setting("challenges", _("match times"), _("Time button")),
    "reminders": Setting("challenges", _("reminders"), _("Reminders")),
    "queue_minutes": Setting(
        "queue", _("queue minutes"), _("The minutes that a place in the queue lasts")
    ),
    "ready_minutes": Setting("queue", _("ready minutes"), _("The minutes to answer a ready check")),
    "table_wait_minutes": Setting(
        "queue", _("table wait minutes"), _("The minutes before a smaller table starts")
    ),
    "queue_role": Setting("queue", _("the queue's role"), _("The opt-in role to ping")),
    "turn_day": Setting("week", _("turn day"), _("The week's first day")),
    "turn_hour": Setting("week", _("turn hour"), _("The hour at which the week turns")),
    "time_zone": Setting("week", _("time zone"), _("The time zone")),
    "inactive_weeks": Setting(
        "week", _("inactive weeks"), _("The weeks until a player is inactive")
    ),
    "away_weeks": Setting("week", _("away weeks"), _("The weeks for which /away holds a rank")),
    "start_rating": Setting("ratings", _("start rating"), _("The starting rating")),
    "start_rd": Setting("ratings", _("start RD"), _("The starting RD")),
    "start_volatility": Setting("ratings", _("start volatility"), _("The starting volatility")),
    "tau": Setting("ratings", _("tau"), _("Tau")),
    "placement_matches": Setting(
        "ratings", _("placement matches"), _("The matches before a tier role")
    ),
    "announcements_channel": Setting(
        "channels", _("the announcements channel"), _("Where recaps and podiums go")
    ),
    "moderators_channel": Setting(
        "channels", _("the moderators channel"), _("Where disputes and warnings go")
    ),
    "language": Setting("channels", _("language"), _("The language of public cards and pages")),
    "weekly_recap": Setting("channels", _("weekly recap"), _("Weekly recap")),
    "player_role": Setting("roles", _("the role needed to play"), _("The role needed to play")),
    "referee_role": Setting(
        "roles", _("the referee role"), _("The role that records results outright")
    ),
}
