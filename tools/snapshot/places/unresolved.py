"""Cities and regions outside the US. No package gives their DCIDs, so rigor declines them."""

import re
from collections import Counter
from collections.abc import Iterator

from ..packages import TIMEZONEMAP
from . import geonames, us, world

_LARGE_CITY = 100_000
_WELL_KNOWN_NAMESAKE = 15_000
_KIND_OF_REGION = re.compile(
    r"^(State|Province|Region|Department) of | (Province|Region|State|Governorate|Prefecture)$"
)
_NO_PROPER_NAME = re.compile(r"((north|south|east|west)(ern)?|central|centre|capital|[ -])+", re.I)


def names() -> list[tuple[str, str, int]]:
    """Return each name with its country's DCID and a population to rank it by."""
    countries = {c["iso"]: world.dcid(c["iso3"]) for c in geonames.countries()}
    taken = {name for place in world.places() for name in (place.name, *place.aliases)}
    taken |= {state.name for state in us.states().values()}
    largest: Counter[tuple[str, str]] = Counter()
    for name, country, population in (*_cities(), *_regions()):
        abroad = country in countries and country not in ("US", "PR")
        if abroad and name and name not in taken and not _NO_PROPER_NAME.fullmatch(name):
            key = name, countries[country]
            largest[key] = max(largest[key], population)
    return sorted((*key, population) for key, population in largest.items())


def _cities() -> Iterator[tuple[str, str, int]]:
    """Yield the large cities, and smaller ones that outrank every US namesake, as Venice does."""
    in_us = {city.name: city.population for city in sorted(us.cities(), key=lambda c: c.population)}
    for town in geonames.towns():
        least = min(_LARGE_CITY, max(_WELL_KNOWN_NAMESAKE, in_us.get(town["name"], _LARGE_CITY)))
        if town["population"] >= least:
            yield town["name"], town["countrycode"], town["population"]


def _regions() -> Iterator[tuple[str, str, int]]:
    """Yield the first-level subdivisions, each with the population of its towns."""
    people: Counter[str] = Counter()
    for town in geonames.towns():
        people[f"{town['countrycode']}.{town['admin1code']}"] += town["population"]
    for line in TIMEZONEMAP.file("admin1Codes.txt").read_text(encoding="utf-8").splitlines():
        code, _, ascii_name, _ = line.split("\t")
        yield _KIND_OF_REGION.sub("", ascii_name), code[:2], people[code]
