"""GeoNames' countries and towns."""

from functools import cache
from typing import Any

from ..packages import GEONAMES


@cache
def countries() -> list[dict[str, Any]]:
    """Return today's countries and territories. Antarctica counts as a continent."""
    left_out = {"ANT", "ATA", "SCG"}
    return [c for c in GEONAMES.json("data/countries.json").values() if c["iso3"] not in left_out]


@cache
def towns() -> list[dict[str, Any]]:
    """Return every town of 500 people or more."""
    return list(GEONAMES.json("data/cities500.json").values())
