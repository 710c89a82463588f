"""The names and descriptions of commands, in each member's own Discord language."""

from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation as Place

from bot.words import language, nearest

CONTEXTS = {
    Place.command_name: "command",
    Place.group_name: "command",
    Place.parameter_name: "option",
    Place.choice_name: "choice",
}
"""A name has rules of its own, so it is kept apart from the same word in a sentence."""
DESCRIPTION = "description"


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        catalogue = language(nearest(locale.value)).catalogue
        text = catalogue.pgettext(CONTEXTS.get(context.location, DESCRIPTION), string.message)
        return None if text == string.message else text
