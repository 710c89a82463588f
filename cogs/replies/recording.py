"""Recording a match outright, which moderators and referees do alike."""

from bot.ladder.core.context import Person
from bot.ladder.core.players import Guest, Picked
from bot.ladder.play import reports
from bot.ladder.staff import rulings
from bot.ladder.staff.rulings import RefereeReport, StaffReport
from bot.names import tidy
from bot.words import _
from cogs.common.call import Call
from cogs.common.card import route
from cogs.replies.forms import answers
from cogs.replies.games import answer_report
from cogs.replies.teams import Picker, picked, teams_if_needed

_COLON = "~"
"""In a date that a form's custom id carries, where a colon would part the arguments."""


class Recorder:
    def __init__(self, *, as_referee: bool) -> None:
        self.as_referee = as_referee
        self.kind = RefereeReport if as_referee else StaffReport
        self.prefix = "referee-" if as_referee else "mod-"
        self.form = "referee-teams" if as_referee else "team-record"

    async def from_command(
        self,
        call: Call,
        ladder: str | None,
        won: Person | Guest,
        lost: Person | Guest,
        draw: bool,
        score: str | None,
        date: str | None,
    ) -> None:
        pickers = [
            Picker(_("Winners"), _("Guests who won"), won),
            Picker(_("Losers"), _("Guests who lost"), lost),
        ]
        if draw:
            pickers = [
                Picker(_("One side"), _("Guests on that side"), won),
                Picker(_("The other"), _("Guests on the other"), lost),
            ]
        then, carried = route(self.form, int(draw)), tidy(date or "").replace(":", _COLON)
        async with teams_if_needed(call, then, pickers, carried, score=score):
            await self._record(call, ladder, [won], [lost], draw, score, date)

    async def from_form(self, call: Call, draw: int, ladder_id: int, date: str) -> None:
        score, when = answers(call).get("score") or None, date.replace(_COLON, ":") or None
        when = when or answers(call).get("date") or None  # Release 0.1.0's form has it as a field.
        await self._record(call, ladder_id, *picked(call), bool(draw), score, when)

    async def _record(
        self,
        call: Call,
        ladder: str | int | None,
        winners: list[Picked],
        losers: list[Picked],
        draw: bool,
        score: str | None,
        date: str | None,
    ) -> None:
        answer = await call.write(
            rulings.record, ladder, winners, losers, draw, score, date, as_referee=self.as_referee
        )
        await answer_report(call, answer, prefix=self.prefix)

    async def same_game(self, call: Call, preview_id: int, game_id: int) -> None:
        answer = await call.write(reports.same_game, preview_id, game_id, self.kind)
        await answer_report(call, answer, prefix=self.prefix, same=True)

    async def another_game(self, call: Call, preview_id: int) -> None:
        answer = await call.write(reports.another_game, preview_id, self.kind)
        await answer_report(call, answer, prefix=self.prefix)


MODERATOR, REFEREE = Recorder(as_referee=False), Recorder(as_referee=True)
