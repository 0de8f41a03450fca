"""How far later revisions may have moved a series."""

from fnmatch import fnmatchcase
from functools import cache

from . import catalogue, lists
from .places import us, world
from .places.place import Place
from .series import Series

PLACE_CLASSES = ("settled", "large", "medium", "small")
_SMALL_COUNTRY = 1_500_000
_LARGE_US_PLACE = 500_000
_SMALL_US_PLACE = 20_000


@cache
def place_classes() -> dict[str, str]:
    """Class each place by how settled its statistics tend to be."""
    abroad = {place.dcid: _world_class(place) for place in world.places()}
    return abroad | {place.dcid: _us_class(place) for place in us.places()}


def _world_class(place: Place) -> str:
    oecd = world.members("groups/OECD")
    if place.dcid in oecd & world.members("groups/WB.IncomeGroup.High"):
        return "settled"
    if place.dcid in oecd | world.members("groups/G20") or "Country" not in place.types:
        return "large"
    return "small" if place.population < _SMALL_COUNTRY else "medium"


def _us_class(place: Place) -> str:
    if "State" in place.types:
        return "settled"
    if place.population >= _LARGE_US_PLACE:
        return "large"
    return "small" if place.population < _SMALL_US_PLACE else "medium"


def _fits(cell: str, *names: str) -> bool:
    return any(fnmatchcase(name, pattern) for name in names for pattern in lists.items(cell))


@cache
def _rows_for(list_name: str, release: str, variable: str) -> list[dict[str, str]]:
    code = catalogue.find(variable).code
    return [
        row
        for row in lists.rows(list_name)
        if _fits(row["release"], release) and _fits(row["variables"], code, variable)
    ]


def rule_for(release: str, variable: str) -> dict[str, str]:
    """Return the first row of lists/margins.psv that matches."""
    return _rows_for("margins", release, variable)[0]


def left_out(series: Series) -> bool:
    """Tell whether a series is outdated beyond any margin."""
    rows = _rows_for("left_out", series.release.key, series.variable)
    return any(_fits(row["places"], series.place, place_classes()[series.place]) for row in rows)


def margin(series: Series) -> tuple[float, float]:
    """Return a share of the value, and the least margin in the series' unit."""
    cell = rule_for(series.release.key, series.variable)[place_classes()[series.place]]
    percent, _, floor = cell.partition("/")
    return float(percent) / 100, float(floor or 0)
