"""The controls under a chart."""

from tests.cogs.audiences.who import ANYONE

COMPONENTS = {
    "chart-show:{ladder}:{ann}:rank:year": ANYONE,
    "chart-range:{ladder}:{ann}:rating": ANYONE,
    "chart-me:{ladder}:{ann}:rating:year": ANYONE,
}
MENUS = {"chart-range": "month"}
