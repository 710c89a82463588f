"""What a game's messages show, and which messages those are."""

from collections import Counter
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from math import inf
from typing import Literal, NamedTuple

from bot import store
from bot.brackets.model import Verdict
from bot.ladder.core import ladders, players
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.play import consent, games, recording, reminders
from bot.ladder.views.history import step_of
from bot.ladder.views.newcomers import matches_played
from bot.ladder.views.stakes import Odds, stakes
from bot.names import name_key
from bot.records.games import OPEN, TIMED, UNPLAYED, Game, GameMessage, Seat, Stance, State
from bot.records.matches import Match
from bot.records.players import Player
from bot.records.tournaments import Tournament

CANCEL_PINGS = 3
"""The ballot after which a request to cancel no longer pings anyone."""

type Asking = Literal[
    "sit", "accept", "play", "time", "timed", "cancel", "confirm", "dispute", "fix"
]


class Ask(NamedTuple):
    """What some of a game's players are called to its card for."""

    what: Asking
    version: int
    """Its ballot, or the time in question."""
    whom: list[Player]
    now: int

    @property
    def notified(self) -> list[int]:
        """Those who are away are named, but not disturbed."""
        return [p.user_id for p in self.whom if p.user_id and p.away_until <= self.now]

    @property
    def key(self) -> str:
        return f"{self.what}:{self.version}"


@dataclass(frozen=True, slots=True)
class GameView:
    game: Game
    """A copy for showing, in which namesakes are numbered and the seats have ratings."""
    ladder: Ladder
    messages: list[GameMessage]
    namesakes: list[Player]
    now: int
    announced: str | None = None
    match: Match | None = None
    odds: Odds | None = None
    also_waiting: list[Game] = field(default_factory=list)
    """Earlier reports by the same player, which can be confirmed along with this one."""
    before_replay: bool = False
    """Its ratings await a long replay, after which it should be read again."""
    voucher: Player | None = None
    """Its witness or its referee."""
    new_guests: list[Player] = field(default_factory=list)
    """Those with no record yet, whose names may be slips for known ones."""
    perhaps_meant: list[str] = field(default_factory=list)
    tournament: Tournament | None = None
    walkover: Verdict | None = None

    @property
    def is_free_for_all(self) -> bool:
        """Whether its result is a finishing order. On a ladder for tables, even a duel's is."""
        has_more_sides = len(self.game.teams) > 2
        return has_more_sides or self.ladder.settings.free_for_all

    @property
    def ask(self) -> Ask | None:
        return _ask(self.game, self.now)

    @property
    def cards(self) -> list[GameMessage]:
        """The live ones: the newest in each channel where its players look. That is one channel,
        unless they joined a queue from several."""
        channels = {seat.channel_id for seat in self.game.seats}
        newest = {m.channel_id: m for m in self.messages if m.role == "card"}
        return [card for channel, card in newest.items() if channel in channels]

    @property
    def link(self) -> str | None:
        return self.link_to(self.cards[-1]) if self.cards else None

    def link_to(self, card: GameMessage) -> str:
        return (
            f"https://discord.com/channels/{self.game.guild_id}/{card.channel_id}/{card.message_id}"
        )

    @property
    def channels_without_a_card(self) -> set[int]:
        if self.game.state not in OPEN | TIMED:
            return set()
        wanted = {seat.channel_id for seat in self.game.seats if seat.channel_id}
        return wanted - {card.channel_id for card in self.cards}

    @property
    def spent(self) -> list[GameMessage]:
        """Cards that a newer one replaces, and pings that have been answered."""
        ask, cards = self.ask, self.cards
        pings = {
            m.channel_id: m
            for m in self.messages
            if m.role == "ping" and ask and m.digest == ask.key
        }
        posted = {card.channel_id: card.message_id for card in cards}
        live = [
            ping for ping in pings.values() if ping.message_id > posted.get(ping.channel_id, inf)
        ]
        ahead = [reminder.key for reminder in reminders.of_game(self.game, self.ladder)]
        live += [m for m in self.messages if m.role == "reminder" and m.digest in ahead][-1:]
        if self.game.room_id:
            live += self.lines
        return [m for m in self.messages if m.role != "case" and m not in cards + live]

    @property
    def lines(self) -> list[GameMessage]:
        return [message for message in self.messages if message.role == "line"]

    @property
    def wants_a_room(self) -> bool:
        is_on = self.game.state is State.ACCEPTED and self.ladder.settings.match_rooms
        return is_on and self.game.room_id is None

    @property
    def owes_a_ping(self) -> bool:
        return self.ask is not None and self.ask.key != self.announced


def _ask(game: Game, now: int) -> Ask | None:
    what: Asking
    version = game.ballot
    match game.state:
        case State.GATHERING:
            what, seats = "sit", [seat for seat in game.seats if not seat.agreed]
        case State.OFFERED:
            what, seats = "accept", [seat for seat in game.members if not seat.agreed]
        case State.ACCEPTED if game.seats_that_are(Stance.FOR) and game.ballot <= CANCEL_PINGS:
            what, seats = "cancel", consent.awaited(game)
        case State.ACCEPTED if game.proposed_time:
            what, seats, version = "time", consent.may_agree_time(game), game.proposed_time
        case State.ACCEPTED if game.starts_at:
            seats = [s for s in game.members if s.player.id == game.time_proposer_id]
            what, seats, version = "timed", seats if len(game.members) > 1 else [], game.starts_at
        case State.ACCEPTED if not game.ballot:
            what, seats = "play", [seat for seat in game.seats if seat.player.id != game.acted_by]
        case State.REPORTED:
            what, seats = "confirm", consent.awaited(game)
        case State.DISPUTED:
            what, seats = (
                "dispute",
                [seat for seat in game.seats if seat.player.id == game.proposer_id],
            )
        case State.FIXING:
            what, seats = "fix", consent.awaited(game)
        case _:
            return None
    whom = [seat.player for seat in seats if seat.player.user_id]
    return Ask(what, version, whom, now) if whom else None


