"""The choices on a set-up card, and making a ladder match them."""

from dataclasses import dataclass, replace
from typing import Any

from bot import store
from bot.ladder.core import events, ladders, log, previews
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.previews import Pending, Preview
from bot.ladder.core.settings import LadderSettings, differences
from bot.ladder.staff import presets, set_up
from bot.ladder.staff.presets import PRESETS, UsualTier
from bot.records.panels import PanelKind
from bot.words import Code, Words, _, joined


class Draft(Pending, kind="set-up"):
    ladder: int | None = None
    """None in a server that had none."""
    preset: str | None = None
    """None keeps the rules as they are."""
    channel: int | None = None
    time_zone: str
    language: Code = "en"
    board: bool = False
    tiers: bool = False
    results_given_up: tuple[int, ...] = ()

    @property
    def changes(self) -> dict[str, Any]:
        rules = presets.rules_of(self.preset) if self.preset else {}
        return rules | {"time_zone": self.time_zone, "language": self.language}

    @property
    def panels(self) -> list[PanelKind]:
        wanted: list[PanelKind] = ["board"] if self.board else []
        if self.preset and PRESETS[self.preset].queue_panel:
            wanted.append("queue")
        return wanted


@dataclass(frozen=True, slots=True)
class OpenDraft:
    id: int
    draft: Draft
    ladder: Ladder | None


@dataclass(frozen=True, slots=True)
class Applied:
    draft: Draft
    ladder: Ladder
    done: list[Words]


def _ladder_of(ctx: Context, which: str | int | None) -> Ladder | None:
    if which is None and not ladders.every(ctx):
        return None
    return ladders.unarchived(ladders.find(ctx, which))


def begin(
    ctx: Context, which: str | None, channel_id: int | None, zone: str, language: Code
) -> OpenDraft:
    """For a ladder that exists, the draft starts as one that changes nothing."""
    if ladder := _ladder_of(ctx, which):
        zone, language = ladder.settings.time_zone, ladder.language
        draft = Draft(
            ladder=ladder.id, channel=ladder.row.channel_id, time_zone=zone, language=language
        )
    else:
        store.guilds.ensure(ctx.db, ctx.guild_id)
        draft = Draft(
            preset="duels", channel=channel_id, time_zone=zone, language=language, board=True
        )
    return OpenDraft(previews.keep(ctx, draft), draft, ladder)


def opened(ctx: Context, draft_id: int) -> OpenDraft:
    draft = previews.kept(ctx, draft_id, Draft)
    return OpenDraft(draft_id, draft, _ladder_of(ctx, draft.ladder))


def revise(ctx: Context, draft_id: int, choices: dict[str, Any]) -> OpenDraft:
    draft = previews.kept(ctx, draft_id, Draft).model_copy(update=choices)
    zone = LadderSettings().changed(draft.changes).time_zone
    draft = draft.model_copy(update={"time_zone": zone})
    store.previews.set_details(ctx.db, draft_id, draft.model_dump_json())
    return opened(ctx, draft_id)


def missing_panels(ctx: Context, ladder_id: int, draft: Draft) -> list[PanelKind]:
    posted = {panel.kind for panel in store.panels.panels(ctx.db, ladder_id)}
    return [kind for kind in draft.panels if kind not in posted]


def missing_tiers(ctx: Context, ladder_id: int) -> list[UsualTier]:
    """None are missing from a ladder that has tiers of its own."""
    ladder = ladders.stored(ctx, ladder_id)
    usual = {
        (tier.top is not None, tier.top or tier.rating): tier
        for tier in presets.usual_tiers(ladder.name, ladder.settings)
    }
    held = {(tier.by_rank, tier.threshold) for tier in store.tiers.of_ladder(ctx.db, ladder_id)}
    if not held <= usual.keys():
        return []
    return [tier for key, tier in usual.items() if key not in held]


def preview(ctx: Context, draft_id: int, channel_name: str | None) -> tuple[Preview, list[int]]:
    """With the games whose unconfirmed results it warns of. It has no details if nothing is new."""
    draft = previews.kept(ctx, draft_id, Draft)
    ladder = ladders.unarchived(ladders.find(ctx, draft.ladder))
    details: list[Words] = []
    if channel_name and draft.channel != ladder.row.channel_id:
        details.append(_("Its channel becomes #{name}.", name=channel_name))
        details += [
            _("That unties “{other}” from it.", other=other.name)
            for other in ladders.every(ctx)
            if other.row.channel_id == draft.channel
        ]
    for kind in missing_panels(ctx, ladder.id, draft):
        details.append(_("I post a live board.") if kind == "board" else _("I post a queue panel."))
    if draft.tiers and (tiers := missing_tiers(ctx, ladder.id)):
        names = joined(", ", *(tier.name for tier in tiers))
        details.append(_("I make these roles: {names}.", names=names))
    question = _("Set {ladder} up like this? Its recorded matches stay.", ladder=ladder.name)
    if not differences(ladder.settings, ladder.settings.changed(draft.changes)):
        return Preview(question, details), []
    pending = set_up.to_preview(ctx, ladder.id, draft.changes) or set_up.Reconfigure(
        ladder=ladder.id, changes=draft.changes
    )
    shown = pending.preview(ctx)
    shown = replace(shown, question=question, details=[*details, *shown.details])
    return shown, [*pending.results_given_up]


def apply(ctx: Context, draft_id: int, channel_name: str | None, *, agreed: bool) -> Applied | None:
    """None if there is a ladder, which is only changed once its preview is agreed to."""
    current = opened(ctx, draft_id)
    draft, ladder = current.draft, current.ladder
    if ladder and not agreed:
        return None
    previews.discard(ctx, draft_id)
    done: list[Words] = []
    if not ladder:
        ladder = ladders.create(ctx, ladders.DEFAULT_NAME, LadderSettings().changed(draft.changes))
        created = log.note(ctx, events.LadderCreated(ladder=ladder.name))
        done.append(joined(". ", created.what, set_up.how_it_is_played(ladder.settings)))
    elif differences(ladder.settings, ladder.settings.changed(draft.changes)):
        done.append(set_up.configure(ctx, ladder.id, draft.changes, draft.results_given_up).what)
    if channel_name and draft.channel != ladder.row.channel_id:
        done.append(set_up.tie(ctx, ladder.id, draft.channel, channel_name).what)
    return Applied(draft, ladders.stored(ctx, ladder.id), done)


def keep_the_rest(ctx: Context, applied: Applied) -> int:
    """For another try at what Discord refused."""
    return previews.keep(ctx, applied.draft.model_copy(update={"ladder": applied.ladder.id}))


def take_the_rest(ctx: Context, draft_id: int) -> Applied:
    """It changes no setting, as someone may have edited them since."""
    draft = previews.take(ctx, draft_id, Draft)
    return Applied(draft, ladders.playable(ctx, draft.ladder), [])
