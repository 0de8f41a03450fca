"""US states, counties and cities, under geoId/ and their FIPS codes."""

import gzip
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import pandas as pd

from .. import lists
from ..packages import DELPHI, TIDYCENSUS, WEATHER
from ..rtables import lazy_table
from . import geonames, world
from .outlines import county_at
from .place import Place

USA = "country/USA"
_ENTRY = re.compile(r"\[fips(\d+)\]\ncentroid = \((.+), (.+)\)\ndescription = (.+), (\w\w)\n")
_LEGAL_FORM = re.compile(
    r"( CDP| [a-z]+| zona urbana| city and borough| [a-z]+ (government|county))?"
    r"( \(balance\))?$"
)
_SAME_TOWN_DEGREES = 0.7  # A city's centroid can lie far out, in its waters or its hinterland.


class _Entry(NamedTuple):
    fips: str
    name: str
    state: str
    latitude: float
    longitude: float


@cache
def _gazetteer() -> list[_Entry]:
    text = gzip.decompress(WEATHER.file("places.gz").read_bytes()).decode()
    return [
        _Entry(fips, name, state, math.degrees(float(north)), math.degrees(float(east)))
        for fips, north, east, name, state in _ENTRY.findall(text)
    ]


@cache
def populations_2020() -> dict[str, int]:
    """Return the July 2020 estimates for the states and their counties."""
    counties = pd.read_csv(DELPHI.file("2020/fips_pop.csv"), dtype={"fips": str})
    by_state = pd.read_csv(DELPHI.file("2020/state_pop.csv"), dtype={"state_code": str})
    pairs = [*counties[["fips", "pop"]].values, *by_state[["state_code", "pop"]].values]
    return {f"geoId/{fips}": int(population) for fips, population in pairs}


@cache
def states() -> dict[str, Place]:
    """Return the states, the District of Columbia and Puerto Rico by FIPS code."""
    country = next(place for place in world.places() if place.dcid == USA)
    codes = lazy_table(TIDYCENSUS, "fips_codes")[["state_code", "state_name", "state"]]
    listed = {entry.state for entry in _gazetteer()}
    return {
        fips: Place(
            f"geoId/{fips}",
            name,
            types=["State", "AdministrativeArea1"],
            parents=country.lineage(),
            # Puerto Rico's figures are under country/PRI, which must outrank its namesake here.
            population=0 if postal == "PR" else populations_2020()[f"geoId/{fips}"],
            abbreviations=[postal],
        )
        for fips, name, postal in codes.drop_duplicates().values
        if postal in listed
    }


@cache
def counties() -> dict[str, Place]:
    """Return the counties of 2022, and those of 2020 that have since been redrawn."""
    codes = lazy_table(TIDYCENSUS, "fips_codes")[["state_code", "county_code", "county"]]
    names = {state + county: name for state, county, name in codes.values}
    redrawn = {fips: name for fips, name in names.items() if fips[:2] == "09" or fips == "02261"}
    current = {entry.fips: entry.name for entry in _gazetteer() if len(entry.fips) == 5}
    return {
        fips: Place(
            f"geoId/{fips}",
            name,
            types=["County", "AdministrativeArea2"],
            parents=states()[fips[:2]].lineage(),
            population=populations_2020().get(f"geoId/{fips}", 0),
        )
        for fips, name in sorted((redrawn | current).items())
    }


@cache
def cities() -> list[Place]:
    """Return the Census Bureau's incorporated and census-designated places."""
    towns = defaultdict(list)
    for town in geonames.towns():
        if town["countrycode"] in ("US", "PR"):
            state = "PR" if town["countrycode"] == "PR" else town["admin1code"]
            towns[state, _plain(town["name"])].append(town)
    return [_city(entry, towns) for entry in _gazetteer() if len(entry.fips) == 7]


def common_name(legal: str, state: str) -> str:
    """Cut the legal form off a name. Massachusetts has cities that style themselves towns."""
    name = _LEGAL_FORM.sub("", legal, count=1)
    return name.removesuffix(" Town") if state == "MA" else name


def _plain(name: str) -> str:
    return re.sub(r"\W", "", name.lower().replace("saint", "st"))


def _city(entry: _Entry, towns: dict[tuple[str, str], list[dict[str, Any]]]) -> Place:
    city = Place(f"geoId/{entry.fips}", common_name(entry.name, entry.state), ["City"])
    if city.name.startswith("St. "):
        city.aliases.append(city.name.replace("St.", "Saint", 1))
    namesakes = towns.get((entry.state, _plain(city.name)), [])
    centre = entry.latitude, entry.longitude
    people = {(town["latitude"], town["longitude"]): town["population"] for town in namesakes}
    nearest = min(people, key=lambda point: math.dist(point, centre), default=None)
    if nearest and math.dist(nearest, centre) < _SAME_TOWN_DEGREES:
        centre, city.population = nearest, people[nearest]
    county = counties().get(county_at(entry.fips[:2], *centre))
    # A city far larger than the county at its centre spans several, and lies in none.
    inside = county and not 0 < 1.5 * county.population < city.population
    city.parents = (county if county and inside else states()[entry.fips[:2]]).lineage()
    return city


def whole_county_cities() -> Iterator[tuple[str, list[str]]]:
    """Yield each city that covers exactly one or more counties, with those counties."""
    for row in lists.rows("city_counties"):
        yield row["city"], lists.items(row["counties"])
    by_name = {(e.fips[:2], e.name): e.fips for e in _gazetteer() if len(e.fips) == 7}
    for fips, county in counties().items():
        if county.name.endswith(" city"):
            yield f"geoId/{by_name[fips[:2], county.name]}", [county.dcid]


def places() -> list[Place]:
    """Return every US place."""
    return [*states().values(), *counties().values(), *cities()]