def brief(ctx: Context, game: Game, ladder: Ladder) -> GameView:
    """Without ratings or odds."""
    bearers, numbered = Counter(name_key(seat.player.name) for seat in game.seats), Counter[str]()
    seats, namesakes = [replace(seat) for seat in game.seats], []
    for seat in sorted(seats, key=lambda seat: seat.player.id):
        if bearers[key := name_key(seat.player.name)] > 1:
            numbered[key] += 1
            seat.player = seat.player._replace(name=f"{seat.player.name[:28]} ({numbered[key]})")
            namesakes.append(seat.player)
    messages, announced = (
        store.games.messages(ctx.db, game.id),
        store.games.announced(ctx.db, game.id),
    )
    shown = GameView(replace(game, seats=seats), ladder, messages, namesakes, ctx.now, announced)
    return _in_its_tournament(ctx, shown) if game.tournament_id else shown


def _in_its_tournament(ctx: Context, shown: GameView) -> GameView:
    game, verdict = shown.game, None
    assert game.tournament_id and game.billing
    if game.in_bracket and not (game.state in OPEN or game.number):
        given = store.tournaments.walkovers(ctx.db, game.tournament_id)
        verdict = next((one.verdict for one in given if one.fixture == game.billing.fixture), None)
    tournament = store.tournaments.get(ctx.db, ctx.guild_id, game.tournament_id)
    return replace(shown, tournament=tournament, walkover=verdict)


def view(ctx: Context, game: Game, ladder: Ladder) -> GameView:
    shown = brief(ctx, game, ladder)
    if game.number:
        voucher_id = game.witness_id or game.referee_id
        voucher = players.by_id(ctx, voucher_id) if voucher_id else None
        return _counted(ctx, replace(shown, match=recording.match_of(ctx, game), voucher=voucher))
    guests = [seat.player for seat in game.seats if seat.player.is_guest]
    new = [guest for guest in guests if not store.guests.a_ladder_of(ctx.db, guest.id)]
    if new:
        shown = replace(shown, new_guests=new, perhaps_meant=_known_guests_like(ctx, game, new))
    if game.state in UNPLAYED:
        for seat in shown.game.seats:
            standing = players.live_standing(ctx, ladder, seat.player)
            seat.rating, seat.rd = standing.rating, standing.rd
            if not (standing.experience or seat.player.is_guest):
                seat.debut = not matches_played(ctx, ladder, seat.player)
        if len(game.teams) < 2:
            return shown
        return replace(shown, odds=stakes(ctx, ladder, game.sides, game.chances))
    if game.state is State.REPORTED:
        return replace(shown, also_waiting=also_waiting(ctx, game))
    return shown


def _known_guests_like(ctx: Context, game: Game, new: list[Player]) -> list[str]:
    regulars = store.games.latest_guests(ctx.db, ctx.guild_id, game.ladder_id)
    known = {name_key(guest.name): guest.name for guest in regulars if not game.seat_of(guest.id)}
    return [known[key] for one in new for key in get_close_matches(name_key(one.name), known, 1)]


def _counted(ctx: Context, shown: GameView) -> GameView:
    """Figures that were dropped, or that a replay may have changed, are worked out afresh."""
    game, ladder, match = shown.game, shown.ladder, shown.match
    assert match
    if game.amended_by:  # Even with the same figures, the ranks and peaks around it may differ.
        for seat in game.seats:
            seat.milestones = None
    replayed = game.amended_by == "replay"
    unsure = [seat for seat in game.seats if not match.void and (replayed or seat.rating is None)]
    if unsure and (ladder.row.stale or ladder.id in ctx.unrepaired):
        return replace(shown, before_replay=True)
    as_counted = [_figures(seat) for seat in unsure]
    for seat in unsure:
        step = step_of(ctx, ladder, seat.player.id, match)
        seat.rating_before, seat.rating, seat.rd = step.before, step.after, step.rd
    if replayed and all(
        was in (None, _figures(seat)) for was, seat in zip(as_counted, unsure, strict=True)
    ):
        game.amended_by = None
    elif replayed:
        for seat in unsure:
            seat.rank = None
    return shown


def _figures(seat: Seat) -> tuple[int, int] | None:
    if seat.rating_before is None or seat.rating is None:
        return None
    return round(seat.rating_before), round(seat.rating)


def also_waiting(ctx: Context, game: Game) -> list[Game]:
    others = games.unconfirmed_like(ctx, game)
    return [
        other for other in others if other.id < game.id and other.proposer_id == game.proposer_id
    ]


def show(ctx: Context, game_id: int) -> GameView:
    return view(ctx, *games.load(ctx, game_id))


def if_still_there(ctx: Context, game_id: int) -> GameView | None:
    game = store.games.get(ctx.db, ctx.guild_id, game_id)
    return view(ctx, game, ladders.find(ctx, game.ladder_id)) if game else None


def mine(ctx: Context) -> list[GameView]:
    caller = players.me(ctx)
    theirs = store.games.open_for(ctx.db, ctx.guild_id, caller.id) if caller else []
    current = (game for game in theirs if game.state not in TIMED or game.deadline > ctx.now)
    return [brief(ctx, game, ladders.find(ctx, game.ladder_id)) for game in current]


def to_repost(ctx: Context, game_id: int) -> GameView:
    game, ladder = games.load(ctx, game_id)
    games.own_seat(ctx, game)
    return view(ctx, game, ladder)
