"""Files that must fit Discord's upload limit."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from bot.errors import LadderError
from bot.words import Words, _
from cogs.common.card import Upload


def fitting(filename: str, data: bytes, limit: int, otherwise: Words) -> Upload:
    """Zipped if need be, which is slow: call it off the event loop."""
    if len(data) <= limit:
        return Upload(filename, data)
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(filename, data)
    if packed.tell() > limit:
        raise LadderError(
            _("Even zipped, that file is too large for Discord. {otherwise}", otherwise=otherwise)
        )
    return Upload(f"{filename}.zip", packed.getvalue())
