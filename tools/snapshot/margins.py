"""How far later revisions may have moved a series."""

from fnmatch import fnmatchcase
from functools import cache

from . import catalogue, lists
from .places import us, world
from .series import Series

PLACE_CLASSES = ("large", "medium", "small")
_SMALL_COUNTRY = 1_500_000
_LARGE_US_PLACE = 500_000
_SMALL_US_PLACE = 20_000


@cache
def place_classes() -> dict[str, str]:
    """Class each place by how settled its statistics tend to be."""
    major = world.members("groups/OECD") | world.members("groups/G20")
    classes = {}
    for place in world.places():
        large = place.dcid in major or "Country" not in place.types
        classes[place.dcid] = _place_class(large, place.population < _SMALL_COUNTRY)
    for place in us.places():
        large = place.population >= _LARGE_US_PLACE
        classes[place.dcid] = _place_class(large, place.population < _SMALL_US_PLACE)
    return classes


def _place_class(large: bool, small: bool) -> str:
    return "large" if large else "small" if small else "medium"


@cache
def _rule(release: str, variable: str) -> dict[str, str]:
    names = catalogue.find(variable).code, variable
    return next(
        rule
        for rule in lists.rows("margins")
        if fnmatchcase(release, rule["release"])
        and any(fnmatchcase(n, pattern) for n in names for pattern in lists.items(rule["variables"]))
    )


def margin(series: Series) -> tuple[float, float]:
    """Return a share of the value, and the least margin in the series' unit."""
    cell = _rule(series.release.key, series.variable)[place_classes()[series.place]]
    percent, _, floor = cell.partition("/")
    return float(percent) / 100, float(floor or 0)
