"""The world, its continents, the European Union and the countries."""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from typing import Any

from ..packages import FACTBOOK, ISO_CODES, RESOLVEKIT
from . import geonames
from .place import Place

EARTH = "Earth"
EU = "EuropeanUnion"
CONTINENTS = {
    "AF": "africa",
    "AN": "antarctica",
    "AS": "asia",
    "EU": "europe",
    "NA": "northamerica",
    "OC": "oceania",
    "SA": "southamerica",
}
_MOVED = {"TLS": "AS"}  # GeoNames has Timor-Leste in Oceania; the UN and Data Commons do not.
_OTHER_CODES = {
    "ADO": "AND",
    "IMY": "IMN",
    "KSV": "XKS",
    "OWID_KOS": "XKS",
    "ROM": "ROU",
    "TMP": "TLS",
    "WBG": "PSE",
    "XKX": "XKS",
    "ZAR": "COD",
}


def dcid(code: str) -> str:
    """Turn a three-letter code, or a publisher's variant of one, into a DCID."""
    return EARTH if code in ("WLD", "OWID_WRL") else f"country/{_OTHER_CODES.get(code, code)}"


def _resolvekit(query: str, *parameters: str) -> list[Any]:
    with closing(sqlite3.connect(RESOLVEKIT.file("geo/countries/entities.sqlite"))) as database:
        return database.execute(query, parameters).fetchall()


@cache
def members(group: str) -> set[str]:
    """Return the countries that belong to an organisation today."""
    query = """SELECT entity_id FROM relations
        WHERE relation_type = 'member_of' AND target_id = ? AND valid_until IS NULL"""
    return {country for (country,) in _resolvekit(query, group)}


@cache
def by_name() -> dict[str, str]:
    """Map the many English spellings in statistical tables to DCIDs."""
    query = "SELECT value, entity_id FROM names WHERE lang = 'en' ORDER BY is_preferred, entity_id"
    ours = {name: place.dcid for place in places() for name in (*place.aliases, place.name)}
    return dict(_resolvekit(query)) | ours


@cache
def places() -> list[Place]:
    """Return every place above the level of a US state."""
    countries = list(_countries())
    regions = [
        Place(EARTH, types=["Place"]),
        Place(EU, types=["GeoRegion"], parents=[CONTINENTS["EU"], EARTH]),
        *(Place(name, types=["Continent"], parents=[EARTH]) for name in CONTINENTS.values()),
    ]
    for region in regions:
        region.population = sum(c.population for c in countries if region.dcid in c.parents)
    return regions + countries


def _countries() -> Iterator[Place]:
    iso_names = {c["alpha_3"]: c for c in ISO_CODES.json("json/iso_3166-1.json")["3166-1"]}
    demonyms = _demonyms()
    for country in geonames.countries():
        code = country["iso3"]
        iso = iso_names.get(code, {})
        names = [country["name"].strip(), iso.get("name", ""), iso.get("official_name", "")]
        aliases = [name for name in names if re.fullmatch("[^,(]+", name)]
        continent = CONTINENTS[_MOVED.get(code, country["continentcode"])]
        yield Place(
            dcid(code),
            names[0],
            types=["Country"],
            parents=[*([EU] if dcid(code) in members(EU) else []), continent, EARTH],
            population=country["population"],
            aliases=aliases + [a.replace("Saint ", "St. ") for a in aliases],
            demonyms=demonyms[country["fips"].lower()],
        )


def _demonyms() -> dict[str, list[str]]:
    """Read the Factbook's regular entries, such as "Dane(s)" and "Danish", by GEC code."""
    found: dict[str, list[str]] = defaultdict(list)
    # Guernsey, Jersey, North Korea, Macao and Saint Pierre are given a wider place's words.
    borrowed = {"gk", "je", "kn", "mc", "sb"}
    for path in FACTBOOK.file("package/package.json").parent.glob("*/??.json"):
        entry = json.loads(path.read_bytes())
        nationality = entry.get("People and Society", {}).get("Nationality", {})
        for form in ("noun", "adjective"):
            text = nationality.get(form, {}).get("text", "").removesuffix(" (singular and plural)")
            match = re.fullmatch(r"((?:[A-Z][a-z]*[ -])*[A-Z][a-z]+)(\(s\))?", text)
            if match and path.stem not in borrowed:
                found[path.stem] += [match[1], match[1] + "s"] if match[2] else [match[1]]
    return found
