"""A player's profile."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from bot.ladder.views.next_step import Climb
from bot.ladder.views.profiles import LONGEST_STREAK, RECENT_MATCHES, Profile
from bot.records import phrases
from bot.records.matches import DRAW, LOSS, WIN
from bot.records.phrases import LETTERS
from bot.words import Message, _, joined, ngettext
from cogs.cards import glossary, links
from cogs.cards.board import movement, record_on, why_held
from cogs.cards.next_step import challenge_buttons, next_step_line
from cogs.cards.placings import some_names
from cogs.common import text
from cogs.common.card import Card, button, embed, route, with_sections
from cogs.common.text import GAP, MEDALS, UNDER, Markup, Text, dotted, escape, lines, md, name, when

FIELD_LENGTH = 1024


def form(results: Sequence[float]) -> Markup:
    """Given newest first, shown oldest first."""
    letters = joined(" ", *(LETTERS[result] for result in reversed(results)))
    return md(t"`{letters}`")


def _notes(profile: Profile) -> Iterator[Message]:
    weeks, rd = profile.idle or (0, 0)
    if weeks >= 2 and round(profile.live.rd) > round(rd):
        yield ngettext(
            "In {count:,} week without a match, RD has grown from {before:.0f} to {now:.0f}."
            " Playing brings it down again.",
            "In {count:,} weeks without a match, RD has grown from {before:.0f} to {now:.0f}."
            " Playing brings it down again.",
            weeks,
            before=rd,
            now=profile.live.rd,
        )
    to_play = profile.ladder.settings.placement_matches - profile.live.experience
    if profile.has_tiers and profile.live.to_meet:
        yield ngettext(
            "To earn a tier role, play {count:,} new opponent.",
            "To earn a tier role, play {count:,} new opponents.",
            profile.live.to_meet,
        )
    elif profile.has_tiers and to_play > 0:
        yield ngettext(
            "To earn a tier role, play {count:,} more match.",
            "To earn a tier role, play {count:,} more matches.",
            to_play,
        )
    if profile.games_to_settle:
        yield ngettext(
            "Provisional: about {count:,} more close game should settle this rating.",
            "Provisional: about {count:,} more close games should settle this rating.",
            profile.games_to_settle,
        )


def _place(profile: Profile) -> Text:
    live = profile.live
    if live.rank:
        place = _("Rank **{rank:,}** of {players:,}", rank=live.rank, players=profile.board_size)
        moved = movement(live)
        return md(t"{place} ({moved})") if moved else place
    if live.player.banned:
        return _("Off the board: banned")
    if live.player.absent:
        return _("Off the board: left the server")
    if profile.benched:
        return _("Unranked: left challenges unanswered")
    if profile.was_reset:
        return _("Unranked: no match since the ratings were reset")
    return ngettext(
        "Unranked: no match in {count:,} week",
        "Unranked: no match in {count:,} weeks",
        profile.ladder.settings.inactive_weeks,
    )


def _streak(result: float, length: int) -> Message:
    if length == LONGEST_STREAK:
        return {
            WIN: ngettext("{count:,} win or more", "{count:,} wins or more", length),
            DRAW: ngettext("{count:,} draw or more", "{count:,} draws or more", length),
            LOSS: ngettext("{count:,} loss or more", "{count:,} losses or more", length),
        }[result]
    return {
        WIN: ngettext("{count:,} win", "{count:,} wins", length),
        DRAW: ngettext("{count:,} draw", "{count:,} draws", length),
        LOSS: ngettext("{count:,} loss", "{count:,} losses", length),
    }[result]


def _average_place(profile: Profile) -> Message:
    place, sides = (round(fmean(column), 1) for column in zip(*profile.finishes, strict=True))
    if len(profile.finishes) == profile.live.games == profile.career_games:
        return _("{place:.1f} of {sides:g}", place=place, sides=sides)
    return ngettext(
        "{place:.1f} of {sides:g}, in the last {count:,} match",
        "{place:.1f} of {sides:g}, in the last {count:,} matches",
        len(profile.finishes),
        place=place,
        sides=sides,
    )


def _facts(profile: Profile) -> Iterator[tuple[Message, Text]]:
    """Each is a label and its value."""
    live, settings = profile.live, profile.ladder.settings
    record = record_on(settings, live.wins, live.losses, live.draws)
    if profile.career_games > live.games:
        record = ngettext(
            "{record} this season, {count:,} matches in all",
            "{record} this season, {count:,} matches in all",
            profile.career_games,
            record=record,
        )
    yield _("Record"), record
    if profile.finishes:
        yield _("Average place"), _average_place(profile)
    if profile.streak:
        yield _("Streak"), _streak(profile.form[0], profile.streak)
    if latest := profile.finishes[: len(profile.form)]:
        places = joined(" ", *(one.place for one in reversed(latest)))
        yield _("Form"), _("{results} latest", results=md(t"`{places}`"))
    elif profile.form:
        yield _("Form"), _("{results} latest", results=form(profile.form))
    if titles := profile.titles:
        listed = [md(t"{UNDER}{MEDALS[title.place]} {title.tournament}") for title in titles[:5]]
        more = md(t"{UNDER}{phrases.and_more(len(titles) - 5)}") if len(titles) > 5 else None
        yield _("Titles"), joined("", *listed, more)
    if profile.partners:
        partners = (
            md(t"{UNDER}{mate.name} {record_on(settings, had[WIN], had[LOSS], had[DRAW])}")
            for mate, had in profile.partners
        )
        yield _("Best partners"), joined("", *partners)
    if best := profile.best:
        close = _("{rating:.0f}, on {date}", rating=best.rating, date=when(best.time, "D"))
        yield _("Best weekly close"), close


def _highlights(profile: Profile) -> Iterator[Text]:
    if win := profile.best_win:
        yield _(
            "Best win: over {opponents}, rated {rating}",
            opponents=some_names(win.beaten, 3),
            rating=text.rating(win.rating, win.rd, profile.ladder.settings.team_size),
        )
    if rival := profile.rival:
        record = phrases.record(rival.record[WIN], rival.record[LOSS], rival.record[DRAW])
        yield _("Closest rival: {name}, {record}", name=name(rival.player), record=record)


def _sections(profile: Profile) -> Iterator[tuple[Text, Text]]:
    """Fields, since on a phone the description is narrowed by the avatar beside it."""
    facts = (md(t"**{label}** {value}") for label, value in _facts(profile))
    yield GAP, text.fitted(facts, FIELD_LENGTH)
    span = _("Highlights")
    if profile.career_games > RECENT_MATCHES:
        span = ngettext("In the last {count} match", "In the last {count} matches", RECENT_MATCHES)
    yield span, lines(*_highlights(profile))
    yield GAP, lines(*_notes(profile))


def profile_card(profile: Profile, avatar: str | None = None) -> Card:
    ladder, live, step, away = profile.ladder, profile.live, profile.next_step, profile.away_until
    roles = [text.role(tier.role_id) for tier in profile.tiers]
    body = lines(
        md(t"## {text.rating(live.rating, live.rd, live.team_size)} ± {live.shown_rd:g}"),
        dotted(_place(profile), _("score {score:.0f}", score=live.score), why_held(live)),
        joined(" ", *roles) if roles else None,
        _("Away until {date}", date=when(away, "D")) if away else None,
        md(t"🎯 {next_step_line(step)}") if step else None,
    )
    row = [
        button(_("History"), route("history-of", ladder.id, live.player.id)),
        button(_("Chart"), route("chart-of", ladder.id, live.player.id)),
        button(_("Details"), route("details-of", ladder.id, live.player.id)),
    ]
    if live.player.is_guest:
        row.append(button(_("This is me"), route("claim", live.player.id)))
    key = glossary.in_full(has_mark=live.provisional) if profile.for_newcomer else None
    footer = joined(" · ", ladder.name, key or _("live rating ± RD"))
    rows = [challenge_buttons(ladder.id, step), row] if isinstance(step, Climb) else [row]
    card = embed(escape(live.player.name), body, footer=footer).set_thumbnail(url=avatar)
    card.url = links.to_player(ladder, live.player)
    return Card(with_sections(card, *_sections(profile)), rows)


def details_card(profile: Profile) -> Card:
    """The figures behind a rating, each with what it means."""
    live, last_close = profile.live, None
    if closed := profile.last_close:
        last_close = _(
            "**Last close** {rating:.0f} ± {rd:.0f} ({change} since)",
            rating=closed.rating,
            rd=closed.rd,
            change=text.change(closed.rating, live.rating),
        )
    rating = text.rating(live.rating, live.rd, live.team_size)
    score = dotted(_("**Score** {score:.0f}", score=live.score), why_held(live))
    body = text.paragraphs(
        lines(
            _("**Rating** {rating} ± {rd:g}", rating=rating, rd=live.shown_rd),
            joined(" ", glossary.RD, glossary.PROVISIONAL if live.provisional else None),
        ),
        lines(score, glossary.SCORE),
        lines(
            _("**Volatility** {volatility:.4f}", volatility=live.volatility),
            _("How erratic the results have been. The higher it is, the faster RD grows."),
        ),
        last_close,
    )
    title = _("{player}'s rating", player=live.player.name)
    return Card(embed(title, body, footer=joined("", profile.ladder.name)))
